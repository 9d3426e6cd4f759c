//! Reading the lines through a cell.

use super::Board;
use crate::{Cell, Direction, Outcome, Side};

impl Board {
    /// How many pieces of `side` lie in an unbroken run just behind `cell`, and just ahead of it.
    pub fn run_around(&self, cell: Cell, direction: Direction, side: Side) -> (i32, i32) {
        let count = |sign| {
            self.ray(cell, direction, sign).take_while(|&piece| piece == Some(side)).count() as i32
        };
        (count(-1), count(1))
    }

    /// Whether a piece of `side` on `cell` would complete a winning line, whoever is to move.
    pub fn would_win(&self, cell: Cell, side: Side) -> bool {
        Direction::ALL.into_iter().any(|direction| self.wins_along(cell, direction, side))
    }

    /// Whether a piece of `side` on `cell` would complete a winning line in this direction.
    pub fn wins_along(&self, cell: Cell, direction: Direction, side: Side) -> bool {
        let (behind, ahead) = self.run_around(cell, direction, side);
        let is_blocked = |steps| {
            let end = self.rules.step(cell, direction, steps);
            end.is_some_and(|end| self.get(end) == Some(!side))
        };
        let length = (behind + 1 + ahead) as usize;
        self.rules.run_wins(side, length, || is_blocked(-behind - 1) && is_blocked(ahead + 1))
    }

    /// The lines that won the game, each from end to end. One move can complete several, and a
    /// game that a foul ended has none.
    pub fn winning_lines(&self) -> Vec<Vec<Cell>> {
        let Some(Outcome::Win(side)) = self.outcome else { return Vec::new() };
        if self.foul.is_some() {
            return Vec::new();
        }
        if let Some(cell) = self.last_move() {
            return self.lines_through(cell, side);
        }
        // The set-up holds the lines. Each is taken once, at its first cell.
        let mut lines = Vec::new();
        for cell in self.rules.cells().filter(|&cell| self.get(cell) == Some(side)) {
            lines.extend(self.lines_through(cell, side).into_iter().filter(|line| line[0] == cell));
        }
        lines
    }

    fn lines_through(&self, cell: Cell, side: Side) -> Vec<Vec<Cell>> {
        let mut lines = Vec::new();
        for direction in Direction::ALL {
            if self.wins_along(cell, direction, side) {
                let (behind, ahead) = self.run_around(cell, direction, side);
                let at = |steps| self.rules.step(cell, direction, steps);
                lines.push((-behind..=ahead).filter_map(at).collect());
            }
        }
        lines
    }

    /// What the cells hold from beside `cell` to the edge, ahead or, with a `sign` of -1, behind.
    pub(super) fn ray(
        &self,
        cell: Cell,
        direction: Direction,
        sign: i32,
    ) -> impl Iterator<Item = Option<Side>> {
        let width = i32::from(self.rules.width());
        let height = i32::from(self.rules.height());
        let (columns, rows) = direction.offset();
        let mut column = i32::from(cell.column);
        let mut row = i32::from(cell.row);
        std::iter::from_fn(move || {
            column += sign * columns;
            row += sign * rows;
            let is_inside = (0..width).contains(&column) && (0..height).contains(&row);
            is_inside.then(|| self.pieces[(row * width + column) as usize])
        })
    }
}
