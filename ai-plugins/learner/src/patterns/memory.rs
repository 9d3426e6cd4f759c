//! Whole positions, up to the symmetries of the board, each with a note.

use std::cell::OnceCell;
use std::collections::HashMap;

use ai_api::{Board, Cell, Result, Rules, Store, notation};

use super::symmetry::Symmetry;
use crate::record;

/// Positions of one kind, each stored under the moves that led to it: `lost b2 a2`.
pub struct Positions {
    prefix: &'static str,
    rules: Rules,
    by_length: HashMap<usize, Group>,
}

/// The positions after so many moves. Replaying them all would hold up the first move of a game.
#[derive(Default)]
struct Group {
    /// Moves and notes.
    entries: Vec<(String, String)>,
    /// Indices into the entries by fingerprint, from when they are first asked for.
    index: OnceCell<HashMap<u64, usize>>,
}

impl Group {
    fn find(&self, position: Fingerprint) -> Option<usize> {
        let replay = |(index, (moves, _)): (usize, &(String, String))| {
            Some((Fingerprint::of(&notation::parse(position.rules, moves).ok()?).key(), index))
        };
        let index =
            self.index.get_or_init(|| self.entries.iter().enumerate().filter_map(replay).collect());
        index.get(&position.key()).copied()
    }
}

impl Positions {
    pub fn load(prefix: &'static str, rules: Rules, store: &dyn Store) -> Positions {
        let mut by_length = HashMap::<usize, Group>::new();
        for (moves, note) in record::entries(store, prefix) {
            let unspaced = notation::has_one_digit_moves(rules);
            let length = if unspaced { moves.len() } else { moves.split(' ').count() };
            by_length.entry(length).or_default().entries.push((moves, note));
        }
        Positions { prefix, rules, by_length }
    }

    pub fn len(&self) -> usize {
        self.by_length.values().map(|group| group.entries.len()).sum()
    }

    pub fn note(&self, position: Fingerprint) -> Option<&str> {
        let group = self.by_length.get(&position.plies)?;
        group.find(position).map(|index| group.entries[index].1.as_str())
    }

    pub fn contains(&self, position: Fingerprint) -> bool {
        self.note(position).is_some()
    }

    pub fn set(&mut self, board: &Board, note: String, store: &dyn Store) -> Result<()> {
        let position = Fingerprint::of(board);
        let group = self.by_length.entry(position.plies).or_default();
        let index = group.find(position).unwrap_or(group.entries.len());
        if index == group.entries.len() {
            group.entries.push((notation::format(self.rules, board.moves()), String::new()));
            group.index.get_mut().map(|known| known.insert(position.key(), index));
        }
        let (moves, stored) = &mut group.entries[index];
        *stored = note;
        store.put(format!("{}{moves}", self.prefix).as_bytes(), stored.as_bytes())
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
        let (rules, plies) = (board.rules(), board.stone_count());
        // After a set-up, the side to move takes the colour that it would have in a game this long.
        let place = |position: Fingerprint, (cell, side)| {
            position.with(cell, plies + usize::from(side != board.to_move()))
        };
        board.stones().fold(Fingerprint { rules, plies, images: [0; 8] }, place)
    }

    pub fn after(self, cell: Cell) -> Fingerprint {
        Fingerprint { plies: self.plies + 1, ..self.with(cell, self.plies) }
    }

    /// Adds a piece of the side that moves at `ply`.
    fn with(mut self, cell: Cell, ply: usize) -> Fingerprint {
        for (image, symmetry) in self.images.iter_mut().zip(Symmetry::of_board(self.rules)) {
            let turned = symmetry.turn_on_board(self.rules, cell);
            *image ^= scramble(2 * self.rules.index(turned) + ply % 2);
        }
        self
    }

    fn key(self) -> u64 {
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
