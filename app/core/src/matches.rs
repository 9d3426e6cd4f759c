//! Games between two engines.

use ai_api::{Board, Budget, BySide, Outcome, Side};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use crate::elo::Tally;
use crate::host::{Engine, PluginError};

/// The seeds of a run's moves, which all follow from one.
pub struct Seeds(Xoshiro256PlusPlus);

impl Seeds {
    /// With no `seed`, every run differs.
    pub fn new(seed: Option<u64>) -> Seeds {
        Seeds(Xoshiro256PlusPlus::seed_from_u64(seed.unwrap_or_else(rand::random)))
    }

    pub fn draw(&mut self) -> u64 {
        self.0.random()
    }
}

/// A game that ended on the board, or by the fault of the side to move.
#[derive(Debug)]
pub struct PlayedGame {
    pub board: Board,
    pub forfeit: Option<PluginError>,
}

impl PlayedGame {
    /// Plays on from `board` to the end.
    pub fn play(
        mut board: Board,
        mut engines: BySide<&mut Engine>,
        budget: Budget,
        seed: u64,
    ) -> PlayedGame {
        let mut seeds = Seeds::new(Some(seed));
        while board.outcome().is_none() {
            match engines[board.to_move()].choose(&board, seeds.draw(), budget, &|| false) {
                Ok(cell) => board.play(cell),
                Err(fault) => return PlayedGame { board, forfeit: Some(fault) },
            }
        }
        PlayedGame { board, forfeit: None }
    }

    pub fn outcome(&self) -> Outcome {
        self.board.outcome().unwrap_or(Outcome::Win(!self.board.to_move()))
    }

    /// Adds this game to the tally of whoever played `side`.
    pub fn count(&self, side: Side, tally: &mut Tally) {
        match self.outcome() {
            Outcome::Win(winner) if winner == side => tally.wins += 1,
            Outcome::Win(_) => tally.losses += 1,
            Outcome::Draw => tally.draws += 1,
        }
    }
}

/// Seats `a` on `side` and `b` on the other.
pub fn seated<T>(side: Side, a: T, b: T) -> BySide<T> {
    match side {
        Side::First => BySide::new(a, b),
        Side::Second => BySide::new(b, a),
    }
}
