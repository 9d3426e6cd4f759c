//! What the page reads from the store.

use std::cmp::Reverse;

use inarow_store::{GameId, Listed, Scores, State};
use itertools::Itertools;

use super::streak::Streak;
use crate::library::{Library, OpenGame};

/// The games that an earlier run left on the board.
#[derive(Debug)]
pub struct UnfinishedGames {
    /// The latest game of each set of rules, the latest first.
    pub games: Vec<OpenGame>,
    /// Whether no game was played after the first of them.
    pub is_latest: bool,
}

impl UnfinishedGames {
    /// Finds the games in `listed`, which has the latest first.
    pub fn find(library: &Library, listed: &[Listed]) -> UnfinishedGames {
        let left_at = |game: &Listed| game.summary.left_at.unwrap_or(game.played_at);
        let waits =
            |game: &&Listed| matches!(game.summary.state, Some(State::Running | State::Stopped));
        let latest_first = listed.iter().filter(waits).sorted_by_key(|game| Reverse(left_at(game)));
        let waiting: Vec<_> = latest_first.unique_by(|game| game.summary.rules).collect();
        let is_latest = waiting.first().is_some_and(|game| left_at(game) >= listed[0].played_at);
        // A game that cannot be read is skipped. Opening it on the Games page says why.
        let games = waiting.iter().filter_map(|game| library.open(game.id).ok()?).collect();
        UnfinishedGames { games, is_latest }
    }
}

/// What the finished games add up to.
#[derive(Debug)]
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
