//! Black's fouls in renju. The windows settle all but an apparent double three, which is rare, and
//! is left to the rules' own judge.

use std::cell::RefCell;

use ai_api::{Cell, Foul, Side};

use super::{Stones, Surroundings};
use crate::point::{Point, PointSet};

impl Stones {
    /// Whether `side` can commit a foul: it is Black, in renju.
    #[inline(always)]
    pub fn is_bound(&self, side: Side) -> bool {
        self.rules.renju() && side == Side::First
    }

    /// Whether a stone of `side` on the free `point` would be a foul.
    #[inline(always)]
    pub fn is_foul(&self, side: Side, point: Point) -> bool {
        self.is_bound(side) && self.is_black_foul(point, &self.around(side, point))
    }

    /// [`is_foul`](Self::is_foul) for Black, where the surroundings are at hand.
    #[inline(always)]
    pub fn is_black_foul(&self, point: Point, around: &Surroundings) -> bool {
        around.fives.is_empty()
            && (around.is_overline_or_double_four()
                || around.looks_like_double_three() && self.judge(point))
    }

    #[cold]
    fn judge(&self, point: Point) -> bool {
        Foul::at(self.rules, point.into(), |cell| self.owner(cell)).is_some()
    }

    /// The cells that the judge of a black stone on `point` looks at. A stone on any other leaves the
    /// verdict as it is.
    pub fn foul_zone(&self, point: Point) -> PointSet {
        let seen = RefCell::new(PointSet::default());
        Foul::at(self.rules, point.into(), |cell| {
            seen.borrow_mut().insert(cell.into());
            self.owner(cell)
        });
        seen.into_inner()
    }

    fn owner(&self, cell: Cell) -> Option<Side> {
        match self.marks(cell.into()) {
            [true, false] => Some(Side::First),
            [false, true] => Some(Side::Second),
            _ => None,
        }
    }
}
