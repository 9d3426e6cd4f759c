//! Games against fixed opponents, from fixed openings, that teach nothing.

use std::time::{Duration, Instant};

use ai_api::{Budget, Rules, Side};

use super::schedule::{LEAST_EXAM, USUAL_EXAM};
use super::starts;
use crate::matches::{self, seated};
use inarow_game::form::Preset;
use inarow_game::{EngineSpec, Tally};
use inarow_host::{Engine, EngineError, Launcher};

/// The ladder's engines need far less. It is for a pupil that would think for all its time.
const LADDER_TIME: Duration = Duration::from_millis(20);
/// Emptying a large table would take longer than their moves do.
const LADDER_MEMORY: u64 = 1 << 20;
const BASELINE_SIZE: ExamSize = ExamSize { games: USUAL_EXAM, time: Duration::from_secs(3) };

pub struct Exam {
    examiners: Vec<Engine>,
    budget: Budget,
}

/// How long one exam is. It ends at either limit, but never before [`LEAST_EXAM`] games.
#[derive(Clone, Copy, Debug)]
pub(super) struct ExamSize {
    pub games: u32,
    pub time: Duration,
}

impl ExamSize {
    pub const fn of(games: u32) -> ExamSize {
        ExamSize { games, time: Duration::MAX }
    }
}

impl Exam {
    /// By the pupil's training `partner`, so that the two scores compare. With none, or one that
    /// changes as the pupil does, it is by the game's ladder.
    pub fn new(
        launcher: &Launcher,
        pupil: &Engine,
        partner: Option<&EngineSpec>,
        budget: Budget,
    ) -> Result<Exam, EngineError> {
        let rules = pupil.rules();
        let partner = partner.map(|spec| Engine::start(launcher, spec, rules)).transpose()?;
        match partner.filter(|partner| partner.info().id != pupil.info().id) {
            Some(partner) => Ok(Exam { examiners: vec![partner], budget }),
            None => Exam::by_ladder(launcher, rules),
        }
    }

    fn by_ladder(launcher: &Launcher, rules: Rules) -> Result<Exam, EngineError> {
        let start = |spec| Engine::start(launcher, &spec, rules);
        let examiners = Preset::of(rules).ladder().into_iter().map(start);
        let mut budget = Budget::of_time(LADDER_TIME);
        budget.memory = LADDER_MEMORY;
        Ok(Exam { examiners: examiners.collect::<Result<_, _>>()?, budget })
    }

    pub fn examiners(&self) -> Vec<EngineSpec> {
        self.examiners.iter().map(Engine::spec).collect()
    }

    /// The examiners as an [`ExamResult`](inarow_store::ExamResult) names them.
    pub fn title(&self) -> String {
        title_of(&self.examiners())
    }

    /// What each rung of the ladder scores in the ladder's own exam, to mark on a learning curve.
    /// It gives none for any other exam's `title`.
    pub fn baselines(
        launcher: &Launcher,
        rules: Rules,
        title: &str,
        cancelled: &dyn Fn() -> bool,
    ) -> Result<Vec<(EngineSpec, Tally)>, EngineError> {
        let (rungs, mut baselines) = (Preset::of(rules).ladder(), Vec::new());
        if title_of(&rungs) == title {
            let mut exam = Exam::by_ladder(launcher, rules)?;
            for spec in rungs {
                let mut rung = Engine::start(launcher, &spec, rules)?;
                baselines
                    .extend(exam.take(&mut rung, BASELINE_SIZE, cancelled)?.map(|it| (spec, it)));
            }
        }
        Ok(baselines)
    }

    /// `None` if it is cancelled.
    pub(super) fn take(
        &mut self,
        pupil: &mut Engine,
        exam_size: ExamSize,
        cancelled: &dyn Fn() -> bool,
    ) -> Result<Option<Tally>, EngineError> {
        let began = Instant::now();
        let mut tally = Tally::default();
        loop {
            for examiner in &mut self.examiners {
                let opening = starts::of_exam(pupil.rules(), tally.games() / 2);
                for side in Side::BOTH {
                    let engines = seated(side, &mut *pupil, examiner);
                    let seed = tally.games().into();
                    match matches::play(opening.clone(), engines, self.budget, seed, &|_| {
                        cancelled()
                    }) {
                        None => return Ok(None),
                        Some((_, Some(fault))) => return Err(fault.into()),
                        Some((game, None)) => {
                            if let Some(result) = game.result_for(side) {
                                tally.add(result);
                            }
                        }
                    }
                }
            }
            let is_at_limit = tally.games() >= exam_size.games || began.elapsed() >= exam_size.time;
            if is_at_limit && tally.games() >= LEAST_EXAM {
                return Ok(Some(tally));
            }
        }
    }
}

fn title_of(examiners: &[EngineSpec]) -> String {
    Vec::from_iter(examiners.iter().map(EngineSpec::to_string)).join(" ")
}
