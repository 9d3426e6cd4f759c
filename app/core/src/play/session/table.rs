use ai_api::{Board, Cell, Side};

use super::{Aids, Setup};

/// What is on the table for one set of rules.
#[derive(Debug)]
pub(super) struct Table {
    pub board: Board,
    /// Moves taken back, the next to redo last.
    pub undone: Vec<Cell>,
    pub computer_opened: bool,
    pub aids: Aids,
    /// Whether every move here, those taken back included, came from a game played elsewhere.
    pub borrowed: bool,
}

impl Table {
    pub fn new(setup: &Setup) -> Table {
        Table {
            board: Board::new(setup.rules),
            undone: Vec::new(),
            computer_opened: setup.lone_person() == Some(Side::Second),
            aids: Aids::default(),
            borrowed: false,
        }
    }

    pub fn is_unfinished(&self) -> bool {
        !self.board.moves().is_empty() && self.board.outcome().is_none()
    }
}
