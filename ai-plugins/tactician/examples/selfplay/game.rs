//! A game of the engine against itself, and its line in a file: `rules | moves | scores`. The
//! scores belong to the last moves; those before them are the opening.

use std::fmt;
use std::str::FromStr;

use ai_api::{Board, Budget, Cell, LocalHost, Side, notation};
use anyhow::{Error, Result, bail, ensure};
use tactician::network::Network;
use tactician::position::Position;
use tactician::score;
use tactician::search::{Limits, Memory};

/// The length at which a game is cut short. It is all but drawn, and more moves teach little.
const MOST_MOVES: usize = 110;

pub struct Game {
    pub board: Board,
    pub scores: Vec<i32>,
}

pub fn limits(nodes: u64, seed: u64) -> Limits {
    Limits { seed, ..Limits::of(Budget::of_nodes(nodes)) }
}

impl Game {
    /// Plays on from `board` until the result can be read off the threats.
    pub fn play(mut board: Board, network: &Network, limits: [Limits; 2]) -> Game {
        let mut memories = [Memory::default(), Memory::default()];
        let mut scores = Vec::new();
        let mut position = Position::new(&board);
        while position.verdict(0).is_none() && board.moves().len() < MOST_MOVES {
            let side = board.to_move() as usize;
            let mut limits = limits[side];
            if position.forced_block().is_some() {
                limits.depth = 1;
            }
            let report = memories[side].search(&board, network, limits, &LocalHost::default());
            let best = &report.lines[0];
            if best.moves[0] == Cell::PASS {
                break;
            }
            scores.push(best.score);
            board.play(best.moves[0]);
            position.play(best.moves[0].into());
        }
        Game { board, scores }
    }

    /// The points of `side`, from 0 for a loss to 1 for a win. A game that was cut short is a draw.
    pub fn points(&self, side: Side) -> f32 {
        let movers = Position::new(&self.board).verdict(0).map_or(0.5, score::chances);
        if side == self.board.to_move() { movers } else { 1.0 - movers }
    }
}

impl fmt::Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} | {} |", self.board.rules(), notation::format_position(&self.board))?;
        for score in &self.scores {
            write!(f, " {score}")?;
        }
        Ok(())
    }
}

impl FromStr for Game {
    type Err = Error;

    fn from_str(line: &str) -> Result<Game> {
        let [rules, moves, scores] = line.split('|').collect::<Vec<_>>()[..] else {
            bail!("it is not `rules | moves | scores`");
        };
        let board = notation::parse(crate::five_in_a_row(rules.trim())?, moves)?;
        let scores: Vec<i32> =
            scores.split_whitespace().map(str::parse).collect::<Result<_, _>>()?;
        ensure!(scores.len() <= board.moves().len(), "there are more scores than moves");
        let range = -score::INFINITE..score::INFINITE;
        ensure!(scores.iter().all(|score| range.contains(score)), "a score is out of range");
        Ok(Game { board, scores })
    }
}
