//! A tournament: a form, and then the standings with a game on view.

mod choices;
mod entry;
mod path_row;
mod run;

use std::path::PathBuf;
use std::rc::Rc;
use std::time::Duration;

use adw::prelude::*;
use ai_api::{Board as Position, Side};
use choices::Choices;
use entry::Entry;
use gtk::{gdk, gio};
use inarow_arena::tournament::Entrant;
use relm4::RelmRemoveAllExt;
use relm4::prelude::*;
use run::{Live, Run};
use tr::tr;

use crate::board::appearance::Appearance;
use crate::board::{self, Board, Scene};
use crate::services::{Change, Services};
use crate::widgets::accessible::Accessible;
use crate::widgets::double_click;
use crate::widgets::file_chooser::{self, Question};
use crate::widgets::layout::{self, Shrinking};
use crate::widgets::timer::Timer;
use crate::wording;

const POLL_INTERVAL: Duration = Duration::from_millis(120);

#[derive(Debug)]
pub enum Input {
    Changed(Change),
    Entered(Choices),
    /// The one button: Start, Cancel or New Tournament.
    Proceed,
    AskToResume,
    Resume(PathBuf),
    OpenReport,
    Look,
}

pub struct Tournaments {
    services: Rc<Services>,
    next_look: Timer,
    choices: Choices,
    /// From Start until New Tournament.
    run: Option<Run>,
    live: Live,
    entry: Controller<Entry>,
    board: Controller<Board>,
    table: gtk::Grid,
}

#[relm4::component(pub)]
impl SimpleComponent for Tournaments {
    type Init = Rc<Services>;
    type Input = Input;
    type Output = ();

    view! {
        gtk::Box {
            set_orientation: gtk::Orientation::Vertical,

            #[local_ref]
            entry -> adw::PreferencesPage {
                set_vexpand: true,
                #[watch]
                set_visible: model.run.is_none(),
            },
            gtk::ScrolledWindow {
                set_vexpand: true,
                set_hscrollbar_policy: gtk::PolicyType::Never,
                #[watch]
                set_visible: model.run.is_some(),

                adw::Clamp {
                    set_maximum_size: 760,
                    set_tightening_threshold: 600,

                    gtk::Box {
                        set_orientation: gtk::Orientation::Vertical,
                        set_spacing: 12,
                        set_margin_all: 12,

                        gtk::Label {
                            set_css_classes: &["heading", "numeric"],
                            #[watch]
                            set_label: &tr!("{done} of {n} Game" | "{done} of {n} Games" % model.live.standings.planned, done = model.live.standings.games()),
                        },
                        gtk::ProgressBar {
                            set_accessible_name: &tr!("Tournament Progress"),
                            #[watch]
                            set_fraction: model.live.standings.games() as f64 / model.live.standings.planned.max(1) as f64,
                        },
                        gtk::ScrolledWindow {
                            set_vscrollbar_policy: gtk::PolicyType::Never,
                            set_child: Some(&model.table),
                            add_css_class: "card",
                        },
                        gtk::Label {
                            set_wrap: true,
                            set_wrap_mode: gtk::pango::WrapMode::WordChar,
                            set_ellipsize: gtk::pango::EllipsizeMode::End,
                            set_lines: 3,
                            add_css_class: "warning",
                            #[watch]
                            set_visible: model.live.trouble.is_some(),
                            #[watch]
                            set_label: model.live.trouble.as_deref().unwrap_or_default(),
                        },
                        gtk::Label {
                            set_wrap: true,
                            add_css_class: "dim-label",
                            #[watch]
                            set_visible: model.live.standings.repeats() > 0,
                            #[watch]
                            set_label: &model.live.standings.repeats_summary().unwrap_or_default(),
                        },
                        append: model.board.widget(),
                        gtk::Label {
                            set_ellipsize: gtk::pango::EllipsizeMode::Middle,
                            #[watch]
                            set_label: &model.players(),
                        },
                        layout::paragraph() -> gtk::Label {
                            set_css_classes: &["card", "padded"],
                            #[watch]
                            set_visible: !model.live.absences.is_empty(),
                            #[watch]
                            set_label: &model.live.absences.join("\n"),
                        },
                    },
                },
            },
            gtk::Box {
                set_halign: gtk::Align::Center,
                set_spacing: 12,
                set_margin_all: 12,

                gtk::Button {
                    set_shrinking_label: &tr!("Resume…"),
                    add_css_class: "pill",
                    #[watch]
                    set_visible: model.run.is_none(),
                    connect_clicked => Input::AskToResume,
                },
                #[name = "proceed"]
                gtk::Button {
                    add_css_class: "pill",
                    #[watch]
                    set_shrinking_label: &match model.run {
                        None => tr!("Start Tournament"),
                        Some(_) if model.live.ended => tr!("New Tournament"),
                        Some(_) => tr!("Cancel"),
                    },
                    #[watch]
                    set_class_active: ("suggested-action", model.run.is_none()),
                    #[watch]
                    set_sensitive: model.run.is_some() || model.choices.can_start(),
                    connect_clicked => Input::Proceed,
                },
                gtk::Button {
                    set_shrinking_label: &tr!("Open Report"),
                    set_css_classes: &["pill", "suggested-action"],
                    #[watch]
                    set_visible: model.run.is_some() && model.live.report.is_some(),
                    connect_clicked => Input::OpenReport,
                },
            },
        }
    }

    fn init(
        services: Rc<Services>,
        root: Self::Root,
        sender: ComponentSender<Self>,
    ) -> ComponentParts<Self> {
        let model = Tournaments {
            services,
            next_look: Timer::default(),
            choices: Choices::default(),
            run: None,
            live: Live::default(),
            entry: Entry::builder().launch(()).forward(sender.input_sender(), Input::Entered),
            board: Board::builder().launch(()).connect_receiver(|_, _| {}),
            table: gtk::Grid::builder()
                .column_spacing(18)
                .row_spacing(6)
                .css_classes(["padded", "numeric"])
                .build(),
        };
        let (services, entry) = (&model.services, model.entry.widget());
        services.subscribe(sender.input_sender(), Input::Changed);
        model
            .entry
            .emit(entry::Input::Show(services.catalog(), Some(services.settings().form.rules())));
        model.board.widget().set_can_focus(false);
        model.board.widget().set_height_request(240);
        let widgets = view_output!();
        double_click::count_once(&widgets.proceed);
        ComponentParts { model, widgets }
    }

    fn update(&mut self, input: Input, sender: ComponentSender<Self>) {
        match input {
            Input::Changed(Change::Catalog) => {
                self.entry.emit(entry::Input::Show(self.services.catalog(), None));
            }
            Input::Changed(_) => {}
            Input::Entered(choices) => self.choices = choices,
            Input::AskToResume => {
                let title = tr!("The Folder of a Report");
                let question =
                    Question::new(gtk::FileChooserAction::SelectFolder, title, tr!("Choose"));
                file_chooser::ask(&self.services.window, question, move |folder| {
                    sender.input_sender().emit(Input::Resume(folder))
                });
            }
            Input::Resume(folder) => self.start(Some(folder), &sender),
            Input::OpenReport => {
                let Some(page) = self.live.report.as_ref().map(gio::File::for_path) else { return };
                gtk::show_uri(Some(&self.services.window), &page.uri(), gdk::CURRENT_TIME);
            }
            Input::Proceed if self.run.is_none() => self.start(None, &sender),
            Input::Proceed if self.live.ended => self.run = None,
            Input::Proceed => _ = self.run.as_ref().inspect(|run| run.cancel()),
            Input::Look => {
                let Some(run) = self.run.as_ref().filter(|_| !self.live.ended) else { return };
                self.live = run.live();
                self.show_standings();
                self.show_game();
                let input = sender.input_sender().clone();
                self.next_look.set(POLL_INTERVAL, move || drop(input.send(Input::Look)));
            }
        }
    }
}

impl Tournaments {
    fn start(&mut self, resumed: Option<PathBuf>, sender: &ComponentSender<Self>) {
        self.run = Some(Run::start(self.services.launcher.clone(), self.choices.clone(), resumed));
        self.live = Live::default();
        self.table.remove_all();
        sender.input(Input::Look);
    }

    /// An entrant from a folder goes by its id, since a class's names may be all alike.
    fn name(&self, Entrant { label, engine, .. }: &Entrant) -> String {
        match engine.path() {
            Some(_) => wording::isolated(&label.plugin.to_string()),
            None => wording::engine_name(&self.services.catalog(), label),
        }
    }

    fn show_standings(&self) {
        let rows = self.live.standings.cross_table(|entrant| self.name(entrant));
        for (row, cells) in (0..).zip(rows) {
            for (column, text) in (0..).zip(cells) {
                let label = self.table.child_at(column, row).and_downcast().unwrap_or_else(|| {
                    let label = gtk::Label::builder()
                        .xalign(if column == 1 { 0.0 } else { 1.0 })
                        .hexpand(column == 1)
                        .max_width_chars(32)
                        .ellipsize(if column == 1 {
                            gtk::pango::EllipsizeMode::Middle
                        } else {
                            gtk::pango::EllipsizeMode::None
                        })
                        .width_chars(if column == 1 { 14 } else { -1 })
                        .build();
                    label.set_class_active("heading", row == 0);
                    self.table.attach(&label, column, row, 1, 1);
                    label
                });
                label.set_label(&text);
            }
        }
    }

    fn appearance(&self, board: &Position) -> Appearance {
        Appearance::plain(self.services.preferences().look, board.rules())
    }

    fn show_game(&self) {
        if let Some((_, board)) = &self.live.on_view {
            let appearance = self.appearance(board);
            self.board.emit(board::Input::Show(Scene::plain(board.clone(), appearance)));
        }
    }

    fn players(&self) -> String {
        let Some((entrants, board)) = &self.live.on_view else { return String::new() };
        let appearance = self.appearance(board);
        let player = |side| {
            let name = self.name(&self.live.standings.field.entrants[entrants[side]]);
            format!("{}: {name}", wording::piece_name(appearance.piece(side)))
        };
        Side::BOTH.map(player).join(" · ")
    }
}
