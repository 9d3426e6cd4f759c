//! Games from which an engine learns, and exams that show what it has learned.

mod exam;
mod practice;
mod schedule;
mod starts;

use std::time::{Duration, Instant};

use ai_api::{Board, Budget};
pub use exam::Exam;
use inarow_game::{Seeds, Tally};
use inarow_host::{Engine, EngineError};
use inarow_store::{ExamResult, Knowledge, Namespace, StoreError};
use schedule::ExamSize;
pub use schedule::Length;
pub use starts::{MOST_LISTED, Starts};
use tr::tr;

pub struct Training {
    pub pupil: Engine,
    /// Without an opponent the pupil plays itself, inside its own process if it can.
    pub opponent: Option<Engine>,
    pub starts: Starts,
    pub length: Length,
    pub budget: Budget,
    /// Without a seed, every run differs.
    pub seed: Option<u64>,
    pub exam: Option<Exam>,
    /// Where the exams are recorded.
    pub knowledge: Knowledge,
}

#[derive(Debug, thiserror::Error)]
pub enum TrainingError {
    #[error("{}", tr!("self-play cannot start from a set-up that no moves reach"))]
    SetUp,
    #[error(transparent)]
    Engine(#[from] EngineError),
}

impl From<StoreError> for TrainingError {
    fn from(error: StoreError) -> TrainingError {
        EngineError::from(error).into()
    }
}

/// What a run tells of itself as it goes.
#[derive(Clone, Debug)]
pub enum News {
    /// Sent a few times a second, with the games so far, the share that is done, and a recent game.
    Played {
        games: u32,
        share: f64,
        sample: Option<Board>,
    },
    /// More games have been committed. Each tally is one game, or one batch of self-training.
    Stored(Vec<Tally>),
    ExamBegins,
    Examined(ExamResult),
}

struct Run<'a> {
    training: Training,
    cancelled: &'a dyn Fn() -> bool,
    tell: &'a mut dyn FnMut(News),
    seed: u64,
    seeds: Seeds,
    /// The games that are committed.
    stored: u32,
    /// The time that training has taken, without the exams.
    spent: Duration,
    since_exam: Tally,
}

impl Training {
    /// Trains and examines the pupil. However the run ends, its finished games are kept.
    pub fn run(
        mut self,
        cancelled: &dyn Fn() -> bool,
        mut tell: impl FnMut(News),
    ) -> Result<(), TrainingError> {
        if self.opponent.is_none() && matches!(self.starts, Starts::Usual) {
            self.starts = Starts::Random;
        }
        let is_inside = self.opponent.is_none() && self.pupil.info().trains_itself();
        let listed = if is_inside {
            Some(self.starts.as_moves().ok_or(TrainingError::SetUp)?)
        } else {
            None
        };
        let seed = self.seed.unwrap_or_else(rand::random);
        let stages = self.length.stages(is_inside);
        let mut run = Run {
            training: self,
            cancelled,
            tell: &mut tell,
            seed,
            seeds: Seeds::new(Some(seed)),
            stored: 0,
            spent: Duration::ZERO,
            since_exam: Tally::default(),
        };
        let mut first_exam = None;
        let mut in_exams = Duration::ZERO;
        for (number, stage) in stages.enumerate() {
            while run.stored < stage.games && run.spent < stage.time && !cancelled() {
                match &listed {
                    Some(openings) => run.play_inside(&stage, openings)?,
                    None => run.play_here(&stage)?,
                }
                // An empty knowledge base keeps no exams, so the first is recorded again now.
                if let Some(result) = first_exam.take() {
                    run.record(&result)?;
                }
            }
            if in_exams > stage.exams_allowed {
                continue;
            }
            let began = Instant::now();
            if let Some(result) = run.examine(stage.exam_size)? {
                run.record(&result)?;
                if number == 0 && result.games == 0 {
                    first_exam = Some(result.clone());
                }
                (run.tell)(News::Examined(result));
            }
            in_exams += began.elapsed();
        }
        Ok(())
    }
}

impl Run<'_> {
    fn examine(&mut self, exam_size: ExamSize) -> Result<Option<ExamResult>, TrainingError> {
        let (namespace, level) = self.subject();
        let Training { pupil, exam, knowledge, .. } = &mut self.training;
        let Some(exam) = exam else { return Ok(None) };
        if (self.cancelled)() {
            return Ok(None);
        }
        (self.tell)(News::ExamBegins);
        let games = knowledge.experience(&namespace, &level)?;
        let training = std::mem::take(&mut self.since_exam);
        let tally = exam.take(pupil, exam_size, self.cancelled)?;
        Ok(tally.map(|tally| ExamResult { games, examiners: exam.title(), exam: tally, training }))
    }

    fn record(&self, result: &ExamResult) -> Result<(), StoreError> {
        let (namespace, level) = self.subject();
        self.training.knowledge.record_exam(&namespace, &level, result)
    }

    fn subject(&self) -> (Namespace, String) {
        let pupil = &self.training.pupil;
        let namespace = Namespace { plugin: pupil.info().id.clone(), rules: pupil.rules() };
        (namespace, pupil.spec().level.unwrap_or_default())
    }
}

/// Joins a run's tallies into at most `points` of about equal length. Gives each one with the
/// number of its last game.
pub fn curve(tallies: &[Tally], points: u32) -> Vec<(u32, Tally)> {
    let all: u64 = tallies.iter().map(|tally| u64::from(tally.games())).sum();
    let points = all.min(points.into());
    let mut curve = Vec::new();
    let mut games = 0;
    let mut from = 0;
    for (index, tally) in tallies.iter().enumerate() {
        games += tally.games();
        if u64::from(games) >= (curve.len() as u64 + 1) * all / points.max(1) {
            curve.push((games, tallies[from..=index].iter().copied().sum()));
            from = index + 1;
        }
    }
    curve
}
