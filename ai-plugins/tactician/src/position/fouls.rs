//! Black's fouls in renju, read from the shapes. A pattern shows which cells are suspect, so most
//! moves need no look, and only a double three needs a search.

use ai_api::Side;

use super::Position;
use super::line::{beside, free_steps};
use crate::pattern::Threat;
use crate::point::{DIRECTIONS, Point, PointSet};
use crate::shape::Shape;

const BLACK: usize = Side::First as usize;

/// Black stones that are not on the board, the latest first.
struct Imagined<'a> {
    point: Point,
    earlier: Option<&'a Imagined<'a>>,
}

impl Position {
    /// Whether `side` can commit a foul: it is Black, in renju.
    pub fn is_bound(&self, side: Side) -> bool {
        self.rules.renju() && side == Side::First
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
            for point in (suspects & moves).iter().filter(|&point| self.is_foul(point)) {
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

    fn is_foul(&self, point: Point) -> bool {
        !self.is_plain(&Imagined { point, earlier: None })
    }

    /// Whether the latest of `stones` is neither a foul nor a five.
    fn is_plain(&self, stones: &Imagined) -> bool {
        let lines = [0, 1, 2, 3].map(|direction| self.line_with(stones, direction));
        let shapes = lines.map(|(line, place)| self.shape_table.shapes(line, place)[BLACK]);
        let fours = shapes.iter().filter(|&&shape| shape >= Shape::Four as u16).count();
        if fours > 1 || shapes.iter().any(|&shape| shape >= Shape::Five as u16) {
            return false;
        }
        let open_threes = Shape::OpenThree as u16..=Shape::WideThree as u16;
        let threes = (0..DIRECTIONS).filter(|&direction| open_threes.contains(&shapes[direction]));
        let is_real = |&direction: &usize| {
            let (line, place) = lines[direction];
            free_steps(line, place, 3).any(|steps| {
                let extended = line | 1 << (2 * beside(place, steps));
                let point = stones.point.step(direction, steps);
                self.shape_table.shapes(extended, place)[BLACK] == Shape::OpenFour as u16
                    && self.is_plain(&Imagined { point, earlier: Some(stones) })
            })
        };
        threes.clone().count() < 2 || threes.filter(is_real).nth(1).is_none()
    }

    /// The line through the latest of `stones`, with the earlier ones on it.
    fn line_with(&self, stones: &Imagined, direction: usize) -> (u64, u32) {
        let (number, place) = stones.point.on_line(direction);
        let mut line = self.lines[direction][number];
        for stone in std::iter::successors(stones.earlier, |stone| stone.earlier) {
            let (its_line, its_place) = stone.point.on_line(direction);
            if its_line == number {
                line |= 1 << (2 * its_place);
            }
        }
        (line, place)
    }
}
