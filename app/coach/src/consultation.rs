//! The analysis of the position on the board, for a hint, to show live, or for a forced win.

use std::time::{Duration, Instant};

use ai_api::{Board, Budget, Evaluation, Value};
use inarow_game::EngineSpec;
use inarow_host::{Engine, EngineError};

use super::forced_win::{Answer, Investigation, Question};
use super::inquiry::{analyse_until, follow_to_end};
use super::lines::{Line, deepen};
use super::{Advice, Reach};

const HINT_TIME: Duration = Duration::from_secs(1);
/// Even the analysis ends, so that a window left open does not keep a core busy.
const ANALYSIS_TIME: Duration = Duration::from_secs(10);
/// How much longer a hint may take to see how a proven line ends.
const FOLLOWING: Duration = Duration::from_millis(300);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    Hint,
    Analysis,
    /// Several lines, ever deeper, until it is cancelled.
    Lines,
    ForcedWin(Question),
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
    Lines(Vec<Line>),
    ForcedWin(Answer),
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
        let board = &self.board;
        match self.purpose {
            Purpose::Hint => Consultation::hint(board, engine, cancelled, tell)?,
            Purpose::Analysis => {
                analyse_until(
                    engine,
                    board,
                    (0, Budget::of_time(ANALYSIS_TIME)),
                    cancelled,
                    |evaluation| {
                        tell(Finding::Values(
                            evaluation.clone(),
                            Advice::best(board, evaluation, Reach::Far),
                        ));
                        false
                    },
                )?;
            }
            Purpose::Lines => {
                deepen(engine, board, cancelled, &|lines| tell(Finding::Lines(lines)))?;
            }
            Purpose::ForcedWin(question) => {
                let tell = &|answer| tell(Finding::ForcedWin(answer));
                Investigation { engine, cancelled, tell }.answer(question, board)?;
            }
        }
        Ok(())
    }

    fn hint(
        board: &Board,
        engine: &mut Engine,
        cancelled: &dyn Fn() -> bool,
        tell: &dyn Fn(Finding),
    ) -> Result<(), EngineError> {
        // A hint need not wait once it has a win with its whole line.
        let is_enough =
            |evaluation: &Evaluation| evaluation.value == Value::Win(evaluation.line.len() as u32);
        let asked = (0, Budget::of_time(HINT_TIME));
        let Some(mut last) = analyse_until(engine, board, asked, cancelled, is_enough)? else {
            return Ok(());
        };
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
