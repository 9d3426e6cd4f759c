//! Cells as the search addresses them.

use std::ops::{BitAnd, BitOr, Sub};

use ai_api::Cell;

/// The side of the grid that holds every board. What the board leaves over is wall: at least six
/// cells, so a line that wraps round the grid never sees the board's other edge.
pub const GRID_SIDE: usize = 32;
pub const GRID_AREA: usize = GRID_SIDE * GRID_SIDE;

/// The number of directions: along a row, along a column, and the two diagonals.
pub const DIRECTIONS: usize = 4;
/// What a step in each direction adds to a point's index.
pub const STRIDES: [i32; DIRECTIONS] = [1, 32, 33, -31];

/// A cell of the grid.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Point(u16);

impl Point {
    /// Stands for a pass. It is in the wall of every board.
    pub const NOWHERE: Point = Point(GRID_AREA as u16 - 1);

    pub fn from_index(index: usize) -> Point {
        Point((index % GRID_AREA) as u16)
    }

    /// The point's number. It is always under [`GRID_AREA`], which spares arrays their bounds
    /// checks.
    pub fn index(self) -> usize {
        usize::from(self.0) % GRID_AREA
    }

    fn column(self) -> usize {
        self.index() % GRID_SIDE
    }

    fn row(self) -> usize {
        self.index() / GRID_SIDE
    }

    pub fn step(self, direction: usize, steps: i32) -> Point {
        Point::from_index((i32::from(self.0) + STRIDES[direction] * steps) as usize)
    }

    /// Which line of this direction the point is on, and how far along it.
    pub fn on_line(self, direction: usize) -> (usize, u32) {
        let row = self.row();
        let column = self.column();
        match direction {
            0 => (row, column as u32),
            1 => (column, row as u32),
            2 => (row.wrapping_sub(column) % GRID_SIDE, column as u32),
            _ => ((row + column) % GRID_SIDE, column as u32),
        }
    }

    /// The point at `place` along a line, as [`on_line`](Point::on_line) numbers them.
    pub fn at(direction: usize, line: usize, place: usize) -> Point {
        let (row, column) = match direction {
            0 => (line, place),
            1 => (place, line),
            2 => (line + place, place),
            _ => (line.wrapping_sub(place), place),
        };
        Point::from_index(row % GRID_SIDE * GRID_SIDE + column)
    }

    /// How many columns and how many rows apart two points are.
    pub fn separation(self, other: Point) -> (usize, usize) {
        (self.column().abs_diff(other.column()), self.row().abs_diff(other.row()))
    }
}

impl From<Cell> for Point {
    fn from(cell: Cell) -> Point {
        Point::from_index(usize::from(cell.row) * GRID_SIDE + usize::from(cell.column))
    }
}

impl From<Point> for Cell {
    fn from(point: Point) -> Cell {
        Cell::new(point.column() as u8, point.row() as u8)
    }
}

const WORDS: usize = GRID_AREA / 64;

/// A set of points.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct PointSet([u64; WORDS]);

impl PointSet {
    /// Makes a set from a bit for each column of each row.
    #[inline]
    pub fn from_rows(rows: [u32; GRID_SIDE]) -> PointSet {
        let word = |word: usize| u64::from(rows[2 * word]) | u64::from(rows[2 * word + 1]) << 32;
        PointSet(std::array::from_fn(word))
    }

    pub fn insert(&mut self, point: Point) {
        self.0[point.index() / 64] |= 1 << (point.index() % 64);
    }

    pub fn toggle(&mut self, point: Point) {
        self.0[point.index() / 64] ^= 1 << (point.index() % 64);
    }

    pub fn contains(&self, point: Point) -> bool {
        self.0[point.index() / 64] >> (point.index() % 64) & 1 == 1
    }

    pub fn is_empty(&self) -> bool {
        self.0 == [0; WORDS]
    }

    pub fn iter(&self) -> impl Iterator<Item = Point> + '_ {
        let mut word = 0;
        let mut bits = self.0[0];
        std::iter::from_fn(move || {
            while bits == 0 {
                word += 1;
                bits = *self.0.get(word)?;
            }
            let point = Point::from_index(word * 64 + bits.trailing_zeros() as usize);
            bits &= bits - 1;
            Some(point)
        })
    }

    fn merge(self, other: PointSet, words: impl Fn(u64, u64) -> u64) -> PointSet {
        PointSet(std::array::from_fn(|word| words(self.0[word], other.0[word])))
    }
}

impl FromIterator<Point> for PointSet {
    fn from_iter<I: IntoIterator<Item = Point>>(points: I) -> PointSet {
        let mut set = PointSet::default();
        set.extend(points);
        set
    }
}

impl Extend<Point> for PointSet {
    fn extend<I: IntoIterator<Item = Point>>(&mut self, points: I) {
        for point in points {
            self.insert(point);
        }
    }
}

impl BitOr for PointSet {
    type Output = PointSet;

    fn bitor(self, other: PointSet) -> PointSet {
        self.merge(other, |left, right| left | right)
    }
}

impl BitAnd for PointSet {
    type Output = PointSet;

    fn bitand(self, other: PointSet) -> PointSet {
        self.merge(other, |left, right| left & right)
    }
}

impl Sub for PointSet {
    type Output = PointSet;

    fn sub(self, other: PointSet) -> PointSet {
        self.merge(other, |left, right| left & !right)
    }
}
