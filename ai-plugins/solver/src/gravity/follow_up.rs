//! What the side that has just moved can be sure of by always answering in the same column.
//!
//! The free cells of each column are paired from the top. The follower takes the upper cell of a
//! pair as soon as the opponent takes the lower. A playable cell that is left without a partner is
//! paired with another of its kind, and counted as the opponent's. If the opponent has no line even
//! with all those cells, the follower cannot lose.
//!
//! That needs an even number of free cells. With an odd number the follower needs a threat on a
//! lower row: its column ends there, which makes the number even again.

use inarow_vectors::{Lanes, Word};

use super::shape::Shape;
use crate::Score;

/// How the free cells get shared out.
pub struct FollowUp<L> {
    /// The cells that fall to the follower.
    claimed: L,
    /// The cells that can be played before a threat of the follower ends the game.
    reachable: L,
    /// The ways in which the plan fails. It is empty when the plan holds.
    pub flaws: L,
}

impl<L: Lanes> FollowUp<L> {
    /// The plan for a follower with these `threats`, when `ply` cells are `taken`.
    #[inline(always)]
    pub fn plan(
        shape: &Shape<L::Word>,
        ply: u32,
        opponent: L,
        taken: L,
        threats: L,
    ) -> FollowUp<L> {
        let unplayable = (L::splat(shape.board) ^ taken) & !shape.playable(taken);
        let mut rows = L::splat(shape.upper_rows);
        let mut flaws = L::splat(Word::NONE);
        if (shape.cells() - ply) % 2 == 1 {
            let candidates = threats & unplayable & !rows;
            let threat = candidates ^ candidates.without_lowest();
            rows = rows ^ column_of(shape, threat);
            flaws = threat.where_empty();
        }
        let claimed = rows & unplayable;
        let reachable = shape.free_below(taken, threats & claimed);
        flaws = flaws | shape.lines(opponent | (reachable & !claimed));
        FollowUp { claimed, reachable, flaws }
    }
}

impl<W: Word> FollowUp<W> {
    /// The score that a plan without flaws secures for the follower, who has `pieces`.
    #[inline(always)]
    pub fn score(&self, shape: &Shape<W>, ply: u32, pieces: W) -> Score {
        let by_threat = shape.win_at(ply + self.reachable.count());
        // The cells above the one that completes a line are still free when the game ends.
        let mut by_line = 0;
        let mut spare_rows = 0;
        let mut claimed = self.claimed;
        while shape.lines(pieces | claimed) != W::NONE && claimed != W::NONE {
            by_line = shape.win_at(shape.cells() - 1 - spare_rows);
            spare_rows += 2;
            let rows_below = shape.roof.down(spare_rows.min(shape.height)) - shape.bottom;
            claimed = claimed & rows_below;
        }
        by_threat.max(by_line)
    }
}

/// The whole column of a single `cell`.
#[inline(always)]
fn column_of<L: Lanes>(shape: &Shape<L::Word>, cell: L) -> L {
    let roof = (cell + L::splat(shape.board)) & L::splat(shape.roof);
    roof - roof.down(shape.height)
}
