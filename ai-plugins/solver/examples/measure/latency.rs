//! Measures how long scoring every move takes, how soon a stop is obeyed, and the memory used.

use std::time::{Duration, Instant};

use ai_api::{Board, Rules};
use anyhow::{Result, ensure};
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IteratorRandom;
use rand::{RngExt, SeedableRng};
use solver::{Book, Solver};

use crate::{Options, Times, millis, spread};

const RULES: Rules = Rules::FOUR_IN_A_ROW;
const STOPS: usize = 100;

#[derive(clap::Args)]
pub struct Latency {
    /// The numbers of pieces to try
    #[arg(default_values_t = [7, 8, 9, 10, 12, 16, 24], value_parser = clap::value_parser!(u8).range(..42))]
    plies: Vec<u8>,
    /// Positions for each number of pieces
    #[arg(long, default_value_t = 100)]
    positions: usize,
}

impl Latency {
    pub fn run(self, options: &Options) -> Result<()> {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(options.seed);
        let budget = options.budget();
        for ply in self.plies {
            let mut solver = Solver::default();
            let mut times = Times::default();
            for _ in 0..self.positions {
                let board = random_position(ply.into(), &mut rng);
                solver.empty_table(RULES, budget)?;
                times.of(|| solver.score_moves(&board, budget, &|| false, |_, _| {}))?;
            }
            times.print(&format!("ply {ply}"));
        }

        // A new solver is stopped at a random moment in the hardest search there is.
        let mut delays = Vec::new();
        for _ in 0..STOPS {
            let mut solver = Solver::with_book(Book::EMPTY);
            let deadline = Instant::now() + Duration::from_micros(rng.random_range(0..50_000));
            let best =
                solver.best_moves(&Board::new(RULES), budget, &|| Instant::now() >= deadline)?;
            delays.push(millis(deadline.elapsed()));
            ensure!(!best.proven, "the search ended before it was stopped");
        }
        println!("from a stop to the answer: {}", spread(&mut delays));

        let status = std::fs::read_to_string("/proc/self/status")?;
        if let Some(peak) = status.lines().find_map(|line| line.strip_prefix("VmHWM:")) {
            println!("peak resident memory: {}", peak.trim());
        }
        Ok(())
    }
}

/// An unfinished game of moves that are all equally likely.
fn random_position(ply: usize, rng: &mut Xoshiro256PlusPlus) -> Board {
    let mut board = Board::new(RULES);
    while board.moves().len() < ply || board.outcome().is_some() {
        match board.legal_moves().choose(rng) {
            Some(cell) => board.play(cell),
            None => board = Board::new(RULES),
        }
    }
    board
}
