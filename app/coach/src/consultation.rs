//! The analysis of the position on the board, for a hint or to show live.

use std::time::{Duration, Instant};

use ai_api::{Board, Budget, Evaluation, Value};
use inarow_game::EngineSpec;
use inarow_host::{Engine, EngineError};

use super::inquiry::{analyse_until, follow_to_end};
use super::{Advice, Reach};

/// How much longer a hint may take to see how a proven line ends.
const FOLLOWING: Duration = Duration::from_millis(300);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    Hint,
    Analysis,
}

impl Purpose {
    /// How long the coach works. Even the analysis ends, so that a window left open does not keep a core busy.
    fn time(self) -> Duration {
        match self {
            Purpose::Hint => Duration::from_secs(1),
            Purpose::Analysis => Duration::from_secs(10),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Consultation {
    pub coach: EngineSpec,
    /// The position, which is not over.
    pub board: Board,
    pub purpose: Purpose,
}

#[derive(Debug)]
pub enum Finding {
    /// The latest evaluation, with the advice on its best move.
    Values(Evaluation, Option<Advice>),
    Hint(Advice),
    Failure(EngineError),
}

impl Consultation {
    /// Gives `tell` all that `engine`, which is the coach, finds.
    pub fn hold(
        &self,
        engine: &mut Engine,
        cancelled: &dyn Fn() -> bool,
        tell: &dyn Fn(Finding),
    ) -> Result<(), EngineError> {
        let Consultation { board, purpose, .. } = self;
        let is_enough = |evaluation: &Evaluation| match purpose {
            // A hint need not wait once it has a win with its whole line.
            Purpose::Hint => evaluation.value == Value::Win(evaluation.line.len() as u32),
            Purpose::Analysis => {
                tell(Finding::Values(
                    evaluation.clone(),
                    Advice::best(board, evaluation, Reach::Far),
                ));
                false
            }
        };
        let asked = (0, Budget::of_time(purpose.time()));
        let last = analyse_until(engine, board, asked, cancelled, is_enough)?;
        let (Some(mut last), Purpose::Hint) = (last, purpose) else { return Ok(()) };
        if matches!(Reach::Near.limit(last.value), Value::Win(_) | Value::Loss(_)) {
            let asked = (0, Budget::of_time(FOLLOWING));
            let deadline = Instant::now() + FOLLOWING;
            let is_late = || cancelled() || Instant::now() > deadline;
            follow_to_end(board.clone(), &mut last, |ahead| {
                analyse_until(engine, ahead, asked, &is_late, |it| it.value.is_proven())
            })?;
        }
        if let Some(advice) = Advice::best(board, &last, Reach::Near) {
            tell(Finding::Hint(advice));
        }
        Ok(())
    }
}
