//! Openings made by chance alone. No engine judges them, since that would take longer than the
//! games, and both sides play each.

use std::ops::RangeInclusive;

use ai_api::{Board, Cell, Rules, Side};
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IteratorRandom;
use rand::{RngExt, SeedableRng};

/// Without gravity, every stone is within this distance of the first.
const SPREAD: u8 = 3;

/// The moves in an opening: four to six, and fewer on a small board.
pub fn plies(rules: Rules) -> RangeInclusive<usize> {
    let most = (rules.cell_count() / 4).min(6);
    2 * most / 3..=most
}

/// The legal moves within `spread` of the first stone, or with gravity all of them.
pub fn moves_within(board: &Board, spread: u8) -> impl Iterator<Item = Cell> {
    board.legal_moves().filter(move |&cell| {
        board.rules().gravity()
            || board.moves().first().is_none_or(|it| it.distance(cell) <= spread)
    })
}

/// An opening of stones near each other, which leave neither side a win in one.
pub fn random(rules: Rules, plies: RangeInclusive<usize>, seed: u64) -> Board {
    let mut board = Board::new(rules);
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
    let mut left = rng.random_range(plies);
    let mut refused = Vec::new();
    while left > 0 {
        let untried = moves_within(&board, SPREAD).filter(|cell| !refused.contains(cell));
        let Some(cell) = untried.choose(&mut rng) else { break };
        let after = board.after(cell);
        let wins = |cell| Side::BOTH.iter().any(|&side| after.would_win(cell, side));
        if after.outcome().is_some() || after.legal_moves().any(wins) {
            refused.push(cell);
        } else {
            board = after;
            left -= 1;
            refused.clear();
        }
    }
    board
}
