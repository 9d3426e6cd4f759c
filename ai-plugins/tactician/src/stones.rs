//! The stones alone, as a bit for each cell of each line. Placing one takes a few instructions, so
//! chains of fours are read here and not on a [`Position`](crate::position::Position).

mod fouls;
mod surroundings;

use ai_api::{Board, Rules, Side, scramble};
use inarow_vectors::{Instructions, ones};
pub use surroundings::{Blocks, Surroundings, Windows};

use self::surroundings::{Bits, Counts};
use crate::point::{DIRECTIONS, GRID_SIDE, Point, PointSet};

const LINES: usize = DIRECTIONS * GRID_SIDE;

/// A move that makes a four, and the cell that would then make the five.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Four {
    pub stone: Point,
    pub gap: Point,
}

#[derive(Clone, Debug)]
pub struct Stones {
    rules: Rules,
    pub instructions: Instructions,
    /// For each side, the cells of each line that hold its stone or a wall.
    lines: [[u32; LINES]; 2],
    /// For each side, all ones if a line of six is no win.
    exact: [u64; 2],
    /// All ones if a five that is shut in is no win.
    caro: u64,
    key: u64,
}

impl Stones {
    pub fn empty(rules: Rules) -> Stones {
        let ones_if = |condition: bool| if condition { u64::MAX } else { 0 };
        let lines = walls(rules);
        Stones {
            rules,
            instructions: Instructions::best(),
            lines: [lines; 2],
            exact: [ones_if(rules.exact() || rules.renju()), ones_if(rules.exact())],
            caro: ones_if(rules.caro()),
            key: 0,
        }
    }

    pub fn of(board: &Board) -> Stones {
        let mut stones = Stones::empty(board.rules());
        for (cell, side) in board.stones() {
            stones.flip(side, cell.into());
        }
        stones
    }

    /// A hash of the stones.
    pub fn key(&self) -> u64 {
        self.key
    }

    /// Puts a stone on a free cell, or takes it off again.
    #[inline(always)]
    pub fn flip(&mut self, side: Side, point: Point) {
        for direction in 0..DIRECTIONS {
            let (line, place) = point.on_line(direction);
            self.lines[side as usize][direction * GRID_SIDE + line] ^= 1 << place;
        }
        self.key ^= stone_key(side, point);
    }

    /// Does `work` with one more stone on the board.
    #[inline(always)]
    pub fn with<T>(&mut self, side: Side, point: Point, work: impl FnOnce(&mut Stones) -> T) -> T {
        self.flip(side, point);
        let result = work(self);
        self.flip(side, point);
        result
    }

    pub fn is_free(&self, point: Point) -> bool {
        self.marks(point) == [false; 2]
    }

    /// Whether each side's lines have the point's bit. A wall has both.
    fn marks(&self, point: Point) -> [bool; 2] {
        let (line, place) = point.on_line(0);
        Side::BOTH.map(|side| self.lines[side as usize][line] >> place & 1 == 1)
    }

    /// The lines through `point`, were a stone of `side` on it.
    #[inline(always)]
    pub fn around(&self, side: Side, point: Point) -> Surroundings {
        let gather = |side: Side| {
            let mut fields = 0;
            for direction in 0..DIRECTIONS {
                let (line, place) = point.on_line(direction);
                let line = self.lines[side as usize][direction * GRID_SIDE + line];
                let field = line.rotate_right(place.wrapping_sub(surroundings::REACH)) as u16;
                fields |= u64::from(field) << (16 * direction);
            }
            fields
        };
        let bits = Bits { own: gather(side) | surroundings::CENTRES, other: gather(!side) };
        Surroundings::new(point, bits, self.exact[side as usize], self.caro)
    }

    /// Adds every move that makes a four for `side` to `fours`, fouls included.
    pub fn list_fours(&self, side: Side, fours: &mut Vec<Four>) {
        self.visit_windows(side, Counts::three, |gaps| {
            if let (Some(stone), Some(gap)) = (gaps.next(), gaps.next()) {
                fours.extend([Four { stone, gap }, Four { stone: gap, gap: stone }]);
            }
        });
    }

    /// The cells where `side` makes a three of any kind, or a four.
    pub fn building_cells(&self, side: Side) -> PointSet {
        let mut cells = PointSet::default();
        self.visit_windows(side, |counts| counts.two() | counts.three(), |gaps| cells.extend(gaps));
        cells
    }

    /// A cell where `side` makes a five.
    pub fn five(&self, side: Side) -> Option<Point> {
        let mut five = None;
        self.visit_windows(side, Counts::four, |gaps| five = gaps.next());
        five
    }

    /// If `side` threatens a five, the moves that stop it.
    pub fn blocks_against(&self, side: Side) -> Option<Blocks> {
        let mut blocks = None;
        self.visit_windows(side, Counts::four, |gaps| {
            for gap in gaps {
                let around = self.around(side, gap);
                blocks = around.narrow(blocks, around.fives);
            }
        });
        blocks
    }

    /// Visits the free cells of each run of five that `side` can still fill, and has filled as far
    /// as `wanted` says.
    #[inline(always)]
    fn visit_windows(
        &self,
        side: Side,
        wanted: impl Fn(Counts<u32>) -> u32,
        mut visit: impl FnMut(&mut dyn Iterator<Item = Point>),
    ) {
        let own = &self.lines[side as usize];
        let other = &self.lines[!side as usize];
        let exact = self.exact[side as usize] as u32;
        let caro = self.caro as u32;
        let mut starts = [0; LINES];
        let mut has_any = [0; DIRECTIONS];
        self.instructions.compiled(
            #[inline(always)]
            || {
                for line in 0..LINES {
                    starts[line] = wanted(Counts::of(
                        Bits { own: own[line], other: other[line] },
                        exact,
                        caro,
                    ));
                }
                for (any, starts) in has_any.iter_mut().zip(starts.as_chunks::<GRID_SIDE>().0) {
                    for (line, &start) in starts.iter().enumerate() {
                        *any |= u32::from(start != 0) << line;
                    }
                }
            },
        );
        for (direction, any) in has_any.into_iter().enumerate() {
            for line in ones(any.into()) {
                let index = direction * GRID_SIDE + line;
                for start in ones(starts[index].into()) {
                    let gaps = ones((!own[index] & 31 << start).into());
                    visit(&mut gaps.map(|place| Point::at(direction, line, place)));
                }
            }
        }
    }
}

/// The lines of an empty board.
fn walls(rules: Rules) -> [u32; LINES] {
    let width = u32::from(rules.width());
    let height = u32::from(rules.height());
    let columns = u32::MAX >> (u32::BITS - width);
    let rows = u32::MAX >> (u32::BITS - height);
    std::array::from_fn(|index| {
        let line = (index % GRID_SIDE) as u32;
        !match index / GRID_SIDE {
            0 if line < height => columns,
            1 if line < width => rows,
            2 => columns & rows.rotate_right(line),
            3 => columns & rows.reverse_bits().rotate_left(line + 1),
            _ => 0,
        }
    })
}

/// [`ai_api::stone_key`], without the conversion to a cell.
#[inline(always)]
pub fn stone_key(side: Side, point: Point) -> u64 {
    scramble((2 * point.index() + side as usize) as u64)
}
