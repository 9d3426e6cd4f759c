//! Measures what further threads gain, beside the most that this machine allows.
//!
//! The ways of solving take turns on each position, so a machine whose speed drifts slows all alike.

mod common;

use std::io::{Write, stdout};
use std::path::PathBuf;
use std::thread;
use std::time::{Duration, Instant};

use ai_api::{Budget, Rules};
use anyhow::{Result, ensure};
use clap::Parser;
use common::{Case, millis, read_cases};
use solver::{Book, Solver};

#[derive(Parser)]
#[command(about = "Times one thread, several in a team, and as many that work apart")]
struct Options {
    /// Lines of `MOVES SCORE`.
    file: PathBuf,
    /// Read only this many lines.
    #[arg(long)]
    lines: Option<usize>,
    #[arg(long, default_value_t = 2, value_parser = clap::value_parser!(u32).range(2..=64))]
    threads: u32,
}

#[derive(Clone, Copy, Default)]
struct Cost {
    time: Duration,
    nodes: u64,
}

impl Cost {
    fn add(&mut self, more: Cost) {
        self.time += more.time;
        self.nodes += more.nodes;
    }
}

fn main() -> Result<()> {
    let Options { file, lines, threads } = Options::parse();
    let cases = read_cases(&file, Rules::FOUR_IN_A_ROW, lines)?;
    let mut solvers: Vec<_> = (0..threads).map(|_| Solver::with_book(Book::EMPTY)).collect();
    let [mut alone, mut team, mut apart] = [Cost::default(); 3];
    for case in &cases {
        alone.add(solve(&mut solvers[0], case, 1)?);
        team.add(solve(&mut solvers[0], case, threads)?);
        for cost in solve_apart(&mut solvers, case) {
            apart.add(cost?);
        }
    }
    let speed = |cost: Cost| cost.nodes as f64 / cost.time.as_secs_f64();
    let mean = |cost: Cost| millis(cost.time) / cases.len() as f64;
    let mut out = stdout();
    writeln!(out, "one thread: {:.1} ms a position", mean(alone))?;
    writeln!(
        out,
        "{threads} in a team: {:.1} ms, {:.2} times as fast, with {:.2} times the nodes",
        mean(team),
        mean(alone) / mean(team),
        team.nodes as f64 / alone.nodes as f64,
    )?;
    let ceiling = f64::from(threads) * speed(apart) / speed(alone);
    Ok(writeln!(out, "{threads} apart: {ceiling:.2} times the work of one")?)
}

/// From an empty table.
fn solve(solver: &mut Solver, case: &Case, threads: u32) -> Result<Cost> {
    let mut budget = Budget::default();
    budget.threads = threads;
    solver.empty_table(case.board.rules(), budget)?;
    let start = Instant::now();
    let solution = solver.solve(&case.board, budget, &|| false)?;
    let time = start.elapsed();
    ensure!(solution.bounds.exact() == Some(case.score), "{:?} got a wrong score", case.moves);
    Ok(Cost { time, nodes: solution.nodes })
}

/// All at once, each with its own table.
fn solve_apart(solvers: &mut [Solver], case: &Case) -> Vec<Result<Cost>> {
    thread::scope(|scope| {
        let running: Vec<_> =
            solvers.iter_mut().map(|solver| scope.spawn(|| solve(solver, case, 1))).collect();
        running.into_iter().map(|thread| thread.join().expect("a search does not panic")).collect()
    })
}
