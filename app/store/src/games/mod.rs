//! The file of games. Each has one key, under which lie what was played and, apart from that, the
//! tree of what people wrote or opened. The library decides what goes in.

mod body;
mod migration;
mod saved;
mod scores;
mod tables;
mod trees;

use std::sync::Mutex;

pub use body::fingerprint;
use inarow_base::Folders;
use inarow_base::job::lock;
pub use saved::{Filing, GameId, Listed, SavedGame, State, Summary, micros_since_1970};
pub use scores::{Pairing, Score, Scores};
pub use tables::{Played, Reader, Writer};
pub use trees::{Receipt, Written};

use super::database::{Database, Result, schema, set_schema};
use super::{Reporter, StoreError};

const SCHEMA: u32 = 3;

pub struct GamesFile {
    database: Database,
    /// The file of schema 1, until it has been migrated.
    old_history: Mutex<Option<Database>>,
}

impl GamesFile {
    pub fn new(folders: &Folders, report: Reporter) -> GamesFile {
        let file = |name, schema| Database::new(folders.data.join(name), schema, report.clone());
        GamesFile {
            database: file("games.redb", SCHEMA),
            old_history: Mutex::new(Some(file("history.redb", migration::HISTORY_SCHEMA))),
        }
    }

    #[cfg(any(test, feature = "memory-disk"))]
    pub fn in_memory(disk: &super::database::MemoryDisk) -> GamesFile {
        let report = std::sync::Arc::new(|error| panic!("{error}"));
        GamesFile { database: Database::in_memory(disk, SCHEMA, report), old_history: None.into() }
    }

    /// Reads a consistent view. If there is no game yet, the result is the default.
    pub fn read<T: Default>(
        &self,
        read: impl FnOnce(&Reader) -> Result<T>,
    ) -> Result<T, StoreError> {
        self.database()?.read(|transaction| read(&Reader::open(transaction)?))
    }

    /// Commits all that `write` does, or nothing.
    pub fn write<T>(&self, write: impl FnOnce(&mut Writer) -> Result<T>) -> Result<T, StoreError> {
        self.database()?.write(|transaction| {
            // Schema 3 only adds to schema 2, whose rows it reads as they are.
            if schema(transaction)? < SCHEMA {
                set_schema(transaction, SCHEMA)?;
            }
            write(&mut Writer::open(transaction)?)
        })
    }

    /// Deletes every game, so that none can be read from the file's bytes either.
    pub fn clear(&self) -> Result<(), StoreError> {
        self.database()?.erase(
            |transaction| {
                transaction.delete_table(tables::SUMMARIES)?;
                transaction.delete_table(tables::BODIES)?;
                transaction.delete_table(trees::HEADS)?;
                transaction.delete_table(trees::EDITS)?;
                transaction.delete_table(migration::UNREADABLE)?;
                Ok(())
            },
            |_| Ok(()),
        )
    }

    pub fn close(&self) {
        self.database.close();
    }

    fn database(&self) -> Result<&Database, StoreError> {
        let mut old_history = lock(&self.old_history);
        if let Some(history) = &*old_history {
            migration::migrate(&self.database, history)?;
            *old_history = None;
        }
        Ok(&self.database)
    }
}
