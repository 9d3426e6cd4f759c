//! What plugins have learned: plain bytes, in a namespace for each plugin and rules.

mod exams;
mod exchange;
mod tables;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::sync::Arc;

use ai_api::Rules;
pub use exams::ExamResult;
pub use exchange::{Export, ImportError, Imported, OwnNetwork};
use inarow_base::Folders;
use inarow_game::GameResult;
use redb::{ReadableTableMetadata, WriteTransaction};
use tables::{REVISIONS, Tables};

use super::database::Database;
use super::{Reporter, StoreError};

const SCHEMA: u32 = 1;

/// A key and its value.
pub type Entry = (Vec<u8>, Vec<u8>);
/// A key and its new value, or `None` to remove it.
pub type Change = (Vec<u8>, Option<Vec<u8>>);
/// For each level, how the games that it learned from ended, in order.
pub type Results = BTreeMap<String, Vec<GameResult>>;

/// Tells one state of a namespace from another. It is random rather than counted, so that it does
/// not repeat after a clear or in a new file. The default is that of an empty namespace.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Revision(u64);

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Namespace {
    pub plugin: String,
    pub rules: Rules,
}

/// All the entries of one namespace at one moment.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Snapshot {
    pub revision: Revision,
    pub entries: Vec<Entry>,
}

/// What some games at one level taught, and how they ended.
#[derive(Debug, Default)]
pub struct Update {
    pub changes: Vec<Change>,
    pub level: String,
    pub results: Vec<GameResult>,
    /// Games that the plugin played against itself in its own process, which are only counted.
    pub self_played: u64,
}

/// How much one namespace holds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Summary {
    pub namespace: Namespace,
    pub entries: u64,
    pub bytes: u64,
    /// The games that were learned from, at all levels.
    pub games: u64,
}

/// Some namespaces. The default is all of them.
#[derive(Clone, Debug, Default)]
pub struct Selection {
    pub plugin: Option<String>,
    pub rules: Option<Rules>,
}

impl Selection {
    fn contains(&self, namespace: &Namespace) -> bool {
        self.plugin.as_ref().is_none_or(|plugin| *plugin == namespace.plugin)
            && self.rules.is_none_or(|rules| rules == namespace.rules)
    }
}

/// The knowledge base. Clones share one open file.
#[derive(Clone)]
pub struct Knowledge(Arc<Database>);

impl std::fmt::Debug for Knowledge {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Knowledge").finish_non_exhaustive()
    }
}

impl Knowledge {
    pub fn new(folders: &Folders, report: Reporter) -> Knowledge {
        Knowledge(Arc::new(Database::new(folders.data.join("knowledge.redb"), SCHEMA, report)))
    }

    /// The namespace's contents, unless they are still those of `known`. Play goes on when they
    /// cannot be read: that is reported, and they count as empty.
    pub fn newer_than(&self, namespace: &Namespace, known: Option<Revision>) -> Option<Snapshot> {
        let tables = Tables::of(namespace);
        let read = self.0.read(|transaction| {
            let revision = tables.revision(&transaction.open_table(REVISIONS)?)?;
            if Some(revision) == known {
                return Ok(Snapshot { revision, entries: Vec::new() });
            }
            Ok(Snapshot {
                revision,
                entries: tables::all_entries(&transaction.open_table(tables.entries())?)?,
            })
        });
        let revision = read.as_ref().map(|snapshot| snapshot.revision).unwrap_or_default();
        if Some(revision) == known {
            return None;
        }
        Some(read.map_err(|error| self.0.report(error)).unwrap_or_default())
    }

    /// Commits what `decide` returns, all or none. It is given the namespace's contents if they are
    /// no longer those of `known`, and nobody else can write until it returns.
    pub fn update<E: From<StoreError>>(
        &self,
        namespace: &Namespace,
        known: Option<Revision>,
        decide: impl FnOnce(Option<Snapshot>) -> Result<Update, E>,
    ) -> Result<Revision, E> {
        let tables = Tables::of(namespace);
        self.0.write(|transaction| {
            let revision = tables.revision(&transaction.open_table(REVISIONS)?)?;
            let mut entries = transaction.open_table(tables.entries())?;
            let mut newer = None;
            if Some(revision) != known {
                newer = Some(Snapshot { revision, entries: tables::all_entries(&entries)? });
            }
            let update = match decide(newer) {
                Ok(update) => update,
                Err(error) => return Ok(Err(error)),
            };
            for (key, value) in &update.changes {
                match value {
                    Some(value) => entries.insert(key.as_slice(), value.as_slice())?,
                    None => entries.remove(key.as_slice())?,
                };
            }
            drop(entries);
            tables.append_results(transaction, &update.level, &update.results)?;
            tables.change_self_played(transaction, |games| {
                games.saturating_add(update.self_played)
            })?;
            tables.revise(transaction).map(Ok)
        })?
    }

    pub fn results(&self, namespace: &Namespace) -> Result<Results, StoreError> {
        self.0.read(|transaction| {
            tables::all_results(&transaction.open_table(Tables::of(namespace).results())?)
        })
    }

    /// The selected namespaces that hold anything.
    pub fn summaries(&self, selection: &Selection) -> Result<Vec<Summary>, StoreError> {
        self.0.read(|transaction| {
            let mut summaries = Vec::new();
            for namespace in tables::selected(&transaction.open_table(REVISIONS)?, selection)? {
                let tables = Tables::of(&namespace);
                let table = transaction.open_table(tables.entries())?;
                let entries = table.len()?;
                let bytes = table.stats()?.stored_bytes();
                let games = transaction.open_table(tables.results())?.len()?;
                let games = games.saturating_add(tables.self_played(transaction)?);
                if entries > 0 {
                    summaries.push(Summary { namespace, entries, bytes, games });
                }
            }
            Ok(summaries)
        })
    }

    /// Forgets the selected namespaces, and returns how many entries they held.
    pub fn clear(&self, selection: &Selection) -> Result<u64, StoreError> {
        let delete = |transaction: &WriteTransaction| {
            let namespaces = tables::selected(&transaction.open_table(REVISIONS)?, selection)?;
            let mut cleared = 0;
            for tables in namespaces.iter().map(Tables::of) {
                cleared += transaction.open_table(tables.entries())?.len()?;
                tables.delete(transaction)?;
            }
            Ok(cleared)
        };
        self.0.erase(delete, tables::keep_all)
    }
}
