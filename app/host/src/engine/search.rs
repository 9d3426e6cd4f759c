//! What an engine is asked about a position. No answer is passed on unchecked.

use std::time::Duration;

use ai_api::{Board, Budget, Cell, Evaluation, IllegalMove, Solution, SolveOptions};
use tr::tr;

use super::Engine;
use crate::process::NO_TIMEOUT;
use crate::protocol::{Call, Leeway, Question};
use crate::{Fault, FileKind, PluginError};
use inarow_game::{Game, Step, Task};

/// How long past its budget a plugin may think before it counts as hung, where no referee says.
pub const GRACE: Duration = Duration::from_secs(2);

/// The time for late moves in one game, when each move is given `time`.
pub fn usual_reserve(time: Duration) -> Duration {
    time.saturating_mul(5).max(Duration::from_secs(1))
}

impl Engine {
    /// A legal move on `board`, which is not over. Once `cancelled` says so this returns soon,
    /// with an answer that is not worth having. Like every call, it refuses a board that
    /// [`accepts`](Self::accepts) does.
    pub fn choose(
        &mut self,
        board: &Board,
        seed: u64,
        budget: Budget,
        cancelled: &dyn Fn() -> bool,
    ) -> Result<Cell, PluginError> {
        let call = Call::choose(self.question(board, seed, budget)?);
        let timeout = budget.time + self.leeway(budget).patience;
        self.with_process(|process| {
            let cell = process.call(call, timeout, cancelled)?;
            board.check(cell).map(|()| cell).map_err(illegal)
        })
    }

    /// The engine's own steps at this point of a Swap2 opening, if it has any.
    pub fn swap2(
        &mut self,
        game: &Game,
        seed: u64,
        budget: Budget,
        cancelled: &dyn Fn() -> bool,
    ) -> Result<Option<Vec<Step>>, PluginError> {
        let is_asked = match game.turn().task {
            Task::Place(_) => game.board().moves().is_empty(),
            task => matches!(task, Task::Choose(_)),
        };
        if !is_asked || self.info.kind != FileKind::Program {
            return Ok(None);
        }
        let call = Call::swap2(self.question(game.board(), seed, budget)?);
        let timeout = budget.time + self.leeway(budget).patience;
        self.with_process(|process| {
            let steps = process.call(call, timeout, cancelled)?;
            steps.iter().try_for_each(|steps| check_turn(game.clone(), steps)).map(|()| steps)
        })
    }

    /// Gives `progress` each evaluation of `board`, which is not over, and returns the last.
    pub fn analyze(
        &mut self,
        board: &Board,
        seed: u64,
        budget: Budget,
        cancelled: &dyn Fn() -> bool,
        mut progress: impl FnMut(&Evaluation),
    ) -> Result<Evaluation, PluginError> {
        let (call, mut latest) = (Call::analyze(self.question(board, seed, budget)?), None);
        let timeout = budget.time + self.leeway(budget).patience;
        self.with_process(|process| {
            process.stream(call, timeout, cancelled, &mut |evaluation| {
                check(board, &evaluation)?;
                progress(latest.insert(evaluation));
                Ok(())
            })?;
            latest.ok_or_else(|| Fault::Garbled(tr!("its analysis has no evaluation")))
        })
    }

    /// What can be proven of the score of `board`, which may be over.
    pub fn solve(
        &mut self,
        board: &Board,
        budget: Budget,
        options: SolveOptions,
    ) -> Result<Solution, PluginError> {
        let call = Call::solve(self.question(board, 0, budget)?, options);
        let cells = board.rules().cell_count() as i32;
        let timeout = budget.time + self.leeway(budget).patience;
        self.with_process(|process| {
            let found = process.call(call, timeout, &|| false)?;
            let is_possible = [-cells, found.at_least, found.at_most, cells].is_sorted();
            is_possible.then_some(found).ok_or_else(Fault::misfit)
        })
    }

    fn question(
        &mut self,
        board: &Board,
        seed: u64,
        budget: Budget,
    ) -> Result<Question, PluginError> {
        let position = self.position(board)?;
        self.refresh()?;
        Ok(Question { position, level: self.level, seed, budget, leeway: self.leeway(budget) })
    }

    fn leeway(&self, budget: Budget) -> Leeway {
        // Kaggle's agents cannot be asked to stop, and count on a reserve for their first move.
        let grace =
            if self.info.is_connectx_agent { usual_reserve(budget.time).max(GRACE) } else { GRACE };
        let is_waited_for = self.overage.is_some() || self.launcher.debug;
        Leeway {
            overage: self.overage.unwrap_or(grace),
            patience: if is_waited_for { NO_TIMEOUT } else { grace },
            clock: self.clock,
        }
    }
}

/// The steps must be allowed, all be one player's, and leave the turn to the other.
fn check_turn(mut game: Game, steps: &[Step]) -> Result<(), Fault> {
    let player = |game: &Game| game.turn().seat as usize;
    let asked = player(&game);
    for &step in steps {
        (player(&game) == asked).then_some(()).ok_or_else(Fault::misfit)?;
        game.take(step, 0).map_err(|refusal| Fault::IllegalMove(refusal.to_string()))?;
    }
    (player(&game) != asked).then_some(()).ok_or_else(Fault::misfit)
}

fn check(board: &Board, evaluation: &Evaluation) -> Result<(), Fault> {
    if evaluation.moves.is_empty() {
        return Err(Fault::Garbled(tr!("an evaluation has no move")));
    }
    evaluation.moves.iter().try_for_each(|valued| board.check(valued.cell)).map_err(illegal)?;
    let mut ahead = board.clone();
    evaluation.line.iter().try_for_each(|&cell| ahead.try_play(cell)).map_err(illegal)
}

fn illegal(reason: IllegalMove) -> Fault {
    Fault::IllegalMove(match reason {
        IllegalMove::OffBoard(cell) => tr!("{cell} is off the board", cell),
        IllegalMove::Occupied(cell) => tr!("{cell} is occupied", cell),
        IllegalMove::Floating(cell) => tr!("{cell} has a free cell below it", cell),
        IllegalMove::NoPassing => tr!("this game allows no pass"),
        _ => tr!("the game is already over"),
    })
}
