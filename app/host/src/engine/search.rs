//! What an engine is asked about a position. No answer is passed on unchecked.

use std::time::Duration;

use ai_api::{
    Attack, Board, Budget, Cell, Evaluation, Finding, IllegalMove, Outcome, Proof, Solution,
    SolveOptions,
};
use inarow_game::{Game, OpeningRule, Step, Task};
use tr::tr;

use super::Engine;
use crate::limits::{GRACE, NO_TIMEOUT, usual_reserve};
use crate::protocol::{Call, Leeway, Question};
use crate::{Fault, FileKind, PluginError, SearchTree};

impl Engine {
    /// Asks for a legal move on `board`, which is not over. Once `cancelled` says so, this returns
    /// soon with an answer that is not worth having.
    pub fn choose(
        &mut self,
        board: &Board,
        seed: u64,
        budget: Budget,
        cancelled: &dyn Fn() -> bool,
    ) -> Result<Cell, PluginError> {
        let (question, timeout) = self.question(board, seed, budget)?;
        self.with_process(|process| {
            let cell = process.call(Call::choose(question), timeout, cancelled)?;
            board.check(cell).map_err(illegal)?;
            Ok(cell)
        })
    }

    /// Asks for the engine's own steps at this point of a Swap2 opening, if it has any.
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
        let is_swap2 = game.opening_rule() == Some(OpeningRule::Swap2);
        if !is_swap2 || !is_asked || self.info.kind != FileKind::Program {
            return Ok(None);
        }
        let (question, timeout) = self.question(game.board(), seed, budget)?;
        self.with_process(|process| {
            let steps = process.call(Call::swap2(question), timeout, cancelled)?;
            if let Some(steps) = &steps {
                check_turn(game.clone(), steps)?;
            }
            Ok(steps)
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
        let (question, timeout) = self.question(board, seed, budget)?;
        let mut latest = None;
        self.with_process(|process| {
            process.stream(Call::analyze(question), timeout, cancelled, &mut |evaluation| {
                check(board, &evaluation)?;
                progress(latest.insert(evaluation));
                Ok(())
            })?;
            latest.ok_or_else(|| Fault::Garbled(tr!("its analysis has no evaluation")))
        })
    }

    /// Asks what can be proven of the score of `board`, which may be over.
    pub fn solve(
        &mut self,
        board: &Board,
        budget: Budget,
        options: SolveOptions,
    ) -> Result<Solution, PluginError> {
        let (question, timeout) = self.question(board, 0, budget)?;
        let cells = board.rules().cell_count() as i32;
        self.with_process(|process| {
            let found = process.call(Call::solve(question, options), timeout, &|| false)?;
            let is_possible = [-cells, found.at_least, found.at_most, cells].is_sorted();
            if is_possible { Ok(found) } else { Err(Fault::misfit()) }
        })
    }

    /// Asks for a forced win of the side to move on `board`, which is not over.
    pub fn prove(
        &mut self,
        board: &Board,
        attack: Attack,
        budget: Budget,
        cancelled: &dyn Fn() -> bool,
    ) -> Result<Proof, PluginError> {
        let (question, timeout) = self.question(board, 0, budget)?;
        self.with_process(|process| {
            let proof = process.call(Call::prove(question, attack), timeout, cancelled)?;
            if let Finding::Win(line) = &proof.finding
                && after(board, line)?.outcome() != Some(Outcome::Win(board.to_move()))
            {
                return Err(Fault::Garbled(tr!("the line of its win does not end in one")));
            }
            Ok(proof)
        })
    }

    /// Asks for a move on `board`, which is not over, with the search that chose it.
    pub fn show_search(
        &mut self,
        board: &Board,
        seed: u64,
        budget: Budget,
        cancelled: &dyn Fn() -> bool,
    ) -> Result<SearchTree, PluginError> {
        let (question, timeout) = self.question(board, seed, budget)?;
        self.with_process(|process| {
            let tree = process.call(Call::show_search(question), timeout, cancelled)?;
            if !tree.is_well_formed() {
                return Err(Fault::misfit());
            }
            tree.check_moves(board).map_err(illegal)?;
            Ok(tree)
        })
    }

    /// The question about `board`, and how long its answer is waited for.
    fn question(
        &mut self,
        board: &Board,
        seed: u64,
        budget: Budget,
    ) -> Result<(Question, Duration), PluginError> {
        let position = self.position(board)?;
        self.refresh()?;
        let budget = self.fit(budget);
        // Kaggle's agents cannot be asked to stop, and count on a reserve for their first move.
        let grace =
            if self.info.is_connectx_agent { usual_reserve(budget).max(GRACE) } else { GRACE };
        let is_waited_for = self.overage.is_some() || self.launcher.debug;
        let patience = if is_waited_for { NO_TIMEOUT } else { grace };
        let leeway = Leeway { overage: self.overage.unwrap_or(grace), patience, clock: self.clock };
        Ok((Question { position, level: self.level, seed, budget, leeway }, budget.time + patience))
    }
}

/// Checks that the steps are allowed, are all one player's, and leave the turn to the other.
fn check_turn(mut game: Game, steps: &[Step]) -> Result<(), Fault> {
    let asked = game.turn().seat;
    for &step in steps {
        if game.turn().seat != asked {
            return Err(Fault::misfit());
        }
        game.take(step, 0).map_err(|refusal| Fault::IllegalMove(refusal.to_string()))?;
    }
    if game.turn().seat == asked { Err(Fault::misfit()) } else { Ok(()) }
}

fn check(board: &Board, evaluation: &Evaluation) -> Result<(), Fault> {
    if evaluation.moves.is_empty() {
        return Err(Fault::Garbled(tr!("an evaluation has no move")));
    }
    for valued in &evaluation.moves {
        board.check(valued.cell).map_err(illegal)?;
    }
    after(board, &evaluation.line).map(drop)
}

fn after(board: &Board, line: &[Cell]) -> Result<Board, Fault> {
    let mut ahead = board.clone();
    for &cell in line {
        ahead.try_play(cell).map_err(illegal)?;
    }
    Ok(ahead)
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
