//! A number for a position that is the same under every symmetry and order of moves. It is stored, so it
//! must never change.

use ai_api::{Cell, Rules, Side, Symmetry, scramble, stone_key};

/// The hash of a position's stones, under each of the board's symmetries.
pub struct Keys {
    rules: Rules,
    images: Vec<(Symmetry, u64)>,
}

impl Keys {
    pub fn of(rules: Rules, stones: impl Iterator<Item = (Cell, Side)>) -> Keys {
        let traits = [rules.width(), rules.height(), rules.line()].into_iter();
        let switches = [rules.gravity(), rules.exact(), rules.renju(), rules.caro()].map(u8::from);
        let empty =
            scramble(traits.chain(switches).fold(0, |number, byte| number << 8 | u64::from(byte)));
        let mut keys =
            Keys { rules, images: Symmetry::of_board(rules).map(|it| (it, empty)).collect() };
        for (cell, side) in stones {
            keys.add(cell, side);
        }
        keys
    }

    pub fn add(&mut self, cell: Cell, side: Side) {
        if cell != Cell::PASS {
            for (symmetry, image) in &mut self.images {
                *image ^= stone_key(symmetry.apply(self.rules, cell), side);
            }
        }
    }

    pub fn key(&self, to_move: Side) -> u64 {
        // The least of eight hashes is mostly small. It is scrambled, so that keys spread evenly.
        scramble(self.least().wrapping_add(to_move as u64))
    }

    /// The same cell for all moves that lead from this position, or from any image of it, to the same one.
    pub fn standard_move(&self, cell: Cell) -> Cell {
        self.standard_symmetries()
            .map(|symmetry| symmetry.apply(self.rules, cell))
            .min()
            .unwrap_or(cell)
    }

    /// The symmetries that take the position to the image that stands for it.
    pub fn standard_symmetries(&self) -> impl Iterator<Item = Symmetry> {
        let least = self.least();
        self.images.iter().filter(move |&&(_, image)| image == least).map(|&(symmetry, _)| symmetry)
    }

    fn least(&self) -> u64 {
        self.images.iter().map(|&(_, image)| image).min().unwrap_or_default()
    }
}
