//! Migrating from schema 1, which kept one unfinished game here and the finished ones in `history.redb`.

use ai_api::{BySide, Rules, Side, notation};
use inarow_game::{Agent, Aids, EngineSpec, Game, lone_person};
use redb::{ReadTransaction, ReadableTable, TableDefinition, WriteTransaction};
use serde::Deserialize;

use super::saved::micros_since_1970;
use super::tables::Writer;
use super::{Filing, GameId, SCHEMA, SavedGame, State};
use crate::StoreError;
use crate::database::{Database, Result, set_schema};

pub const HISTORY_SCHEMA: u32 = 1;
const STATE: TableDefinition<&str, &str> = TableDefinition::new("state");
const FINISHED: TableDefinition<u64, &str> = TableDefinition::new("games");
/// Old rows that could not be read, as they were.
pub const UNREADABLE: TableDefinition<&str, ()> = TableDefinition::new("unreadable");

#[derive(Deserialize)]
struct OldRow {
    game: Rules,
    moves: String,
    /// Each side's engine, or `None` for a person.
    engines: BySide<Option<EngineSpec>>,
    /// When the game ended, in seconds since 1970.
    ended: Option<u64>,
    #[serde(default)]
    running: bool,
    computer_opened: Option<bool>,
    #[serde(flatten)]
    aids: Aids,
}

/// One transaction takes in all games, and only then is the old history deleted. If a kill comes in
/// between, the next run takes it in again, which adds nothing.
pub fn migrate(games: &Database, history: &Database) -> Result<(), StoreError> {
    // A history that cannot be opened stays where it is, and must not hold up the other games.
    let has_history = history.stored_schema().map_err(|error| games.report(error));
    if has_history.is_ok_and(|schema| schema.is_some()) {
        if let Some(written) =
            history.read(|old| Ok(Some(games.write(|new| take_in(Some(old), new)))))?
        {
            written?;
            history.remove()?;
        }
    } else if games.stored_schema()?.is_some_and(|schema| schema <= HISTORY_SCHEMA) {
        games.write(|new| take_in(None, new))?;
    }
    Ok(())
}

fn take_in(history: Option<&ReadTransaction>, new: &WriteTransaction) -> Result<()> {
    let mut writer = Writer::open(new)?;
    let mut unreadable = new.open_table(UNREADABLE)?;
    let mut add = |number: u64, text: &str| match decode(number, text) {
        Some(saved) if writer.contains(saved.filing.id)? => Ok(()),
        Some(saved) => writer.put_played(saved.filing.id, &saved, &saved.summary(), 0),
        None => Ok(unreadable.insert(text, ()).map(drop)?),
    };
    match history.map(|history| history.open_table(FINISHED)) {
        None | Some(Err(redb::TableError::TableDoesNotExist(_))) => {}
        Some(finished) => {
            for row in finished?.iter()? {
                let (number, text) = row?;
                add(number.value(), text.value())?;
            }
        }
    }
    for row in new.open_table(STATE)?.iter()? {
        add(0, row?.1.value())?;
    }
    new.delete_table(STATE)?;
    set_schema(new, SCHEMA)
}

fn decode(number: u64, text: &str) -> Option<SavedGame> {
    let row: OldRow = serde_json::from_str(text).ok()?;
    let mut game = Game::from(notation::parse(row.game, &row.moves).ok()?);
    game.details_mut().aids = row.aids;
    game.set_agents(match row.engines {
        BySide { first: None, second: None } => BySide::new(Agent::Person, Agent::Guest),
        both => BySide::from_fn(|side| both[side].clone().map_or(Agent::Person, Agent::Engine)),
    });
    let played_at =
        row.ended.map_or_else(micros_since_1970, |ended| ended.saturating_mul(1_000_000));
    let computer_opened = lone_person(&game.players()) == Some(Side::Second);
    let filing = Filing {
        id: GameId::at(played_at, number),
        played_at,
        state: if row.running { State::Running } else { State::Stopped },
        red_began: row.computer_opened.unwrap_or(computer_opened),
        ..Filing::default()
    };
    Some(SavedGame { game, filing })
}
