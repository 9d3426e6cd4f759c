//! Makes problems for the prover, in the form that `problems` reads.

use ai_api::{
    Attack, Board, Budget, BySide, Cell, Finding, LocalHost, Plugin, Request, Rules, SetUp, Side,
    notation,
};
use anyhow::{Error, Result};
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use tactician::{Tactician, prover};

const CHANGES: u32 = 4000;
const MOST_NODES_FOR_FOURS: u64 = 20_000;
const MOST_NODES_FOR_THREATS: u64 = 300_000;
/// A shorter win by threats is no problem.
const FEWEST_PLIES: usize = 13;

/// A problem for each attack by turns.
pub fn problem(rules: Rules, seed: u64) -> Result<String> {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
    let (name, board) = if seed.is_multiple_of(2) {
        ("fours", long_chain(rules, &mut rng))
    } else {
        ("threats", from_a_game(rules, &mut rng)?)
    };
    Ok(format!("{name}\twin\t{}", notation::format_position(&board)))
}

fn plies_of_win(board: &Board, attack: Attack, nodes: u64) -> usize {
    match prover::prove(board, attack, Budget::of_nodes(nodes), &LocalHost::default()).finding {
        Finding::Win(line) => line.len(),
        Finding::NoWin | Finding::Unknown => 0,
    }
}

/// Adds and removes stones at random, and keeps each change that does not shorten the win by fours.
fn long_chain(rules: Rules, rng: &mut Xoshiro256PlusPlus) -> Board {
    let cells: Vec<Cell> = rules.cells().collect();
    let attacker = Side::BOTH[rng.random_range(0..2)];
    let mut stones = BySide::<Vec<Cell>>::default();
    let mut best = (0, Board::new(rules));
    for _ in 0..CHANGES {
        let mut changed = stones.clone();
        for &cell in cells.sample(rng, 2) {
            for side in Side::BOTH {
                changed[side].retain(|&stone| stone != cell);
            }
            if rng.random_bool(0.4) {
                changed[Side::BOTH[rng.random_range(0..2)]].push(cell);
            }
        }
        let Ok(board) = Board::from_set_up(rules, SetUp::new(changed.clone(), attacker)) else {
            continue;
        };
        if board.outcome().is_some()
            || board.legal_moves().any(|cell| board.would_win(cell, attacker))
        {
            continue;
        }
        let plies = plies_of_win(&board, Attack::Fours, MOST_NODES_FOR_FOURS);
        if plies >= best.0 {
            best = (plies, board);
            stones = changed;
        }
    }
    best.1
}

/// The first position of a game between weak levels that has a long win by threats.
fn from_a_game(rules: Rules, rng: &mut Xoshiro256PlusPlus) -> Result<Board> {
    loop {
        let seed = rng.random();
        let mut board = Board::new(rules);
        while board.outcome().is_none()
            && plies_of_win(&board, Attack::Fours, MOST_NODES_FOR_FOURS) == 0
        {
            if board.stone_count() >= 10
                && plies_of_win(&board, Attack::Threats, MOST_NODES_FOR_THREATS) >= FEWEST_PLIES
            {
                return Ok(board);
            }
            let request = Request::new(&board, "normal", seed);
            board.play(
                Tactician::default()
                    .choose_move(&request, &LocalHost::default())
                    .map_err(Error::msg)?,
            );
        }
    }
}
