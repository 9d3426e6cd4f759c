//! A table as it is written to disk.

use std::io;

use inarow_record::{self as record, Format, RulesHint};
use serde::{Deserialize, Serialize};

use super::{Standing, Table, Terms};

#[derive(Serialize, Deserialize)]
pub struct StoredTable {
    standing: Standing,
    sgf: String,
}

impl StoredTable {
    pub fn of(table: &Table) -> io::Result<StoredTable> {
        let sgf = record::write(table.game(), Format::Sgf).map_err(io::Error::other)?;
        Ok(StoredTable { standing: table.standing.clone(), sgf })
    }

    pub fn into_table(self, terms: Terms) -> ai_api::Result<Table> {
        let contents = record::read_text(&self.sgf, RulesHint::None)?;
        let game = contents.records.into_iter().next().ok_or("it holds no game")?.game;
        let Standing { serial, round, earlier_wins, .. } = self.standing;
        let is_counted = serial < u64::MAX / 2
            && round < u32::MAX / 2
            && earlier_wins.iter().all(|&wins| wins <= round);
        if !is_counted || game.rules() != terms.rules {
            return Err("a game is not one that could have been played there".into());
        }
        Ok(Table::resumed(terms, self.standing, game))
    }
}
