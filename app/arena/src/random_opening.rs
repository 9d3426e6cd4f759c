//! Openings made by chance alone. No engine judges them, since that would take longer than the
//! games, and both sides play each.

use std::ops::RangeInclusive;

use ai_api::{Board, Cell, Rules, Side};
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IteratorRandom;
use rand::{RngExt, SeedableRng};

/// Without gravity, stones further than this from the first would have nothing to do with it.
const SPREAD: u8 = 3;

/// Four to six, and fewer on a small board.
pub fn plies(rules: Rules) -> RangeInclusive<usize> {
    let most = (rules.cell_count() / 4).min(6);
    2 * most / 3..=most
}

/// Stones near each other, which leave neither side a win in one.
pub fn random(rules: Rules, plies: RangeInclusive<usize>, seed: u64) -> Board {
    let (mut board, mut rng) = (Board::new(rules), Xoshiro256PlusPlus::seed_from_u64(seed));
    let mut left = rng.random_range(plies);
    let mut refused = Vec::new();
    while left > 0 {
        let anchor = board.moves().first().copied().filter(|_| !rules.gravity());
        let is_near = |cell: &Cell| anchor.is_none_or(|it| it.distance(*cell) <= SPREAD);
        let untried = board.legal_moves().filter(is_near).filter(|cell| !refused.contains(cell));
        let Some(cell) = untried.choose(&mut rng) else { break };
        let after = board.after(cell);
        let wins = |cell| Side::BOTH.iter().any(|&side| after.would_win(cell, side));
        if after.outcome().is_some() || after.legal_moves().any(wins) {
            refused.push(cell);
        } else {
            (board, left) = (after, left - 1);
            refused.clear();
        }
    }
    board
}
