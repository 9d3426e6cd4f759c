//! Study: one game to step through, with what the coach finds as it finds it.

mod commentary;
mod graph;
mod move_list;
mod run;

use std::rc::Rc;
use std::time::Duration;

use adw::prelude::*;
use ai_api::Rules;
use commentary::{Comment, Commentary, View};
use gtk::glib;
use inarow_core::coach::{self, Judgement, Review, landmarks};
use inarow_core::game::Game;
use inarow_core::host::Catalog;
use inarow_core::job::{Job, Token};
use inarow_core::play::Command;
use inarow_core::store::{Filing, SavedGame};
use move_list::MoveList;
use relm4::prelude::*;
use run::{Coach, Found};
use tr::tr;

use crate::ui::actions::Share;
use crate::ui::board::appearance::Appearance;
use crate::ui::board::{self, Board, Scene, legend};
use crate::ui::services::{Change, Request, Services};
use crate::ui::transfer;
use crate::ui::widgets::accessible::Accessible;
use crate::ui::widgets::layout::{self, Shrinking};
use crate::ui::widgets::timer::Timer;
use crate::ui::widgets::{double_click, menus};
use crate::ui::wording::{self, Roster};

const REPLAY_PACE: Duration = Duration::from_millis(700);

#[derive(Debug)]
pub enum Input {
    Open(Box<SavedGame>),
    Share(Share),
    Changed(Change),
    Back,
    /// Shows the position after so many moves.
    Seek(usize),
    /// The same for a share of the game, from 0 to 1.
    SeekShare(f64),
    Step(isize),
    NextMistake,
    View(View),
    ReplayOrPause,
    ReplayTick,
    AnalyseOrCancel,
    Retry,
    Hidden,
}

pub struct StudyPage {
    services: Rc<Services>,
    saved: SavedGame,
    review: Review,
    judgements: Vec<Judgement>,
    /// How many moves are on the board.
    plies: usize,
    view: View,
    /// Until the user moves about, the page may turn to the move that decided the game.
    untouched: bool,
    replay: Option<Timer>,
    analysis: Analysis,

    flap: adw::Flap,
    board: Controller<Board>,
    commentary: Controller<Commentary>,
    moves: Controller<MoveList>,
}

enum Analysis {
    /// The plugins have yet to say who can do it.
    Waiting,
    Running {
        coach: String,
        _job: Job,
    },
    Cancelled,
    Complete {
        coach: String,
    },
    Failed(String),
}

#[relm4::component(pub)]
impl Component for StudyPage {
    type Init = Rc<Services>;
    type Input = Input;
    type Output = ();
    type CommandOutput = (Token, Found);

    view! {
        gtk::Box {
            set_orientation: gtk::Orientation::Vertical,
            add_css_class: "background",
            connect_unmap => Input::Hidden,
            add_controller: keys(sender.input_sender()),

            adw::HeaderBar {
                #[wrap(Some)]
                set_title_widget = &adw::WindowTitle {
                    #[watch]
                    set_title: &wording::versus(&model.roster(&model.services.catalog()).full_names()),
                    #[watch]
                    set_subtitle: &model.outcome(),
                },
                pack_start = &gtk::Button {
                    set_icon_name: "go-previous-symbolic",
                    set_icon_label: &tr!("Back"),
                    connect_clicked => Input::Back,
                },
                pack_end: &menus::button("view-more-symbolic", &tr!("Game Menu"), menus::sharing),
                #[name = "list_toggle"]
                pack_end = &gtk::ToggleButton {
                    set_icon_name: "view-list-symbolic",
                    set_icon_label: &tr!("Moves"),
                    #[watch]
                    set_visible: model.services.is_narrow(),
                },
            },
            gtk::Overlay {
                add_overlay = &gtk::ProgressBar {
                    set_valign: gtk::Align::Start,
                    set_accessible_name: &tr!("Analysis Progress"),
                    add_css_class: "osd",
                    #[watch]
                    set_visible: matches!(model.analysis, Analysis::Running { .. }),
                    #[watch]
                    set_fraction: model.review.analysed_positions() as f64 / (model.review.open_positions() + 1) as f64,
                },
                #[local_ref]
                flap -> adw::Flap {
                    set_flap: Some(model.moves.widget()),

                    #[wrap(Some)]
                    set_content = &gtk::Box {
                        set_orientation: gtk::Orientation::Vertical,
                        set_hexpand: true,
                        add_css_class: "table",

                        gtk::ScrolledWindow {
                            set_vexpand: true,
                            set_hscrollbar_policy: gtk::PolicyType::Never,

                            gtk::Box {
                                set_orientation: gtk::Orientation::Vertical,
                                set_spacing: 9,
                                add_css_class: "play-area",
                                #[watch]
                                set_class_active: ("compact", model.services.is_narrow()),

                                append: model.board.widget(),
                                adw::Clamp {
                                    set_maximum_size: 760,
                                    set_tightening_threshold: 760,
                                    set_child: Some(model.commentary.widget()),
                                },
                            },
                        },
                        gtk::ActionBar {
                            pack_start = &gtk::Box {
                                add_css_class: "linked",

                                gtk::Button {
                                    set_icon_name: "go-previous-symbolic",
                                    set_icon_label: &tr!("Previous Move"),
                                    connect_clicked => Input::Step(-1),
                                },
                                gtk::Button {
                                    #[watch]
                                    set_icon_name: if model.replay.is_some() { "media-playback-pause-symbolic" } else { "media-playback-start-symbolic" },
                                    #[watch]
                                    set_icon_label: &if model.replay.is_some() { tr!("Pause") } else { tr!("Replay") },
                                    connect_clicked => Input::ReplayOrPause,
                                },
                                gtk::Button {
                                    set_icon_name: "go-next-symbolic",
                                    set_icon_label: &tr!("Next Move"),
                                    connect_clicked => Input::Step(1),
                                    connect_map => |button| _ = button.grab_focus(),
                                },
                            },
                            pack_start = &gtk::Button {
                                set_shrinking_label: &tr!("Next Mistake"),
                                #[watch]
                                set_visible: !model.services.is_narrow(),
                                #[watch]
                                set_sensitive: landmarks::slips(&model.judgements).next().is_some(),
                                connect_clicked => Input::NextMistake,
                            },
                            pack_start: &legend::button(),
                            #[name = "retry"]
                            pack_end = &gtk::Button {
                                set_shrinking_label: &tr!("Retry from Here"),
                                add_css_class: "suggested-action",
                                connect_clicked => Input::Retry,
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
        let (input, game) = (sender.input_sender(), Game::new(Rules::TIC_TAC_TOE));
        services.subscribe(input, Input::Changed);
        let model = StudyPage {
            review: Review::new(game.board().clone()),
            saved: SavedGame { game, filing: Filing::default() },
            judgements: Vec::new(),
            plies: 0,
            view: View::Played,
            untouched: true,
            replay: None,
            analysis: Analysis::Cancelled,
            flap: layout::flap(gtk::PackType::End, services.is_narrow()),
            board: Board::builder().launch(()).connect_receiver(|_, _| {}),
            commentary: Commentary::builder().launch(()).forward(input, Input::View),
            moves: MoveList::builder().launch(()).forward(input, |input| input),
            services,
        };
        model.board.widget().set_can_focus(false);
        // In a low window the page scrolls, rather than shrink the board past reading.
        model.board.widget().set_height_request(220);
        let flap = &model.flap;
        let widgets = view_output!();
        layout::bind_flap(flap, &widgets.list_toggle);
        double_click::count_once(&widgets.retry);
        ComponentParts { model, widgets }
    }

    fn update(&mut self, input: Input, sender: ComponentSender<Self>, _: &Self::Root) {
        match input {
            Input::Open(saved) => self.open(*saved, &sender),
            Input::Share(share) => {
                transfer::share(&self.services, share, self.saved.clone(), self.scene(self.plies));
            }
            Input::Changed(Change::Catalog) if matches!(self.analysis, Analysis::Waiting) => {
                self.analyse(&sender);
            }
            Input::Changed(Change::Width) => layout::fold(&self.flap, self.services.is_narrow()),
            Input::Changed(Change::Settings) => {}
            Input::Changed(_) => return,
            Input::Back => self.services.request(Request::Back),
            Input::Seek(plies) => self.seek(plies),
            Input::SeekShare(share) => {
                self.seek((share * self.judgements.len() as f64).round() as usize)
            }
            Input::Step(steps) => self.seek(self.plies.saturating_add_signed(steps)),
            Input::NextMistake => {
                let slips = || landmarks::slips(&self.judgements);
                let next = slips().find(|&ply| ply >= self.plies).or(slips().next());
                self.seek(next.map_or(self.plies, |ply| ply + 1));
            }
            Input::View(view) => self.view = view,
            Input::ReplayOrPause if self.replay.is_some() => self.replay = None,
            Input::ReplayOrPause if self.plies < self.judgements.len() => {
                self.replay_from(self.plies, &sender)
            }
            Input::ReplayOrPause => self.replay_from(0, &sender),
            Input::ReplayTick if self.replay.is_some() => self.replay_from(self.plies + 1, &sender),
            Input::ReplayTick => return,
            Input::AnalyseOrCancel if matches!(self.analysis, Analysis::Cancelled) => {
                self.analyse(&sender);
            }
            Input::AnalyseOrCancel | Input::Hidden => {
                self.replay = None;
                if matches!(self.analysis, Analysis::Waiting | Analysis::Running { .. }) {
                    self.analysis = Analysis::Cancelled;
                }
            }
            Input::Retry => {
                let SavedGame { game, filing } = &self.saved;
                let board =
                    game.board_at(landmarks::retry_point(game, &self.judgements, self.plies));
                let played = (!filing.imported).then(|| Box::new(game.clone()));
                self.services.request(Request::Play(Command::Retry(board, played)));
            }
        }
        self.show();
    }

    fn update_cmd(
        &mut self,
        (token, found): (Token, Found),
        _: ComponentSender<Self>,
        _: &Self::Root,
    ) {
        let Analysis::Running { coach, .. } = &self.analysis else { return };
        match found {
            _ if token.is_cancelled() => return,
            Found::Position(plies, evaluation) => {
                self.review.record(plies, evaluation);
                self.judgements = self.review.judgements();
            }
            Found::Ended(result) => {
                self.analysis = match result {
                    Ok(()) => Analysis::Complete { coach: coach.clone() },
                    Err(error) => Analysis::Failed(wording::engine_trouble(&error)),
                };
                let decisive = landmarks::decisive_slip(&self.saved.game, &self.judgements);
                decisive.filter(|_| self.untouched).into_iter().for_each(|ply| self.seek(ply + 1));
            }
        }
        self.show();
    }
}

impl StudyPage {
    /// A game that was here last is found as it was left.
    fn open(&mut self, saved: SavedGame, sender: &ComponentSender<Self>) {
        let is_other = saved.game.board() != self.saved.game.board();
        self.saved = saved;
        if is_other {
            self.review = Review::new(self.saved.game.board().clone());
            self.judgements = self.review.judgements();
            self.seek(usize::MAX);
            self.untouched = true;
        }
        if is_other || !matches!(self.analysis, Analysis::Complete { .. }) {
            self.analyse(sender);
        }
    }

    fn analyse(&mut self, sender: &ComponentSender<Self>) {
        let (services, game) = (&self.services, self.saved.game.board());
        let (catalog, preferred) = (services.catalog(), services.settings().coach.clone());
        self.analysis = match coach::choose(&catalog, game.rules(), preferred.as_deref()) {
            Some(spec) => Analysis::Running {
                coach: wording::plugin_name(&catalog, &spec),
                _job: Coach { spec, launcher: services.launcher.clone() }
                    .review(game.clone(), sender.command_sender().clone()),
            },
            None if catalog.games.contains(&game.rules()) => {
                Analysis::Failed(tr!("No plugin can analyse this game."))
            }
            None => {
                services.want_surveyed(game.rules());
                Analysis::Waiting
            }
        };
    }

    fn seek(&mut self, plies: usize) {
        self.plies = plies.min(self.judgements.len());
        (self.view, self.untouched, self.replay) = (View::Played, false, None);
    }

    fn replay_from(&mut self, plies: usize, sender: &ComponentSender<Self>) {
        self.seek(plies);
        if self.plies < self.judgements.len() {
            let input = sender.input_sender().clone();
            self.replay
                .insert(Timer::default())
                .set(REPLAY_PACE, move || input.emit(Input::ReplayTick));
        }
    }

    fn appearance(&self) -> Appearance {
        Appearance::of(self.services.preferences().look, &self.saved.game, &self.saved.filing)
    }

    fn roster<'a>(&self, catalog: &'a Catalog) -> Roster<'a> {
        Roster { players: self.saved.game.players(), appearance: self.appearance(), catalog }
    }

    fn outcome(&self) -> String {
        let (catalog, game) = (self.services.catalog(), &self.saved.game);
        let Some(ending) = game.ending() else { return tr!("Unfinished") };
        let roster = self.roster(&catalog);
        let reason = roster.reason(&ending, game.rules());
        Vec::from_iter([roster.result(&ending)].into_iter().chain(reason)).join(" · ")
    }

    fn scene(&self, plies: usize) -> Scene {
        Scene::labelled(
            self.review.position(plies),
            self.appearance(),
            &self.services.preferences(),
        )
    }

    fn show(&self) {
        let (game, appearance) = (&self.saved.game, self.appearance());
        let comment = Comment::on(game, &self.review, &self.judgements, self.plies, appearance);
        let (plies, notes) = comment.illustration(self.view);
        self.board.emit(board::Input::Show(Scene { notes, ..self.scene(plies) }));
        let (done, all) = (self.review.analysed_positions(), self.review.open_positions());
        let progress = tr!("Positions analysed: {done} of {all}", done, all);
        let (footnote, button, trouble) = match &self.analysis {
            Analysis::Waiting | Analysis::Running { .. } => (progress, Some(tr!("Cancel")), None),
            Analysis::Cancelled => (progress, Some(tr!("Analyse")), None),
            Analysis::Complete { coach } => (tr!("Analysis by {coach}", coach), None, None),
            Analysis::Failed(trouble) => (progress, None, Some(trouble.clone())),
        };
        self.commentary.emit(commentary::State { comment, view: self.view, trouble });
        self.moves.emit(move_list::State {
            game: game.board().clone(),
            judgements: self.judgements.clone(),
            plies: self.plies,
            appearance,
            names: self.roster(&self.services.catalog()).full_names(),
            footnote,
            button,
        });
    }
}

/// Ahead of the focused widget, which would move the focus instead.
fn keys(page: &relm4::Sender<Input>) -> gtk::ShortcutController {
    let controller = gtk::ShortcutController::new();
    controller.set_propagation_phase(gtk::PropagationPhase::Capture);
    type Make = fn() -> Input;
    let inputs: [(&str, Make); 5] = [
        ("Left", || Input::Step(-1)),
        ("Right", || Input::Step(1)),
        ("Home", || Input::Step(isize::MIN)),
        ("End", || Input::Step(isize::MAX)),
        ("Escape|<Alt>Left", || Input::Back),
    ];
    for (keys, input) in inputs {
        let page = page.clone();
        let action = gtk::CallbackAction::new(move |_, _| {
            page.emit(input());
            glib::Propagation::Stop
        });
        let trigger = gtk::ShortcutTrigger::parse_string(keys);
        controller.add_shortcut(gtk::Shortcut::new(trigger, Some(action)));
    }
    controller
}
