use ai_api::{Cell, Rules, Symmetry};

/// A place relative to some origin, in columns to the right and rows up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Point {
    pub x: i32,
    pub y: i32,
}

impl Point {
    pub const ORIGIN: Point = Point { x: 0, y: 0 };

    /// This point, if the origin is at `origin` on the board.
    pub fn seen_from(self, origin: Cell) -> Point {
        Point { x: self.x + i32::from(origin.column), y: self.y + i32::from(origin.row) }
    }

    pub fn relative_to(self, origin: Cell) -> Point {
        Point { x: self.x - i32::from(origin.column), y: self.y - i32::from(origin.row) }
    }

    pub fn turned(self, symmetry: Symmetry) -> Point {
        let (x, y) = symmetry.apply_to_offset(self.x, self.y);
        Point { x, y }
    }

    pub fn on(self, rules: Rules) -> Option<Cell> {
        rules.cell_at(self.x, self.y)
    }
}

impl From<Cell> for Point {
    fn from(cell: Cell) -> Point {
        Point::ORIGIN.seen_from(cell)
    }
}
