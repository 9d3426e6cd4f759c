//! Training from the page: an opponent, a number of games, progress and Cancel.

use adw::prelude::*;
use inarow_core::arena::training::Training;
use inarow_core::game::EngineSpec;
use inarow_core::game::Seeds;
use inarow_core::host::EngineError;
use inarow_core::job::Job;
use relm4::prelude::*;
use tr::tr;

use super::Subject;
use crate::ui::widgets::accessible::Accessible;
use crate::ui::widgets::picker::{self, Options, Picker};

const DEFAULT_GAMES: u32 = 200;
const MOST_GAMES: u32 = 100_000;

#[derive(Debug)]
pub enum Input {
    /// Who is to be trained, and the engines that it could play.
    Show(Option<Box<Subject>>, Options<EngineSpec>),
    Opponent(EngineSpec),
    Games(u32),
    StartOrCancel,
    Cancel,
}

#[derive(Debug)]
pub enum Output {
    /// More games have been stored.
    Progressed,
    Ended(Option<EngineError>),
}

#[derive(Debug)]
pub enum Progress {
    Stored(u32),
    Ended(Result<(), EngineError>),
}

struct Run {
    played: u32,
    games: u32,
    job: Job,
}

pub struct Trainer {
    subject: Option<Box<Subject>>,
    opponent: Option<EngineSpec>,
    games: u32,
    run: Option<Run>,
    opponents: Controller<Picker<EngineSpec>>,
}

#[relm4::component(pub)]
impl Component for Trainer {
    type Init = ();
    type Input = Input;
    type Output = Output;
    type CommandOutput = Progress;

    view! {
        adw::PreferencesGroup {
            set_title: &tr!("Training"),

            #[local_ref]
            opponents -> adw::ComboRow {
                #[watch]
                set_sensitive: model.run.is_none(),
            },
            adw::ActionRow {
                set_title: &tr!("Games"),
                #[watch]
                set_subtitle: &model.run.as_ref().map_or(String::new(), |run| tr!("{done} of {all}", done = run.played, all = run.games)),

                add_suffix = &gtk::ProgressBar {
                    set_valign: gtk::Align::Center,
                    set_accessible_name: &tr!("Training Progress"),
                    #[watch]
                    set_visible: model.run.is_some(),
                    #[watch]
                    set_fraction: model.run.as_ref().map_or(0.0, |run| f64::from(run.played) / f64::from(run.games)),
                },
                add_suffix = &gtk::SpinButton::with_range(1.0, MOST_GAMES.into(), 1.0) {
                    set_accessible_name: &tr!("Games"),
                    set_valign: gtk::Align::Center,
                    set_increments: (50.0, 500.0),
                    set_value: model.games.into(),
                    #[watch]
                    set_visible: model.run.is_none(),
                    connect_value_changed[sender] => move |field| sender.input(Input::Games(field.value() as u32)),
                },
                add_suffix = &gtk::Button {
                    set_valign: gtk::Align::Center,
                    #[watch]
                    set_label: &if model.run.is_some() { tr!("Cancel") } else { tr!("Train") },
                    #[watch]
                    set_class_active: ("suggested-action", model.run.is_none()),
                    #[watch]
                    set_sensitive: model.subject.is_some(),
                    connect_clicked => Input::StartOrCancel,
                },
            },
        }
    }

    fn init((): (), root: Self::Root, sender: ComponentSender<Self>) -> ComponentParts<Self> {
        let opponents = Picker::builder()
            .launch(tr!("Against"))
            .forward(sender.input_sender(), Input::Opponent);
        let model =
            Trainer { subject: None, opponent: None, games: DEFAULT_GAMES, run: None, opponents };
        let opponents = model.opponents.widget();
        let widgets = view_output!();
        ComponentParts { model, widgets }
    }

    fn update(&mut self, input: Input, sender: ComponentSender<Self>, _: &Self::Root) {
        match input {
            Input::Show(subject, opponents) => {
                self.opponent = opponents.chosen.clone();
                self.opponents.emit(picker::Input::Show(opponents));
                self.subject = subject;
            }
            Input::Opponent(spec) => self.opponent = Some(spec),
            Input::Games(games) => self.games = games,
            Input::StartOrCancel if self.run.is_none() => self.start(&sender),
            Input::StartOrCancel | Input::Cancel => {
                _ = self.run.as_ref().inspect(|run| run.job.cancel())
            }
        }
    }

    fn update_cmd(&mut self, progress: Progress, sender: ComponentSender<Self>, _: &Self::Root) {
        sender.output_sender().emit(match progress {
            Progress::Stored(games) => {
                self.run.iter_mut().for_each(|run| run.played += games);
                Output::Progressed
            }
            Progress::Ended(result) => {
                self.run = None;
                Output::Ended(result.err())
            }
        });
    }
}

impl Trainer {
    pub fn is_running(&self) -> bool {
        self.run.is_some()
    }

    fn start(&mut self, sender: &ComponentSender<Self>) {
        let Some((subject, opponent)) = self.subject.clone().zip(self.opponent.clone()) else {
            return;
        };
        let (games, progress) = (self.games, sender.command_sender().clone());
        let job = Job::spawn(move |token| {
            let train = || {
                let (pupil, opponent) = (subject.start(&subject.pupil)?, subject.start(&opponent)?);
                let training = Training {
                    pupil,
                    opponent,
                    games,
                    budget: subject.budget,
                    seeds: Seeds::new(None),
                };
                training.run(&|| token.is_cancelled(), |stored| {
                    drop(progress.send(Progress::Stored(stored.len() as u32)))
                })
            };
            drop(progress.send(Progress::Ended(train())));
        });
        self.run = Some(Run { played: 0, games, job });
    }
}
