//! The unfinished game, kept as JSON under one key.

use ai_api::{BySide, Rules, notation};
use redb::{ReadableTable, TableDefinition};
use serde::{Deserialize, Serialize};

use super::database::Database;
use super::{Reporter, StoreError};
use crate::Folders;
use crate::game::EngineSpec;
use crate::play::session::{Aids, SavedGame, Seat};

const SCHEMA: u32 = 1;
const STATE: TableDefinition<&str, &str> = TableDefinition::new("state");
const UNFINISHED: &str = "unfinished";

#[derive(Serialize, Deserialize)]
struct Record {
    game: Rules,
    moves: String,
    /// `None` is a person.
    engines: BySide<Option<EngineSpec>>,
    running: bool,
    computer_opened: bool,
    #[serde(flatten)]
    aids: Aids,
}

pub struct Games(Database);

impl Games {
    pub fn new(folders: &Folders, report: Reporter) -> Games {
        Games(Database::new(folders.data.join("games.redb"), SCHEMA, report))
    }

    pub fn unfinished(&self) -> Result<Option<SavedGame>, StoreError> {
        let text = self.0.read(|transaction| {
            Ok(transaction.open_table(STATE)?.get(UNFINISHED)?.map(|text| text.value().to_owned()))
        })?;
        match text.as_deref().map(decode).transpose() {
            Ok(game) => Ok(game),
            Err(reason) => self.0.condemn(reason.to_string()).map(|()| None),
        }
    }

    /// Replaces the unfinished game, or with `None` removes it.
    pub fn save_unfinished(&self, game: Option<&SavedGame>) -> Result<(), StoreError> {
        self.0.write(|transaction| {
            let mut table = transaction.open_table(STATE)?;
            match game {
                Some(game) => table.insert(UNFINISHED, encode(game)?.as_str())?,
                None => table.remove(UNFINISHED)?,
            };
            Ok(())
        })
    }
}

fn encode(game: &SavedGame) -> std::io::Result<String> {
    let rules = game.board.rules();
    Ok(serde_json::to_string(&Record {
        game: rules,
        moves: notation::format(rules, game.board.moves()),
        engines: Seat::engines(&game.seats),
        running: game.running,
        computer_opened: game.computer_opened,
        aids: game.aids,
    })?)
}

fn decode(text: &str) -> ai_api::Result<SavedGame> {
    let Record { game, moves, engines, running, computer_opened, aids } =
        serde_json::from_str(text)?;
    Ok(SavedGame {
        board: notation::parse(game, &moves)?,
        seats: Seat::both(engines),
        running,
        computer_opened,
        aids,
    })
}
