//! What the measuring tools share.

#![allow(dead_code, reason = "each tool uses a part of it")]

use std::path::Path;
use std::time::Duration;

use ai_api::{Board, Budget, Rules, notation};
use anyhow::{Context, Result};
use rustix::time::{ClockId, clock_gettime};
use solver::Score;

/// The flags that make up a budget.
#[derive(clap::Args)]
pub struct Resources {
    #[arg(long, default_value_t = 1)]
    threads: u32,
    /// The memory for tables.
    #[arg(long, default_value_t = 64)]
    mebibytes: u32,
}

impl Resources {
    pub fn budget(&self) -> Budget {
        let mut budget = Budget::default();
        (budget.threads, budget.memory) = (self.threads, u64::from(self.mebibytes) << 20);
        budget
    }
}

/// A position and the score that it should have.
pub struct Case {
    pub moves: String,
    pub board: Board,
    pub score: Score,
}

/// Reads at most `limit` lines of `MOVES SCORE`, where `-` is the empty board.
pub fn read_cases(path: &Path, rules: Rules, limit: Option<usize>) -> Result<Vec<Case>> {
    let name = path.display();
    let text = std::fs::read_to_string(path).with_context(|| format!("cannot read {name}"))?;
    let lines = (1..).zip(text.lines()).take(limit.unwrap_or(usize::MAX));
    let cases: Vec<Case> = lines
        .map(|(number, line)| parse_case(rules, line).with_context(|| format!("{name}:{number}")))
        .collect::<Result<_>>()?;
    anyhow::ensure!(!cases.is_empty(), "{name} has no positions");
    Ok(cases)
}

fn parse_case(rules: Rules, line: &str) -> Result<Case> {
    let (moves, score) = line.trim().rsplit_once(' ').context("expected moves and a score")?;
    let moves = if moves == "-" { "" } else { moves };
    let score = score.parse().with_context(|| format!("{score:?} is not a score"))?;
    Ok(Case { moves: moves.to_owned(), board: notation::parse(rules, moves)?, score })
}

/// The processor time of all this process's threads so far.
pub fn cpu_time() -> Duration {
    clock_gettime(ClockId::ProcessCPUTime).try_into().unwrap_or_default()
}

pub fn millis(time: Duration) -> f64 {
    time.as_secs_f64() * 1e3
}

/// The median, the 95th and 99th percentile and the longest of `times`.
pub fn spread(times: &mut [Duration]) -> String {
    times.sort();
    let at = |percent: usize| {
        let rank = (times.len() * percent).div_ceil(100).saturating_sub(1);
        times.get(rank).copied().map_or(f64::NAN, millis)
    };
    format!("median {:.2}, 95% {:.2}, 99% {:.2}, longest {:.2} ms", at(50), at(95), at(99), at(100))
}
