//! What a board says of renju's fouls. `fouls.rs` judges them.

use super::{Board, Foul};
use crate::{Cell, Direction, Side};

impl Board {
    /// The foul that a stone of `side` on the free `cell` would be, whoever is to move.
    pub fn would_foul(&self, cell: Cell, side: Side) -> Option<Foul> {
        let is_bound = self.rules.renju() && side == Side::First;
        if !is_bound || !self.rules.contains(cell) || self.get(cell).is_some() {
            return None;
        }
        if !self.has_stones_for_a_foul(cell) {
            return None;
        }
        Foul::at(self.rules, cell, |cell| self.get(cell))
    }

    /// A quick test that rules out most cells: a foul takes two more black stones on each of two
    /// lines, or four on one.
    fn has_stones_for_a_foul(&self, cell: Cell) -> bool {
        let count = |direction, sign| {
            let reach = self.ray(cell, direction, sign).take(4);
            reach.take_while(|&piece| piece != Some(Side::Second)).flatten().count()
        };
        let pairs = |direction| (count(direction, -1) + count(direction, 1)) / 2;
        Direction::ALL.into_iter().map(pairs).sum::<usize>() > 1
    }

    /// Whether `cell` is a foul for the side to move.
    pub fn is_forbidden(&self, cell: Cell) -> bool {
        self.would_foul(cell, self.to_move()).is_some()
    }

    /// Every foul that the side to move could make: none for White, or once the game is over.
    pub fn forbidden_cells(&self) -> impl Iterator<Item = (Cell, Foul)> + Clone + '_ {
        self.legal_moves().filter_map(|cell| Some((cell, self.would_foul(cell, self.to_move())?)))
    }

    /// The foul that the last move was, and that lost the game.
    pub fn foul(&self) -> Option<Foul> {
        self.foul
    }
}
