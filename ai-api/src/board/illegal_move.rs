use std::fmt;

use crate::Cell;

/// Why a move cannot be played.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum IllegalMove {
    /// The game has ended.
    GameOver,
    /// The board has no such cell.
    OffBoard(Cell),
    /// The cell holds a piece.
    Occupied(Cell),
    /// Under gravity, the cell below is free.
    Floating(Cell),
    /// The move is a pass, and the rules allow none.
    NoPassing,
}

impl fmt::Display for IllegalMove {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            IllegalMove::GameOver => write!(f, "the game is already over"),
            IllegalMove::OffBoard(cell) => write!(f, "{cell} is off the board"),
            IllegalMove::Occupied(cell) => write!(f, "{cell} is occupied"),
            IllegalMove::Floating(cell) => write!(f, "{cell} has a free cell below it"),
            IllegalMove::NoPassing => write!(f, "this game allows no pass"),
        }
    }
}

impl std::error::Error for IllegalMove {}
