//! Which cells have lately been good moves, wherever in the tree.

use ai_api::Side;

use super::selectivity::PLY;
use crate::point::{GRID_AREA, Point};

/// The furthest that a merit gets from zero.
const MOST_MERIT: i32 = 1024;
const CHANGE_A_PLY: i32 = 48;
const GREATEST_CHANGE: i32 = 400;

/// The moves of a node that have fallen short. Only the first few are remembered.
#[derive(Default)]
pub struct Tried {
    first: [Point; 16],
    pub count: usize,
}

impl Tried {
    pub fn push(&mut self, point: Point) {
        if let Some(place) = self.first.get_mut(self.count) {
            *place = point;
        }
        self.count += 1;
    }
}

pub struct History(Box<[[i16; GRID_AREA]; 2]>);

impl History {
    pub fn new() -> History {
        History(Box::new([[0; GRID_AREA]; 2]))
    }

    /// What to add to the appeal of a move: `most`, for the greatest merit.
    pub fn appeal(&self, side: Side, point: Point, most: i32) -> i32 {
        i32::from(self.0[side as usize][point.index()]) * most / MOST_MERIT
    }

    /// Notes that `best` reached beta in a search of this depth, and that the `others` did not.
    pub fn reward(&mut self, side: Side, depth: i32, best: Point, others: &Tried) {
        let change = (CHANGE_A_PLY * depth / PLY).min(GREATEST_CHANGE);
        let failed = others.first.iter().take(others.count).map(|&point| (point, -1));
        for (point, sign) in failed.chain([(best, 1)]) {
            // Old merit fades as new comes in, which also keeps it in range.
            let merit = &mut self.0[side as usize][point.index()];
            *merit += (sign * change - i32::from(*merit) * change / MOST_MERIT) as i16;
        }
    }
}
