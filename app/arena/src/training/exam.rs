//! Games against fixed opponents, from fixed openings, that teach nothing.

use std::time::{Duration, Instant};

use ai_api::{Budget, Rules, Side};
use inarow_game::form::Preset;
use inarow_game::{EngineSpec, Tally};
use inarow_host::{Engine, EngineError, Launcher};
use itertools::Itertools;

use super::schedule::{ExamSize, LEAST_EXAM, USUAL_EXAM};
use super::starts;
use crate::matches::{self, seated};

/// The time for a move against the ladder. Its engines need far less, but a pupil may use it all.
const LADDER_TIME: Duration = Duration::from_millis(20);
/// The ladder's memory. Emptying a larger table would take longer than the moves do.
const LADDER_MEMORY: u64 = 1 << 20;
const BASELINE_SIZE: ExamSize = ExamSize { games: USUAL_EXAM, time: Duration::from_secs(3) };

pub struct Exam {
    examiners: Vec<Engine>,
    budget: Budget,
}

impl Exam {
    /// Sets an exam by the pupil's training `partner`, so that the two scores compare. With no
    /// partner, or one that learns along with the pupil, the game's ladder sets it.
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
        let examiners = Preset::of(rules).examiners().into_iter().map(start);
        let mut budget = Budget::of_time(LADDER_TIME);
        budget.memory = LADDER_MEMORY;
        Ok(Exam { examiners: examiners.collect::<Result<_, _>>()?, budget })
    }

    pub fn examiners(&self) -> Vec<EngineSpec> {
        self.examiners.iter().map(Engine::spec).collect()
    }

    /// The examiners as an [`ExamResult`](inarow_store::ExamResult) names them.
    pub fn title(&self) -> String {
        self.examiners().iter().join(" ")
    }

    /// What each rung of the ladder scores in the ladder's own exam, to mark on a learning curve.
    /// It gives none for any other exam's `title`.
    pub fn baselines(
        launcher: &Launcher,
        rules: Rules,
        title: &str,
        cancelled: &dyn Fn() -> bool,
    ) -> Result<Vec<(EngineSpec, Tally)>, EngineError> {
        let rungs = Preset::of(rules).examiners();
        let mut baselines = Vec::new();
        if rungs.iter().join(" ") == title {
            let mut exam = Exam::by_ladder(launcher, rules)?;
            for spec in rungs {
                let mut rung = Engine::start(launcher, &spec, rules)?;
                if let Some(tally) = exam.take(&mut rung, BASELINE_SIZE, cancelled)? {
                    baselines.push((spec, tally));
                }
            }
        }
        Ok(baselines)
    }

    /// Examines `pupil`. The result is `None` if the exam is cancelled.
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
                    let played =
                        matches::play(opening.clone(), engines, self.budget, seed, cancelled)?;
                    let Some(game) = played else { return Ok(None) };
                    if let Some(result) = game.result_for(side) {
                        tally.add(result);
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
