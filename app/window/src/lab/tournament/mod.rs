//! The Tournament section. It shows [`Model`], and reports what the user does.

mod entry;
mod path_row;

use std::time::Duration;

use entry::Entry;
use inarow_model::lab::tournament::{Effect, Event, Model};

use crate::board::{self, Board, Scene};
use crate::prelude::*;
use crate::shared::{Change, Context};

const POLL_INTERVAL: Duration = Duration::from_millis(120);
const NAME_COLUMN: i32 = 1;

#[derive(Debug)]
pub enum Input {
    Event(Event),
    Changed(Change),
    AskToResume,
    OpenReport,
}

pub struct Tournaments {
    page: Model,
    context: Context,
    next_look: Timer,
    /// Who plays the game on view.
    players: String,
    entry: Controller<Entry>,
    board: Controller<Board>,
    table: gtk::Grid,
}

#[relm4::component(pub)]
impl SimpleComponent for Tournaments {
    type Init = Context;
    type Input = Input;
    type Output = ();

    view! {
        gtk::Box {
            set_orientation: Vertical,

            #[local_ref]
            entry -> adw::PreferencesPage {
                set_vexpand: true,
                #[watch]
                set_visible: model.page.shows_form(),
            },
            gtk::ScrolledWindow {
                set_vexpand: true,
                set_hscrollbar_policy: PolicyType::Never,
                #[watch]
                set_visible: !model.page.shows_form(),

                adw::Clamp {
                    set_maximum_size: 760,
                    set_tightening_threshold: 600,

                    gtk::Box {
                        set_orientation: Vertical,
                        set_spacing: 12,
                        set_margin_all: 12,

                        gtk::Label {
                            set_css_classes: &["heading", "numeric"],
                            #[watch]
                            set_label: &tr!("{done} of {n} Game" | "{done} of {n} Games" % model.page.live().standings.planned, done = model.page.live().standings.games()),
                        },
                        gtk::ProgressBar {
                            set_accessible_name: &tr!("Tournament Progress"),
                            #[watch]
                            set_fraction: model.page.live().standings.games() as f64 / model.page.live().standings.planned.max(1) as f64,
                        },
                        gtk::ScrolledWindow {
                            set_vscrollbar_policy: PolicyType::Never,
                            set_child: Some(&model.table),
                            add_css_class: "card",
                        },
                        gtk::Label {
                            set_wrap: true,
                            set_wrap_mode: WrapMode::WordChar,
                            set_ellipsize: EllipsizeMode::End,
                            set_lines: 3,
                            add_css_class: "warning",
                            #[watch]
                            set_label_or_hide: model.page.live().failure.as_deref().unwrap_or_default(),
                        },
                        gtk::Label {
                            set_wrap: true,
                            add_css_class: "dim-label",
                            #[watch]
                            set_visible: model.page.live().standings.repeats() > 0,
                            #[watch]
                            set_label: &model.page.live().standings.repeats_summary().unwrap_or_default(),
                        },
                        append: model.board.widget(),
                        gtk::Label {
                            set_ellipsize: EllipsizeMode::Middle,
                            #[watch]
                            set_label: &model.players,
                        },
                        layout::paragraph("card padded") -> gtk::Label {
                            #[watch]
                            set_label_or_hide: &model.page.live().absences.join("\n"),
                        },
                    },
                },
            },
            gtk::Box {
                set_halign: Align::Center,
                set_spacing: 12,
                set_margin_all: 12,

                gtk::Button {
                    set_shrinking_label: &tr!("Resume…"),
                    add_css_class: "pill",
                    #[watch]
                    set_visible: model.page.shows_form(),
                    connect_clicked => Input::AskToResume,
                },
                #[name = "proceed"]
                gtk::Button {
                    add_css_class: "pill",
                    #[watch]
                    set_shrinking_label: &model.page.button(),
                    #[watch]
                    set_class_active: ("suggested-action", model.page.shows_form()),
                    #[watch]
                    set_sensitive: model.page.can_proceed(),
                    connect_clicked => Input::Event(Event::Proceed),
                },
                gtk::Button {
                    set_shrinking_label: &tr!("Open Report"),
                    set_css_classes: &["pill", "suggested-action"],
                    #[watch]
                    set_visible: !model.page.shows_form() && model.page.live().report.is_some(),
                    connect_clicked => Input::OpenReport,
                },
            },
        }
    }

    fn init(
        context: Context,
        root: Self::Root,
        sender: ComponentSender<Self>,
    ) -> ComponentParts<Self> {
        context.shell.subscribe(sender.input_sender(), Input::Changed);
        sender.input(Input::Event(Event::Game(context.settings.get().form.rules())));
        let model = Tournaments {
            page: Model::new(context.plugins.launcher.clone(), context.catalog()),
            context,
            next_look: Timer::default(),
            players: String::new(),
            entry: Entry::builder().launch(()).forward(sender.input_sender(), Input::Event),
            board: Board::builder().launch(()).connect_receiver(|_, _| {}),
            table: gtk::Grid::builder()
                .column_spacing(18)
                .row_spacing(6)
                .css_classes(["padded", "numeric"])
                .build(),
        };
        model.board.widget().set_can_focus(false);
        model.board.widget().set_height_request(240);
        let entry = model.entry.widget();
        let widgets = view_output!();
        double_click::count_once(&widgets.proceed);
        ComponentParts { model, widgets }
    }

    fn update(&mut self, input: Input, sender: ComponentSender<Self>) {
        match input {
            Input::Event(event) => self.handle(event, &sender),
            Input::Changed(Change::Catalog) => {
                self.handle(Event::Catalog(self.context.catalog()), &sender);
            }
            Input::Changed(_) => {}
            Input::AskToResume => {
                let resume = move |folder| sender.input(Input::Event(Event::Resume(folder)));
                file_chooser::folder(&tr!("The Folder of a Report"), &tr!("Choose"))
                    .ask(&self.context.shell.window, resume);
            }
            Input::OpenReport => {
                if let Some(report) = &self.page.live().report {
                    let uri = gio::File::for_path(report).uri();
                    gtk::show_uri(Some(&self.context.shell.window), &uri, gdk::CURRENT_TIME);
                }
            }
        }
    }
}

impl Tournaments {
    fn handle(&mut self, event: Event, sender: &ComponentSender<Self>) {
        for effect in self.page.handle(event) {
            match effect {
                Effect::ShowOffer(offer) => self.entry.emit(offer),
                Effect::ClearStandings => self.table.remove_all(),
                Effect::ShowStandings => {
                    self.show_standings();
                    self.show_game();
                    self.next_look.send(
                        POLL_INTERVAL,
                        sender.input_sender(),
                        Input::Event(Event::Look),
                    );
                }
            }
        }
    }

    fn show_standings(&self) {
        for (row, cells) in (0..).zip(self.page.table()) {
            for (column, text) in (0..).zip(cells) {
                let label = self.table.child_at(column, row).and_downcast();
                label.unwrap_or_else(|| self.add_cell(column, row)).set_label(&text);
            }
        }
    }

    fn add_cell(&self, column: i32, row: i32) -> gtk::Label {
        let label = gtk::Label::builder().xalign(1.0).max_width_chars(32).build();
        if column == NAME_COLUMN {
            label.set_xalign(0.0);
            label.set_hexpand(true);
            label.set_ellipsize(EllipsizeMode::Middle);
            label.set_width_chars(14);
        }
        label.set_class_active("heading", row == 0);
        self.table.attach(&label, column, row, 1, 1);
        label
    }

    fn show_game(&mut self) {
        let Some((_, board)) = &self.page.live().on_view else { return self.players.clear() };
        let appearance = Appearance::plain(self.context.preferences().look, board.rules());
        self.players = self.page.players(appearance);
        self.board.emit(board::Input::Show(Scene::plain(board.clone(), appearance)));
    }
}
