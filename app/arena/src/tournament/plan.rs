use ai_api::{Rules, Side};
use inarow_game::{Game, OpeningRule, Seeds};
use inarow_host::{Engine, EngineError};
use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::{Openings, Spectator, Sprt, TournamentGame};
use crate::Timing;
use crate::matches::{self, Played, seated};

/// Each two of `count` entrants, once.
pub fn pairs(count: usize) -> impl Iterator<Item = (usize, usize)> {
    (0..count).tuple_combinations()
}

/// How a tournament is played. Each game follows from its number and the entrants alone.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Plan {
    pub rules: Rules,
    pub games_a_pair: u32,
    /// Each opening is played both ways. Without any, games start from the empty board.
    pub openings: Openings,
    /// The rule for the games that start from the empty board.
    pub opening_rule: Option<OpeningRule>,
    pub timing: Timing,
    pub seed: u64,
    pub learn: bool,
    /// Ends a match of two entrants early.
    pub sprt: Option<Sprt>,
    /// Whether only the first entrant's pairs play.
    #[serde(default)]
    pub gauntlet: bool,
}

impl Plan {
    /// The pairs that play.
    pub(super) fn pairs(&self, entrants: usize) -> impl Iterator<Item = (usize, usize)> {
        pairs(entrants).take_while(|&(first, _)| !self.gauntlet || first == 0)
    }

    pub fn games(&self, entrants: usize) -> u64 {
        self.pairs(entrants).count() as u64 * u64::from(self.games_a_pair)
    }

    /// The pair that plays game `index`, and which of its games that is. The pairs take turns two
    /// games at a time, so that the standings are fair at any moment.
    fn schedule(&self, index: u64, entrants: usize) -> Option<((usize, usize), u64)> {
        let a_round = 2 * self.pairs(entrants).count() as u64;
        let round = index / a_round;
        let within = index % a_round;
        let is_odd_one_out = 2 * round + 1 == u64::from(self.games_a_pair);
        let (pair, leg) = if is_odd_one_out { (within, 0) } else { (within / 2, within % 2) };
        Some((self.pairs(entrants).nth(pair as usize)?, 2 * round + leg))
    }

    pub(crate) fn play(
        &self,
        index: u64,
        engines: &mut [Engine],
        cancelled: &dyn Fn() -> bool,
        spectator: Spectator,
    ) -> Option<Result<TournamentGame, EngineError>> {
        let Plan { rules, ref openings, timing, seed, learn, .. } = *self;
        let ((a, b), game_of_pair) = self.schedule(index, engines.len())?;
        let began_as = Side::at_ply(game_of_pair as usize);
        let opening = openings.board((game_of_pair / 2) as usize);
        let side_of_a = |game: &Game| if game.is_swapped() { !began_as } else { began_as };
        let entrants = |game: &Game| seated(side_of_a(game), a, b);
        let watch = |game: &Game| {
            spectator(entrants(game), game.board());
            cancelled()
        };
        let [a, b] = engines.get_disjoint_mut([a, b]).ok()?;
        let start =
            opening.map_or_else(|| Game::opening_with(rules, self.opening_rule), Game::from);
        let seats = seated(began_as, &mut *a, &mut *b);
        let seed = Seeds::of_game(seed, index);
        let Played { game, fault, paces } =
            matches::play_timed(start, seats, timing, seed, &watch)?;
        let side = side_of_a(&game);
        let entrants = entrants(&game);
        spectator(entrants, game.board());
        let mut learning_faults = Vec::new();
        if learn && fault.is_none() {
            for (engine, side) in [(a, side), (b, !side)] {
                match engine.learn(game.board(), side) {
                    Ok(_) => {}
                    Err(EngineError::Plugin(fault)) => learning_faults.push(fault.to_string()),
                    Err(error) => return Some(Err(error)),
                }
            }
        }
        Some(Ok(TournamentGame {
            number: index + 1,
            entrants,
            paces: if game.is_swapped() { paces.swapped() } else { paces },
            game,
            fault: fault.as_ref().map(ToString::to_string),
            untrusted: fault.and_then(|fault| fault.untrusted),
            learning_faults,
        }))
    }
}
