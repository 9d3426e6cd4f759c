//! The Games page: every stored game, with search, filters and the results.

mod filter;
mod list;
mod removal;
mod results;
mod row;

use std::rc::Rc;

use adw::prelude::*;
use filter::{Filter, Outcome};
use gtk::gio;
use inarow_game::form::Preset;
use inarow_model::library::{News, OpenGame};
use inarow_model::play::Command;
use inarow_store::{GameId, Listed, SavedGame, Scores, StoreError};
use list::GameList;
use relm4::prelude::*;
pub use removal::ask_to_delete_all;
use results::Results;
use tr::tr;

use super::actions::Action;
use super::services::{Change, Request, Services};
use super::widgets::accessible::Accessible;
use super::widgets::width_bin::Width;
use super::widgets::{confirm, double_click, layout, menus};
use super::wording;

const WIDEST: i32 = 760;

#[derive(Debug)]
pub enum Input {
    Shown,
    Changed(Change),
    Search(String),
    Game(Option<Preset>),
    Outcome(Option<Outcome>),
    /// Continues a game or reviews it, whichever it is ready for.
    Open(GameId),
    Delete(GameId),
}

#[derive(Debug)]
pub enum Found {
    List(Result<(Vec<Listed>, Scores), StoreError>),
    ToOpen(Result<Option<OpenGame>, StoreError>),
    ToDelete(Result<Option<OpenGame>, StoreError>),
}

pub struct GamesPage {
    services: Rc<Services>,
    /// The unfinished ones first. `None` until they have been read.
    all: Option<Vec<Listed>>,
    trouble: Option<String>,
    filter: Filter,
    shown: GameList,
    /// One read runs at a time. `is_stale` asks for another after it.
    is_reading: bool,
    is_stale: bool,
    flap: adw::Flap,
    results: Controller<Results>,
}

#[relm4::component(pub)]
impl Component for GamesPage {
    type Init = Rc<Services>;
    type Input = Input;
    type Output = ();
    type CommandOutput = Found;

    view! {
        adw::Bin {
            connect_map => Input::Shown,

            #[local_ref]
            flap -> adw::Flap {
                set_flap: Some(model.results.widget()),

                #[wrap(Some)]
                set_content = &gtk::Box {
                    set_orientation: gtk::Orientation::Vertical,
                    set_hexpand: true,

                    adw::Clamp {
                        set_maximum_size: WIDEST,
                        set_tightening_threshold: WIDEST,
                        #[watch]
                        set_visible: model.total() > 0,

                        gtk::Grid {
                            set_margin_all: 12,
                            set_row_spacing: 6,
                            set_column_spacing: 6,

                            attach[0, 0, 1, 1] = &gtk::SearchEntry {
                                set_hexpand: true,
                                set_placeholder_text: Some(&tr!("Search players and games")),
                                set_accessible_name: &tr!("Search"),
                                connect_search_changed[sender] => move |entry| sender.input(Input::Search(entry.text().into())),
                            },
                            attach[1, 0, 1, 1] = &menus::button("view-more-symbolic", &tr!("Games Menu"), menu) -> gtk::MenuButton,
                            attach[0, 1, 2, 1] = &gtk::Box {
                                set_spacing: 6,

                                append: &filter::drop_down(&tr!("Game"), filter::games(), sender.input_sender(), Input::Game),
                                append: &filter::drop_down(&tr!("Result"), filter::outcomes(), sender.input_sender(), Input::Outcome),
                                layout::line() -> gtk::Label {
                                    set_xalign: 1.0,
                                    set_css_classes: &["dim-label", "numeric"],
                                    #[watch]
                                    set_label: &if model.services.is_narrow() { String::new() } else { tr!("{n} Game" | "{n} Games" % model.shown.n_items()) },
                                },
                                #[name = "results_toggle"]
                                gtk::ToggleButton {
                                    set_label: &tr!("Results"),
                                    #[watch]
                                    set_visible: model.services.width() != Width::Wide,
                                },
                            },
                        },
                    },
                    adw::StatusPage {
                        set_vexpand: true,
                        #[watch]
                        set_visible: model.all.is_some() && model.shown.n_items() == 0,
                        #[watch]
                        set_icon_name: Some(if model.total() > 0 { "system-search-symbolic" } else { "document-open-recent-symbolic" }),
                        #[watch]
                        set_title: &model.emptiness().0,
                        #[watch]
                        set_description: Some(&gtk::glib::markup_escape_text(&model.emptiness().1)),
                    },
                    gtk::ScrolledWindow {
                        set_vexpand: true,
                        set_hscrollbar_policy: gtk::PolicyType::Never,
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
                                set_factory: Some(&row::factory(&model.services, sender.input_sender())),
                            },
                        },
                    },
                },
            },
        }
    }

    fn init(
        services: Rc<Services>,
        root: Self::Root,
        sender: ComponentSender<Self>,
    ) -> ComponentParts<Self> {
        services.subscribe(sender.input_sender(), Input::Changed);
        let model = GamesPage {
            all: None,
            trouble: None,
            filter: Filter::default(),
            shown: GameList::default(),
            is_reading: false,
            is_stale: false,
            flap: layout::flap(gtk::PackType::End, true),
            results: Results::builder().launch(()).detach(),
            services,
        };
        let flap = &model.flap;
        let widgets = view_output!();
        layout::bind_flap(flap, &widgets.results_toggle);
        double_click::count_once(&widgets.rows);
        ComponentParts { model, widgets }
    }

    fn update(&mut self, input: Input, sender: ComponentSender<Self>, root: &Self::Root) {
        let library = self.services.library.clone();
        match input {
            Input::Shown => self.read(&sender),
            Input::Changed(Change::Results | Change::Library(News::List) | Change::Catalog)
                if root.is_mapped() =>
            {
                self.read(&sender);
            }
            Input::Changed(Change::Width) => self.place_results(),
            Input::Changed(_) => {}
            Input::Search(text) => self.refilter(|filter| filter.text = text),
            Input::Game(game) => self.refilter(|filter| filter.game = game),
            Input::Outcome(outcome) => self.refilter(|filter| filter.outcome = outcome),
            Input::Open(id) => {
                sender.spawn_oneshot_command(move || Found::ToOpen(library.open(id)))
            }
            Input::Delete(id) => {
                sender.spawn_oneshot_command(move || Found::ToDelete(library.open(id)))
            }
        }
    }

    fn update_cmd(&mut self, found: Found, sender: ComponentSender<Self>, _: &Self::Root) {
        let services = self.services.clone();
        match found {
            Found::List(listed) => {
                self.trouble = listed.as_ref().err().map(wording::store_trouble);
                let (all, scores) = listed.unwrap_or_default();
                self.results.emit((scores, services.catalog()));
                (self.all, self.is_reading) = (Some(all), false);
                self.refilter(|_| {});
                self.place_results();
                if self.is_stale {
                    self.read(&sender);
                }
            }
            Found::ToOpen(Ok(Some(game))) if is_for_study(&game.whole()) => {
                services.request(Request::Study(game));
            }
            Found::ToOpen(Ok(Some(game))) => services.request(Request::Play(Command::TakeUp(game))),
            Found::ToDelete(Ok(Some(game))) => removal::delete(&services, game),
            // Another window has deleted it.
            Found::ToOpen(Ok(None)) | Found::ToDelete(Ok(None)) => self.read(&sender),
            Found::ToOpen(Err(error)) | Found::ToDelete(Err(error)) => {
                confirm::tell_unchanged(&services.window, &wording::store_trouble(&error));
            }
        }
    }
}

impl GamesPage {
    fn total(&self) -> usize {
        self.all.as_ref().map_or(0, Vec::len)
    }

    fn emptiness(&self) -> (String, String) {
        match (&self.trouble, self.total()) {
            (Some(trouble), _) => (tr!("The Games Cannot Be Read"), trouble.clone()),
            (None, 0) => (
                tr!("No Games Yet"),
                tr!("Every game that you begin is kept here, to continue or to review."),
            ),
            (None, _) => (tr!("No Games Found"), tr!("Try another search, or other filters.")),
        }
    }

    fn read(&mut self, sender: &ComponentSender<Self>) {
        self.is_stale = std::mem::replace(&mut self.is_reading, true);
        let library = self.services.library.clone();
        let read = move || {
            let mut all = library.list()?;
            let scores = Scores::of(&all);
            all.sort_by_key(|listed| listed.summary.ending.is_some());
            Ok((all, scores))
        };
        if !self.is_stale {
            sender.spawn_oneshot_command(move || Found::List(read()));
        }
    }

    fn refilter(&mut self, change: impl FnOnce(&mut Filter)) {
        change(&mut self.filter);
        let all = self.all.as_deref().unwrap_or_default();
        self.shown.show(self.filter.apply(all, &self.services.catalog()));
    }

    fn place_results(&self) {
        layout::fold(&self.flap, self.services.width() != Width::Wide || self.total() == 0);
    }
}

/// Whether a game is one to look at, rather than to play on.
fn is_for_study(SavedGame { game, filing }: &SavedGame) -> bool {
    game.is_over() || game.is_blank() || (filing.imported && game.tree().is_annotated())
}

fn menu() -> gio::Menu {
    menus::of(&[
        (tr!("_Export All Games…"), Action::ExportAll),
        (tr!("_Delete All Games…"), Action::DeleteAll),
    ])
}
