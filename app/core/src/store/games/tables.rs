//! How games lie in the file.

use std::collections::HashMap;
use std::io;
use std::sync::Arc;

use redb::{ReadTransaction, ReadableTable, Table, TableDefinition, WriteTransaction};

use super::body::Body;
use super::{GameId, Listed, SavedGame, Summary};

pub type Result<T> = std::result::Result<T, redb::Error>;
/// When it was saved, by which process, and the summary.
pub type Head = (u64, u64, &'static str);

pub const SUMMARIES: TableDefinition<u64, Head> = TableDefinition::new("summaries");
pub const BODIES: TableDefinition<u64, &str> = TableDefinition::new("bodies");

pub struct Tables<'a> {
    pub summaries: Table<'a, u64, Head>,
    bodies: Table<'a, u64, &'static str>,
}

impl<'a> Tables<'a> {
    pub fn open(transaction: &'a WriteTransaction) -> Result<Tables<'a>> {
        let summaries = transaction.open_table(SUMMARIES)?;
        Ok(Tables { summaries, bodies: transaction.open_table(BODIES)? })
    }

    pub fn insert(&mut self, id: GameId, saved: &SavedGame, writer: u64) -> Result<()> {
        let summary = serde_json::to_string(&saved.summary()).map_err(io::Error::from)?;
        let body = serde_json::to_string(&Body::of(saved)).map_err(io::Error::from)?;
        self.summaries.insert(id.0, (saved.filing.changed, writer, summary.as_str()))?;
        self.bodies.insert(id.0, body.as_str())?;
        Ok(())
    }

    pub fn remove(&mut self, id: GameId) -> Result<()> {
        self.summaries.remove(id.0)?;
        self.bodies.remove(id.0)?;
        Ok(())
    }
}

/// Each distinct summary is decoded once, which makes a long list quick and small. A row that
/// cannot be read is passed over and left as it is.
pub fn list(transaction: &ReadTransaction) -> Result<Vec<Listed>> {
    let (mut listed, mut known) = (Vec::new(), HashMap::<String, Option<Arc<Summary>>>::new());
    for row in transaction.open_table(SUMMARIES)?.iter()? {
        let (id, head) = row?;
        let (id, (changed, _, text)) = (GameId(id.value()), head.value());
        let summary = known.get(text).cloned().unwrap_or_else(|| {
            let summary = serde_json::from_str(text).ok().map(Arc::new);
            known.entry(text.to_owned()).or_insert(summary).clone()
        });
        listed.extend(summary.map(|summary| Listed { id, changed, summary }));
    }
    Ok(listed)
}

pub fn get(transaction: &ReadTransaction, id: GameId) -> Result<Option<SavedGame>> {
    let head = transaction.open_table(SUMMARIES)?.get_owned(id.0)?;
    let Some((head, body)) = head.zip(transaction.open_table(BODIES)?.get_owned(id.0)?) else {
        return Ok(None);
    };
    let decode = || {
        let (changed, _, summary) = head.value();
        let body: Body = serde_json::from_str(body.value())?;
        body.into_game(serde_json::from_str(summary)?, id, changed)
    };
    Ok(Some(decode().map_err(io::Error::other)?))
}
