//! Cells in sentences. Where pieces fall, a player knows a move by its column's number.

use ai_api::{Cell, Rules};
use tr::tr;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Naming {
    by_column: bool,
}

impl Naming {
    /// The naming of the command line, which shows no board with numbered columns.
    pub const BY_CELL: Naming = Naming { by_column: false };

    pub fn of(rules: Rules) -> Naming {
        Naming { by_column: rules.gravity() }
    }

    /// The move as the board's labels and a list of moves have it: `4`, or `h8`.
    pub fn label(self, cell: Cell) -> String {
        match cell {
            Cell::PASS => tr!("pass"),
            _ if self.by_column => (cell.column + 1).to_string(),
            _ => cell.to_string(),
        }
    }

    /// The move, inside a sentence.
    pub fn playing(self, cell: Cell) -> String {
        let label = self.label(cell);
        if self.by_column { tr!("column {label}", label) } else { label }
    }

    /// The move, at the start of a sentence.
    pub fn subject(self, cell: Cell) -> String {
        match self.label(cell) {
            _ if cell == Cell::PASS => tr!("Passing"),
            label if self.by_column => tr!("Column {label}", label),
            label => label,
        }
    }

    /// Where the move is played: `on h8`, or `in column 4`.
    pub fn place(self, cell: Cell) -> String {
        let label = self.label(cell);
        if self.by_column { tr!("in column {label}", label) } else { tr!("on {label}", label) }
    }

    pub(super) fn places(self, cells: [Cell; 2]) -> String {
        let [one, other] = cells.map(|cell| self.label(cell));
        if !self.by_column {
            tr!("on {one} and {other}", one, other)
        } else if one == other {
            tr!("one above the other in column {one}", one)
        } else {
            tr!("in columns {one} and {other}", one, other)
        }
    }
}
