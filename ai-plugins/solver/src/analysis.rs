//! The score of every move.

use std::cmp::Reverse;

use ai_api::{Board, Cell};

use crate::goal::{Goal, next_margin};
use crate::inquiry::Inquiry;
use crate::{Bounds, Score};

/// A move and what is proven of its score, for the side that makes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MoveScore {
    /// Where the piece goes.
    pub cell: Cell,
    /// The move's score, which is exact unless the search was stopped.
    pub bounds: Bounds,
}

/// What [`Solver::score_moves`](crate::Solver::score_moves) found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Analysis {
    /// Every legal move, the best first. It is never empty.
    pub moves: Vec<MoveScore>,
    /// What the moves prove about the position itself.
    pub bounds: Bounds,
    /// The positions searched.
    pub nodes: u64,
}

/// Puts the best move first: the one that is sure of the most, but a proven loss after any move
/// that may yet hold. Equal moves keep their order.
pub fn sort_best_first(moves: &mut [MoveScore]) {
    moves.sort_by_key(|MoveScore { bounds, .. }| Reverse((bounds.at_most >= 0, bounds.at_least)));
}

/// Deepens all moves in step, so that a stop finds the quick wins and losses already proven.
pub fn score_moves(
    inquiry: &mut Inquiry,
    board: &Board,
    mut on_proven: impl FnMut(Cell, Score),
) -> Analysis {
    let mut moves = inquiry.moves(board);
    let mut report = |scored: &MoveScore| {
        if let Some(score) = scored.bounds.exact() {
            on_proven(scored.cell, score);
        }
    };
    for scored in &moves {
        report(scored);
    }
    let unsearched = Bounds::before_search(board);
    let mut margin = unsearched.at_most;
    while margin > 0 {
        margin = next_margin(margin, unsearched.at_most);
        let goal = Goal::ExactOutside(Bounds { at_least: -margin, at_most: margin });
        for scored in moves.iter_mut().filter(|scored| scored.bounds.exact().is_none()) {
            inquiry.narrow_move(board, scored, goal);
            report(scored);
        }
    }
    sort_best_first(&mut moves);
    let bounds = Bounds::best_of(moves.iter().map(|scored| scored.bounds)).unwrap_or(unsearched);
    Analysis { moves, bounds: bounds.and(inquiry.recall(board)), nodes: inquiry.effort.nodes }
}
