use ai_api::{Budget, Rules, Side};

use super::{Openings, Spectator, TournamentGame, standings};
use crate::arena::matches::{self, seated};
use crate::game::{EngineSpec, Game, OpeningRule, Seeds};
use crate::host::{Engine, EngineError};

/// What a tournament is to play. Each game follows from its number alone.
#[derive(Clone, Debug)]
pub struct Plan {
    pub rules: Rules,
    pub entrants: Vec<EngineSpec>,
    pub games_a_pair: u32,
    /// Each is played both ways, in turn. With none, games start from the empty board.
    pub openings: Openings,
    /// For the games that start from the empty board.
    pub opening_rule: Option<OpeningRule>,
    pub budget: Budget,
    pub seed: u64,
    pub concurrency: u32,
    pub learn: bool,
}

impl Plan {
    fn pairs(&self) -> impl Iterator<Item = (usize, usize)> {
        standings::pairs(self.entrants.len())
    }

    pub(super) fn games(&self) -> u64 {
        self.pairs().count() as u64 * u64::from(self.games_a_pair)
    }

    /// The pairs take turns two games at a time, so that the standings are fair at any moment.
    fn schedule(&self, index: u64) -> Option<((usize, usize), u64)> {
        let (pairs, games) = (self.pairs().count() as u64, u64::from(self.games_a_pair));
        let (round, within) = (index / (2 * pairs), index % (2 * pairs));
        let is_odd_one_out = 2 * round + 1 == games;
        let (pair, leg) = if is_odd_one_out { (within, 0) } else { (within / 2, within % 2) };
        Some((self.pairs().nth(pair as usize)?, 2 * round + leg))
    }

    pub(super) fn play(
        &self,
        index: u64,
        engines: &mut [Engine],
        cancelled: &dyn Fn() -> bool,
        spectator: Spectator,
    ) -> Option<Result<TournamentGame, EngineError>> {
        let Plan { rules, ref openings, budget, seed, learn, .. } = *self;
        let ((a, b), game_of_pair) = self.schedule(index)?;
        let side = Side::at_ply(game_of_pair as usize);
        let opening = openings.board((game_of_pair / 2) as usize);
        let side_of_a = |game: &Game| if game.is_swapped() { !side } else { side };
        let entrants = |game: &Game| seated(side_of_a(game), a, b);
        let watch = |game: &Game| {
            spectator(entrants(game), game.board());
            cancelled()
        };
        let [a, b] = engines.get_disjoint_mut([a, b]).ok()?;
        let start =
            opening.map_or_else(|| Game::opening_with(rules, self.opening_rule), Game::from);
        let (game, fault) = matches::play(
            start,
            seated(side, &mut *a, &mut *b),
            budget,
            Seeds::of_game(seed, index),
            &watch,
        )?;
        let (side, entrants) = (side_of_a(&game), entrants(&game));
        spectator(entrants, game.board());
        if learn && fault.is_none() {
            for (engine, side) in [(a, side), (b, !side)] {
                if let Err(error) = engine.learn(game.board(), side) {
                    return Some(Err(error));
                }
            }
        }
        Some(Ok(TournamentGame { number: index + 1, entrants, game, fault }))
    }
}
