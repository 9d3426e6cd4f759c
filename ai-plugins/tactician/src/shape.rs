//! What a stone on a free cell would make along one line. Classifying lines by table is an idea
//! from Rapfi.

use std::sync::OnceLock;

use ai_api::Rules;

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
    /// Becomes an open three in three ways.
    WideTwo,
    /// Becomes an open three in four or more ways.
    WidestTwo,
    ClosedThree,
    /// Becomes an open four in one way.
    OpenThree,
    /// Becomes an open four in two or more ways.
    WideThree,
    /// Becomes a five, unless one stone stops it.
    Four,
    /// Becomes a five, and no one stone stops it.
    OpenFour,
    Five,
    /// Black's overline in renju, or two fours on one line.
    Foul,
}

impl Shape {
    /// Every shape but the foul, which no pattern holds.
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
            Dead | ClosedOne | OpenOne | Foul => Dead,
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
    /// The table for these rules, on any board. It is built on first use.
    pub fn get(rules: Rules) -> &'static ShapeTable {
        static TABLES: [OnceLock<ShapeTable>; 8] = [const { OnceLock::new() }; 8];
        let options = [rules.exact(), rules.renju(), rules.caro()];
        let index = options.into_iter().fold(0, |bits, option| bits << 1 | usize::from(option));
        TABLES[index].get_or_init(|| ShapeTable::build(rules))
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

    fn build(rules: Rules) -> ShapeTable {
        // The fifth cell tells a five from a longer line, and shows what is at its end.
        let reach = if rules.exact() || rules.renju() || rules.caro() { 5 } else { 4 };
        let size = 1 << (4 * reach);
        let classifier = |renju| Classifier {
            reach,
            exact: renju || rules.exact(),
            caro: rules.caro(),
            renju,
            known: vec![None; size],
        };
        let mut black = if rules.renju() { Some(classifier(true)) } else { None };
        let mut unbound = classifier(false);
        let mut shapes = vec![0; size];
        for window in windows(reach) {
            let swapped = (window & LOW_BITS) << 1 | window >> 1 & LOW_BITS;
            let first = black.as_mut().unwrap_or(&mut unbound).shape(window);
            shapes[window] = first as u8 | (unbound.shape(swapped) as u8) << 4;
        }
        ShapeTable { reach, shapes }
    }
}

const LOW_BITS: usize = 0x5555_5555;

const FREE: usize = 0;
const OWN: usize = 1;
const OPPONENTS: usize = 2;

/// Every window that a board can show: beyond a wall there is only wall.
fn windows(reach: u32) -> Vec<usize> {
    let half = (1 << (2 * reach)) - 1;
    let walls = |cells: usize| cells & cells >> 1 & LOW_BITS;
    let behind: Vec<usize> =
        (0..=half).filter(|&cells| walls(cells) >> 2 & !walls(cells) == 0).collect();
    let mut windows = Vec::new();
    for ahead in (0..=half).filter(|&cells| walls(cells) << 2 & half & !walls(cells) == 0) {
        windows.extend(behind.iter().map(|behind| behind | ahead << (2 * reach)));
    }
    windows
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
