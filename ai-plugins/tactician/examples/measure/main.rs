//! Measures the search: its speed, the wins that it proves, and whether its proofs hold.

mod compose;
mod games;
mod peer;
mod problems;

use std::fs;
use std::io::{Write, stdout};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use ai_api::{Board, Budget, Plugin, Rules, notation};
use anyhow::{Context, Result, ensure};
use clap::Parser;
use tactician::Tactician;
use tactician::position::Position;
use tactician::search::{self, Limits, Report};

/// The bench's table: large enough, and quick to empty.
const BENCH_MEMORY: u64 = 20 << 20;

/// Files hold a position a line. Whatever follows a `|` is ignored.
#[derive(Parser)]
struct Arguments {
    /// The rules of the positions, and of the games for `claims`
    #[arg(long, global = true, default_value = "gomoku", value_parser = five_in_a_row)]
    game: Rules,
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Search each position to a fixed depth; the node count changes only when the search does
    Bench {
        positions: PathBuf,
        #[arg(long, default_value_t = 12)]
        depth: u32,
        /// Search without vector instructions
        #[arg(long)]
        portable: bool,
    },
    /// Compare nodes a second with an engine that speaks the Gomocup protocol
    Speed {
        positions: PathBuf,
        /// The engine's command. Its messages must give a count, as in `Node 120K`
        #[arg(long)]
        peer: String,
        /// Milliseconds for each position
        #[arg(long, default_value = "1000", value_parser = millis)]
        time: Duration,
    },
    /// Time the prover on a file of problems, by turns with another prover
    Problems {
        problems: PathBuf,
        /// The other prover's command
        #[arg(long)]
        peer: Option<String>,
        /// Milliseconds for each problem
        #[arg(long, default_value = "1000", value_parser = millis)]
        time: Duration,
        #[arg(long, default_value_t = 1)]
        threads: u32,
    },
    /// Print problems: long wins by fours, and wins by threats from weak games
    Compose {
        count: u64,
        #[arg(long, default_value_t = 0)]
        seed: u32,
    },
    /// Play games against itself, and fail at an illegal move or a proven win that does not come
    Claims {
        #[arg(long, default_value_t = 1000)]
        games: u64,
        /// Milliseconds for each move
        #[arg(long, default_value = "5", value_parser = millis)]
        time: Duration,
    },
    /// Play several threads against one, from each position with both colours
    Threads {
        positions: PathBuf,
        #[arg(long, default_value_t = 2, value_parser = clap::value_parser!(u32).range(1..))]
        threads: u32,
        /// Milliseconds for each move
        #[arg(long, default_value = "20", value_parser = millis)]
        time: Duration,
    },
}

fn millis(text: &str) -> Result<Duration> {
    Ok(Duration::from_millis(text.parse::<u32>()?.into()))
}

fn five_in_a_row(text: &str) -> Result<Rules> {
    let rules = text.parse()?;
    ensure!(Tactician::default().supports(rules), "it is not five in a row without gravity");
    Ok(rules)
}

fn main() -> Result<()> {
    let Arguments { game: rules, command } = Arguments::parse();
    let read = |path: &Path| read(path, rules);
    let summary = match command {
        Command::Bench { positions, depth, portable } => bench(&read(&positions)?, depth, portable),
        Command::Speed { positions, peer, time } => peer::compare(&read(&positions)?, &peer, time)?,
        Command::Problems { problems, peer, time, threads } => {
            let text =
                fs::read_to_string(&problems).with_context(|| problems.display().to_string())?;
            let mut budget = Budget::of_time(time);
            budget.threads = threads;
            problems::compare(&text, rules, budget, peer.as_deref())?
        }
        Command::Compose { count, seed } => {
            let problems =
                (0..count).map(|number| compose::problem(rules, u64::from(seed) << 32 | number));
            problems.collect::<Result<Vec<_>>>()?.join("\n")
        }
        Command::Claims { games, time } => games::claims(rules, games, time)?,
        Command::Threads { positions, threads, time } => {
            games::threads(&read(&positions)?, threads, time)?
        }
    };
    Ok(writeln!(stdout(), "{summary}")?)
}

fn bench(boards: &[Board], depth: u32, portable: bool) -> String {
    let mut limits = Limits { depth, ..Limits::of(Budget::of_time(Duration::MAX)) };
    limits.budget.memory = BENCH_MEMORY;
    let nodes_of = |board: &Board| {
        let mut position = Position::new(board);
        if portable {
            position.forgo_vectors();
        }
        search::alone(&position, limits).nodes
    };
    let start = Instant::now();
    let nodes: u64 = boards.iter().map(nodes_of).sum();
    format!("{nodes} nodes, {:.0} a second", nodes as f64 / start.elapsed().as_secs_f64())
}

fn think(board: &Board, limits: Limits) -> Report {
    search::alone(&Position::new(board), limits)
}

fn read(path: &Path, rules: Rules) -> Result<Vec<Board>> {
    let text = fs::read_to_string(path).with_context(|| path.display().to_string())?;
    let parse = |line: &str| {
        let board = notation::parse(rules, line.split('|').next().unwrap_or_default())?;
        ensure!(board.outcome().is_none(), "the game is already over");
        Ok(board)
    };
    ensure!(!text.is_empty(), "{} has no positions", path.display());
    let at = |number| format!("{}, line {number}", path.display());
    text.lines().zip(1..).map(|(line, number)| parse(line).with_context(|| at(number))).collect()
}
