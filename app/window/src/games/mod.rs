//! The Games page. It shows [`Model`], and reports what the user does.

mod filter;
mod list;
mod removal;
mod results;
mod row;

use inarow_base::job::Queue;
use inarow_model::games::{Effect, Event, Model};
use inarow_model::library::{Changed, Library};
use inarow_model::play::Command;
use list::GameList;
pub use removal::ask_to_delete_all;
use results::Results;

use crate::actions::Action;
use crate::prelude::*;
use crate::shared::{Change, Context, Request, background};
use crate::widgets::width_bin::Width;

const WIDEST: i32 = 760;

#[derive(Debug)]
pub enum Input {
    Event(Event),
    Shown,
    Changed(Change),
}

pub struct GamesPage {
    page: Model,
    context: Context,
    shown: GameList,
    search: gtk::SearchEntry,
    flap: adw::Flap,
    results: Controller<Results>,
}

#[relm4::component(pub)]
impl SimpleComponent for GamesPage {
    type Init = (Context, Library);
    type Input = Input;
    type Output = ();

    view! {
        adw::Bin {
            connect_map => Input::Shown,

            #[local_ref]
            flap -> adw::Flap {
                set_flap: Some(model.results.widget()),

                #[wrap(Some)]
                set_content = &gtk::Box {
                    set_orientation: Vertical,
                    set_hexpand: true,

                    adw::Clamp {
                        set_maximum_size: WIDEST,
                        set_tightening_threshold: WIDEST,
                        #[watch]
                        set_visible: !model.page.all().is_empty(),

                        gtk::Grid {
                            set_margin_all: 12,
                            set_row_spacing: 6,
                            set_column_spacing: 6,

                            #[local_ref]
                            attach[0, 0, 1, 1] = search -> gtk::SearchEntry {
                                set_hexpand: true,
                                set_placeholder_text: Some(&tr!("Search players and games")),
                                set_accessible_name: &tr!("Search"),
                                connect_search_changed[events] => move |entry| events.emit(Event::Search(entry.text().into())),
                            },
                            attach[1, 0, 1, 1] = &menus::button("view-more-symbolic", &tr!("Games Menu"), menu) -> gtk::MenuButton,
                            attach[0, 1, 2, 1] = &gtk::Box {
                                set_spacing: 6,

                                append: &filter::drop_down(&tr!("Game"), filter::games(), &events, Event::Game),
                                append: &filter::drop_down(&tr!("Result"), filter::outcomes(), &events, Event::Outcome),
                                layout::line("dim-label numeric") -> gtk::Label {
                                    set_xalign: 1.0,
                                    #[watch]
                                    set_label: &if model.context.is_narrow() { String::new() } else { tr!("{n} Game" | "{n} Games" % model.shown.n_items()) },
                                },
                                #[name = "results_toggle"]
                                gtk::ToggleButton {
                                    set_icon_name: "sidebar-show-right-symbolic",
                                    set_icon_label: &tr!("Results"),
                                    #[watch]
                                    set_visible: model.context.shell.width() != Width::Wide,
                                },
                            },
                        },
                    },
                    adw::StatusPage {
                        set_vexpand: true,
                        #[watch]
                        set_visible: model.page.why_empty().is_some() && model.shown.n_items() == 0,
                        #[watch]
                        set_icon_name: Some(if !model.page.all().is_empty() { "system-search-symbolic" } else { "document-open-recent-symbolic" }),
                        #[watch]
                        set_title: &model.page.why_empty().unwrap_or_default().0,
                        #[watch]
                        set_description: Some(&glib::markup_escape_text(&model.page.why_empty().unwrap_or_default().1)),
                    },
                    gtk::ScrolledWindow {
                        set_vexpand: true,
                        set_hscrollbar_policy: PolicyType::Never,
                        #[watch]
                        set_visible: model.shown.n_items() > 0,

                        #[wrap(Some)]
                        set_child = &adw::ClampScrollable {
                            set_maximum_size: WIDEST,
                            set_tightening_threshold: WIDEST,

                            #[wrap(Some)]
                            #[name = "rows"]
                            set_child = &gtk::ListView {
                                set_accessible_name: &tr!("Stored Games"),
                                add_css_class: "games",
                                set_model: Some(&gtk::NoSelection::new(Some(model.shown.clone()))),
                                set_factory: Some(&row::factory(rows_context)),
                            },
                        },
                    },
                },
            },
        }
    }

    fn init(
        (context, library): Self::Init,
        root: Self::Root,
        sender: ComponentSender<Self>,
    ) -> ComponentParts<Self> {
        context.shell.subscribe(sender.input_sender(), Input::Changed);
        let events = background::relay(sender.input_sender(), Input::Event);
        let reader = Queue::new(library.clone());
        let rows_context = row::Rows { context: context.clone(), reader, page: events.clone() };
        let results = events.clone();
        let model = GamesPage {
            page: Model::new(library, background::calling(move |event| results.emit(event))),
            shown: GameList::default(),
            search: gtk::SearchEntry::new(),
            flap: layout::flap(gtk::PackType::End, true),
            results: Results::builder().launch(()).detach(),
            context,
        };
        let (flap, search) = (&model.flap, &model.search);
        let widgets = view_output!();
        layout::bind_flap(flap, &widgets.results_toggle);
        double_click::count_once(&widgets.rows);
        ComponentParts { model, widgets }
    }

    fn update(&mut self, input: Input, _: ComponentSender<Self>) {
        let event =
            match input {
                Input::Event(event) => event,
                Input::Shown => Event::Refresh(self.context.catalog()),
                Input::Changed(
                    Change::Results | Change::Library(Changed::List) | Change::Catalog,
                ) if self.flap.is_mapped() => Event::Refresh(self.context.catalog()),
                Input::Changed(Change::Width) => return self.place_results(),
                Input::Changed(_) => return,
            };
        let was_empty = self.page.all().is_empty();
        for effect in self.page.handle(event) {
            self.perform(effect);
        }
        // The games are read after the page first shows, when GTK found nothing on it to focus.
        if was_empty && !self.page.all().is_empty() && self.flap.is_mapped() {
            layout::focus_when_idle(self.search.clone());
        }
    }
}

impl GamesPage {
    fn perform(&self, effect: Effect) {
        match effect {
            Effect::ShowGames(games) => self.shown.show(games),
            Effect::ShowResults(lines) => {
                self.results.emit(lines);
                self.place_results();
            }
            Effect::Study(game) => self.context.shell.request(Request::Study(game)),
            Effect::Continue(game) => self.context.shell.play(Command::TakeUp(game)),
            Effect::OfferUndo(game) => {
                self.context
                    .shell
                    .offer(&tr!("Game deleted"), &tr!("Undo"), move || game.restore());
            }
            Effect::Failure(reason) => confirm::tell_unchanged(&self.context.shell.window, &reason),
        }
    }

    fn place_results(&self) {
        layout::fold(
            &self.flap,
            self.context.shell.width() != Width::Wide || self.page.all().is_empty(),
        );
    }
}

fn menu() -> gio::Menu {
    menus::of(&[
        (tr!("_Export All Games…"), Action::ExportAll),
        (tr!("_Delete All Games…"), Action::DeleteAll),
    ])
}
