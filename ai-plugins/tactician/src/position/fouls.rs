//! Black's fouls in renju. The threats show which cells are suspect, so most moves need no look.

use ai_api::Side;

use super::Position;

use crate::point::{DIRECTIONS, Point, PointSet};
use crate::shape::Shape;
use crate::threat::Threat;

const BLACK: usize = Side::First as usize;

impl Position {
    /// Whether `side` can commit a foul: it is Black, in renju.
    pub fn is_bound(&self, side: Side) -> bool {
        self.stones.is_bound(side)
    }

    /// The cells where `side` may have a foul. It has none elsewhere.
    pub fn suspects(&self, side: Side) -> Option<PointSet> {
        if !self.is_bound(side) || !self.can_make(side, Threat::SUSPECT) {
            return None;
        }
        Some(self.threats(side, Threat::SUSPECT))
    }

    /// `moves` without the fouls of the side to move.
    #[inline]
    pub fn fair(&self, mut moves: PointSet) -> PointSet {
        if let Some(suspects) = self.suspects(self.to_move()) {
            for point in
                (suspects & moves).iter().filter(|&point| self.stones.is_foul(Side::First, point))
            {
                moves.toggle(point);
            }
        }
        moves
    }

    /// The suspect cells where `side` would make a four or more. Some are no fouls, and a white
    /// stone can clear others.
    pub fn suspect_fours(&self, side: Side) -> Option<PointSet> {
        let makes_four = |point: &Point| {
            let shapes = self.prospects[point.index()].shapes[BLACK];
            (0..DIRECTIONS).any(|direction| shapes >> (4 * direction) & 15 >= Shape::Four as u16)
        };
        let fours: PointSet = self.suspects(side)?.iter().filter(makes_four).collect();
        if fours.is_empty() { None } else { Some(fours) }
    }
}
