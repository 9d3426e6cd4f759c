use ai_api::{Cell, Rules};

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

    pub fn on(self, rules: Rules) -> Option<Cell> {
        rules.cell_at(self.x, self.y)
    }
}

impl From<Cell> for Point {
    fn from(cell: Cell) -> Point {
        Point::ORIGIN.seen_from(cell)
    }
}

/// One of the eight ways to turn and flip a square.
#[derive(Clone, Copy, Debug)]
pub struct Symmetry(u8);

impl Symmetry {
    const MIRROR: u8 = 1;
    const UPSIDE_DOWN: u8 = 2;
    const TRANSPOSE: u8 = 4;

    /// Those under which a lesson stays true. With gravity, only the mirror.
    pub fn of_lessons(rules: Rules) -> impl Iterator<Item = Symmetry> + Clone {
        (0..if rules.gravity() { 2 } else { 8 }).map(Symmetry)
    }

    /// Those that also map the board onto itself.
    pub fn of_board(rules: Rules) -> impl Iterator<Item = Symmetry> + Clone {
        let square = rules.width() == rules.height();
        Symmetry::of_lessons(rules)
            .filter(move |symmetry| square || !symmetry.has(Symmetry::TRANSPOSE))
    }

    fn has(self, part: u8) -> bool {
        self.0 & part != 0
    }

    /// Around the origin.
    pub fn turn(self, Point { x, y }: Point) -> Point {
        let x = if self.has(Symmetry::MIRROR) { -x } else { x };
        let y = if self.has(Symmetry::UPSIDE_DOWN) { -y } else { y };
        if self.has(Symmetry::TRANSPOSE) { Point { x: y, y: x } } else { Point { x, y } }
    }

    /// Around the middle of the board.
    pub fn turn_on_board(self, rules: Rules, Cell { column, row }: Cell) -> Cell {
        let column = if self.has(Symmetry::MIRROR) { rules.width() - 1 - column } else { column };
        let row = if self.has(Symmetry::UPSIDE_DOWN) { rules.height() - 1 - row } else { row };
        if self.has(Symmetry::TRANSPOSE) { Cell::new(row, column) } else { Cell::new(column, row) }
    }
}
