//! Exact memory: whole positions, up to the symmetries of the board.
//!
//! Lessons overlook counter-threats, so they can be wrong. What is kept here is not.

use std::collections::HashSet;

use ai_api::{Board, Cell, Result, Rules, Store, notation};

use super::symmetry::Symmetry;
use crate::record;

const PREFIX: &str = "lost ";

/// Positions that are lost for the side that has just moved, stored by their moves: `lost b2 a2`.
pub struct Lost {
    known: HashSet<u64>,
}

impl Lost {
    pub fn load(rules: Rules, store: &dyn Store) -> Lost {
        let boards = record::entries(store, PREFIX)
            .filter_map(|(moves, _)| notation::parse(rules, &moves).ok());
        Lost { known: boards.map(|board| Fingerprint::of(&board).key()).collect() }
    }

    pub fn len(&self) -> usize {
        self.known.len()
    }

    pub fn contains(&self, position: Fingerprint) -> bool {
        self.known.contains(&position.key())
    }

    /// Says whether it is new.
    pub fn insert(&mut self, board: &Board, store: &dyn Store) -> Result<bool> {
        let is_new = self.known.insert(Fingerprint::of(board).key());
        if is_new {
            let key = format!("{PREFIX}{}", notation::format(board.rules(), board.moves()));
            store.put(key.as_bytes(), b"")?;
        }
        Ok(is_new)
    }
}

/// A hash of the pieces under each symmetry. The least of them is the same for all its images.
#[derive(Clone, Copy)]
pub struct Fingerprint {
    rules: Rules,
    plies: usize,
    images: [u64; 8],
}

impl Fingerprint {
    pub fn of(board: &Board) -> Fingerprint {
        let empty = Fingerprint { rules: board.rules(), plies: 0, images: [0; 8] };
        board.moves().iter().fold(empty, |position, &cell| position.after(cell))
    }

    pub fn after(mut self, cell: Cell) -> Fingerprint {
        for (image, symmetry) in self.images.iter_mut().zip(Symmetry::of_board(self.rules)) {
            *image ^= scramble(
                2 * self.rules.index(symmetry.turn_on_board(self.rules, cell)) + self.plies % 2,
            );
        }
        self.plies += 1;
        self
    }

    pub fn key(self) -> u64 {
        self.images
            .into_iter()
            .take(Symmetry::of_board(self.rules).count())
            .min()
            .unwrap_or_default()
    }
}

/// The SplitMix64 finaliser.
fn scramble(number: usize) -> u64 {
    let mut bits = (number as u64 + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ bits >> 31
}
