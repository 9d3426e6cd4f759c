//! What a stone on a free cell would make along all four lines together.

use std::sync::LazyLock;

use crate::point::DIRECTIONS;
use crate::shape::Shape;

/// How forcing a move is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Threat {
    #[default]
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

    fn of(mut shapes: [Shape; DIRECTIONS], is_bound: bool) -> Threat {
        shapes.sort_unstable_by(|a, b| b.cmp(a));
        let is_double = shapes[1] >= Shape::Four
            || shapes.iter().filter(|&&shape| shape == Shape::OpenThree).count() > 1;
        match (shapes[0], shapes[1]) {
            _ if shapes.contains(&Shape::Five) => Threat::Five,
            (Shape::Foul, _) => Threat::SUSPECT,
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

/// The threat of any four shapes, packed four bits a direction.
#[derive(Debug)]
pub struct ThreatTable(Box<[Threat; 1 << 16]>);

impl ThreatTable {
    pub fn get(is_bound: bool) -> &'static ThreatTable {
        static UNBOUND: LazyLock<ThreatTable> = LazyLock::new(|| ThreatTable::build(false));
        static BOUND: LazyLock<ThreatTable> = LazyLock::new(|| ThreatTable::build(true));
        if is_bound { &BOUND } else { &UNBOUND }
    }

    #[inline(always)]
    pub fn threat(&self, shapes: u16) -> Threat {
        self.0[usize::from(shapes)]
    }

    fn build(is_bound: bool) -> ThreatTable {
        const KINDS: usize = Shape::TOLD_APART.len();
        let mut table = Box::new([Threat::Quiet; 1 << 16]);
        for number in 0..KINDS.pow(DIRECTIONS as u32) {
            let shapes = std::array::from_fn(|direction| {
                Shape::TOLD_APART[number / KINDS.pow(direction as u32) % KINDS]
            });
            let packed = shapes.iter().fold(0, |all, &one| all << 4 | one as usize);
            table[packed] = Threat::of(shapes, is_bound);
        }
        ThreatTable(table)
    }
}
