//! Training from the page: an opponent, a length, progress, and the buttons.

use std::time::Duration;

use adw::prelude::*;
use ai_api::Board;
use inarow_arena::training::{Exam, Length, News, Starts, Training, TrainingError};
use inarow_base::job::Job;
use inarow_game::EngineSpec;
use relm4::prelude::*;
use tr::tr;

use super::Subject;
use super::tuning::{self, Tuning};
use crate::widgets::accessible::Accessible;
use crate::widgets::layout::{self, Shrinking};
use crate::widgets::picker::{self, Options, Picker};

const DEFAULT_GAMES: u32 = 200;
const MOST_GAMES: u32 = 100_000;
const DEFAULT_SECONDS: u32 = 60;
const MOST_SECONDS: u32 = 3600;

/// `None` is the pupil itself.
pub type Opponent = Option<EngineSpec>;

#[derive(Debug)]
pub enum Input {
    /// Who is to be trained, and whom it could play.
    Show(Option<Box<Subject>>, Options<Opponent>),
    Opponent(Opponent),
    Games(u32),
    Seconds(u32),
    StartOrStop,
    Stop,
    Play,
}

#[derive(Debug)]
pub enum Output {
    /// With the settings that were changed, in words.
    Began(String),
    /// A recent game, and how many have been played.
    Sample(Board, u32),
    /// More games or an exam have been stored.
    Progressed,
    Ended(Option<TrainingError>),
    /// The user wants a game against it, and all that it has learned is stored.
    Play,
}

#[derive(Debug)]
pub enum Progress {
    News(News),
    Ended(Result<(), TrainingError>),
}

#[derive(Default)]
struct Run {
    played: u32,
    share: f64,
    is_in_exam: bool,
    then_play: bool,
    job: Job,
}

pub struct Trainer {
    subject: Option<Box<Subject>>,
    opponent: Opponent,
    games: u32,
    seconds: u32,
    run: Option<Run>,
    opponents: Controller<Picker<Opponent>>,
    tuning: Controller<Tuning>,
}

#[relm4::component(pub)]
impl Component for Trainer {
    type Init = ();
    type Input = Input;
    type Output = Output;
    type CommandOutput = Progress;

    view! {
        gtk::Box {
            set_orientation: gtk::Orientation::Vertical,
            set_spacing: 12,

            adw::PreferencesGroup {
                #[watch]
                set_sensitive: model.run.is_none(),

                add: model.opponents.widget(),
                adw::ActionRow {
                    set_title: &tr!("Games"),
                    #[watch]
                    set_visible: !model.is_timed(),

                    add_suffix = &gtk::SpinButton::with_range(1.0, MOST_GAMES.into(), 1.0) {
                        set_accessible_name: &tr!("Games"),
                        set_valign: gtk::Align::Center,
                        set_increments: (50.0, 500.0),
                        set_value: model.games.into(),
                        connect_value_changed[sender] => move |field| sender.input(Input::Games(field.value() as u32)),
                    },
                },
                adw::ActionRow {
                    set_title: &tr!("Seconds"),
                    #[watch]
                    set_visible: model.is_timed(),

                    add_suffix = &gtk::SpinButton::with_range(1.0, MOST_SECONDS.into(), 1.0) {
                        set_accessible_name: &tr!("Seconds"),
                        set_valign: gtk::Align::Center,
                        set_increments: (5.0, 60.0),
                        set_value: model.seconds.into(),
                        connect_value_changed[sender] => move |field| sender.input(Input::Seconds(field.value() as u32)),
                    },
                },
            },
            #[local_ref]
            tuning -> gtk::ListBox {
                #[watch]
                set_sensitive: model.run.is_none(),
            },
            gtk::Box {
                set_spacing: 12,
                set_homogeneous: true,
                #[watch]
                set_sensitive: model.subject.is_some(),

                gtk::Button {
                    #[watch]
                    set_shrinking_label: &if model.run.is_some() { tr!("Stop") } else { tr!("Train") },
                    #[watch]
                    set_class_active: ("suggested-action", model.run.is_none()),
                    connect_clicked => Input::StartOrStop,
                },
                gtk::Button {
                    set_shrinking_label: &tr!("Play Against It"),
                    connect_clicked => Input::Play,
                },
            },
            gtk::ProgressBar {
                set_accessible_name: &tr!("Training Progress"),
                #[watch]
                set_visible: model.run.is_some(),
                #[watch]
                set_fraction: model.run.as_ref().map_or(0.0, |run| run.share),
            },
            layout::line() -> gtk::Label {
                set_xalign: 0.5,
                set_css_classes: &["caption", "numeric"],
                #[watch]
                set_visible: model.run.is_some(),
                #[watch]
                set_label: &model.status(),
            },
        }
    }

    fn init((): (), root: Self::Root, sender: ComponentSender<Self>) -> ComponentParts<Self> {
        let opponents = Picker::builder()
            .launch(tr!("Against"))
            .forward(sender.input_sender(), Input::Opponent);
        let (games, seconds) = (DEFAULT_GAMES, DEFAULT_SECONDS);
        let tuning = Tuning::builder().launch(()).detach();
        let model =
            Trainer { subject: None, opponent: None, games, seconds, run: None, opponents, tuning };
        let tuning = model.tuning.widget();
        let widgets = view_output!();
        ComponentParts { model, widgets }
    }

    fn update(&mut self, input: Input, sender: ComponentSender<Self>, _: &Self::Root) {
        match (input, &mut self.run) {
            (Input::Show(subject, opponents), _) => {
                self.opponent = opponents.chosen.clone().flatten();
                self.opponents.emit(picker::Input::Show(opponents));
                let options = subject.iter().flat_map(|it| it.options.clone());
                self.tuning.emit(tuning::Input::Show(options.collect()));
                self.subject = subject;
            }
            (Input::Opponent(opponent), _) => self.opponent = opponent,
            (Input::Games(games), _) => self.games = games,
            (Input::Seconds(seconds), _) => self.seconds = seconds,
            (Input::StartOrStop, None) => self.start(&sender),
            (Input::StartOrStop | Input::Stop, Some(run)) => run.job.cancel(),
            (Input::Stop, None) => {}
            (Input::Play, None) => sender.output_sender().emit(Output::Play),
            (Input::Play, Some(run)) => {
                run.then_play = true;
                run.job.cancel();
            }
        }
    }

    fn update_cmd(&mut self, progress: Progress, sender: ComponentSender<Self>, _: &Self::Root) {
        let (Some(run), output) = (&mut self.run, sender.output_sender()) else { return };
        match progress {
            Progress::News(News::Played { games, share, sample }) => {
                (run.played, run.share, run.is_in_exam) = (games, share, false);
                sample.into_iter().for_each(|game| output.emit(Output::Sample(game, games)));
            }
            Progress::News(News::ExamBegins) => run.is_in_exam = true,
            Progress::News(News::Stored(_) | News::Examined(_)) => output.emit(Output::Progressed),
            Progress::Ended(result) => {
                output.emit(Output::Ended(result.err()));
                if self.run.take().is_some_and(|run| run.then_play) {
                    output.emit(Output::Play);
                }
            }
        }
    }
}

impl Trainer {
    pub fn is_running(&self) -> bool {
        self.run.is_some()
    }

    /// Inside its own process a pupil plays far too many games to count out.
    fn is_timed(&self) -> bool {
        self.opponent.is_none() && self.subject.as_ref().is_some_and(|it| it.trains_itself)
    }

    fn status(&self) -> String {
        match self.run.as_ref().map_or((false, 0), |run| (run.is_in_exam, run.played)) {
            (true, _) => tr!("Taking an exam"),
            (false, games) if self.is_timed() => tr!("{n} game" | "{n} games" % games),
            (false, done) => tr!("{done} of {all}", done, all = self.games),
        }
    }

    fn start(&mut self, sender: &ComponentSender<Self>) {
        let Some(mut subject) = self.subject.clone() else { return };
        subject.pupil.options = self.tuning.model().settings();
        let (opponent, progress) = (self.opponent.clone(), sender.command_sender().clone());
        let length = match self.is_timed() {
            true => Length::Time(Duration::from_secs(self.seconds.into())),
            false => Length::Games(self.games),
        };
        sender.output_sender().emit(Output::Began(self.tuning.model().changes()));
        let job = Job::spawn(move |token| {
            let tell = |news| drop(progress.send(Progress::News(news)));
            let train =
                || training(&subject, &opponent, length)?.run(&|| token.is_cancelled(), tell);
            drop(progress.send(Progress::Ended(train())));
        });
        self.run = Some(Run { job, ..Run::default() });
    }
}

fn training(
    subject: &Subject,
    opponent: &Opponent,
    length: Length,
) -> Result<Training, TrainingError> {
    let (Subject { launcher, budget, .. }, pupil) = (subject, subject.start(&subject.pupil)?);
    Ok(Training {
        exam: Some(Exam::new(launcher, &pupil, opponent.as_ref(), *budget)?),
        opponent: opponent.as_ref().map(|spec| subject.start(spec)).transpose()?,
        pupil,
        starts: Starts::Random,
        length,
        budget: *budget,
        seed: None,
        knowledge: launcher.knowledge.clone(),
    })
}
