//! The puzzles that have been chosen, and their numbers.

use std::collections::{HashMap, HashSet};

use ai_api::{Board, PositionKey};
use inarow_coach::puzzle::{Numbered, Puzzle};
use inarow_coach::{Goal, Motif};

pub type Kind = (Option<Motif>, Goal);

pub fn kind_of(puzzle: &Puzzle) -> Kind {
    (puzzle.theme, puzzle.goal)
}

#[derive(Default)]
pub struct Collection {
    puzzles: Vec<Numbered>,
    /// The canonical key of each position.
    keys: HashSet<u64>,
    counts: HashMap<Kind, usize>,
    highest_number: u32,
}

impl Collection {
    pub fn len(&self) -> usize {
        self.puzzles.len()
    }

    pub fn count_of(&self, kind: Kind) -> usize {
        self.counts.get(&kind).copied().unwrap_or(0)
    }

    /// Whether a puzzle has this position, or a reflection or rotation of it.
    pub fn has_image_of(&self, board: &Board) -> bool {
        self.keys.contains(&PositionKey::of(board).canonical())
    }

    /// Takes a puzzle under the number that it has had.
    pub fn keep(&mut self, number: u32, board: &Board, puzzle: Puzzle) {
        self.highest_number = self.highest_number.max(number);
        self.keys.insert(PositionKey::of(board).canonical());
        *self.counts.entry(kind_of(&puzzle)).or_default() += 1;
        self.puzzles.push(Numbered { number, puzzle });
    }

    /// Takes a puzzle under a new number.
    pub fn add(&mut self, board: &Board, puzzle: Puzzle) {
        self.keep(self.highest_number + 1, board, puzzle);
    }

    pub fn easiest_first(mut self) -> Vec<Numbered> {
        self.puzzles.sort_by_key(|numbered| (numbered.puzzle.rating, numbered.number));
        self.puzzles
    }
}
