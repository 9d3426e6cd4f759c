//! The lowest levels, which play as a small child does. They never look ahead, and attend to only
//! two pieces: their own last one and the opponent's.

use ai_api::{Board, Cell, Direction, Side};
use rand::seq::IndexedRandom;
use rand::{Rng, RngExt};

/// The chance of noticing that one more piece completes a line.
struct Alertness {
    straight: f64,
    diagonal: f64,
}

pub struct Child {
    /// The alertness to the line that it added to on its last move.
    own_fresh_line: Alertness,
    /// The alertness to a line of its own that it has since turned away from.
    own_old_line: Alertness,
    /// The alertness to the line that the opponent has just added to. It never sees older ones.
    their_fresh_line: Alertness,
}
/// The share of other moves that it puts by its own last piece, and not by the opponent's.
const ABSORBED: f64 = 0.35;

impl Child {
    pub const NOVICE: Child = Child {
        own_fresh_line: Alertness { straight: 0.4, diagonal: 0.15 },
        own_old_line: Alertness { straight: 0.1, diagonal: 0.03 },
        their_fresh_line: Alertness { straight: 0.15, diagonal: 0.05 },
    };
    pub const PUPIL: Child = Child {
        own_fresh_line: Alertness { straight: 1.0, diagonal: 0.9 },
        own_old_line: Alertness { straight: 0.8, diagonal: 0.6 },
        their_fresh_line: Alertness { straight: 0.85, diagonal: 0.5 },
    };

    /// Chooses a move, unless the game is over.
    pub fn choose(&self, board: &Board, rng: &mut impl Rng) -> Option<Cell> {
        let own = board.to_move();
        let their = !board.to_move();
        let urges = [
            (own, &self.own_fresh_line, latest_piece(board, own)),
            (own, &self.own_old_line, None),
            (their, &self.their_fresh_line, latest_piece(board, their)),
        ];
        for (side, alertness, through) in urges {
            for (cell, direction) in completions(board, side, through) {
                if rng.random_bool(alertness.along(direction)) {
                    return Some(cell);
                }
            }
        }
        idle_move(board, rng)
    }
}

impl Alertness {
    fn along(&self, direction: Direction) -> f64 {
        match direction {
            Direction::Horizontal | Direction::Vertical => self.straight,
            Direction::Rising | Direction::Falling => self.diagonal,
        }
    }
}

fn latest_piece(board: &Board, owner: Side) -> Option<Cell> {
    board.stones().filter(|&(_, side)| side == owner).last().map(|(cell, _)| cell)
}

/// The moves that would complete a line of `side`: any line, or only one `through` a given piece.
fn completions(
    board: &Board,
    side: Side,
    through: Option<Cell>,
) -> impl Iterator<Item = (Cell, Direction)> {
    let rules = board.rules();
    let ways = board.legal_moves().flat_map(|cell| Direction::ALL.map(|way| (cell, way)));
    ways.filter(move |&(cell, direction)| {
        let (behind, ahead) = board.run_around(cell, direction, side);
        let mut line = (-behind..=ahead).map(|steps| rules.step(cell, direction, steps));
        board.wins_along(cell, direction, side)
            && (through.is_none() || line.any(|piece| piece == through))
    })
}

/// A move close to one of the last two pieces. On an empty board any cell will do.
fn idle_move(board: &Board, rng: &mut impl Rng) -> Option<Cell> {
    let watched = if rng.random_bool(ABSORBED) { board.to_move() } else { !board.to_move() };
    let focus = latest_piece(board, watched).or_else(|| latest_piece(board, !watched));
    let pull = |&cell: &Cell| {
        let Some(focus) = focus else { return 1.0 };
        // A child with a piece to drop looks at the columns, not at where it will land.
        let distance = if board.rules().gravity() {
            cell.column.abs_diff(focus.column).max(1)
        } else {
            cell.column.abs_diff(focus.column) + cell.row.abs_diff(focus.row)
        };
        f64::from(distance).powi(-3)
    };
    board.legal_moves().collect::<Vec<_>>().choose_weighted(rng, pull).ok().copied()
}
