//! An opponent that starts out knowing nothing, and remembers its defeats.

mod original;

use ai_api::{Cell, FinishedGame, Host, Learning, Level, Plugin, Request, Result, export_plugin};
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IteratorRandom;

#[derive(Default)]
struct Learner;

impl Plugin for Learner {
    const ID: &str = "learner";
    const NAME: &str = "Learner";
    const VERSION: &str = env!("CARGO_PKG_VERSION");
    const DESCRIPTION: &str = "Starts out at random and learns from its defeats";
    const LEVELS: &[Level] =
        &[Level::new("original", "Original", "Remembers the final board of each defeat")];

    fn choose_move(&mut self, request: &Request, host: &dyn Host) -> Result<Cell> {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(request.seed);
        let remembered = original::recall(request.board, host.store());
        Ok(remembered
            .or_else(|| request.board.legal_moves().choose(&mut rng))
            .ok_or("no legal move")?)
    }
}

impl Learning for Learner {
    fn learn(&mut self, game: &FinishedGame, host: &dyn Host) -> Result<Vec<String>> {
        original::learn(game, host.store())
    }
}

export_plugin!(Learner, learning);
