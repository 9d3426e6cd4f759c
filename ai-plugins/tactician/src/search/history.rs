//! Which moves have lately been good, wherever in the tree: anywhere, and in answer to the last move.

use ai_api::Side;

use super::selectivity::{PLY, Selectivity};
use crate::point::{GRID_AREA, Point};
use crate::position::Position;
use crate::tactics::Danger;

/// The furthest that a merit gets from zero.
const MOST_MERIT: i32 = 1024;
const CHANGE_A_PLY: i32 = 48;
const GREATEST_CHANGE: i32 = 400;
const PAIRS: usize = 1 << 13;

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

pub struct History {
    by_cell: Box<[[i16; GRID_AREA]; 2]>,
    by_answer: Box<[i16; PAIRS]>,
}

/// The slot for two moves in a row, of which `side` makes the second. Pairs may share one.
#[inline(always)]
fn slot(side: Side, first: Point, second: Point) -> usize {
    ((first.index() * 2 + side as usize) * 0x9e3 + second.index()) % PAIRS
}

impl History {
    pub fn new() -> History {
        History { by_cell: Box::new([[0; GRID_AREA]; 2]), by_answer: Box::new([0; PAIRS]) }
    }

    /// What to add to the appeal of a move.
    #[inline(always)]
    pub fn appeal(&self, position: &Position, point: Point, selectivity: &Selectivity) -> i32 {
        let side = position.to_move();
        let by_cell =
            i32::from(self.by_cell[side as usize][point.index()]) * selectivity.history_appeal;
        let by_answer = i32::from(self.by_answer[slot(side, position.last_move(), point)])
            * selectivity.answer_appeal;
        (by_cell + by_answer) / MOST_MERIT
    }

    /// Notes that `best` reached beta in a search of this depth, and that the `others` did not.
    pub fn reward(&mut self, position: &Position, depth: i32, best: Point, others: &Tried) {
        let side = position.to_move();
        let change = (CHANGE_A_PLY * depth / PLY).min(GREATEST_CHANGE);
        let failed = others.first.iter().take(others.count).map(|&point| (point, -1));
        for (point, sign) in failed.chain([(best, 1)]) {
            // Old merit fades as new comes in, which also keeps it in range.
            let add = |merit: &mut i16| {
                *merit += (sign * change - i32::from(*merit) * change / MOST_MERIT) as i16;
            };
            add(&mut self.by_answer[slot(side, position.last_move(), point)]);
            // Where an answer to a three lies says nothing of other positions.
            if position.danger() != Danger::OpenFour {
                add(&mut self.by_cell[side as usize][point.index()]);
            }
        }
    }
}
