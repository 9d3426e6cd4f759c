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

    /// The threat of a move that may be a foul, for a side that is bound by fouls. Such a side wins
    /// by no double three, so that number is free. Its stronger threats are never fouls.
    pub const SUSPECT: Threat = Threat::DoubleThree;

    /// The threat of four shapes, which are in falling order.
    fn of(shapes: [Shape; DIRECTIONS], is_bound: bool) -> Threat {
        let is_three = |shape: &&Shape| matches!(shape, Shape::OpenThree | Shape::WideThree);
        let is_double = shapes[1] >= Shape::Four || shapes.iter().filter(is_three).count() > 1;
        match (shapes[0], shapes[1]) {
            (Shape::Five, _) => Threat::Five,
            _ if is_bound && is_double => Threat::SUSPECT,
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

    /// Every pattern with its shapes in falling order. Only their threats depend on whether the
    /// side is bound by fouls.
    fn all(is_bound: bool) -> Vec<(Pattern, [Shape; DIRECTIONS])> {
        let up_to = |most: Shape| Shape::ALL.into_iter().take(most as usize + 1);
        let mut all = Vec::new();
        for a in Shape::ALL {
            for b in up_to(a) {
                for c in up_to(b) {
                    for d in up_to(c) {
                        let threat = Threat::of([a, b, c, d], is_bound);
                        all.push((Pattern(all.len() as u16 | (threat as u16) << 13), [a, b, c, d]));
                    }
                }
            }
        }
        all
    }
}

/// The pattern of any four shapes, packed four bits a direction.
#[derive(Debug)]
pub struct PatternTable(Box<[Pattern; 1 << 16]>);

impl PatternTable {
    pub fn get(is_bound: bool) -> &'static PatternTable {
        static UNBOUND: LazyLock<PatternTable> = LazyLock::new(|| PatternTable::build(false));
        static BOUND: LazyLock<PatternTable> = LazyLock::new(|| PatternTable::build(true));
        if is_bound { &BOUND } else { &UNBOUND }
    }

    pub fn pattern(&self, shapes: u16) -> Pattern {
        self.0[usize::from(shapes)]
    }

    fn build(is_bound: bool) -> PatternTable {
        let pack = |shapes: [usize; DIRECTIONS]| shapes.iter().fold(0, |all, one| all << 4 | one);
        let mut table = Box::new([Pattern::default(); 1 << 16]);
        for (pattern, shapes) in Pattern::all(is_bound) {
            table[pack(shapes.map(|shape| shape as usize))] = pattern;
        }
        for packed in 0..table.len() {
            let mut shapes = std::array::from_fn(|direction| packed >> (4 * direction) & 15);
            if shapes.contains(&(Shape::Foul as usize)) {
                // A foul counts as a double four, unless a five outranks it.
                let wins = shapes.contains(&(Shape::Five as usize));
                let strongest = if wins { Shape::Five } else { Shape::OpenFour };
                shapes = [strongest as usize, Shape::OpenFour as usize, 0, 0];
            }
            shapes.sort_unstable_by(|a, b| b.cmp(a));
            table[packed] = table[pack(shapes)];
        }
        PatternTable(table)
    }
}
