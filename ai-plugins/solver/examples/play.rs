//! Measures the levels by playing games through the plugin's interface.

mod common;

use std::io::{Write, stdout};
use std::time::{Duration, Instant};

use ai_api::{Board, Budget, Cell, LocalHost, Outcome, Plugin, Request, Rules, Side};
use anyhow::{Context, Result, anyhow};
use clap::Parser;
use common::{Resources, cpu_time, spread};
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use solver::Solver;

#[derive(Parser)]
#[command(about = "Plays a level against opponents, and reports its score and its move times")]
struct Options {
    level: String,
    /// Taken in turn: levels, `random`, or `smart`, which wins, blocks, or takes the centre.
    #[arg(required = true)]
    opponents: Vec<String>,
    #[arg(long, default_value = "connect4")]
    game: Rules,
    #[arg(long, default_value_t = 200)]
    games: usize,
    /// Move first in every game, not in every other.
    #[arg(long)]
    first: bool,
    #[arg(long, default_value_t = 1)]
    seed: u64,
    #[command(flatten)]
    resources: Resources,
}

fn main() -> Result<()> {
    let options = Options::parse();
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(options.seed);
    let mut player = Seat::new(options.resources.budget());
    let mut opponent = Seat::new(options.resources.budget());
    let (mut wins, mut draws) = (0, 0);
    for game in 0..options.games {
        let side = if options.first { Side::First } else { Side::at_ply(game) };
        let against = &options.opponents[game / 2 % options.opponents.len()];
        let mut board = Board::new(options.game);
        while board.outcome().is_none() {
            let (seat, level) = if board.to_move() == side {
                (&mut player, &options.level)
            } else {
                (&mut opponent, against)
            };
            board.try_play(seat.choose(level, &board, &mut rng)?)?;
        }
        wins += usize::from(board.outcome() == Some(Outcome::Win(side)));
        draws += usize::from(board.outcome() == Some(Outcome::Draw));
    }
    let score = 100.0 * (wins as f64 + draws as f64 / 2.0) / options.games as f64;
    let (against, losses) = (options.opponents.join(", "), options.games - wins - draws);
    writeln!(
        stdout(),
        "{} against {against}: {wins} won, {draws} drawn, {losses} lost, {score:.1}%",
        options.level
    )?;
    writeln!(stdout(), "{} moves on the clock: {}", player.wall.len(), spread(&mut player.wall))?;
    writeln!(stdout(), "{} moves in CPU time: {}", player.cpu.len(), spread(&mut player.cpu))?;
    Ok(())
}

/// Each player has a solver of its own, so that neither gains from the other's table.
struct Seat {
    solver: Solver,
    budget: Budget,
    wall: Vec<Duration>,
    cpu: Vec<Duration>,
}

impl Seat {
    fn new(budget: Budget) -> Seat {
        Seat { solver: Solver::default(), budget, wall: Vec::new(), cpu: Vec::new() }
    }

    fn choose(&mut self, level: &str, board: &Board, rng: &mut Xoshiro256PlusPlus) -> Result<Cell> {
        let cells = match level {
            "random" => board.legal_moves().collect(),
            "smart" => by_rules_of_thumb(board),
            _ => return self.ask_plugin(level, board, rng.random()),
        };
        cells.choose(rng).copied().context("no legal move")
    }

    fn ask_plugin(&mut self, level: &str, board: &Board, seed: u64) -> Result<Cell> {
        let mut request = Request::new(board, level, seed);
        request.budget = self.budget;
        let start = (Instant::now(), cpu_time());
        let cell = self.solver.choose_move(&request, &LocalHost::until(start.0 + self.budget.time));
        self.wall.push(start.0.elapsed());
        self.cpu.push(cpu_time() - start.1);
        cell.map_err(|error| anyhow!(error))
    }
}

fn by_rules_of_thumb(board: &Board) -> Vec<Cell> {
    let side = board.to_move();
    let rank = |cell| {
        let distance = board.rules().distance_from_centre(cell);
        (!board.would_win(cell, side), !board.would_win(cell, !side), distance)
    };
    let best = board.legal_moves().map(rank).min();
    board.legal_moves().filter(|&cell| Some(rank(cell)) == best).collect()
}
