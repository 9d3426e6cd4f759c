//! The Tournament page: a form, and then the standings with a game on view.

mod entry;
mod run;

use std::sync::Arc;
use std::time::Duration;

use adw::prelude::*;
use ai_api::{Rules, Side};
use entry::{Choices, Entry};
use gtk::glib;
use inarow_core::host::{Catalog, Launcher};
use inarow_core::store::Look;
use relm4::prelude::*;
use run::{Live, Run};
use tr::tr;

use super::accessible::Accessible;
use super::appearance::Appearance;
use super::board::{self, Board, Scene};
use super::page;
use super::wording;

const BETWEEN_LOOKS: Duration = Duration::from_millis(120);

#[derive(Debug)]
pub enum Input {
    Open(Arc<Catalog>, Rules, Look),
    PluginsChanged(Arc<Catalog>),
    Entered(Choices),
    /// The header's one button: Start, Cancel or New Tournament.
    Proceed,
    Cancel,
    Look,
}

pub struct TournamentPage {
    launcher: Launcher,
    catalog: Arc<Catalog>,
    look: Look,
    choices: Option<Choices>,
    /// From Start until New Tournament.
    run: Option<Run>,
    live: Live,
    entry: Controller<Entry>,
    board: Controller<Board>,
    table: gtk::Grid,
}

#[relm4::component(pub)]
impl SimpleComponent for TournamentPage {
    type Init = Launcher;
    type Input = Input;
    type Output = ();

    view! {
        page::window(&tr!("Tournament"), (720, 760)) -> adw::Window {
            connect_hide => Input::Cancel,

            gtk::Box {
                set_orientation: gtk::Orientation::Vertical,

                adw::HeaderBar {
                    pack_start = &gtk::Button {
                        #[watch]
                        set_label: &match model.run {
                            None => tr!("Start"),
                            Some(_) if model.live.ended => tr!("New Tournament"),
                            Some(_) => tr!("Cancel"),
                        },
                        #[watch]
                        set_class_active: ("suggested-action", model.run.is_none()),
                        #[watch]
                        set_sensitive: model.run.is_some() || model.choices.as_ref().is_some_and(|choices| choices.entrants.len() > 1),
                        connect_clicked => Input::Proceed,
                    },
                },
                #[local_ref]
                entry -> adw::PreferencesPage {
                    set_vexpand: true,
                    #[watch]
                    set_visible: model.run.is_none(),
                },
                gtk::Box {
                    set_orientation: gtk::Orientation::Vertical,
                    set_spacing: 12,
                    set_margin_all: 18,
                    #[watch]
                    set_visible: model.run.is_some(),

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
                        set_propagate_natural_height: true,
                        set_max_content_height: 280,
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
        }
    }

    fn init(
        launcher: Launcher,
        root: Self::Root,
        sender: ComponentSender<Self>,
    ) -> ComponentParts<Self> {
        let model = TournamentPage {
            launcher,
            catalog: Arc::default(),
            look: Look::Automatic,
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
        let entry = model.entry.widget();
        let widgets = view_output!();
        ComponentParts { model, widgets }
    }

    fn update(&mut self, input: Input, sender: ComponentSender<Self>) {
        match input {
            Input::Open(catalog, rules, look) => {
                self.entry.emit(entry::Input::Show(catalog.clone(), Some(rules)));
                (self.catalog, self.look) = (catalog, look);
            }
            Input::PluginsChanged(catalog) => {
                self.entry.emit(entry::Input::Show(catalog.clone(), None));
                self.catalog = catalog;
            }
            Input::Entered(choices) => self.choices = Some(choices),
            Input::Proceed if self.run.is_none() => {
                self.run =
                    self.choices.clone().map(|choices| Run::start(self.launcher.clone(), choices));
                self.live = Live::default();
                while let Some(label) = self.table.first_child() {
                    self.table.remove(&label);
                }
                sender.input(Input::Look);
            }
            Input::Proceed if self.live.ended => self.run = None,
            Input::Proceed | Input::Cancel => _ = self.run.as_ref().inspect(|run| run.cancel()),
            Input::Look => {
                let Some(run) = self.run.as_ref().filter(|_| !self.live.ended) else { return };
                self.live = run.live();
                self.show_standings();
                self.show_game();
                let input = sender.input_sender().clone();
                glib::timeout_add_local_once(BETWEEN_LOOKS, move || drop(input.send(Input::Look)));
            }
        }
    }
}

impl TournamentPage {
    fn show_standings(&self) {
        let rows =
            self.live.standings.cross_table(|spec| wording::engine_name(&self.catalog, spec));
        for (row, cells) in (0..).zip(rows) {
            for (column, text) in (0..).zip(cells) {
                let label = self.table.child_at(column, row).and_downcast().unwrap_or_else(|| {
                    let label = gtk::Label::builder()
                        .xalign(if column == 1 { 0.0 } else { 1.0 })
                        .hexpand(column == 1)
                        .build();
                    label.set_class_active("heading", row == 0);
                    self.table.attach(&label, column, row, 1, 1);
                    label
                });
                label.set_label(&text);
            }
        }
    }

    fn show_game(&self) {
        if let Some((_, board)) = &self.live.on_view {
            let appearance = Appearance::new(self.look, board.rules(), false);
            self.board.emit(board::Input::Show(Scene::plain(board.clone(), appearance)));
        }
    }

    fn players(&self) -> String {
        let Some((entrants, board)) = &self.live.on_view else { return String::new() };
        let appearance = Appearance::new(self.look, board.rules(), false);
        let player = |side| {
            let name =
                wording::engine_name(&self.catalog, &self.live.standings.entrants[entrants[side]]);
            format!("{}: {name}", wording::piece_name(appearance.piece(side)))
        };
        Side::BOTH.map(player).join(" · ")
    }
}
