//! Fits the weights of the move ordering to the node counts of random 7×6 positions, by SPSA.
//!
//! It starts from zero, and nothing in it depends on the clock, so every run gives the same
//! weights.

use std::io::{Write, stdout};

use ai_api::{Board, Budget, Rules};
use anyhow::Result;
use clap::Parser;
use indicatif::ProgressIterator;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IteratorRandom;
use rand::{RngExt, SeedableRng};
use solver::{Book, Solver, Weights};

/// The rate of learning at first. It falls to nothing.
const RATE: f64 = 0.1;
const MEMORY: u64 = 1 << 20;
/// Searches that are shorter than this say less about the ordering.
const TELLING_NODES: f64 = 20_000.0;

#[derive(Parser)]
#[command(about = "Prints weights for src/gravity/weights.rs")]
struct Options {
    #[arg(long, default_value_t = 20_000)]
    positions: u32,
}

fn main() -> Result<()> {
    let Options { positions } = Options::parse();
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(0);
    let mut solver = Solver::with_book(Book::EMPTY);
    let mut built_in = Weights::FITTED;
    let steps: Vec<f64> = built_in.by_name().iter().flat_map(|(name, _)| [step(name); 2]).collect();
    let mut values = vec![0.0; steps.len()];
    for number in (0..positions).progress() {
        // Poor weights would take too long over early positions.
        let least_ply = if number < positions / 20 { 18 } else { 12 };
        let board = random_position(least_ply + rng.random_range(0..4), &mut rng);
        let shifts: Vec<f64> =
            steps.iter().map(|&step| if rng.random() { step } else { -step }).collect();
        let mut nodes = |sign: f64| {
            solver.set_weights(rounded(
                values.iter().zip(&shifts).map(|(value, by)| value + sign * by),
            ));
            count_nodes(&mut solver, &board)
        };
        let plus = nodes(1.0)?;
        let minus = nodes(-1.0)?;
        let gain = (minus - plus) / (minus + plus + TELLING_NODES);
        let rate = RATE * f64::from(positions - number) / f64::from(positions);
        for (value, shift) in values.iter_mut().zip(shifts) {
            *value += rate * gain * shift;
        }
    }
    let mut fitted = rounded(values.into_iter());
    for (name, weight) in fitted.by_name() {
        writeln!(stdout(), "{name}: {weight:?},")?;
    }
    eprintln!("They {} the solver's.", if fitted == built_in { "are" } else { "differ from" });
    Ok(())
}

/// How far a weight is varied: less if it counts several times in a move, more if it is rare.
fn step(name: &str) -> f64 {
    match name {
        "opens_own_threat" => 100.0,
        "safe_reply" => 20.0,
        _ if name.contains("_line") => 10.0,
        _ => 40.0,
    }
}

fn rounded(values: impl Iterator<Item = f64>) -> Weights {
    let mut weights = Weights::FITTED;
    let places = weights.by_name().into_iter().flat_map(|(_, weight)| weight);
    for (place, value) in places.zip(values) {
        *place = value.round() as i32;
    }
    weights
}

fn count_nodes(solver: &mut Solver, board: &Board) -> Result<f64> {
    let mut budget = Budget::default();
    budget.memory = MEMORY;
    solver.empty_table(board.rules(), budget)?;
    Ok(solver.solve(board, budget, &|| false)?.nodes as f64)
}

/// A position after random moves, none of which allows a win in one.
fn random_position(plies: usize, rng: &mut Xoshiro256PlusPlus) -> Board {
    let mut board = Board::new(Rules::FOUR_IN_A_ROW);
    while board.moves().len() < plies {
        let is_safe =
            |next: &Board| !next.legal_moves().any(|cell| next.would_win(cell, next.to_move()));
        let next = board.legal_moves().map(|cell| board.after(cell)).filter(is_safe).choose(rng);
        board = next.unwrap_or_else(|| Board::new(Rules::FOUR_IN_A_ROW));
    }
    board
}
