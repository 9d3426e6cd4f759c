use std::collections::HashMap;

use ai_api::{BySide, Outcome, Side};

use super::Setup;

/// The results between two players, by the side that each now has.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Score {
    pub wins: BySide<u32>,
    pub draws: u32,
}

/// The results of this run's games.
#[derive(Debug, Default)]
pub(super) struct Scores(HashMap<Setup, Vec<Outcome>>);

impl Scores {
    pub fn record(&mut self, setup: &Setup, outcome: Outcome) {
        self.0.entry(setup.clone()).or_default().push(outcome);
    }

    /// For a game whose last move is taken back.
    pub fn retract(&mut self, setup: &Setup) {
        self.0.get_mut(setup).and_then(Vec::pop);
    }

    /// Counts the games of these two players, whoever moved first.
    pub fn between(&self, setup: &Setup) -> Score {
        let reversed = Setup { rules: setup.rules, seats: setup.seats.clone().swapped() };
        let count = |setup: &Setup, outcome: Outcome| {
            self.0.get(setup).into_iter().flatten().filter(|&&other| other == outcome).count()
                as u32
        };
        let both_ways = |outcome, mirrored| {
            count(setup, outcome) + if reversed == *setup { 0 } else { count(&reversed, mirrored) }
        };
        Score {
            wins: BySide::from_fn(|side: Side| both_ways(Outcome::Win(side), Outcome::Win(!side))),
            draws: both_ways(Outcome::Draw, Outcome::Draw),
        }
    }
}
