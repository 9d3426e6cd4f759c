//! Random stones, sifted by an engine's analysis for a position in which neither side leads.

use ai_api::{Board, Budget};
use inarow_coach::value::chance;
use inarow_host::{Engine, PluginError};
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IteratorRandom;
use rand::{RngExt, SeedableRng};

use super::random_opening::moves_within;

/// One of `parts` equal shares of a budget's time and nodes.
pub(super) fn share(mut budget: Budget, parts: u32) -> Budget {
    budget.time /= parts;
    budget.nodes = budget.nodes.map(|nodes| nodes.div_ceil(parts.into()));
    budget
}

/// An engine that judges positions, with a source of random numbers.
pub struct Judge<'a> {
    pub(super) engine: &'a mut Engine,
    pub(super) rng: Xoshiro256PlusPlus,
    pub(super) cancelled: &'a dyn Fn() -> bool,
}

impl<'a> Judge<'a> {
    pub fn new(engine: &'a mut Engine, seed: u64, cancelled: &'a dyn Fn() -> bool) -> Judge<'a> {
        Judge { engine, rng: Xoshiro256PlusPlus::seed_from_u64(seed), cancelled }
    }

    /// The share of the point for the side to move, if the engine can tell.
    pub fn chances(&mut self, board: &Board, budget: Budget) -> Result<Option<f32>, PluginError> {
        if !self.engine.info().analyzes() || (self.cancelled)() {
            return Ok(None);
        }
        let found =
            self.engine.analyze(board, self.rng.random(), budget, self.cancelled, |_| {})?;
        Ok(chance(found.value))
    }

    /// The one of `boards` whose chances for the side to move are nearest to `aim`. Half of the
    /// time goes to a glance at each, and half to the best quarter.
    pub(super) fn nearest(
        &mut self,
        mut boards: Vec<Board>,
        aim: f32,
        budget: Budget,
    ) -> Result<Option<Board>, PluginError> {
        for kept in [boards.len().div_ceil(4), 1] {
            let each = share(budget, 2 * boards.len().max(1) as u32);
            let mut rated = Vec::new();
            for board in boards {
                let miss = self.chances(&board, each)?.map_or(1.0, |it| (it - aim).abs());
                rated.push((miss, board));
            }
            rated.sort_by(|a, b| a.0.total_cmp(&b.0));
            boards = rated.into_iter().take(kept).map(|(_, board)| board).collect();
        }
        Ok(boards.pop())
    }

    /// `board` with up to `stones` more, which lie near each other and do not end the game.
    pub(super) fn scatter(&mut self, mut board: Board, stones: usize) -> Board {
        let spread = self.rng.random_range(2..=4);
        for _ in 0..stones {
            let near = moves_within(&board, spread);
            match near.filter(|&cell| board.after(cell).outcome().is_none()).choose(&mut self.rng) {
                Some(cell) => board.play(cell),
                None => break,
            }
        }
        board
    }
}
