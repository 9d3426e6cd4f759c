//! What plugins have learned: plain bytes, in a table for each plugin and rules.

use std::sync::Arc;

use ai_api::Rules;
use redb::{ReadableTable, ReadableTableMetadata, TableDefinition};

use super::database::Database;
use super::{Reporter, StoreError};
use crate::Folders;

const SCHEMA: u32 = 1;
/// Each namespace that holds anything, by plugin id and spelled-out rules.
const REVISIONS: TableDefinition<(&str, &str), u64> = TableDefinition::new("revisions");

/// A key and its value.
pub type Entry = (Vec<u8>, Vec<u8>);
/// A key and its new value, or `None` to remove it.
pub type Change = (Vec<u8>, Option<Vec<u8>>);

/// Tells one state of a namespace from another. It is random rather than counted, so that it does
/// not repeat after a clear or in a new file. The default is that of an empty namespace.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Revision(u64);

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Namespace {
    pub plugin: String,
    pub rules: Rules,
}

impl Namespace {
    fn table_name(&self) -> String {
        format!("entries/{}/{}", self.plugin, self.rules.spelled_out())
    }

    fn revision_in(
        &self,
        table: &impl ReadableTable<(&'static str, &'static str), u64>,
    ) -> Result<Revision, redb::Error> {
        let found = table.get((self.plugin.as_str(), self.rules.spelled_out().as_str()))?;
        Ok(found.map(|revision| Revision(revision.value())).unwrap_or_default())
    }
}

/// All of one namespace at one moment.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Snapshot {
    pub revision: Revision,
    pub entries: Vec<Entry>,
}

/// How much one namespace holds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Summary {
    pub namespace: Namespace,
    pub entries: u64,
    pub bytes: u64,
}

/// Some namespaces. The default is all of them.
#[derive(Clone, Debug, Default)]
pub struct Selection {
    pub plugin: Option<String>,
    pub rules: Option<Rules>,
}

impl Selection {
    fn namespaces(
        &self,
        table: &impl ReadableTable<(&'static str, &'static str), u64>,
    ) -> Result<Vec<Namespace>, redb::Error> {
        let mut found = Vec::new();
        for row in table.iter()? {
            let (key, _) = row?;
            let (plugin, rules) = key.value();
            if let Ok(rules) = rules.parse()
                && self.plugin.as_ref().is_none_or(|wanted| wanted == plugin)
                && self.rules.is_none_or(|wanted| wanted == rules)
            {
                found.push(Namespace { plugin: plugin.to_owned(), rules });
            }
        }
        Ok(found)
    }
}

/// The knowledge base. Clones share one open file.
#[derive(Clone)]
pub struct Knowledge(Arc<Database>);

impl Knowledge {
    pub fn new(folders: &Folders, report: Reporter) -> Knowledge {
        Knowledge(Arc::new(Database::new(folders.data.join("knowledge.redb"), SCHEMA, report)))
    }

    /// The namespace's contents, unless they are still those of `known`. Play goes on when they
    /// cannot be read: that is reported, and they count as empty.
    pub fn newer_than(&self, namespace: &Namespace, known: Option<Revision>) -> Option<Snapshot> {
        let read = self.0.read(|transaction| {
            let revision = namespace.revision_in(&transaction.open_table(REVISIONS)?)?;
            if Some(revision) == known {
                return Ok(Snapshot { revision, entries: Vec::new() });
            }
            snapshot(revision, &transaction.open_table(entries_table(&namespace.table_name()))?)
        });
        let (snapshot, error) = match read {
            Ok(snapshot) => (snapshot, None),
            Err(error) => (Snapshot::default(), Some(error)),
        };
        let newer = Some(snapshot).filter(|snapshot| Some(snapshot.revision) != known)?;
        error.into_iter().for_each(|error| self.0.report(error));
        Some(newer)
    }

    /// Commits the changes that `decide` returns, all or none. It is given the namespace's contents
    /// if they are no longer those of `known`, and nobody else can write until it returns.
    pub fn update<E: From<StoreError>>(
        &self,
        namespace: &Namespace,
        known: Option<Revision>,
        decide: impl FnOnce(Option<Snapshot>) -> Result<Vec<Change>, E>,
    ) -> Result<Revision, E> {
        self.0.write(|transaction| {
            let mut revisions = transaction.open_table(REVISIONS)?;
            let mut entries = transaction.open_table(entries_table(&namespace.table_name()))?;
            let current = namespace.revision_in(&revisions)?;
            let newer =
                (Some(current) != known).then(|| snapshot(current, &entries)).transpose()?;
            let changes = match decide(newer) {
                Ok(changes) => changes,
                Err(error) => return Ok(Err(error)),
            };
            for (key, value) in &changes {
                match value {
                    Some(value) => entries.insert(key.as_slice(), value.as_slice())?,
                    None => entries.remove(key.as_slice())?,
                };
            }
            let revision = rand::random_range(1..=u64::MAX);
            revisions.insert(
                (namespace.plugin.as_str(), namespace.rules.spelled_out().as_str()),
                revision,
            )?;
            Ok(Ok(Revision(revision)))
        })?
    }

    /// The selected namespaces that hold anything.
    pub fn summaries(&self, selection: &Selection) -> Result<Vec<Summary>, StoreError> {
        self.0.read(|transaction| {
            let mut summaries = Vec::new();
            for namespace in selection.namespaces(&transaction.open_table(REVISIONS)?)? {
                let table = transaction.open_table(entries_table(&namespace.table_name()))?;
                let (entries, bytes) = (table.len()?, table.stats()?.stored_bytes());
                summaries.extend((entries > 0).then_some(Summary { namespace, entries, bytes }));
            }
            Ok(summaries)
        })
    }

    /// Forgets the selected namespaces, and returns how many entries they held.
    pub fn clear(&self, selection: &Selection) -> Result<u64, StoreError> {
        self.0.write(|transaction| {
            let mut revisions = transaction.open_table(REVISIONS)?;
            let mut cleared = 0;
            for namespace in selection.namespaces(&revisions)? {
                let table = transaction.open_table(entries_table(&namespace.table_name()))?;
                cleared += table.len()?;
                transaction.delete_table(table)?;
                revisions
                    .remove((namespace.plugin.as_str(), namespace.rules.spelled_out().as_str()))?;
            }
            Ok(cleared)
        })
    }
}

fn entries_table(name: &str) -> TableDefinition<'_, &'static [u8], &'static [u8]> {
    TableDefinition::new(name)
}

fn snapshot(
    revision: Revision,
    table: &impl ReadableTable<&'static [u8], &'static [u8]>,
) -> Result<Snapshot, redb::Error> {
    let rows = table
        .iter()?
        .map(|row| row.map(|(key, value)| (key.value().to_vec(), value.value().to_vec())));
    Ok(Snapshot { revision, entries: rows.collect::<Result<_, _>>()? })
}
