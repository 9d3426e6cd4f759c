//! Plain minimax on `Board`, which shares nothing with the solver, and random positions for it.

use std::collections::HashMap;

use ai_api::{Board, Cell, Outcome, Rules};
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IteratorRandom;
use solver::Score;

/// A search that remembers scores, so each serves only one set of rules.
#[derive(Default)]
pub struct Minimax(HashMap<[u128; 2], Score>);

impl Minimax {
    pub fn score(&mut self, board: &mut Board) -> Score {
        match board.outcome() {
            Some(Outcome::Draw) => return 0,
            Some(Outcome::Win(_)) => {
                let winners_pieces = board.stone_count().div_ceil(2) as Score;
                return winners_pieces - (board.rules().cell_count().div_ceil(2) as Score + 1);
            }
            None => {}
        }
        let mut key = [0; 2];
        for (cell, side) in board.stones() {
            key[usize::from(side == board.to_move())] |= 1 << board.rules().index(cell);
        }
        if let Some(&score) = self.0.get(&key) {
            return score;
        }
        let best = self.moves(board).into_iter().map(|(_, score)| score).max().unwrap();
        self.0.insert(key, best);
        best
    }

    /// Every legal move with its score for the side that makes it.
    pub fn moves(&mut self, board: &mut Board) -> Vec<(Cell, Score)> {
        let cells: Vec<Cell> = board.legal_moves().collect();
        let score = |cell| {
            board.play(cell);
            let score = -self.score(board);
            board.undo();
            (cell, score)
        };
        cells.into_iter().map(score).collect()
    }
}

/// A random unfinished game with `free` cells left. Its players never complete a line and keep
/// few threats open, which makes for positions that take some search.
pub fn quiet_position(rules: Rules, free: usize, rng: &mut Xoshiro256PlusPlus) -> Board {
    let mut board = Board::new(rules);
    while board.moves().len() + free < rules.cell_count() {
        let blocks = |&cell: &Cell| board.would_win(cell, !board.to_move());
        let harmless = board.legal_moves().filter(|&cell| !board.would_win(cell, board.to_move()));
        let chosen = harmless.clone().find(blocks).or_else(|| harmless.choose(rng));
        match chosen {
            Some(cell) => board.play(cell),
            None => board = Board::new(rules),
        }
    }
    board
}
