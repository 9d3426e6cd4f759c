use std::fmt;

/// A place on the board, counted from 0 at the bottom left. It displays as `a1`, `h8`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Cell {
    /// From the left.
    pub column: u8,
    /// From the bottom.
    pub row: u8,
}

impl Cell {
    /// The move that places no stone, where the rules [allow](crate::Rules::allows_passes) one. It
    /// is on no board, and displays as `pass`.
    pub const PASS: Cell = Cell::new(254, 254);

    /// The cell in `column` from the left and `row` from the bottom.
    pub const fn new(column: u8, row: u8) -> Cell {
        Cell { column, row }
    }

    /// How many steps, straight or diagonal, lead to `other`. Neighbours are 1 apart.
    pub fn distance(self, other: Cell) -> u8 {
        let columns = self.column.abs_diff(other.column);
        columns.max(self.row.abs_diff(other.row))
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let row = u32::from(self.row) + 1;
        match (b'a'..=b'z').nth(self.column.into()) {
            None if *self == Cell::PASS => f.write_str("pass"),
            Some(letter) => write!(f, "{}{row}", char::from(letter)),
            None => write!(f, "column {}, row {row}", u32::from(self.column) + 1),
        }
    }
}

/// One of the four ways a line can run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Direction {
    /// To the right.
    Horizontal,
    /// Upwards.
    Vertical,
    /// Up and to the right.
    Rising,
    /// Down and to the right.
    Falling,
}

impl Direction {
    /// All four.
    pub const ALL: [Direction; 4] =
        [Direction::Horizontal, Direction::Vertical, Direction::Rising, Direction::Falling];

    /// The change of column and row in one step.
    pub const fn offset(self) -> (i32, i32) {
        match self {
            Direction::Horizontal => (1, 0),
            Direction::Vertical => (0, 1),
            Direction::Rising => (1, 1),
            Direction::Falling => (1, -1),
        }
    }
}
