//! Measures the levels by playing games through the plugin's interface.

use std::time::Instant;

use ai_api::{Board, Budget, Cell, LocalHost, Outcome, Plugin, Request, Side};
use anyhow::{Context, Error, Result};
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use solver::Solver;

use crate::{Options, Times};

#[derive(clap::Args)]
pub struct Play {
    level: String,
    /// Taken in turn: levels, `random`, or `smart`, which wins, blocks, or takes the centre.
    #[arg(required = true)]
    opponents: Vec<String>,

    #[arg(long, default_value_t = 200)]
    games: usize,
    /// Move first in every game, not in every other.
    #[arg(long)]
    first: bool,
}

impl Play {
    pub fn run(self, options: &Options) -> Result<()> {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(options.seed);
        let mut player = Seat { budget: options.budget(), ..Seat::default() };
        let mut opponent = Seat { budget: options.budget(), ..Seat::default() };
        let mut wins = 0;
        let mut draws = 0;
        for game in 0..self.games {
            let side = if self.first { Side::First } else { Side::at_ply(game) };
            let against = &self.opponents[game / 2 % self.opponents.len()];
            let mut board = Board::new(options.game);
            while board.outcome().is_none() {
                let (seat, level) = if board.to_move() == side {
                    (&mut player, &self.level)
                } else {
                    (&mut opponent, against)
                };
                board.try_play(seat.choose(level, &board, &mut rng)?)?;
            }
            wins += usize::from(board.outcome() == Some(Outcome::Win(side)));
            draws += usize::from(board.outcome() == Some(Outcome::Draw));
        }
        let score = 100.0 * (wins as f64 + draws as f64 / 2.0) / self.games as f64;
        let losses = self.games - wins - draws;
        println!("{}: {wins} won, {draws} drawn, {losses} lost, {score:.1}%", self.level);
        player.times.print(&format!("{} moves", player.times.wall.len()));
        Ok(())
    }
}

/// Each player has a solver of its own, so that neither gains from the other's table.
#[derive(Default)]
struct Seat {
    solver: Solver,
    budget: Budget,
    times: Times,
}

impl Seat {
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
        let host = LocalHost::until(Instant::now() + self.budget.time);
        self.times.of(|| self.solver.choose_move(&request, &host)).map_err(Error::msg)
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
