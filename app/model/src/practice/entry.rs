//! What the journal holds. Ratings and schedules are worked out from it, and are never stored.

use std::collections::{BTreeMap, HashSet};

use ai_api::Rules;
use inarow_arena::{ladder, strength};
use inarow_coach::Oversight;
use inarow_coach::puzzle::Puzzle;
use inarow_game::{EngineSpec, Game, Reason, Tally, lone_person};
use inarow_store::{GameId, GameSummary, Journal, Listed, StoreError};
use serde::{Deserialize, Serialize};

use crate::library::Library;

/// A long history is read this far back, and searched for oversights so far.
const LATEST_GAMES: usize = 500;
const LATEST_SEARCHED: usize = 30;

/// One thing that the player did. Times are in microseconds since 1970.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum Entry {
    /// A finished game, which is entered under that game's key.
    Played {
        time: u64,
        game: Rules,
        /// The opponent's rating and the player's share of the point, if the game is rated.
        rated: Option<(u32, f64)>,
        oversights: Vec<Puzzle>,
        /// The engine that the player beat.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        beaten: Option<EngineSpec>,
    },
    Tried {
        time: u64,
        game: Rules,
        puzzle: Puzzle,
        solved: bool,
        /// Whether it leaves the rating alone: it was solved with a hint, or given up untried.
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        unrated: bool,
    },
    /// A lesson of the course was finished.
    Learned { time: u64, game: Rules, lesson: String },
    /// A problem of a [set](super::ProblemSet) was solved, with no help.
    Solved { time: u64, game: Rules, position: String },
    /// These games had ended when the progress was cleared, and no longer count. They are named,
    /// since the machine's date may have been wrong.
    Forgot { games: HashSet<GameId> },
    /// What release 0.2.0 stored in place of `Forgot`. It stands for every game before this entry's key.
    Cleared,
}

/// Enters the games that have ended since the last time, and corrects those that were taken back.
pub fn catch_up(journal: &Journal, library: &Library) -> Result<(), StoreError> {
    let entries = journal.entries::<Entry>()?;
    let mut listed = library.list()?;
    let forgotten = forgotten_games(journal, &entries, &listed);
    listed.retain(|game| !forgotten.contains(&game.id));
    for (age, listed) in listed.iter().take(LATEST_GAMES).enumerate() {
        let summary = &*listed.summary;
        let now_rated = rated(summary);
        let beaten = beaten_opponent(summary);
        match entries.get(&listed.id).cloned() {
            Some(Entry::Played { time, game, rated, oversights, beaten: was_beaten }) => {
                let still_rated = now_rated.and(rated);
                if still_rated != rated || beaten != was_beaten {
                    journal.put(
                        listed.id,
                        &Entry::Played { time, game, rated: still_rated, oversights, beaten },
                    );
                }
            }
            None if summary.result().is_some() => {
                let saved =
                    if age < LATEST_SEARCHED { library.get_played(listed.id)? } else { None };
                let oversights = saved.map(|saved| own_oversights(&saved.game)).unwrap_or_default();
                let time = listed.played_at;
                let game = summary.rules;
                journal.put(
                    listed.id,
                    &Entry::Played { time, game, rated: now_rated, oversights, beaten },
                );
            }
            _ => {}
        }
    }
    Ok(())
}

fn forgotten_games(
    journal: &Journal,
    entries: &BTreeMap<GameId, Entry>,
    listed: &[Listed],
) -> HashSet<GameId> {
    let mut forgotten = HashSet::new();
    for (&key, entry) in entries {
        match entry {
            Entry::Forgot { games } => forgotten.extend(games),
            Entry::Cleared => {
                // A game that has its entry was played since.
                let earlier = listed.iter().filter(|game| {
                    game.played_at < key.made_at() && !entries.contains_key(&game.id)
                });
                let games = finished(earlier);
                forgotten.extend(&games);
                journal.put(key, &Entry::Forgot { games });
            }
            Entry::Played { .. }
            | Entry::Tried { .. }
            | Entry::Learned { .. }
            | Entry::Solved { .. } => {}
        }
    }
    forgotten
}

pub fn clear(journal: &Journal, library: &Library) -> Result<(), StoreError> {
    journal.restart(GameId::fresh(), &Entry::Forgot { games: finished(&library.list()?) })
}

fn finished<'a>(listed: impl IntoIterator<Item = &'a Listed>) -> HashSet<GameId> {
    listed.into_iter().filter(|game| game.summary.result().is_some()).map(|game| game.id).collect()
}

fn rated(game: &GameSummary) -> Option<(u32, f64)> {
    if game.aids.any() {
        return None;
    }
    let person = lone_person(&game.players)?;
    let opponent = game.players[!person].agent.engine()?;
    let rating = strength::rating(game.rules, opponent)?;
    Some((rating, Tally::from_iter([game.result()?.result_for(person)]).score()))
}

/// The engine that a person beat from the empty board. Against one that nobody can beat, filling the
/// board is enough.
pub fn beaten_opponent(game: &GameSummary) -> Option<EngineSpec> {
    let person = lone_person(&game.players)?;
    let opponent = game.players[!person].agent.engine()?;
    let ending = game.result()?;
    let rung =
        ladder::place_of(game.rules, opponent).map(|place| &ladder::rungs(game.rules)[place]);
    let has_held = ending.reason == Some(Reason::Full) && rung.is_some_and(|rung| rung.unbeatable);
    let is_beaten = (ending.winner == Some(person) || has_held) && !game.aids.set_up;
    if is_beaten { Some(opponent.clone()) } else { None }
}

/// The puzzles that come of the moves that people made, on either side.
fn own_oversights(game: &Game) -> Vec<Puzzle> {
    let mut puzzles = Vec::new();
    for (ply, oversight) in Oversight::in_game(game.board(), game.imposed_plies()) {
        if game.player(game.board().side_at(ply)).agent.is_person()
            && let Some(oversight) = oversight
        {
            puzzles.extend(Puzzle::of_oversight(&game.board_at(ply), &oversight));
        }
    }
    puzzles
}
