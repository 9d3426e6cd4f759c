//! What a stone on a free cell would make along one line.

use std::sync::LazyLock;

/// A shape is defined by what one more stone can turn it into. Only fives through the cell count.
/// An open shape leads to an open four, a closed one only to a four that can be blocked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Shape {
    Dead,
    ClosedOne,
    OpenOne,
    ClosedTwo,
    /// Becomes an open three in one or two ways.
    OpenTwo,
    /// In three ways.
    WideTwo,
    /// In four or more.
    WidestTwo,
    ClosedThree,
    /// Becomes an open four in one way.
    OpenThree,
    /// In two or more.
    WideThree,
    /// Becomes a five in one way.
    Four,
    /// In two or more.
    OpenFour,
    Five,
}

impl Shape {
    pub const ALL: [Shape; 13] = {
        use Shape::*;
        [
            Dead,
            ClosedOne,
            OpenOne,
            ClosedTwo,
            OpenTwo,
            WideTwo,
            WidestTwo,
            ClosedThree,
            OpenThree,
            WideThree,
            Four,
            OpenFour,
            Five,
        ]
    };

    /// The shape that one more stone turns into each of `successors`.
    fn leading_to(successors: &[Shape]) -> Shape {
        use Shape::*;
        let ways = |least| successors.iter().filter(|&&shape| shape >= least).count();
        match successors.iter().max().unwrap_or(&Dead) {
            Five if ways(Five) > 1 => OpenFour,
            Five => Four,
            OpenFour if ways(OpenFour) > 1 => WideThree,
            OpenFour => OpenThree,
            Four => ClosedThree,
            OpenThree | WideThree => match ways(OpenThree) {
                ..=2 => OpenTwo,
                3 => WideTwo,
                _ => WidestTwo,
            },
            ClosedThree => ClosedTwo,
            OpenTwo | WideTwo | WidestTwo => OpenOne,
            ClosedTwo => ClosedOne,
            Dead | ClosedOne | OpenOne => Dead,
        }
    }
}

/// The shapes of both sides for every content of the cells around a free one.
///
/// A line has two bits a cell: the low one for the first side's stone, the high one for the
/// second's, and both for a wall.
#[derive(Debug)]
pub struct ShapeTable {
    reach: u32,
    /// The first side's shape in the low four bits, the second's in the high four.
    shapes: Vec<u8>,
}

impl ShapeTable {
    /// The table for exactly five, or for five or more. It is built on first use.
    pub fn get(exact: bool) -> &'static ShapeTable {
        static FIVE_OR_MORE: LazyLock<ShapeTable> = LazyLock::new(|| ShapeTable::build(false));
        static EXACTLY_FIVE: LazyLock<ShapeTable> = LazyLock::new(|| ShapeTable::build(true));
        if exact { &EXACTLY_FIVE } else { &FIVE_OR_MORE }
    }

    /// How many cells on each side decide a shape.
    pub fn reach(&self) -> u32 {
        self.reach
    }

    /// Each side's shape, as its number, on the cell at `place` along `line`.
    pub fn shapes(&self, line: u64, place: u32) -> [u16; 2] {
        let bits = 2 * self.reach;
        let half = (1 << bits) - 1;
        let window = line.rotate_right((2 * place).wrapping_sub(bits));
        let both = self.shapes[(window & half | window >> 2 & half << bits) as usize];
        [u16::from(both & 15), u16::from(both >> 4)]
    }

    fn build(exact: bool) -> ShapeTable {
        // The fifth cell tells a five from a longer line.
        let reach = if exact { 5 } else { 4 };
        let size = 1 << (4 * reach);
        let mut classifier = Classifier { reach, exact, known: vec![None; size] };
        let shapes = (0..size).map(|window| {
            let (first, second) = (window & LOW_BITS, window >> 1 & LOW_BITS);
            let mut shape = |own: usize, other: usize| classifier.shape(own & !other | other << 1);
            shape(first, second) as u8 | (shape(second, first) as u8) << 4
        });
        ShapeTable { reach, shapes: shapes.collect() }
    }
}

const LOW_BITS: usize = 0x5555_5555;

/// Finds the shapes of windows whose cells are 0 when free, 1 when own and 2 when blocked.
struct Classifier {
    reach: u32,
    exact: bool,
    known: Vec<Option<Shape>>,
}

impl Classifier {
    fn shape(&mut self, window: usize) -> Shape {
        self.known[window].unwrap_or_else(|| self.classify(window))
    }

    fn classify(&mut self, window: usize) -> Shape {
        let cell = |place: u32| window >> (2 * place) & 3;
        let behind = (0..self.reach).rev().take_while(|&place| cell(place) == 1).count();
        let ahead = (self.reach..2 * self.reach).take_while(|&place| cell(place) == 1).count();
        let shape = match behind + 1 + ahead {
            6.. if self.exact => Shape::Dead,
            5.. => Shape::Five,
            _ => {
                let mut successors = [Shape::Dead; 10];
                for place in (0..2 * self.reach).filter(|&place| cell(place) == 0) {
                    successors[place as usize] = self.shape(window | 1 << (2 * place));
                }
                Shape::leading_to(&successors)
            }
        };
        self.known[window] = Some(shape);
        shape
    }
}
