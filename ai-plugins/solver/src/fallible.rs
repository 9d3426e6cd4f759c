//! The lower levels, which err as people do: they see only so far, and may overlook a line.

use ai_api::{Board, Cell, Direction};
use rand::seq::IndexedRandom;
use rand::{Rng, RngExt};

use crate::goal::Goal;
use crate::inquiry::Inquiry;
use crate::intuition::Intuition;
use crate::{Bounds, Score};

/// The directions that a hasty player can overlook. A stack of pieces is hard to miss.
const EASILY_MISSED: [Direction; 3] =
    [Direction::Horizontal, Direction::Rising, Direction::Falling];

const SIGHT_A_STEP: u32 = 6;

pub struct Player {
    /// How many moves ahead it sees every win and loss.
    sight: u32,
    /// The share of moves on which it only glances: one reply ahead, missing one direction.
    haste: f64,
    /// Among moves that seem equal, the chance of each is its appeal to this power.
    focus: i32,
}

impl Player {
    pub const BEGINNER: Player = Player { sight: 2, haste: 0.9, focus: 2 };
    pub const CASUAL: Player = Player { sight: 2, haste: 0.4, focus: 3 };
    pub const EASY: Player = Player { sight: 4, haste: 0.25, focus: 3 };
    pub const NORMAL: Player = Player { sight: 8, haste: 0.04, focus: 4 };
    pub const HARD: Player = Player { sight: 18, haste: 0.0, focus: 6 };

    /// Chooses a move, unless the game is over.
    pub fn choose(&self, inquiry: &mut Inquiry, board: &Board, rng: &mut impl Rng) -> Option<Cell> {
        let weakness = *EASILY_MISSED.choose(rng)?;
        let overlooked = if rng.random_bool(self.haste) { Some(weakness) } else { None };
        let seen = match overlooked {
            Some(direction) => {
                board.legal_moves().map(|cell| (cell, glance(board, cell, direction))).collect()
            }
            None => self.look_ahead(inquiry, board),
        };
        let best = seen.iter().map(|&(_, value)| value).max()?;
        let equals: Vec<_> = seen.into_iter().filter(|&(_, value)| value == best).collect();
        let intuition = Intuition::new(board, overlooked);
        let weight =
            |&(cell, _): &(Cell, Score)| f64::from(intuition.appeal(cell)).powi(self.focus);
        equals.choose_weighted(rng, weight).ok().map(|&(cell, _)| cell)
    }

    /// Each move's score if the game then ends within sight, and otherwise 0. Whatever more the
    /// book or the table knows is ignored, so that earlier games do not change how it plays.
    fn look_ahead(&self, inquiry: &mut Inquiry, board: &Board) -> Vec<(Cell, Score)> {
        let unseen = Bounds::beyond(board, self.sight);
        let mut moves = inquiry.moves(board);
        // The moves are deepened in step, so that on a large board the clock leaves none unexamined.
        for sight in (SIGHT_A_STEP..self.sight).step_by(SIGHT_A_STEP as usize).chain([self.sight]) {
            for scored in &mut moves {
                inquiry.narrow_move(
                    board,
                    scored,
                    Goal::ExactOutside(Bounds::beyond(board, sight)),
                );
            }
        }
        let value = |bounds: Bounds| match bounds {
            Bounds { at_least, .. } if at_least > unseen.at_most => at_least,
            Bounds { at_most, .. } if at_most < unseen.at_least => at_most,
            _ => 0,
        };
        moves.into_iter().map(|scored| (scored.cell, value(scored.bounds))).collect()
    }
}

/// 1 for a move that wins, -1 for one that is seen to let the opponent win, and otherwise 0.
fn glance(board: &Board, cell: Cell, overlooked: Direction) -> Score {
    if board.would_win(cell, board.to_move()) {
        return 1;
    }
    let next = board.after(cell);
    let is_seen_to_win = |reply| {
        let mut directions = Direction::ALL.into_iter();
        directions.any(|way| way != overlooked && next.wins_along(reply, way, next.to_move()))
    };
    -Score::from(next.legal_moves().any(is_seen_to_win))
}
