//! Every finished game, and the results by game and opponent.
//!
//! It has a file of its own because a file is checked whole when it is opened, and start-up, which
//! needs the unfinished game, must not wait for all the finished ones.

use std::sync::Arc;
use std::time::{SystemTime, UNIX_EPOCH};

use ai_api::{BySide, Rules, Side, notation};
use redb::{ReadableTable, ReadableTableMetadata, TableDefinition, WriteTransaction};
use serde::{Deserialize, Serialize};

use super::database::Database;
use super::{Reporter, StoreError};
use crate::Folders;
use crate::game::EngineSpec;
use crate::game::{GameResult, Tally};
use crate::play::session::{Aids, FinishedGame, Seat, Setup};

const SCHEMA: u32 = 1;
/// Numbered in the order that they ended.
const GAMES: TableDefinition<u64, &str> = TableDefinition::new("games");
/// Wins, draws and losses by pairing, so that no page has to read every game.
const RESULTS: TableDefinition<&str, (u32, u32, u32)> = TableDefinition::new("results");

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct KeptGame {
    pub id: u64,
    /// In seconds since 1970.
    pub ended: u64,
    pub game: FinishedGame,
}

/// A game and two players, whoever moved first. Results are counted for the first of them.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pairing {
    pub game: Rules,
    /// `None` is a person, who comes before an engine.
    pub engines: BySide<Option<EngineSpec>>,
}

impl Pairing {
    /// With the side that its first player has in `setup`.
    pub fn of(setup: &Setup) -> (Pairing, Side) {
        let engines = Seat::engines(&setup.seats);
        let name = |side: Side| engines[side].as_ref().map(EngineSpec::to_string);
        if name(Side::Second) < name(Side::First) {
            (Pairing { game: setup.rules, engines: engines.swapped() }, Side::Second)
        } else {
            (Pairing { game: setup.rules, engines }, Side::First)
        }
    }
}

#[derive(Serialize, Deserialize)]
struct Row {
    game: Rules,
    moves: String,
    engines: BySide<Option<EngineSpec>>,
    ended: u64,
    #[serde(flatten)]
    aids: Aids,
}

#[derive(Clone)]
pub struct History(Arc<Database>);

impl History {
    pub fn new(folders: &Folders, report: Reporter) -> History {
        History(Arc::new(Database::new(folders.data.join("history.redb"), SCHEMA, report)))
    }

    /// Adds games that have just ended, all or none.
    pub fn keep(&self, games: &[FinishedGame]) -> Result<(), StoreError> {
        let ended = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_secs();
        self.0.write(|transaction| {
            let mut table = transaction.open_table(GAMES)?;
            let last = table.last()?.map_or(0, |(id, _)| id.value());
            for (id, game) in (last + 1..).zip(games) {
                table.insert(id, encode(game, ended)?.as_str())?;
                count(transaction, game, 1)?;
            }
            Ok(())
        })
    }

    /// Up to `most` games, the latest first.
    pub fn latest(&self, most: usize) -> Result<Vec<KeptGame>, StoreError> {
        self.0.read(|transaction| {
            let table = transaction.open_table(GAMES)?;
            let rows = table.iter()?.rev();
            let games = rows.filter_map(|row| {
                row.map(|(id, text)| decode(id.value(), text.value())).transpose()
            });
            Ok(games.take(most).collect::<Result<_, _>>()?)
        })
    }

    pub fn count(&self) -> Result<u64, StoreError> {
        self.0.read(|transaction| Ok(transaction.open_table(GAMES)?.len()?))
    }

    pub fn results(&self) -> Result<Vec<(Pairing, Tally)>, StoreError> {
        self.0.read(|transaction| {
            let mut results = Vec::new();
            for row in transaction.open_table(RESULTS)?.iter()? {
                let (pairing, counts) = row?;
                let (wins, draws, losses) = counts.value();
                let pairing = serde_json::from_str(pairing.value()).ok();
                results.extend(pairing.map(|pairing| (pairing, Tally { wins, draws, losses })));
            }
            Ok(results)
        })
    }

    /// Removes a game, if it is still the one under its number.
    pub fn delete(&self, kept: &KeptGame) -> Result<(), StoreError> {
        self.0.write(|transaction| {
            let mut table = transaction.open_table(GAMES)?;
            let stored = table.get(kept.id)?.and_then(|text| decode(kept.id, text.value()));
            if stored.as_ref() == Some(kept) {
                table.remove(kept.id)?;
                count(transaction, &kept.game, -1)?;
            }
            Ok(())
        })
    }

    pub fn clear(&self) -> Result<(), StoreError> {
        self.0.write(|transaction| {
            transaction.delete_table(GAMES)?;
            transaction.delete_table(RESULTS)?;
            Ok(())
        })
    }
}

fn count(
    transaction: &WriteTransaction,
    game: &FinishedGame,
    change: i32,
) -> Result<(), redb::Error> {
    let (pairing, side) = Pairing::of(&game.setup());
    let key = serde_json::to_string(&pairing).map_err(std::io::Error::from)?;
    let mut table = transaction.open_table(RESULTS)?;
    let mut counts = table.get(key.as_str())?.map(|counts| counts.value()).unwrap_or_default();
    let counted = match game.result_for(side) {
        GameResult::Win => &mut counts.0,
        GameResult::Draw => &mut counts.1,
        GameResult::Loss => &mut counts.2,
    };
    *counted = counted.saturating_add_signed(change);
    match counts {
        (0, 0, 0) => table.remove(key.as_str())?,
        _ => table.insert(key.as_str(), counts)?,
    };
    Ok(())
}

fn encode(
    FinishedGame { board, seats, aids }: &FinishedGame,
    ended: u64,
) -> std::io::Result<String> {
    let moves = notation::format(board.rules(), board.moves());
    let row = Row { game: board.rules(), moves, engines: Seat::engines(seats), ended, aids: *aids };
    Ok(serde_json::to_string(&row)?)
}

/// A row that cannot be read is passed over and left as it is.
fn decode(id: u64, text: &str) -> Option<KeptGame> {
    let Row { game, moves, engines, ended, aids } = serde_json::from_str(text).ok()?;
    let board = notation::parse(game, &moves).ok()?;
    Some(KeptGame { id, ended, game: FinishedGame { board, seats: Seat::both(engines), aids } })
}
