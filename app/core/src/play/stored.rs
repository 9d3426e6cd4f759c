//! What the page reads from the store.

use std::collections::HashSet;

use super::Streak;
use crate::store::{GameId, Games, Listed, SavedGame, Scores, State};

/// The games that an earlier run left on the board.
#[derive(Debug, Default)]
pub struct UnfinishedGames {
    /// The latest for each set of rules, the latest first.
    pub games: Vec<SavedGame>,
    /// Whether no game was played after the first of them.
    pub is_latest: bool,
}

impl UnfinishedGames {
    pub fn find(store: &Games, listed: &[Listed]) -> UnfinishedGames {
        let mut seen = HashSet::new();
        let waits = |it: &&Listed| it.summary.state.is_some_and(|state| state != State::PutAway);
        let latest = listed.iter().filter(waits).filter(|it| seen.insert(it.summary.rules));
        // One that cannot be read is still listed among the games, where opening it says why.
        let games: Vec<_> = latest.filter_map(|it| store.get(it.id).ok()?).collect();
        let is_latest = games.first().map(|it| it.filing.id) == listed.first().map(|it| it.id);
        UnfinishedGames { games, is_latest }
    }
}

/// What the finished games add up to.
#[derive(Debug, Default)]
pub struct Count {
    pub scores: Scores,
    /// A run, with the game that completed it.
    pub streak: Option<(GameId, Streak)>,
}

impl Count {
    pub fn of(listed: &[Listed]) -> Count {
        let mut finished = listed.iter().filter(|it| it.summary.result().is_some()).peekable();
        let latest = finished.peek().map(|it| it.id);
        let streak = Streak::of(finished.map(|it| &*it.summary));
        Count { scores: Scores::of(listed), streak: latest.zip(streak) }
    }
}
