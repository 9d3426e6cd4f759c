use std::fmt;

use crate::{BySide, Cell, Side};

/// Stones that were put on the board rather than played, and whose turn they leave.
///
/// [`Board::from_set_up`](crate::Board::from_set_up) checks it against the rules.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct SetUp {
    stones: BySide<Vec<Cell>>,
    turn: Side,
}

impl SetUp {
    /// These stones, with `turn` to move.
    pub fn new(stones: BySide<Vec<Cell>>, turn: Side) -> SetUp {
        SetUp { stones, turn }
    }

    /// Each side's stones, in the order they were given.
    pub fn stones(&self) -> &BySide<Vec<Cell>> {
        &self.stones
    }

    /// Who makes the first move after it.
    pub fn turn(&self) -> Side {
        self.turn
    }

    /// The stones of both sides together.
    pub fn stone_count(&self) -> usize {
        self.stones.first.len() + self.stones.second.len()
    }

    /// Every stone with its owner, the first side's first.
    pub fn iter(&self) -> impl Iterator<Item = (Cell, Side)> + Clone + '_ {
        let stones_of = |side| self.stones[side].iter().map(move |&cell| (cell, side));
        Side::BOTH.into_iter().flat_map(stones_of)
    }
}

/// Why a set-up is no position of the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SetUpError {
    /// The board has no such cell.
    OffBoard(Cell),
    /// The cell is given twice.
    Doubled(Cell),
    /// Under gravity, the cell below is free.
    Floating(Cell),
    /// Each side has a winning line.
    BothSidesWin,
}

impl fmt::Display for SetUpError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            SetUpError::OffBoard(cell) => write!(f, "{cell} is off the board"),
            SetUpError::Doubled(cell) => write!(f, "{cell} is given twice"),
            SetUpError::Floating(cell) => write!(f, "{cell} has a free cell below it"),
            SetUpError::BothSidesWin => write!(f, "both sides have a winning line"),
        }
    }
}

impl std::error::Error for SetUpError {}
