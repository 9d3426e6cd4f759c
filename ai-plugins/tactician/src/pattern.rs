//! What a stone on a free cell would make along all four lines together.

use std::sync::LazyLock;

use crate::point::DIRECTIONS;
use crate::shape::Shape;

/// How forcing a move is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Threat {
    Quiet,
    Three,
    DoubleThree,
    Four,
    /// A four that also builds on another line, so that more threats can follow.
    FourAndMore,
    FourThree,
    /// Two ways to a five, on one line or on two.
    OpenFour,
    Five,
}

impl Threat {
    pub const ALL: [Threat; 8] = {
        use Threat::*;
        [Quiet, Three, DoubleThree, Four, FourAndMore, FourThree, OpenFour, Five]
    };

    /// `shapes` are in falling order.
    fn of(shapes: [Shape; DIRECTIONS]) -> Threat {
        match (shapes[0], shapes[1]) {
            (Shape::Five, _) => Threat::Five,
            (Shape::OpenFour, _) | (Shape::Four, Shape::Four) => Threat::OpenFour,
            (Shape::Four, second) if second >= Shape::OpenThree => Threat::FourThree,
            (Shape::Four, second) if second >= Shape::OpenTwo => Threat::FourAndMore,
            (Shape::Four, _) => Threat::Four,
            (_, second) if second >= Shape::OpenThree => Threat::DoubleThree,
            (first, _) if first >= Shape::OpenThree => Threat::Three,
            _ => Threat::Quiet,
        }
    }
}

/// Four shapes, whatever their directions. The default is four dead lines.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Pattern(u16);

impl Pattern {
    /// Above every [`index`](Pattern::index).
    pub const LIMIT: usize = 2048;

    pub fn index(self) -> usize {
        usize::from(self.0) % Pattern::LIMIT
    }

    pub fn threat(self) -> Threat {
        // Unlike an index into `Threat::ALL`, this compiles to a shift.
        match self.0 >> 13 {
            0 => Threat::Quiet,
            1 => Threat::Three,
            2 => Threat::DoubleThree,
            3 => Threat::Four,
            4 => Threat::FourAndMore,
            5 => Threat::FourThree,
            6 => Threat::OpenFour,
            _ => Threat::Five,
        }
    }

    /// Every pattern with its shapes in falling order, by index.
    pub fn all() -> impl Iterator<Item = (Pattern, [Shape; DIRECTIONS])> {
        let up_to = |most: Shape| Shape::ALL.into_iter().take(most as usize + 1);
        up_to(Shape::Five)
            .flat_map(move |a| up_to(a).map(move |b| (a, b)))
            .flat_map(move |(a, b)| up_to(b).map(move |c| (a, b, c)))
            .flat_map(move |(a, b, c)| up_to(c).map(move |d| [a, b, c, d]))
            .zip(0..)
            .map(|(shapes, index)| (Pattern(index | (Threat::of(shapes) as u16) << 13), shapes))
    }
}

/// The pattern of any four shapes, packed four bits a direction.
#[derive(Debug)]
pub struct PatternTable(Box<[Pattern; 1 << 16]>);

impl PatternTable {
    pub fn get() -> &'static PatternTable {
        static TABLE: LazyLock<PatternTable> = LazyLock::new(PatternTable::build);
        &TABLE
    }

    pub fn pattern(&self, shapes: u16) -> Pattern {
        self.0[usize::from(shapes)]
    }

    fn build() -> PatternTable {
        let pack = |shapes: [usize; DIRECTIONS]| shapes.iter().fold(0, |all, one| all << 4 | one);
        let mut table = Box::new([Pattern::default(); 1 << 16]);
        for (pattern, shapes) in Pattern::all() {
            table[pack(shapes.map(|shape| shape as usize))] = pattern;
        }
        for packed in 0..table.len() {
            let mut shapes = std::array::from_fn(|direction| packed >> (4 * direction) & 15);
            shapes.sort_unstable_by(|a, b| b.cmp(a));
            table[packed] = table[pack(shapes)];
        }
        PatternTable(table)
    }
}
