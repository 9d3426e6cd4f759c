//! The numbers that are fitted from games, and their file.
//!
//! A pattern has no weight of its own. It is worth the sum of its features' weights: one for each
//! of its shapes, one for each pair of them, and one for its threat. So a rare pattern is judged
//! by what it shares with common ones.

use std::fmt;
use std::str::FromStr;

use crate::pattern::{Pattern, Threat};
use crate::point::DIRECTIONS;
use crate::shape::Shape;

const SHAPES: usize = Shape::ALL.len();
const PAIRS: usize = SHAPES * (SHAPES + 1) / 2;
const FEATURES: usize = SHAPES + PAIRS + Threat::ALL.len();

/// The number of kinds of [`Danger`](crate::tactics::Danger).
pub const DANGERS: usize = 3;
/// The number of classes of which threats each side has in hand.
pub const SITUATIONS: usize = 256;
/// Rows or columns apart beyond this are all alike.
pub const FARTHEST: usize = 5;
const SEPARATIONS: usize = (FARTHEST + 1) * (FARTHEST + 2) / 2;

/// A run of weights with one purpose.
#[derive(Clone, Copy, Debug)]
pub struct Section {
    name: &'static str,
    start: usize,
    rows: usize,
    width: usize,
}

impl Section {
    const fn then(self, name: &'static str, rows: usize, width: usize) -> Section {
        Section { name, start: self.end(), rows, width }
    }

    pub const fn end(self) -> usize {
        self.start + self.rows * self.width
    }

    /// The place of one of this section's weights among all of them.
    pub fn at(self, row: usize, column: usize) -> usize {
        self.start + row * self.width + column
    }
}

/// What a pattern on the board is worth: a row for the mover's, and one for the opponent's.
pub const VALUE: Section = Section { name: "value", start: 0, rows: 2, width: FEATURES };
/// What the threats in hand are worth.
pub const SITUATION: Section = VALUE.then("situation", 1, SITUATIONS);
/// The appeal of a move that makes a pattern: a row for each danger.
pub const MAKE: Section = SITUATION.then("make", DANGERS, FEATURES);
/// The appeal of a move that takes the cell of the opponent's pattern: a row for each danger.
pub const SPOIL: Section = MAKE.then("spoil", DANGERS, FEATURES);
/// The appeal of a move by where it lies from the last move, and from the one before.
pub const PROXIMITY: Section = SPOIL.then("proximity", 2 * DANGERS, SEPARATIONS);

const SECTIONS: [Section; 5] = [VALUE, SITUATION, MAKE, SPOIL, PROXIMITY];

/// The columns of each pattern's features, by its index.
pub fn features(is_bound: bool) -> Vec<Vec<usize>> {
    let of = |(pattern, shapes): (Pattern, [Shape; DIRECTIONS])| match pattern.threat() {
        // The shapes of a foul are of no use, so it shares no weight with a fair move.
        Threat::SUSPECT if is_bound => {
            let kind = if shapes[1] >= Shape::Four { Shape::Four } else { Shape::OpenThree };
            vec![SHAPES + unordered_pair(kind as usize, kind as usize)]
        }
        threat => features_of(shapes, threat).collect(),
    };
    Pattern::all(is_bound).map(of).collect()
}

/// `shapes` are in falling order. Lines without a stone have no feature, so that the size of the
/// board does not shift the score.
fn features_of(shapes: [Shape; DIRECTIONS], threat: Threat) -> impl Iterator<Item = usize> {
    let lines = (0..DIRECTIONS).filter(move |&line| shapes[line] >= Shape::ClosedTwo);
    let singles = lines.clone().map(move |line| shapes[line] as usize);
    let pairs = lines.flat_map(move |line| {
        let pair =
            move |other: usize| unordered_pair(shapes[line] as usize, shapes[other] as usize);
        (line + 1..DIRECTIONS).map(move |other| SHAPES + pair(other))
    });
    let threat = (threat != Threat::Quiet).then_some(SHAPES + PAIRS + threat as usize);
    singles.chain(pairs).chain(threat)
}

/// Numbers pairs from 0, without regard to their order.
pub fn unordered_pair(one: usize, other: usize) -> usize {
    let greater = one.max(other);
    greater * (greater + 1) / 2 + one.min(other)
}

/// Every weight, in units of score. It is written as a line of text for each row of each section.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Weights(pub Vec<i16>);

impl Weights {
    /// Where fitting starts from: longer and more open shapes are simply worth more.
    pub fn untrained() -> Weights {
        const BY_SHAPE: [i16; SHAPES] = [0, 0, 0, 1, 4, 5, 6, 7, 20, 24, 22, 60, 100];
        let mut weights = vec![0; PROXIMITY.end()];
        for (shape, worth) in BY_SHAPE.into_iter().enumerate() {
            weights[VALUE.at(0, shape)] = worth * 3 / 2;
            weights[VALUE.at(1, shape)] = -worth;
            for danger in 0..DANGERS {
                weights[MAKE.at(danger, shape)] = 20 * worth;
                weights[SPOIL.at(danger, shape)] = 14 * worth;
            }
        }
        Weights(weights)
    }
}

/// The sets in a file, which blank lines separate: one for both sides, or one for each to move.
pub fn parse_sets(text: &str) -> Result<Vec<Weights>, String> {
    text.splitn(2, "\n\n").map(str::parse).collect()
}

pub fn write_sets(sets: &[Weights]) -> String {
    sets.iter().map(Weights::to_string).collect::<Vec<_>>().join("\n")
}

fn rows() -> impl Iterator<Item = (Section, usize)> {
    SECTIONS.into_iter().flat_map(|section| (0..section.rows).map(move |row| (section, row)))
}

impl fmt::Display for Weights {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (section, row) in rows() {
            f.write_str(section.name)?;
            for weight in &self.0[section.at(row, 0)..][..section.width] {
                write!(f, " {weight}")?;
            }
            writeln!(f)?;
        }
        Ok(())
    }
}

impl FromStr for Weights {
    type Err = String;

    fn from_str(text: &str) -> Result<Weights, String> {
        let mut lines = text.lines();
        let mut weights = Vec::new();
        for ((Section { name, width, .. }, _), number) in rows().zip(1..) {
            let numbers = lines.next().and_then(|line| line.strip_prefix(name));
            let row: Option<Vec<i16>> = numbers
                .and_then(|numbers| numbers.split_whitespace().map(|n| n.parse().ok()).collect());
            let row = row.filter(|row| row.len() == width);
            weights
                .extend(row.ok_or(format!("line {number} is not {name:?} and {width} weights"))?);
        }
        match lines.next() {
            Some(_) => Err("there is more text after the last weights".into()),
            None => Ok(Weights(weights)),
        }
    }
}
