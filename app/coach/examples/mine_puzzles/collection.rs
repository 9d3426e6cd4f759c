//! The puzzles that have been chosen, and their numbers.

use std::collections::HashSet;

use ai_api::Board;
use inarow_coach::puzzle::{Numbered, Puzzle};
use inarow_coach::{Goal, Motif};

pub type Kind = (Option<Motif>, Goal);
/// Each stone's column and row, and whether it belongs to the side to move.
type Shape = Vec<(u8, u8, bool)>;

pub fn kind_of(puzzle: &Puzzle) -> Kind {
    (puzzle.theme, puzzle.goal)
}

#[derive(Default)]
pub struct Collection {
    puzzles: Vec<Numbered>,
    shapes: HashSet<Shape>,
    highest_number: u32,
}

impl Collection {
    pub fn len(&self) -> usize {
        self.puzzles.len()
    }

    pub fn count_of(&self, kind: Kind) -> usize {
        self.puzzles.iter().filter(|numbered| kind_of(&numbered.puzzle) == kind).count()
    }

    /// Whether a puzzle has this position, or a reflection or rotation of it.
    pub fn has_image_of(&self, board: &Board) -> bool {
        self.shapes.contains(&shape(board))
    }

    /// Keeps `number` from being given to a new puzzle.
    pub fn reserve(&mut self, number: u32) {
        self.highest_number = self.highest_number.max(number);
    }

    /// Takes a puzzle under the number that it has had.
    pub fn keep(&mut self, number: u32, board: &Board, puzzle: Puzzle) {
        self.shapes.insert(shape(board));
        self.puzzles.push(Numbered { number, puzzle });
    }

    /// Takes a puzzle under a new number.
    pub fn add(&mut self, board: &Board, puzzle: Puzzle) {
        self.highest_number += 1;
        self.keep(self.highest_number, board, puzzle);
    }

    pub fn easiest_first(mut self) -> Vec<Numbered> {
        self.puzzles.sort_by_key(|numbered| (numbered.puzzle.rating, numbered.number));
        self.puzzles
    }
}

/// The same for a position, its reflections and its rotations.
fn shape(board: &Board) -> Shape {
    let rules = board.rules();
    let image = |symmetry: u8| {
        let mut stones = Shape::new();
        for (cell, side) in board.stones() {
            let column =
                if symmetry & 1 == 0 { cell.column } else { rules.width() - 1 - cell.column };
            let row = if symmetry & 2 == 0 { cell.row } else { rules.height() - 1 - cell.row };
            let is_own = side == board.to_move();
            stones.push(if symmetry & 4 == 0 {
                (column, row, is_own)
            } else {
                (row, column, is_own)
            });
        }
        stones.sort_unstable();
        stones
    };
    (0..if rules.gravity() { 2 } else { 8 }).map(image).min().unwrap_or_default()
}
