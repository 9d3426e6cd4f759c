//! One call of the solver: questions about a position and its moves, put to the book and then to
//! the search that suits the rules.

use std::cmp::Reverse;

use ai_api::{Board, Cell, Rules};

use crate::free::{self, FreeSolver};
use crate::goal::{Effort, Goal};
use crate::gravity::{self, GravitySolver};
use crate::intuition::Intuition;
use crate::{Book, Bounds, Error, MoveScore};

/// Whether this game can be solved, given the time.
///
/// With gravity, width × (height + 1) must be at most 128; without, there must be at most 16 cells.
/// The `exact` rule is supported only where no longer line fits, so that it changes nothing.
/// Renju and Caro are not supported.
pub fn supports(rules: Rules) -> bool {
    let longer_lines_lose = rules.exact() && rules.line() < rules.width().max(rules.height());
    let fits = if rules.gravity() { gravity::fits(rules) } else { free::fits(rules) };
    fits && !longer_lines_lose && !rules.renju() && !rules.caro()
}

/// The search for one set of rules, with its table.
pub enum Engine {
    Gravity(GravitySolver),
    Free(FreeSolver),
}

impl Engine {
    pub fn new(rules: Rules, memory: u64) -> Result<Engine, Error> {
        if !supports(rules) {
            Err(Error::Unsupported(rules))
        } else if rules.gravity() {
            Ok(Engine::Gravity(GravitySolver::new(rules, memory)?))
        } else {
            Ok(Engine::Free(FreeSolver::new(rules, memory)?))
        }
    }

    pub fn clear(&mut self) {
        match self {
            Engine::Gravity(solver) => solver.clear(),
            Engine::Free(solver) => solver.clear(),
        }
    }
}

pub struct Inquiry<'a> {
    pub engine: &'a Engine,
    pub book: &'a Book,
    pub effort: Effort<'a>,
}

impl Inquiry<'_> {
    /// What is known of `board` without a search.
    pub fn recall(&self, board: &Board) -> Bounds {
        if board.outcome().is_none()
            && let Some(score) = self.book.score(board)
        {
            return Bounds::exactly(score);
        }
        Bounds::before_search(board)
    }

    /// Searches until the goal is met or the effort stops.
    pub fn narrow(&mut self, board: &Board, known: Bounds, goal: Goal) -> Bounds {
        if goal.is_met(known) {
            return known;
        }
        match self.engine {
            Engine::Gravity(solver) => solver.narrow(board, known, goal, &mut self.effort),
            Engine::Free(solver) => solver.narrow(board, known, goal, &mut self.effort),
        }
    }

    /// Every legal move, the most natural first, with what is known of it without a search.
    pub fn moves(&self, board: &Board) -> Vec<MoveScore> {
        let intuition = Intuition::new(board, None);
        let mut cells: Vec<Cell> = board.legal_moves().collect();
        cells.sort_by_key(|&cell| Reverse(intuition.appeal(cell)));
        let recall = |cell| MoveScore { cell, bounds: -self.recall(&board.after(cell)) };
        cells.into_iter().map(recall).collect()
    }

    /// Like [`narrow`](Inquiry::narrow), for a move, as the side that makes it sees it.
    pub fn narrow_move(&mut self, board: &Board, scored: &mut MoveScore, goal: Goal) {
        scored.bounds =
            -self.narrow(&board.after(scored.cell), -scored.bounds, goal.for_opponent());
    }
}
