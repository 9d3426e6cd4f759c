//! Measures how long scoring every move takes, how soon a stop is obeyed, and the memory used.

mod common;

use std::io::{Write, stdout};
use std::time::{Duration, Instant};

use ai_api::{Board, Budget, Rules};
use anyhow::{Result, ensure};
use clap::Parser;
use common::{Resources, cpu_time, spread};
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IteratorRandom;
use rand::{RngExt, SeedableRng};
use solver::{Book, Solver};

const RULES: Rules = Rules::FOUR_IN_A_ROW;
const STOPS: usize = 100;

#[derive(Parser)]
#[command(about = "Times the analysis of random four-in-a-row positions, and cancelling")]
struct Options {
    /// The numbers of pieces to try.
    #[arg(default_values_t = [7, 8, 9, 10, 12, 16, 24], value_parser = clap::value_parser!(u8).range(..42))]
    plies: Vec<u8>,
    /// Positions for each of them.
    #[arg(long, default_value_t = 100)]
    positions: usize,
    #[arg(long, default_value_t = 1)]
    seed: u64,
    #[command(flatten)]
    resources: Resources,
}

fn main() -> Result<()> {
    let options = Options::parse();
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(options.seed);
    for &ply in &options.plies {
        let boards = (0..options.positions).map(|_| random_position(ply.into(), &mut rng));
        time_analyses(ply, boards, options.resources.budget())?;
    }
    time_stops(options.resources.budget(), &mut rng)?;
    let status = std::fs::read_to_string("/proc/self/status")?;
    if let Some(peak) = status.lines().find_map(|line| line.strip_prefix("VmHWM:")) {
        writeln!(stdout(), "peak resident memory: {}", peak.trim())?;
    }
    Ok(())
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

fn time_analyses(ply: u8, boards: impl Iterator<Item = Board>, budget: Budget) -> Result<()> {
    let mut solver = Solver::default();
    let (mut wall, mut cpu) = (Vec::new(), Vec::new());
    for board in boards {
        solver.empty_table(RULES, budget)?;
        let start = (Instant::now(), cpu_time());
        solver.score_moves(&board, budget, &|| false, |_, _| {})?;
        wall.push(start.0.elapsed());
        cpu.push(cpu_time() - start.1);
    }
    for (clock, times) in [("on the clock", &mut wall), ("in CPU time", &mut cpu)] {
        let (quick, all) = (times.iter().filter(|time| time.as_secs() == 0).count(), times.len());
        writeln!(stdout(), "ply {ply} {clock}: {quick} of {all} within 1 s; {}", spread(times))?;
    }
    Ok(())
}

/// Stops a new solver at a random moment in the hardest search there is.
fn time_stops(budget: Budget, rng: &mut Xoshiro256PlusPlus) -> Result<()> {
    let mut delays = Vec::new();
    for _ in 0..STOPS {
        let mut solver = Solver::with_book(Book::EMPTY);
        let deadline = Instant::now() + Duration::from_micros(rng.random_range(0..50_000));
        let best = solver.best_moves(&Board::new(RULES), budget, &|| Instant::now() >= deadline)?;
        delays.push(deadline.elapsed());
        ensure!(!best.proven, "the search ended before it was stopped");
    }
    writeln!(stdout(), "from a stop to the answer: {}", spread(&mut delays))?;
    Ok(())
}
