//! What a position is worth, and what is known of that so far.

use std::ops::Neg;

use ai_api::{Board, Outcome};

/// The result of perfect play, for the side to move.
///
/// 0 is a draw. A win is half the cell count, rounded up, plus one, less the pieces that the
/// winner has played at the end: 22 less those pieces on 7×6. A loss is the negative of that.
/// After a set-up, the winner counts as having played half of all the pieces, rounded up.
pub type Score = i32;

/// The score of winning with the move that follows `ply` pieces: 0 when the board is full by then.
#[inline(always)]
pub(crate) const fn win_at(cells: u32, ply: u32) -> Score {
    if ply < cells { (cells.div_ceil(2) - ply / 2) as Score } else { 0 }
}

/// How many more moves are played on `board` if it has this score, the winning move included.
pub fn plies_to_end(board: &Board, score: Score) -> u32 {
    let cells = board.rules().cell_count() as u32;
    let ply = board.stone_count() as u32;
    if score == 0 {
        return cells - ply;
    }
    let winner_is_second = (ply % 2 == 1) == (score > 0);
    let winners_pieces = (cells.div_ceil(2) + 1).saturating_sub(score.unsigned_abs());
    (2 * winners_pieces).saturating_sub(ply + u32::from(!winner_is_second))
}

/// A range that is proven to hold a score. `-bounds` is the opponent's view of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bounds {
    /// The score is no lower.
    pub at_least: Score,
    /// The score is no higher.
    pub at_most: Score,
}

impl Bounds {
    /// The range that holds only `score`.
    pub const fn exactly(score: Score) -> Bounds {
        Bounds { at_least: score, at_most: score }
    }

    /// The score, once it is proven.
    pub fn exact(self) -> Option<Score> {
        (self.at_least == self.at_most).then_some(self.at_least)
    }

    /// The range of the best of several moves.
    pub(crate) fn best_of(moves: impl Iterator<Item = Bounds>) -> Option<Bounds> {
        moves.reduce(|best, other| Bounds {
            at_least: best.at_least.max(other.at_least),
            at_most: best.at_most.max(other.at_most),
        })
    }

    /// The scores that do not end the game on `board` within `plies` moves.
    pub(crate) fn beyond(board: &Board, plies: u32) -> Bounds {
        let cells = board.rules().cell_count() as u32;
        let ply = board.stone_count() as u32;
        Bounds {
            at_least: -win_at(cells, ply + plies / 2 * 2 + 1),
            at_most: win_at(cells, ply + plies.next_multiple_of(2)),
        }
    }

    /// What the number of pieces alone tells. It is exact when the game is over.
    pub(crate) fn before_search(board: &Board) -> Bounds {
        let cells = board.rules().cell_count() as u32;
        let ply = board.stone_count() as u32;
        match board.outcome() {
            // Only a set-up can leave the winner to move.
            Some(Outcome::Win(side)) if side == board.to_move() => {
                Bounds::exactly(win_at(cells, ply - 1))
            }
            Some(Outcome::Win(_)) => Bounds::exactly(-win_at(cells, ply - 1)),
            _ => Bounds { at_least: -win_at(cells, ply + 1), at_most: win_at(cells, ply) },
        }
    }

    /// What follows when both ranges hold the score.
    pub(crate) fn and(self, other: Bounds) -> Bounds {
        Bounds {
            at_least: self.at_least.max(other.at_least),
            at_most: self.at_most.min(other.at_most),
        }
    }

    /// Adds what a search for `target` found: a lower bound if it got there, else an upper one.
    #[inline(always)]
    pub(crate) fn with_result(self, target: Score, result: Score) -> Bounds {
        if result >= target {
            Bounds { at_least: result, ..self }
        } else {
            Bounds { at_most: result, ..self }
        }
    }

    /// What a search for `target` would find, if these bounds already tell.
    #[inline(always)]
    pub(crate) fn answer(self, target: Score) -> Option<Score> {
        if self.at_least >= target {
            Some(self.at_least)
        } else if self.at_most < target {
            Some(self.at_most)
        } else {
            None
        }
    }
}

impl Neg for Bounds {
    type Output = Bounds;

    #[inline(always)]
    fn neg(self) -> Bounds {
        Bounds { at_least: -self.at_most, at_most: -self.at_least }
    }
}
