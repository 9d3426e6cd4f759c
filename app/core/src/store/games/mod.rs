//! Every game, finished or not, each under its own key.
//!
//! A change is first queued in memory, which never waits, and [`Games::flush`] writes the queue.
//! What cannot be written stays queued, and reads see it meanwhile.

mod body;
mod migration;
mod saved;
mod scores;
mod tables;
#[cfg(test)]
mod tests;

use std::cmp::Reverse;
use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::{Arc, Mutex};

use redb::{ReadTransaction, ReadableTable};
pub use saved::{Filing, GameId, Listed, SavedGame, State, Summary, micros_since_1970};
pub use scores::{Pairing, Score, Scores};
use tables::{BODIES, Head, SUMMARIES, Tables};

use super::database::Database;
use super::{Reporter, StoreError};
use crate::Folders;
use crate::job::lock;

const SCHEMA: u32 = 2;

/// Clones share one open file and one queue.
#[derive(Clone)]
pub struct Games(Arc<Shared>);

struct Shared {
    database: Database,
    /// Until it has been migrated.
    old_history: Mutex<Option<Database>>,
    /// Tells this process's rows from another's.
    writer: u64,
    queue: Mutex<Queue>,
    /// Held while the queue is written, so that an older version never follows a newer.
    flushing: Mutex<()>,
}

#[derive(Default)]
struct Queue {
    changes: Vec<Arc<Change>>,
    last_changed: u64,
}

struct Change {
    id: GameId,
    /// The version that was changed.
    base: u64,
    /// The version in the file. It is an earlier one if `base` itself was never written.
    written: u64,
    /// `None` removes it.
    game: Option<SavedGame>,
}

impl std::fmt::Debug for Games {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Games").finish_non_exhaustive()
    }
}

impl Games {
    pub fn new(folders: &Folders, report: Reporter) -> Games {
        let file = |name, schema| Database::new(folders.data.join(name), schema, report.clone());
        Games::on(file("games.redb", SCHEMA), Some(file("history.redb", migration::HISTORY_SCHEMA)))
    }

    #[cfg(test)]
    pub(crate) fn in_memory(disk: &super::database::MemoryDisk) -> Games {
        Games::on(Database::in_memory(disk, SCHEMA, Arc::new(|error| panic!("{error}"))), None)
    }

    fn on(database: Database, old_history: Option<Database>) -> Games {
        Games(Arc::new(Shared {
            database,
            old_history: Mutex::new(old_history),
            writer: rand::random_range(1..=u64::MAX),
            queue: Mutex::default(),
            flushing: Mutex::default(),
        }))
    }

    /// Queues the game as the latest. One that is not worth keeping is removed.
    pub fn save(&self, mut saved: SavedGame) {
        let Filing { id, changed: base, .. } = saved.filing;
        let mut queue = lock(&self.0.queue);
        queue.last_changed = micros_since_1970().max(queue.last_changed + 1);
        saved.filing.changed = queue.last_changed;
        queue.push(id, base, Some(saved).filter(SavedGame::is_worth_keeping));
    }

    /// Queues the removal of a game.
    pub fn delete(&self, &Filing { id, changed: base, .. }: &Filing) {
        lock(&self.0.queue).push(id, base, None);
    }

    /// Queues a deleted game again, in the place that it had.
    pub fn restore(&self, saved: SavedGame) {
        let Filing { id, changed: base, .. } = saved.filing;
        lock(&self.0.queue).push(id, base, Some(saved));
    }

    /// Writes all that is queued, or nothing.
    pub fn flush(&self) -> Result<(), StoreError> {
        let _turn = lock(&self.0.flushing);
        let changes = self.queued();
        if changes.is_empty() {
            return Ok(());
        }
        self.database()?.write(|transaction| {
            let mut tables = Tables::open(transaction)?;
            changes.iter().try_for_each(|change| {
                let id = self.key_for(change, &tables.summaries)?;
                match &change.game {
                    Some(saved) => tables.insert(id, saved, self.0.writer),
                    None => tables.remove(id),
                }
            })
        })?;
        self.dequeue(&changes);
        Ok(())
    }

    /// Every game, the latest first.
    pub fn list(&self) -> Result<Vec<Listed>, StoreError> {
        let (mut listed, unwritten) = self.read(tables::list)?;
        listed.retain(|listed| !unwritten.contains_key(&listed.id));
        listed.extend(unwritten.into_values().flatten().map(|saved| Listed {
            id: saved.filing.id,
            changed: saved.filing.changed,
            summary: Arc::new(saved.summary()),
        }));
        listed.sort_unstable_by_key(|listed| Reverse((listed.changed, listed.id)));
        Ok(listed)
    }

    pub fn get(&self, id: GameId) -> Result<Option<SavedGame>, StoreError> {
        let (stored, mut unwritten) = self.read(|transaction| tables::get(transaction, id))?;
        Ok(unwritten.remove(&id).unwrap_or(stored))
    }

    /// Those of `listed` that are still there. They are read a batch at a time, since each read
    /// takes the file's lock.
    pub fn get_each(
        &self,
        listed: &[Listed],
    ) -> impl Iterator<Item = Result<SavedGame, StoreError>> {
        const BATCH: usize = 1000;
        listed.chunks(BATCH).flat_map(|batch| {
            let read = self.read(|transaction| {
                batch
                    .iter()
                    .map(|it| tables::get(transaction, it.id))
                    .collect::<Result<Vec<_>, _>>()
            });
            let (mut stored, mut unwritten) = match read {
                Ok((stored, unwritten)) => (stored.into_iter(), unwritten),
                Err(error) => return vec![Err(error)],
            };
            let mut latest = |id| {
                let stored = stored.next().flatten();
                unwritten.remove(&id).unwrap_or(stored)
            };
            batch.iter().filter_map(|it| latest(it.id)).map(Ok).collect()
        })
    }

    /// Deletes every game, so that none can be read from the file's bytes either.
    pub fn clear(&self) -> Result<(), StoreError> {
        let _turn = lock(&self.0.flushing);
        let changes = self.queued();
        self.database()?.erase(
            |transaction| {
                transaction.delete_table(SUMMARIES)?;
                transaction.delete_table(BODIES)?;
                Ok(transaction.delete_table(migration::UNREADABLE).map(drop)?)
            },
            |_| Ok(()),
        )?;
        self.dequeue(&changes);
        Ok(())
    }

    fn database(&self) -> Result<&Database, StoreError> {
        let mut old_history = lock(&self.0.old_history);
        if let Some(history) = &*old_history {
            migration::migrate(&self.0.database, history)?;
            *old_history = None;
        }
        Ok(&self.0.database)
    }

    /// What `read` finds in the file, and the queued games by the keys that they will have.
    fn read<T: Default>(
        &self,
        read: impl FnOnce(&ReadTransaction) -> tables::Result<T>,
    ) -> Result<(T, HashMap<GameId, Option<SavedGame>>), StoreError> {
        // The queue first: a change that leaves it meanwhile is then in the file.
        let changes = self.queued();
        let (found, keys): (T, Vec<GameId>) = self.database()?.read(|transaction| {
            let summaries = transaction.open_table(SUMMARIES)?;
            let keys = changes.iter().map(|change| self.key_for(change, &summaries));
            Ok((read(transaction)?, keys.collect::<Result<_, _>>()?))
        })?;
        let unwritten = changes.iter().enumerate().map(|(index, change)| {
            let (id, mut game) = (*keys.get(index).unwrap_or(&change.id), change.game.clone());
            game.iter_mut().for_each(|saved| saved.filing.id = id);
            (id, game)
        });
        Ok((found, unwritten.collect()))
    }

    /// The game's own key, unless another window has changed the game meanwhile. Then the two have
    /// parted ways, and this one goes on under a key of its own.
    fn key_for(
        &self,
        &Change { id, base, written, .. }: &Change,
        summaries: &impl ReadableTable<u64, Head>,
    ) -> tables::Result<GameId> {
        let mut hasher = DefaultHasher::new();
        (id, base, self.0.writer).hash(&mut hasher);
        let fork = GameId(hasher.finish());
        let is_theirs = summaries.get(id.0)?.is_some_and(|head| {
            let (changed, writer, _) = head.value();
            changed != written && writer != self.0.writer
        });
        Ok(if is_theirs || summaries.get(fork.0)?.is_some() { fork } else { id })
    }

    fn queued(&self) -> Vec<Arc<Change>> {
        lock(&self.0.queue).changes.clone()
    }

    fn dequeue(&self, done: &[Arc<Change>]) {
        // Changes are only added at the end, so those that are done and still there lead.
        let changes = &mut lock(&self.0.queue).changes;
        let mut done = done.iter();
        let count = changes.iter().take_while(|it| done.any(|done| Arc::ptr_eq(done, it))).count();
        changes.drain(..count);
    }
}

impl Queue {
    /// In place of the queued change that it follows from.
    fn push(&mut self, id: GameId, base: u64, game: Option<SavedGame>) {
        let gave_base = |saved: &SavedGame| saved.filing.changed == base;
        let older = self.changes.iter().position(|older| {
            older.id == id && (older.base == base || older.game.as_ref().is_some_and(gave_base))
        });
        let written = older.map_or(base, |index| self.changes.remove(index).written);
        self.changes.push(Arc::new(Change { id, base, written, game }));
    }
}
