//! What a good move has to do in a puzzle, or had to do where one was missed.

use ai_api::{Board, Cell};
use inarow_tactics::{Result, Tactics};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Goal {
    /// Win within so many of one's own moves.
    Win(u32),
    /// Leave the other side no win within so many of its moves.
    Hold(u32),
}

impl Goal {
    pub fn is_met_by(self, tactics: &mut Tactics, board: &Board, cell: Cell) -> Result<bool> {
        match self {
            Goal::Win(length) => tactics.wins(board, cell, length),
            Goal::Hold(length) => tactics.holds(board, cell, length),
        }
    }
}
