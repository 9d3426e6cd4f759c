//! A tournament: a form, and then the standings with a game on view.

mod entry;
mod run;

use std::rc::Rc;
use std::time::Duration;

use adw::prelude::*;
use ai_api::{Board as Position, Side};
use entry::{Choices, Entry};
use relm4::RelmRemoveAllExt;
use relm4::prelude::*;
use run::{Live, Run};
use tr::tr;

use crate::ui::board::appearance::Appearance;
use crate::ui::board::{self, Board, Scene};
use crate::ui::services::{Change, Services};
use crate::ui::widgets::accessible::Accessible;
use crate::ui::widgets::double_click;
use crate::ui::widgets::timer::Timer;
use crate::ui::wording;

const BETWEEN_LOOKS: Duration = Duration::from_millis(120);

#[derive(Debug)]
pub enum Input {
    Changed(Change),
    Entered(Choices),
    /// The one button: Start, Cancel or New Tournament.
    Proceed,
    Look,
}

pub struct Tournaments {
    services: Rc<Services>,
    next_look: Timer,
    choices: Option<Choices>,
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
                            set_label: &tr!("{done} of {n} Game" | "{done} of {n} Games" % model.live.games, done = model.live.standings.games()),
                        },
                        gtk::ProgressBar {
                            set_accessible_name: &tr!("Tournament Progress"),
                            #[watch]
                            set_fraction: model.live.standings.games() as f64 / model.live.games.max(1) as f64,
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
                        append: model.board.widget(),
                        gtk::Label {
                            set_ellipsize: gtk::pango::EllipsizeMode::Middle,
                            #[watch]
                            set_label: &model.players(),
                        },
                    },
                },
            },
            #[name = "proceed"]
            gtk::Button {
                set_halign: gtk::Align::Center,
                set_margin_all: 12,
                add_css_class: "pill",
                #[watch]
                set_label: &match model.run {
                    None => tr!("Start Tournament"),
                    Some(_) if model.live.ended => tr!("New Tournament"),
                    Some(_) => tr!("Cancel"),
                },
                #[watch]
                set_class_active: ("suggested-action", model.run.is_none()),
                #[watch]
                set_sensitive: model.run.is_some() || model.choices.as_ref().is_some_and(|choices| choices.entrants.len() > 1),
                connect_clicked => Input::Proceed,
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
            choices: None,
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
            Input::Entered(choices) => self.choices = Some(choices),
            Input::Proceed if self.run.is_none() => {
                self.run = self
                    .choices
                    .clone()
                    .map(|choices| Run::start(self.services.launcher.clone(), choices));
                self.live = Live::default();
                self.table.remove_all();
                sender.input(Input::Look);
            }
            Input::Proceed if self.live.ended => self.run = None,
            Input::Proceed => _ = self.run.as_ref().inspect(|run| run.cancel()),
            Input::Look => {
                let Some(run) = self.run.as_ref().filter(|_| !self.live.ended) else { return };
                self.live = run.live();
                self.show_standings();
                self.show_game();
                let input = sender.input_sender().clone();
                self.next_look.set(BETWEEN_LOOKS, move || drop(input.send(Input::Look)));
            }
        }
    }
}

impl Tournaments {
    fn show_standings(&self) {
        let rows = self
            .live
            .standings
            .cross_table(|spec| wording::engine_name(&self.services.catalog(), spec));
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
            let name = wording::engine_name(
                &self.services.catalog(),
                &self.live.standings.entrants[entrants[side]],
            );
            format!("{}: {name}", wording::piece_name(appearance.piece(side)))
        };
        Side::BOTH.map(player).join(" · ")
    }
}
