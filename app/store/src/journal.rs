//! What a player has done in practice: JSON values by key. Like games, they are queued in memory,
//! and what cannot be written stays queued.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};

use inarow_base::Folders;
use inarow_base::job::lock;
use redb::{ReadableTable, TableDefinition};
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::database::Database;
use super::{GameId, Reporter, StoreError};

const SCHEMA: u32 = 1;
const ENTRIES: TableDefinition<u64, &str> = TableDefinition::new("entries");

/// Clones share one open file and one queue.
#[derive(Clone)]
pub struct Journal(Arc<Shared>);

struct Shared {
    database: Database,
    queue: Mutex<BTreeMap<GameId, String>>,
    /// Held while the file is written.
    writing: Mutex<()>,
}

impl Journal {
    pub fn new(folders: &Folders, report: Reporter) -> Journal {
        Journal::on(Database::new(folders.data.join("progress.redb"), SCHEMA, report))
    }

    #[cfg(any(test, feature = "memory-disk"))]
    pub fn in_memory(disk: &super::database::MemoryDisk, report: Reporter) -> Journal {
        Journal::on(Database::in_memory(disk, SCHEMA, report))
    }

    fn on(database: Database) -> Journal {
        Journal(Arc::new(Shared { database, queue: Mutex::default(), writing: Mutex::default() }))
    }

    /// Queues an entry, in place of any with that key.
    pub fn put(&self, key: GameId, entry: &impl Serialize) {
        if let Ok(text) = serde_json::to_string(entry) {
            lock(&self.0.queue).insert(key, text);
        }
    }

    /// Writes all that is queued, or nothing.
    pub fn flush(&self) -> Result<(), StoreError> {
        let _turn = lock(&self.0.writing);
        let queued = lock(&self.0.queue).clone();
        if !queued.is_empty() {
            self.0.database.write(|transaction| {
                let mut table = transaction.open_table(ENTRIES)?;
                for (key, text) in &queued {
                    table.insert(key.0, text.as_str())?;
                }
                Ok(())
            })?;
            lock(&self.0.queue).retain(|key, text| queued.get(key) != Some(text));
        }
        Ok(())
    }

    pub fn close(&self) {
        self.0.database.close();
    }

    /// All entries. One of a kind that this version does not know is left out, and stays in the file.
    pub fn entries<T: DeserializeOwned>(&self) -> Result<BTreeMap<GameId, T>, StoreError> {
        // The queue is read first, so that an entry which leaves it meanwhile is found in the file.
        let queued = lock(&self.0.queue).clone();
        let stored = self.0.database.read(|transaction| {
            let table = transaction.open_table(ENTRIES)?;
            let mut rows = Vec::new();
            for row in table.iter()? {
                let (key, text) = row?;
                rows.push((GameId(key.value()), text.value().to_owned()));
            }
            Ok(rows)
        })?;
        let decode = |(key, text): (GameId, String)| Some((key, serde_json::from_str(&text).ok()?));
        Ok(stored.into_iter().chain(queued).filter_map(decode).collect())
    }

    /// Leaves only `entry`, and nothing else that can be read from the file's bytes.
    pub fn restart(&self, key: GameId, entry: &impl Serialize) -> Result<(), StoreError> {
        let _turn = lock(&self.0.writing);
        let text = serde_json::to_string(entry).unwrap_or_default();
        self.0.database.erase(
            |transaction| {
                transaction.delete_table(ENTRIES)?;
                Ok(transaction.open_table(ENTRIES)?.insert(key.0, &*text).map(drop)?)
            },
            |remainder| remainder.keep(ENTRIES),
        )?;
        lock(&self.0.queue).clear();
        Ok(())
    }
}
