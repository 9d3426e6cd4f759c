//! A game as the store holds it, and the summary by which it is listed.

use std::ops::RangeInclusive;
use std::sync::Arc;
use std::time::{SystemTime, UNIX_EPOCH};

use ai_api::{BySide, Rules};
use inarow_game::{Aids, Ending, Game, Player};
use serde::{Deserialize, Serialize};

/// A game's key. Those of games that begin here rise with time, which keeps the file compact.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize,
)]
pub struct GameId(pub u64);

/// Room below each microsecond, for windows that start together.
const IDS_A_MICROSECOND: u64 = 1 << 10;

impl GameId {
    pub fn fresh() -> GameId {
        GameId::at(micros_since_1970(), rand::random_range(0..IDS_A_MICROSECOND))
    }

    #[must_use]
    pub fn next(self) -> GameId {
        GameId(self.0.wrapping_add(1))
    }

    /// The keys for the copies of a game that has this fingerprint.
    pub fn for_fingerprint(fingerprint: u64) -> RangeInclusive<GameId> {
        GameId::at(fingerprint, 0)..=GameId::at(fingerprint, IDS_A_MICROSECOND - 1)
    }

    /// The key under which `writer` goes on with this game, if another has gone on differently.
    #[must_use]
    pub fn parted_by(self, writer: u64) -> GameId {
        GameId(self.0.wrapping_add(writer))
    }

    /// When a [`fresh`](GameId::fresh) key was made, in microseconds since 1970.
    pub fn made_at(self) -> u64 {
        self.0 / IDS_A_MICROSECOND
    }

    pub(super) fn at(micros: u64, offset: u64) -> GameId {
        GameId(micros.wrapping_mul(IDS_A_MICROSECOND).wrapping_add(offset))
    }
}

pub fn micros_since_1970() -> u64 {
    SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_micros() as u64
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SavedGame {
    pub game: Game,
    pub filing: Filing,
}

/// What the window knows of a game, beyond the game itself.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Filing {
    pub id: GameId,
    /// When its latest move was played, or else when it was opened, in microseconds since 1970.
    /// The library sets it.
    pub played_at: u64,
    pub state: State,
    /// Whether red moved first. With discs the person is yellow, and the colours outlast a change of players.
    pub red_began: bool,
    /// Whether every move was played elsewhere, so that the result is nobody's here.
    pub imported: bool,
    /// The final positions that engines have learned from, so that undo cannot teach one twice.
    pub taught: Vec<String>,
}

/// Where an unfinished game was left.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum State {
    Running,
    /// The game is on the board whenever its rules are chosen.
    #[default]
    Stopped,
    /// Another game has taken its place.
    PutAway,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Summary {
    #[serde(rename = "game")]
    pub rules: Rules,
    pub players: BySide<Player>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub ending: Option<Ending>,
    /// Where the game was left, if it is unfinished.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub state: Option<State>,
    /// When a game that waits to go on was last on the board, in microseconds since 1970.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub left_at: Option<u64>,
    /// Whether the game was finished elsewhere, and so counts in no score.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub foreign: bool,
    #[serde(flatten)]
    pub aids: Aids,
}

/// A line of the store's list. Games that are alike share one summary.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Listed {
    pub id: GameId,
    /// See [`Filing::played_at`].
    pub played_at: u64,
    pub summary: Arc<Summary>,
}

impl Summary {
    /// How the game ended, if it was played to its end here.
    pub fn result(&self) -> Option<&Ending> {
        if self.foreign { None } else { self.ending.as_ref() }
    }
}

impl SavedGame {
    pub fn summary(&self) -> Summary {
        Summary {
            rules: self.game.rules(),
            players: self.game.players(),
            ending: self.game.ending(),
            state: if self.game.is_over() { None } else { Some(self.filing.state) },
            left_at: None,
            foreign: self.filing.imported && self.game.is_over(),
            aids: self.game.details().aids,
        }
    }
}
