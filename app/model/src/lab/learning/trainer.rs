//! A training run: its opponent, length and options, and its progress.

use std::time::Duration;

use inarow_arena::training::{Exam, Length, News, Starts, Training, TrainingError};
use inarow_base::job::{Background, Job};
use inarow_game::EngineSpec;
use inarow_host::{DefaultOptions, OptionInfo, PluginInfo};
use tr::tr;

use super::Event;
use super::subject::Subject;
use crate::wording;

/// The pupil's opponent. `None` is the pupil itself.
pub type Opponent = Option<EngineSpec>;

#[derive(Debug)]
pub enum Setting {
    Opponent(Opponent),
    Games(u32),
    Seconds(u32),
    /// The index of one of the pupil's options, and its value.
    Option(usize, f64),
}

pub struct Trainer {
    pub games: u32,
    pub seconds: u32,
    opponent: Opponent,
    pupil_trains_itself: bool,
    options: Vec<(OptionInfo, f64)>,
    run: Option<Run>,
}

#[derive(Default)]
struct Run {
    played: u32,
    share: f64,
    is_in_exam: bool,
    /// Whether the user is waiting to play the pupil.
    wants_game: bool,
    job: Job,
}

impl Default for Trainer {
    fn default() -> Trainer {
        Trainer {
            games: 200,
            seconds: 60,
            opponent: None,
            pupil_trains_itself: false,
            options: Vec::new(),
            run: None,
        }
    }
}

impl Trainer {
    pub fn is_running(&self) -> bool {
        self.run.is_some()
    }

    /// Whether the length is given in seconds. A pupil that trains itself plays far too many
    /// games to count out.
    pub fn is_timed(&self) -> bool {
        self.opponent.is_none() && self.pupil_trains_itself
    }

    /// The share of the run that is done.
    pub fn share(&self) -> f64 {
        self.run.as_ref().map_or(0.0, |run| run.share)
    }

    pub fn status(&self) -> String {
        match &self.run {
            None => String::new(),
            Some(run) if run.is_in_exam => tr!("Taking an exam"),
            Some(run) if self.is_timed() => tr!("{n} game" | "{n} games" % run.played),
            Some(run) => tr!("{done} of {all}", done = run.played, all = self.games),
        }
    }

    pub(super) fn options(&self) -> &[(OptionInfo, f64)] {
        &self.options
    }

    /// The options that differ from the plugin's initial values, in words.
    pub(super) fn changed_options(&self) -> String {
        let mut words = Vec::new();
        for (option, value) in &self.options {
            if *value != option.initial {
                words.push(format!("{} {}", wording::isolated(&option.name), option.spell(*value)));
            }
        }
        words.join(", ")
    }

    pub(super) fn set(&mut self, setting: Setting) {
        match setting {
            Setting::Opponent(opponent) => self.opponent = opponent,
            Setting::Games(games) => self.games = games,
            Setting::Seconds(seconds) => self.seconds = seconds,
            Setting::Option(index, chosen) => {
                if let Some((_, value)) = self.options.get_mut(index) {
                    *value = chosen;
                }
            }
        }
    }

    /// Takes a pupil's options, and returns whether they are new. The values that the user gave
    /// are kept while the options are the same.
    pub(super) fn turn_to(&mut self, pupil: Option<&PluginInfo>, chosen: &DefaultOptions) -> bool {
        self.pupil_trains_itself = pupil.is_some_and(PluginInfo::trains_itself);
        let options = pupil.map_or(&[][..], |pupil| &pupil.options);
        if options.iter().eq(self.options.iter().map(|(option, _)| option)) {
            return false;
        }
        let values = pupil.map(|pupil| chosen.of(pupil)).unwrap_or_default();
        self.options.clear();
        for (index, option) in options.iter().enumerate() {
            self.options.push((option.clone(), *values.get(&index).unwrap_or(&option.initial)));
        }
        true
    }

    pub(super) fn start(&mut self, mut subject: Subject, background: &Background<Event>) {
        let spelled = self.options.iter().map(|(it, value)| (it.id.clone(), it.spell(*value)));
        subject.pupil.options = spelled.collect();
        let opponent = self.opponent.clone();
        let length = if self.is_timed() {
            Length::Time(Duration::from_secs(self.seconds.into()))
        } else {
            Length::Games(self.games)
        };
        let job = background.spawn_to_the_end(move |token, deliver| {
            let result = prepare(&subject, &opponent, length).and_then(|training| {
                training.run(&|| token.is_cancelled(), |news| deliver(Event::Training(news)))
            });
            deliver(Event::Trained(result));
        });
        self.run = Some(Run { job, ..Run::default() });
    }

    /// Asks the run to stop. It ends once it has stored what it learned.
    pub(super) fn stop(&self) {
        if let Some(run) = &self.run {
            run.job.cancel();
        }
    }

    pub(super) fn stop_to_play(&mut self) {
        if let Some(run) = &mut self.run {
            run.wants_game = true;
            run.job.cancel();
        }
    }

    pub(super) fn follow(&mut self, news: &News) {
        let Some(run) = &mut self.run else { return };
        match news {
            News::Played { games, share, .. } => {
                run.played = *games;
                run.share = *share;
                run.is_in_exam = false;
            }
            News::ExamBegins => run.is_in_exam = true,
            News::Stored(_) | News::Examined(_) => {}
        }
    }

    /// Forgets the run, and returns whether the user is waiting to play the pupil.
    pub(super) fn end(&mut self) -> bool {
        self.run.take().is_some_and(|run| run.wants_game)
    }
}

fn prepare(
    subject: &Subject,
    opponent: &Opponent,
    length: Length,
) -> Result<Training, TrainingError> {
    let Subject { launcher, budget, .. } = subject;
    let pupil = subject.start(&subject.pupil)?;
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
