//! The Review page: a game to step through, with what the coach finds as it finds it.

mod commentary;
mod graph;
mod move_list;
mod run;

use std::time::Duration;

use adw::prelude::*;
use ai_api::{BySide, Side};
use commentary::{Commentary, View};
use gtk::glib;
use inarow_core::coach::{Judgement, Review};
use inarow_core::job::{Job, Token};
use inarow_core::play::session::Setup;
use inarow_core::store::Preferences;
use move_list::MoveList;
use relm4::prelude::*;
pub use run::Coach;
use run::Found;
use tr::tr;

use super::accessible::Accessible;
use super::appearance::Appearance;
use super::board::{self, Board, Scene};
use super::page::{self, Shrinking};
use super::wording;

const REPLAY_PACE: Duration = Duration::from_millis(700);

#[derive(Debug)]
pub struct Subject {
    pub game: ai_api::Board,
    pub appearance: Appearance,
    pub names: BySide<String>,
    /// Who played it, if it was played here.
    pub setup: Option<Setup>,
    pub preferences: Preferences,
}

/// A position to play on from, and the players that it had.
#[derive(Debug)]
pub struct Retry(pub ai_api::Board, pub Option<Setup>);

#[derive(Debug)]
pub enum Input {
    Open(Box<Subject>),
    /// Who analyses the game that is open, or why nobody does.
    Coach(Result<Box<Coach>, String>),
    /// Shows the position after so many moves.
    Seek(usize),
    /// The same for a share of the game, from 0 to 1.
    SeekShare(f64),
    Step(isize),
    NextMistake,
    View(View),
    ReplayFromStart,
    ReplayOrPause,
    ReplayTick(u64),
    AnalyseOrCancel,
    Retry,
    Hidden,
    Folded,
}

pub struct ReviewPage {
    subject: Box<Subject>,
    review: Review,
    judgements: Vec<Judgement>,
    /// How many moves are on the board.
    plies: usize,
    view: View,
    /// Until the user moves about, the page may turn to the move that decided the game.
    untouched: bool,
    /// The number of the replay that is running. Ticks of an earlier one are ignored.
    replay: Option<u64>,
    replays: u64,
    coach: Option<Coach>,
    run: Option<Job>,
    is_complete: bool,
    trouble: Option<String>,

    flap: adw::Flap,
    board: Controller<Board>,
    commentary: Controller<Commentary>,
    moves: Controller<MoveList>,
}

#[relm4::component(pub)]
impl Component for ReviewPage {
    type Init = Box<Subject>;
    type Input = Input;
    type Output = Retry;
    type CommandOutput = (Token, Found);

    view! {
        page::window(&tr!("Review"), (920, 780)) -> adw::Window {
            connect_hide => Input::Hidden,
            add_controller: stepping_keys(sender.input_sender()),

            gtk::Box {
                set_orientation: gtk::Orientation::Vertical,

                adw::HeaderBar {
                    #[wrap(Some)]
                    set_title_widget = &adw::WindowTitle {
                        set_title: &tr!("Review"),
                        #[watch]
                        set_subtitle: &wording::versus(&model.subject.names),
                    },
                    pack_start = &gtk::Button {
                        #[watch]
                        set_label: &if model.run.is_some() { tr!("Cancel") } else { tr!("Analyse") },
                        #[watch]
                        set_visible: model.coach.is_some() && !model.is_complete,
                        connect_clicked => Input::AnalyseOrCancel,
                    },
                    #[name = "list_toggle"]
                    pack_end = &gtk::ToggleButton {
                        set_icon_name: "view-list-symbolic",
                        set_icon_label: &tr!("Moves"),
                        #[watch]
                        set_visible: model.flap.is_folded(),
                    },
                },
                gtk::Overlay {
                    add_overlay = &gtk::ProgressBar {
                        set_valign: gtk::Align::Start,
                        set_accessible_name: &tr!("Analysis Progress"),
                        add_css_class: "osd",
                        #[watch]
                        set_visible: model.run.is_some(),
                        #[watch]
                        set_fraction: model.review.analysed_positions() as f64 / (model.review.open_positions() + 1) as f64,
                    },
                    #[local_ref]
                    flap -> adw::Flap {
                        set_vexpand: true,
                        set_flap_position: gtk::PackType::End,
                        set_separator: Some(&gtk::Separator::new(gtk::Orientation::Vertical)),
                        set_flap: Some(model.moves.widget()),
                        connect_folded_notify => Input::Folded,

                        #[wrap(Some)]
                        set_content = &gtk::Box {
                            set_orientation: gtk::Orientation::Vertical,
                            set_width_request: 360,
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
                                    set_class_active: ("compact", model.flap.is_folded()),

                                    append: model.board.widget(),
                                    append: model.commentary.widget(),
                                    graph::area(sender.input_sender()) -> gtk::DrawingArea {
                                        #[watch]
                                        set_draw_func: graph::plot(&model.judgements, model.plies, model.subject.appearance),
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
                                    },
                                },
                                pack_start = &gtk::Button {
                                    set_icon_name: "dialog-warning-symbolic",
                                    set_icon_label: &tr!("Next Mistake"),
                                    #[watch]
                                    set_sensitive: model.slips().next().is_some(),
                                    connect_clicked => Input::NextMistake,
                                },
                                pack_end = &gtk::Button {
                                    set_shrinking_label: &tr!("Retry from Here"),
                                    add_css_class: "suggested-action",
                                    connect_clicked => Input::Retry,
                                },
                            },
                        },
                    },
                },
            },
        }
    }

    fn init(
        subject: Box<Subject>,
        root: Self::Root,
        sender: ComponentSender<Self>,
    ) -> ComponentParts<Self> {
        let input = sender.input_sender();
        let mut model = ReviewPage {
            review: Review::new(subject.game.clone()),
            subject,
            judgements: Vec::new(),
            plies: 0,
            view: View::Played,
            untouched: true,
            replay: None,
            replays: 0,
            coach: None,
            run: None,
            is_complete: false,
            trouble: None,
            flap: adw::Flap::new(),
            board: Board::builder().launch(()).connect_receiver(|_, _| {}),
            commentary: Commentary::builder().launch(()).forward(input, Input::View),
            moves: MoveList::builder().launch(()).forward(input, Input::Seek),
        };
        model.board.widget().set_can_focus(false);
        model.begin();
        model.show();
        let flap = &model.flap;
        let widgets = view_output!();
        page::bind_flap(flap, &widgets.list_toggle);
        ComponentParts { model, widgets }
    }

    fn update(&mut self, input: Input, sender: ComponentSender<Self>, root: &Self::Root) {
        match input {
            Input::Open(subject) => {
                self.subject = subject;
                self.begin();
            }
            Input::Coach(coach) => {
                (self.trouble, self.coach) =
                    (coach.as_ref().err().cloned(), coach.ok().map(|coach| *coach));
                self.analyse(&sender);
            }
            Input::Seek(plies) => self.seek(plies),
            Input::SeekShare(share) => {
                self.seek((share * self.judgements.len() as f64).round() as usize)
            }
            Input::Step(steps) => self.seek(self.plies.saturating_add_signed(steps)),
            Input::NextMistake => {
                let next = self.slips().find(|&ply| ply >= self.plies).or(self.slips().next());
                self.seek(next.map_or(self.plies, |ply| ply + 1));
            }
            Input::View(view) => self.view = view,
            Input::ReplayOrPause if self.replay.is_some() => self.replay = None,
            Input::ReplayOrPause if self.plies < self.judgements.len() => {
                self.replay_from(self.plies, &sender)
            }
            Input::ReplayOrPause | Input::ReplayFromStart => self.replay_from(0, &sender),
            Input::ReplayTick(number) if self.replay == Some(number) => {
                self.seek(self.plies + 1);
                self.replay = Some(number).filter(|_| self.plies < self.judgements.len());
                tick_later(number, &sender);
            }
            Input::ReplayTick(_) => return,
            Input::Folded => {}
            Input::AnalyseOrCancel if self.run.is_some() => self.run = None,
            Input::AnalyseOrCancel => self.analyse(&sender),
            Input::Retry => {
                let position = self.review.position(self.retry_point());
                sender.output_sender().emit(Retry(position, self.subject.setup.clone()));
                root.close();
            }
            Input::Hidden => (self.run, self.replay) = (None, None),
        }
        self.show();
    }

    fn update_cmd(
        &mut self,
        (token, found): (Token, Found),
        _: ComponentSender<Self>,
        _: &Self::Root,
    ) {
        if token.is_cancelled() {
            return;
        }
        match found {
            Found::Position(plies, evaluation) => {
                self.review.record(plies, evaluation);
                self.judgements = self.review.judgements();
            }
            Found::Ended(result) => {
                (self.run, self.is_complete) = (None, result.is_ok());
                self.trouble = result.err().as_ref().map(wording::engine_trouble);
                if let Some(ply) = self.decisive_slip().filter(|_| self.untouched) {
                    self.seek(ply + 1);
                }
            }
        }
        self.show();
    }
}

impl ReviewPage {
    fn begin(&mut self) {
        self.review = Review::new(self.subject.game.clone());
        self.judgements = self.review.judgements();
        self.seek(usize::MAX);
        (self.run, self.untouched, self.is_complete) = (None, true, false);
        (self.coach, self.trouble) = (None, None);
    }

    fn analyse(&mut self, sender: &ComponentSender<Self>) {
        let (game, page) = (self.subject.game.clone(), sender.command_sender().clone());
        self.run = self.coach.clone().map(|coach| coach.review(game, page));
    }

    fn seek(&mut self, plies: usize) {
        self.plies = plies.min(self.judgements.len());
        (self.view, self.untouched, self.replay) = (View::Played, false, None);
    }

    fn replay_from(&mut self, plies: usize, sender: &ComponentSender<Self>) {
        self.seek(plies);
        self.replays += 1;
        self.replay = Some(self.replays);
        tick_later(self.replays, sender);
    }

    fn slips(&self) -> impl DoubleEndedIterator<Item = usize> {
        (0..self.judgements.len()).filter(|&ply| self.judgements[ply].slip.is_some())
    }

    /// The loser's last, or in a game that nobody won, anyone's last.
    fn decisive_slip(&self) -> Option<usize> {
        let winner = self.subject.game.outcome().and_then(ai_api::Outcome::winner);
        self.slips().rfind(|&ply| Some(Side::at_ply(ply)) != winner)
    }

    /// The position shown, or the one before its last move if that ended the game or was a slip.
    /// A slip of the person's opponent stays, to be punished.
    fn retry_point(&self) -> usize {
        let Some(last) = self.plies.checked_sub(1) else { return 0 };
        let person = self.subject.setup.as_ref().and_then(Setup::lone_person);
        let is_theirs = person == Some(!Side::at_ply(last));
        if self.review.position(self.plies).outcome().is_some() {
            last.saturating_sub(is_theirs.into())
        } else if self.judgements[last].slip.is_some() && !is_theirs {
            last
        } else {
            self.plies
        }
    }

    fn show(&self) {
        let Subject { appearance, preferences, names, .. } = &*self.subject;
        let comment =
            commentary::Comment::on(&self.review, &self.judgements, self.plies, *appearance);
        let (plies, notes) = comment.illustration(self.view);
        let scene = Scene::labelled(self.review.position(plies), *appearance, preferences);
        // In a low window the page scrolls, rather than shrink the board past reading.
        self.board.widget().set_height_request(if self.flap.is_folded() { 130 } else { 300 });
        self.board.emit(board::Input::Show(Scene { notes, ..scene }));
        self.commentary.emit(commentary::State {
            comment,
            view: self.view,
            trouble: self.trouble.clone(),
        });
        self.moves.emit(move_list::State {
            judgements: self.judgements.clone(),
            plies: self.plies,
            appearance: *appearance,
            names: names.clone(),
            footnote: match self.coach.as_ref().filter(|_| self.is_complete) {
                Some(coach) => tr!("Analysis by {coach}", coach = coach.name),
                None => tr!(
                    "Positions analysed: {done} of {all}",
                    done = self.review.analysed_positions(),
                    all = self.review.open_positions()
                ),
            },
        });
    }
}

fn tick_later(replay: u64, sender: &ComponentSender<ReviewPage>) {
    let input = sender.input_sender().clone();
    glib::timeout_add_local_once(REPLAY_PACE, move || drop(input.send(Input::ReplayTick(replay))));
}

/// Ahead of the focused widget, which would move the focus instead.
fn stepping_keys(page: &relm4::Sender<Input>) -> gtk::ShortcutController {
    let controller = gtk::ShortcutController::new();
    controller.set_propagation_phase(gtk::PropagationPhase::Capture);
    for (keys, steps) in [("Left", -1), ("Right", 1), ("Home", isize::MIN), ("End", isize::MAX)] {
        let page = page.clone();
        let action = gtk::CallbackAction::new(move |_, _| {
            page.emit(Input::Step(steps));
            glib::Propagation::Stop
        });
        controller.add_shortcut(gtk::Shortcut::new(
            gtk::ShortcutTrigger::parse_string(keys),
            Some(action),
        ));
    }
    controller
}
