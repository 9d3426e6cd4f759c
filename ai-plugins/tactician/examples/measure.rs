//! Measures the search: its speed, the wins that it proves, and whether its proofs hold.

use std::fs;
use std::io::{Write, stdout};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use ai_api::{Board, Budget, LocalHost, Outcome, Plugin, Request, Rules, notation};
use anyhow::{Context, Error, Result, ensure};
use clap::Parser;
use tactician::model::Model;
use tactician::position::Position;
use tactician::search::{self, Limits, Report};
use tactician::{Tactician, score};

/// Files hold a 15×15 position a line. Whatever follows a `|` is ignored.
#[derive(Parser)]
enum Command {
    /// Search each position to a fixed depth; the node count changes only when the search does
    Bench {
        positions: PathBuf,
        #[arg(long, default_value_t = 12)]
        depth: u32,
    },
    /// Count the positions in which a win is proven in time
    Wins {
        positions: PathBuf,
        /// Milliseconds for each position
        #[arg(long, default_value_t = 1000)]
        time: u64,
    },
    /// Play games against itself, and fail if a proven win does not come about
    Claims {
        #[arg(long, default_value_t = 1000)]
        games: u64,
        /// Nodes for each move
        #[arg(long, default_value_t = 5000)]
        nodes: u64,
    },
}

fn main() -> Result<()> {
    let summary = match Command::parse() {
        Command::Bench { positions, depth } => bench(&read(&positions)?, depth),
        Command::Wins { positions, time } => wins(&read(&positions)?, Duration::from_millis(time)),
        Command::Claims { games, nodes } => claims(games, nodes)?,
    };
    Ok(writeln!(stdout(), "{summary}")?)
}

fn bench(boards: &[Board], depth: u32) -> String {
    let limits = Limits { depth, ..Limits::of(untimed()) };
    let start = Instant::now();
    let nodes: u64 = boards.iter().map(|board| think(board, limits).nodes).sum();
    format!("{nodes} nodes, {:.0} a second", nodes as f64 / start.elapsed().as_secs_f64())
}

fn wins(boards: &[Board], time: Duration) -> String {
    let limits = Limits::of(Budget::of_time(time));
    let is_proven = |board| score::is_win(think(board, limits).lines[0].score);
    let missed: Vec<_> = boards.iter().zip(1..).filter(|(board, _)| !is_proven(board)).collect();
    let lines: Vec<usize> = missed.iter().map(|&(_, line)| line).collect();
    format!("proved {} of {}; missed lines {lines:?}", boards.len() - lines.len(), boards.len())
}

fn claims(games: u64, nodes: u64) -> Result<String> {
    let mut claims = 0;
    for seed in 0..games {
        let mut board = Board::new(Rules::GOMOKU.with_exact(seed % 2 == 1));
        while board.moves().len() < 6 {
            let request = Request::new(&board, "beginner", seed);
            board.play(Tactician.choose_move(&request, &LocalHost::default()).map_err(Error::msg)?);
        }
        let mut promised = Vec::new();
        while board.outcome().is_none() {
            let line = &think(&board, Limits { nodes, seed, ..Limits::of(untimed()) }).lines[0];
            if score::is_win(line.score) {
                promised.push(Some(Outcome::Win(board.to_move())));
            }
            board.play(line.moves[0]);
        }
        let game = notation::format(board.rules(), board.moves());
        ensure!(promised.iter().all(|&end| end == board.outcome()), "a claim failed in {game}");
        claims += promised.len();
    }
    Ok(format!("all {claims} claims of a win in {games} games came true"))
}

/// No clock, and the table of a one-second search.
fn untimed() -> Budget {
    let mut budget = Budget::of_time(Duration::MAX);
    budget.memory = 16 << 20;
    budget
}

fn think(board: &Board, limits: Limits) -> Report {
    let position = Position::new(board, Model::bundled());
    search::search(&position, limits, &LocalHost::default(), &mut |_| {})
}

fn read(path: &Path) -> Result<Vec<Board>> {
    let text = fs::read_to_string(path).with_context(|| path.display().to_string())?;
    let parse = |line: &str| {
        let board = notation::parse(Rules::GOMOKU, line.split('|').next().unwrap_or_default())?;
        ensure!(board.outcome().is_none(), "the game is already over");
        Ok(board)
    };
    let at = |number| format!("{}, line {number}", path.display());
    text.lines().zip(1..).map(|(line, number)| parse(line).with_context(|| at(number))).collect()
}
