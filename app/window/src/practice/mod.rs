//! The Practice page: puzzles, one's own oversights, and progress.

mod chart;
mod report;
mod words;

use std::rc::Rc;
use std::time::{Duration, Instant};

use adw::prelude::*;
use ai_api::{Cell, Rules};
use inarow_base::job::{Job, Token};
use inarow_coach::puzzle::{Attempt, Puzzle, Stage, Verdict};
use inarow_model::play::Command;
use inarow_model::practice::{self, Entry, Progress};
use inarow_store::{GameId, StoreError, micros_since_1970};
use relm4::prelude::*;
use report::Report;
use tr::tr;

use super::board::appearance::Appearance;
use super::board::{self, Board, Scene};
use super::services::{Change, Notice, Request, Services};
use super::widgets::accessible::Accessible;
use super::widgets::double_click;
use super::widgets::layout::{self, Shrinking};
use super::wording;
use crate::widgets::speech;

/// The computer's reply comes no sooner, so that both moves can be seen.
const REPLY_PACE: Duration = Duration::from_millis(400);

#[derive(Debug)]
pub enum Input {
    Shown,
    Changed(Change),
    Game(Rules),
    Play(Cell),
    /// Tries again after a wrong move, and otherwise turns to another puzzle.
    GoOn,
    GiveUp,
    Study,
    Explain,
    StudyBoard,
    Challenge,
}

#[derive(Debug)]
pub enum News {
    Journal(Result<Vec<Entry>, StoreError>),
    Judged(Verdict),
}

pub struct PracticePage {
    services: Rc<Services>,
    /// `None` until the journal has been read.
    entries: Option<Vec<Entry>>,
    progress: Progress,
    attempt: Option<Attempt>,
    /// The positions that have been passed over.
    skipped: Vec<String>,
    rating_change: Option<i32>,
    task: String,
    remark: String,
    reading: Option<Job>,
    judging: Option<Job>,
    flap: adw::Flap,
    go_on: gtk::Button,
    board: Controller<Board>,
    report: Controller<Report>,
}

#[relm4::component(pub)]
impl Component for PracticePage {
    type Init = Rc<Services>;
    type Input = Input;
    type Output = ();
    type CommandOutput = (Token, News);

    view! {
        adw::Bin {
            connect_map => Input::Shown,

            #[local_ref]
            flap -> adw::Flap {
                set_flap: Some(model.report.widget()),

                #[wrap(Some)]
                set_content = &gtk::ScrolledWindow {
                    set_hexpand: true,
                    set_hscrollbar_policy: gtk::PolicyType::Never,
                    add_css_class: "table",

                    #[name = "table"]
                    gtk::Box {
                        set_orientation: gtk::Orientation::Vertical,
                        add_css_class: "play-area",
                        #[watch]
                        set_class_active: ("compact", model.services.is_narrow()),

                        gtk::Box {
                            set_margin_bottom: 6,

                            #[name = "report_toggle"]
                            gtk::ToggleButton {
                                set_icon_name: "sidebar-show-symbolic",
                                set_icon_label: &tr!("Progress"),
                                set_valign: gtk::Align::Center,
                                #[watch]
                                set_visible: model.services.is_narrow(),
                            },
                            gtk::Box {
                                set_orientation: gtk::Orientation::Vertical,
                                add_css_class: "status",
                                #[watch]
                                set_class_active: ("over", model.is_at(&Stage::Solved)),

                                layout::line() -> gtk::Label {
                                    set_xalign: 0.5,
                                    add_css_class: "title-2",
                                    #[watch]
                                    set_label: &model.task,
                                },
                                layout::line() -> gtk::Label {
                                    set_xalign: 0.5,
                                    set_css_classes: &["caption", "dim-label"],
                                    #[watch]
                                    set_label: &model.attempt.as_ref().map(|it| words::origin(it, model.rating_change)).unwrap_or_default(),
                                },
                            },
                        },
                        append: model.board.widget(),
                        adw::Clamp {
                            layout::paragraph() -> gtk::Label {
                                set_xalign: 0.5,
                                set_yalign: 0.5,
                                set_justify: gtk::Justification::Center,
                                add_css_class: "remark",
                                #[watch]
                                set_label: &model.remark,
                            },
                        },
                        gtk::Box {
                            set_spacing: 6,
                            set_halign: gtk::Align::Center,
                            add_css_class: "buttons",
                            #[watch]
                            set_sensitive: model.attempt.is_some(),

                            gtk::Button {
                                set_shrinking_label: &tr!("Show Solution"),
                                #[watch]
                                set_visible: !model.is_over(),
                                connect_clicked => Input::GiveUp,
                            },
                            gtk::Button {
                                set_tooltip: &tr!("Read about this motif"),
                                #[watch]
                                set_visible: model.is_over() && model.theme().is_some(),
                                #[watch]
                                set_shrinking_label: &model.theme().map(|theme| theme.title()).unwrap_or_default(),
                                connect_clicked => Input::Explain,
                            },
                            gtk::Button {
                                set_shrinking_label: &tr!("Study"),
                                #[watch]
                                set_visible: model.is_over(),
                                connect_clicked => Input::Study,
                            },
                            #[local_ref]
                            go_on -> gtk::Button {
                                set_focus_on_click: false,
                                #[watch]
                                set_shrinking_label: &if model.is_wrong() { tr!("Try Again") } else if model.is_over() { tr!("Next Puzzle") } else { tr!("Skip") },
                                #[watch]
                                set_class_active: ("suggested-action", model.is_wrong() || model.is_over()),
                                connect_clicked => Input::GoOn,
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
        let (input, playing) = (sender.input_sender(), services.settings().form.rules());
        services.subscribe(input, Input::Changed);
        let rules =
            Some(playing).filter(|it| Puzzle::games().contains(it)).unwrap_or(Rules::FOUR_IN_A_ROW);
        let model = PracticePage {
            entries: None,
            progress: Progress::of(rules, []),
            attempt: None,
            skipped: Vec::new(),
            rating_change: None,
            task: String::new(),
            remark: String::new(),
            reading: None,
            judging: None,
            flap: layout::flap(gtk::PackType::Start, services.is_narrow()),
            go_on: gtk::Button::new(),
            board: Board::builder().launch(()).forward(input, Input::Play),
            report: Report::builder().launch(services.clone()).forward(input, |input| input),
            services,
        };
        model.board.widget().set_height_request(200);
        let (flap, go_on) = (&model.flap, &model.go_on);
        let widgets = view_output!();
        board::take_digits(model.board.widget(), &root);
        layout::bind_flap(flap, &widgets.report_toggle);
        double_click::count_once(&widgets.table);
        ComponentParts { model, widgets }
    }

    fn update(&mut self, input: Input, sender: ComponentSender<Self>, root: &Self::Root) {
        let (services, rules) = (self.services.clone(), self.progress.rules);
        let study = |board| services.request(Request::Study(services.library.begin_study(board)));
        match input {
            Input::Changed(Change::Progress) => {
                (self.entries, self.attempt, self.judging) = (None, None, None);
                self.read(&sender);
            }
            Input::Shown | Input::Changed(Change::Results) if root.is_mapped() => {
                self.remark.clear();
                self.read(&sender);
            }
            Input::Changed(Change::Width) => layout::fold(&self.flap, services.is_narrow()),
            Input::Changed(Change::Catalog) => self.count(rules),
            Input::Changed(Change::Settings) => {}
            Input::Shown | Input::Changed(_) => return,
            Input::Game(rules) => {
                self.count(rules);
                self.attempt = None;
                self.next_puzzle();
            }
            Input::Play(cell) => self.play(cell, &sender),
            Input::GoOn if self.is_wrong() => {
                self.attempt.iter_mut().for_each(Attempt::retry);
                self.board.emit(board::Input::Focus);
            }
            Input::GoOn => {
                self.next_puzzle();
                self.board.emit(board::Input::Focus);
            }
            Input::GiveUp => self.settle(Attempt::give_up),
            Input::Study => self.attempt.iter().for_each(|it| study(it.start.clone())),
            Input::StudyBoard => study(ai_api::Board::new(rules)),
            Input::Explain => {
                self.theme().into_iter().for_each(|it| services.request(Request::Explain(it)))
            }
            Input::Challenge => {
                let opponent = self.progress.next_opponent().into_iter();
                opponent.for_each(|(engine, _)| {
                    services.request(Request::Play(Command::Challenge(rules, engine)))
                });
            }
        }
        self.show();
    }

    fn update_cmd(
        &mut self,
        (token, news): (Token, News),
        _: ComponentSender<Self>,
        _: &Self::Root,
    ) {
        match news {
            _ if token.is_cancelled() => return,
            News::Judged(verdict) => self.settle(|attempt| attempt.hear(verdict)),
            News::Journal(entries) => {
                let trouble = entries.as_ref().err().map(wording::store_trouble);
                trouble
                    .into_iter()
                    .for_each(|it| self.services.request(Request::Notice(Notice::Trouble(it))));
                self.entries = entries.ok().or(self.entries.take()).or(Some(Vec::new()));
                self.services.saver.flush();
                self.count(self.progress.rules);
                if self.attempt.is_none() {
                    self.next_puzzle();
                    self.show();
                    self.board.emit(board::Input::Focus);
                }
            }
        }
        self.show();
    }
}

impl PracticePage {
    fn is_at(&self, stage: &Stage) -> bool {
        self.attempt.as_ref().is_some_and(|attempt| attempt.stage == *stage)
    }

    fn is_wrong(&self) -> bool {
        self.attempt.as_ref().is_some_and(|attempt| matches!(attempt.stage, Stage::Wrong(_)))
    }

    fn is_over(&self) -> bool {
        self.is_at(&Stage::Solved) || self.is_at(&Stage::Shown)
    }

    fn theme(&self) -> Option<inarow_coach::Motif> {
        self.attempt.as_ref()?.puzzle.theme
    }

    fn read(&mut self, sender: &ComponentSender<Self>) {
        let (journal, games, page) = (
            self.services.journal.clone(),
            self.services.library.clone(),
            sender.command_sender().clone(),
        );
        self.reading = Some(Job::spawn(move |token| {
            let entries = practice::catch_up(&journal, &games).and_then(|()| journal.entries());
            drop(page.send((token, News::Journal(entries.map(|it| it.into_values().collect())))));
        }));
    }

    fn count(&mut self, rules: Rules) {
        let entries = self.entries.as_deref().unwrap_or_default();
        self.progress = Progress::of(rules, entries);
        self.report.emit((self.progress.clone(), Progress::games(entries)));
    }

    fn next_puzzle(&mut self) {
        let is_skipped = !self.is_over();
        let last = self.attempt.take().map(|attempt| attempt.puzzle);
        if is_skipped && let Some(last) = &last {
            self.skipped.push(last.position.clone());
        }
        let now = micros_since_1970();
        while let Some(next) = self.progress.next_puzzle(last.as_ref(), &self.skipped, now) {
            let position = next.position.clone();
            self.attempt = Attempt::at(self.progress.rules, next);
            if self.attempt.is_some() || self.skipped.contains(&position) {
                break;
            }
            self.skipped.push(position);
        }
        self.judging = None;
        self.rating_change = None;
        // So that it is announced, though its task may be the last one's.
        self.remark.clear();
    }

    fn play(&mut self, cell: Cell, sender: &ComponentSender<Self>) {
        let Some(question) = self.attempt.as_mut().and_then(|attempt| attempt.play(cell)) else {
            return;
        };
        let (page, asked) = (sender.command_sender().clone(), Instant::now());
        self.judging = Some(Job::spawn(move |token| {
            let verdict = question.answer();
            if matches!(verdict, Verdict::GoesOn(..)) {
                std::thread::sleep(REPLY_PACE.saturating_sub(asked.elapsed()));
            }
            drop(page.send((token, News::Judged(verdict))));
        }));
    }

    /// Takes the attempt a step on, and enters its outcome if `step` gives one.
    fn settle(&mut self, step: impl FnOnce(&mut Attempt) -> Option<bool>) {
        let Some(attempt) = &mut self.attempt else { return };
        self.judging = None;
        let (outcome, game, puzzle) = (step(attempt), self.progress.rules, attempt.puzzle.clone());
        if attempt.stage != Stage::Solving {
            self.go_on.grab_focus();
        }
        let Some(solved) = outcome else { return };
        let entry = Entry::Tried { time: micros_since_1970(), game, puzzle, solved };
        self.services.journal.put(GameId::fresh(), &entry);
        self.services.saver.flush();
        self.entries.get_or_insert_default().push(entry);
        // What is being read may lack it.
        self.reading = None;
        let earlier = self.progress.puzzle_ratings.len();
        self.count(game);
        if let [before, now] = self.progress.puzzle_ratings[earlier - 1..] {
            self.rating_change = Some(now.rating.round() as i32 - before.rating.round() as i32);
        }
    }

    fn show(&mut self) {
        let (liked, rules) = (self.services.preferences(), self.progress.rules);
        let appearance = Appearance::plain(liked.look, rules);
        let scene = |board| Scene::labelled(board, appearance, &liked);
        let Some(attempt) = &self.attempt else {
            if self.entries.is_some() {
                self.task = tr!("Nothing to Practise");
                self.remark = tr!("Your oversights in this game will come back here as puzzles.");
            }
            return self.board.emit(board::Input::Show(scene(ai_api::Board::new(rules))));
        };
        let task =
            words::task(attempt, &wording::piece_name(appearance.piece(attempt.start.to_move())));
        let (remark, notes) = words::remark(attempt);
        self.board.emit(board::Input::Show(Scene {
            notes,
            accepts_move: attempt.stage == Stage::Solving,
            is_triumph: attempt.stage == Stage::Solved,
            ..scene(attempt.board.clone())
        }));
        if (&task, &remark) != (&self.task, &self.remark)
            && !remark.is_empty()
            && self.flap.is_mapped()
        {
            if attempt.stage == Stage::Solving && attempt.board != attempt.start {
                let reply = wording::last_move(&attempt.board, appearance);
                reply.inspect(|reply| speech::announce(&self.flap, reply));
            }
            speech::announce(&self.flap, &format!("{task}. {remark}"));
        }
        (self.task, self.remark) = (task, remark);
    }
}
