use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

/// The seeds of a run's moves, which all follow from one.
pub struct Seeds(Xoshiro256PlusPlus);

impl Seeds {
    /// Starts from `seed`, or without one from a random number.
    pub fn new(seed: Option<u64>) -> Seeds {
        Seeds(Xoshiro256PlusPlus::seed_from_u64(seed.unwrap_or_else(rand::random)))
    }

    /// The seed of one game of a run, whichever games were played before it.
    pub fn of_game(run: u64, game: u64) -> u64 {
        Seeds::new(Some(run)).draw().wrapping_add(game)
    }

    pub fn draw(&mut self) -> u64 {
        self.0.random()
    }
}
