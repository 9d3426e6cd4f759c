//! What a stone on a free cell would make along one line. Classifying lines by table is an idea
//! from Rapfi.

use std::sync::OnceLock;

use ai_api::Rules;

use crate::line_code::LineCode;

/// A shape is defined by what one more stone can turn it into. Only fives through the cell count.
/// An open shape leads to an open four, a closed one only to a four that can be blocked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Shape {
    Dead,
    ClosedOne,
    OpenOne,
    ClosedTwo,
    OpenTwo,
    ClosedThree,
    OpenThree,
    /// Becomes a five, unless one stone stops it.
    Four,
    /// Becomes a five, and no one stone stops it.
    OpenFour,
    Five,
    /// Black's overline in renju, or two fours on one line.
    Foul,
}

impl Shape {
    /// The shapes that a table holds.
    pub const TOLD_APART: [Shape; 7] = {
        use Shape::*;
        [Dead, OpenTwo, OpenThree, Four, OpenFour, Five, Foul]
    };

    /// The shape that stands for this one in a table. Those that make the same threats are not told
    /// apart, which keeps the tables' busy parts small.
    fn representative(self) -> Shape {
        match self {
            Shape::ClosedOne | Shape::OpenOne | Shape::ClosedTwo => Shape::Dead,
            Shape::ClosedThree => Shape::OpenTwo,
            shape => shape,
        }
    }

    /// The shape that one more stone turns into each of `successors`.
    fn leading_to(successors: &[Shape]) -> Shape {
        use Shape::*;
        let fives = successors.iter().filter(|&&shape| shape == Five).count();
        match successors.iter().max().unwrap_or(&Dead) {
            Five if fives > 1 => OpenFour,
            Five => Four,

            OpenFour => OpenThree,
            Four => ClosedThree,
            OpenThree => OpenTwo,
            ClosedThree => ClosedTwo,
            OpenTwo => OpenOne,
            ClosedTwo => ClosedOne,
            Dead | ClosedOne | OpenOne | Foul => Dead,
        }
    }
}

/// What one line shows at a free cell.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(4))]
pub struct Reading {
    /// Each side's shape, as its number.
    pub shapes: [u8; 2],
    pub code: LineCode,
}

/// The most contents that the cells on one side can have: five, of two bits each.
const HALVES: usize = 1 << 10;

/// The reading of every content of the cells around a free one.
///
/// A line has two bits a cell: the low one for the first side's stone, the high one for the
/// second's, and both for a wall.
#[derive(Debug)]
pub struct ShapeTable {
    reach: u32,
    /// What the cells behind add to the index of the reading, and what those ahead do.
    behind: [u32; HALVES],
    ahead: [u32; HALVES],
    readings: Vec<Reading>,
}

impl ShapeTable {
    /// The table for these rules, on any board. It is built on first use.
    pub fn get(rules: Rules) -> &'static ShapeTable {
        static TABLES: [OnceLock<Box<ShapeTable>>; 8] = [const { OnceLock::new() }; 8];
        let options = [rules.exact(), rules.renju(), rules.caro()];
        let index = options.into_iter().fold(0, |bits, option| bits << 1 | usize::from(option));
        TABLES[index].get_or_init(|| Box::new(ShapeTable::build(rules)))
    }

    /// How many cells on each side decide a shape.
    pub fn reach(&self) -> u32 {
        self.reach
    }

    /// Reads the cell at `place` along `line`.
    #[inline(always)]
    pub fn read(&self, line: u64, place: u32) -> Reading {
        let window = line.rotate_right((2 * place).wrapping_sub(HALVES.ilog2())) as usize;
        let index = self.behind[window % HALVES] + self.ahead[window / (4 * HALVES) % HALVES];
        self.readings[index as usize]
    }

    fn build(rules: Rules) -> ShapeTable {
        // The fifth cell tells a five from a longer line, and shows what is at its end.
        let reach = if rules.exact() || rules.renju() || rules.caro() { 5 } else { 4 };
        let classifier = |renju| Classifier {
            reach,
            exact: renju || rules.exact(),
            caro: rules.caro(),
            renju,
            known: vec![None; 1 << (4 * reach)],
        };
        let mut black = if rules.renju() { Some(classifier(true)) } else { None };
        let mut unbound = classifier(false);
        let halves = halves(reach);
        let mut readings = Vec::new();
        for &ahead in &halves {
            for &behind in &halves {
                let window = mirrored(behind, reach) | ahead << (2 * reach);
                let swapped = (window & LOW_BITS) << 1 | window >> 1 & LOW_BITS;
                let first = black.as_mut().unwrap_or(&mut unbound).shape(window);
                let shapes =
                    [first, unbound.shape(swapped)].map(|shape| shape.representative() as u8);
                readings.push(Reading { shapes, code: LineCode::of(behind as u8, ahead as u8) });
            }
        }
        let number =
            |half: usize| halves.binary_search(&(half % (1 << (2 * reach)))).unwrap_or(0) as u32;
        ShapeTable {
            reach,
            behind: std::array::from_fn(|half| number(mirrored(half, HALVES.ilog2() / 2))),
            ahead: std::array::from_fn(|half| number(half) * halves.len() as u32),
            readings,
        }
    }
}

const LOW_BITS: usize = 0x5555_5555;

const FREE: usize = 0;
const OWN: usize = 1;
const OPPONENTS: usize = 2;

/// Every content that the cells on one side can have, the nearest lowest: beyond a wall there is only wall.
fn halves(reach: u32) -> Vec<usize> {
    let all = (1 << (2 * reach)) - 1;
    let walls = |cells: usize| cells & cells >> 1 & LOW_BITS;
    (0..=all).filter(|&cells| walls(cells) << 2 & all & !walls(cells) == 0).collect()
}

/// So many cells in the opposite order.
fn mirrored(cells: usize, count: u32) -> usize {
    (0..count).fold(0, |mirrored, place| mirrored << 2 | cells >> (2 * place) & 3)
}

/// Finds the shapes of the side whose stones are [`OWN`].
struct Classifier {
    reach: u32,
    exact: bool,
    caro: bool,
    /// Whether the side is bound by renju's fouls.
    renju: bool,
    known: Vec<Option<Shape>>,
}

impl Classifier {
    fn shape(&mut self, window: usize) -> Shape {
        self.known[window].unwrap_or_else(|| self.classify(window))
    }

    fn classify(&mut self, window: usize) -> Shape {
        let reach = self.reach;
        let cell = |place: u32| window >> (2 * place) & 3;
        let behind = (0..reach).rev().take_while(|&place| cell(place) == OWN).count() as u32;
        let ahead = (reach..2 * reach).take_while(|&place| cell(place) == OWN).count() as u32;
        let is_shut_in = || [cell(reach - behind - 1), cell(reach + ahead)] == [OPPONENTS; 2];
        let free = (0..2 * reach).filter(|&place| cell(place) == FREE);
        let with = |stone: usize| free.clone().map(move |place| window | stone << (2 * place));
        let shape = match behind + 1 + ahead {
            6.. if self.renju => Shape::Foul,
            6.. if self.exact => Shape::Dead,
            5 if self.caro && is_shut_in() => Shape::Dead,
            5.. => Shape::Five,
            run => {
                let mut successors = [Shape::Dead; 10];
                for (successor, next) in successors.iter_mut().zip(with(OWN)) {
                    let shape = self.shape(next);
                    *successor = if shape == Shape::Foul { Shape::Dead } else { shape };
                }
                match Shape::leading_to(&successors) {
                    Shape::OpenFour if self.renju && run < 4 => Shape::Foul,
                    // In Caro one stone can take the cell of one five and shut in the other.
                    Shape::OpenFour
                        if self.caro
                            && with(OPPONENTS).any(|next| self.shape(next) < Shape::Four) =>
                    {
                        Shape::Four
                    }
                    shape => shape,
                }
            }
        };
        self.known[window] = Some(shape);
        shape
    }
}
