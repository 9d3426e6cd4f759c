//! How a namespace lies in the file.

use inarow_game::GameResult;
use redb::{
    ReadTransaction, ReadableTable, TableDefinition, TableError, TableHandle, WriteTransaction,
};

use super::{Entry, Namespace, Revision, Selection};
use crate::database::{Remainder, Result};

type RevisionKey = (&'static str, &'static str);
/// A level, and a number of games that it has learned from.
type ResultKey = (&'static str, u64);

/// The examiners, and the wins, draws and losses of the exam and of the training before it.
type ExamRow = (&'static str, [u32; 3], [u32; 3]);
type Bytes = &'static [u8];

/// Each namespace that exists, by plugin id and spelled-out rules.
pub const REVISIONS: TableDefinition<RevisionKey, u64> = TableDefinition::new("revisions");

/// How many games each namespace has learned from by self-training.
const SELF_PLAYED: TableDefinition<RevisionKey, u64> = TableDefinition::new("self-played");

/// The names of one namespace's tables. Its entries and results exist once it has a revision.
pub struct Tables {
    plugin: String,
    rules: String,
    entries: String,
    results: String,
    exams: String,
}

impl Tables {
    pub fn of(Namespace { plugin, rules }: &Namespace) -> Tables {
        let rules = rules.spelled_out();
        Tables {
            plugin: plugin.clone(),
            entries: format!("entries/{plugin}/{rules}"),
            results: format!("results/{plugin}/{rules}"),
            exams: format!("exams/{plugin}/{rules}"),
            rules,
        }
    }

    pub fn entries(&self) -> TableDefinition<'_, Bytes, Bytes> {
        TableDefinition::new(&self.entries)
    }

    /// The letter of each learned game's result, by level and number.
    pub fn results(&self) -> TableDefinition<'_, ResultKey, char> {
        TableDefinition::new(&self.results)
    }

    pub fn exams(&self) -> TableDefinition<'_, ResultKey, ExamRow> {
        TableDefinition::new(&self.exams)
    }

    pub fn self_played(&self, transaction: &ReadTransaction) -> Result<u64> {
        match transaction.open_table(SELF_PLAYED) {
            Err(TableError::TableDoesNotExist(_)) => Ok(0),
            table => Ok(table?.get(self.key())?.map_or(0, |games| games.value())),
        }
    }

    pub fn change_self_played(
        &self,
        transaction: &WriteTransaction,
        change: impl FnOnce(u64) -> u64,
    ) -> Result<()> {
        let mut table = transaction.open_table(SELF_PLAYED)?;
        let before = table.get(self.key())?.map_or(0, |games| games.value());
        let after = change(before);
        if after != before {
            table.insert(self.key(), after)?;
        }
        Ok(())
    }

    fn key(&self) -> (&str, &str) {
        (&self.plugin, &self.rules)
    }

    pub fn revision(&self, revisions: &impl ReadableTable<RevisionKey, u64>) -> Result<Revision> {
        let found = revisions.get(self.key())?;
        Ok(found.map(|revision| Revision(revision.value())).unwrap_or_default())
    }

    /// Marks the namespace as changed.
    pub fn revise(&self, transaction: &WriteTransaction) -> Result<Revision> {
        transaction.open_table(self.entries())?;
        transaction.open_table(self.results())?;
        let revision = rand::random_range(1..=u64::MAX);
        transaction.open_table(REVISIONS)?.insert(self.key(), revision)?;
        Ok(Revision(revision))
    }

    pub fn append_results(
        &self,
        transaction: &WriteTransaction,
        level: &str,
        results: &[GameResult],
    ) -> Result<()> {
        let mut table = transaction.open_table(self.results())?;
        let played = games_played(&table, level)?;
        for (number, result) in (played + 1..).zip(results) {
            table.insert((level, number), result.letter())?;
        }
        Ok(())
    }

    pub fn delete(&self, transaction: &WriteTransaction) -> Result<()> {
        transaction.delete_table(self.entries())?;
        transaction.delete_table(self.results())?;
        transaction.delete_table(self.exams())?;
        transaction.open_table(SELF_PLAYED)?.remove(self.key())?;
        transaction.open_table(REVISIONS)?.remove(self.key())?;
        Ok(())
    }
}

pub fn keep_all(remainder: &Remainder) -> Result<()> {
    remainder.keep(REVISIONS)?;
    remainder.keep(SELF_PLAYED)?;
    // The tables are found by name, since a namespace may have rules that only a later release can read.
    for table in remainder.from.list_tables()? {
        let name = table.name();
        match name.split_once('/') {
            Some(("entries", _)) => remainder.keep(TableDefinition::<Bytes, Bytes>::new(name))?,
            Some(("results", _)) => {
                remainder.keep(TableDefinition::<ResultKey, char>::new(name))?;
            }
            Some(("exams", _)) => {
                remainder.keep(TableDefinition::<ResultKey, ExamRow>::new(name))?;
            }
            _ => {}
        }
    }
    Ok(())
}

pub fn games_played(results: &impl ReadableTable<ResultKey, char>, level: &str) -> Result<u64> {
    let last = results.range((level, 0)..=(level, u64::MAX))?.next_back().transpose()?;
    Ok(last.map_or(0, |(key, _)| key.value().1))
}

pub fn selected(
    revisions: &impl ReadableTable<RevisionKey, u64>,
    selection: &Selection,
) -> Result<Vec<Namespace>> {
    let mut found = Vec::new();
    for row in revisions.iter()? {
        let (key, _) = row?;
        let (plugin, rules) = key.value();
        let Ok(rules) = rules.parse() else { continue };
        let namespace = Namespace { plugin: plugin.to_owned(), rules };
        if selection.contains(&namespace) {
            found.push(namespace);
        }
    }
    Ok(found)
}

pub fn all_entries(table: &impl ReadableTable<Bytes, Bytes>) -> Result<Vec<Entry>> {
    let mut entries = Vec::new();
    for row in table.iter()? {
        let (key, value) = row?;
        entries.push((key.value().to_vec(), value.value().to_vec()));
    }
    Ok(entries)
}

pub fn all_results(table: &impl ReadableTable<ResultKey, char>) -> Result<super::Results> {
    let mut results = super::Results::new();
    for row in table.iter()? {
        let (key, letter) = row?;
        results
            .entry(key.value().0.to_owned())
            .or_default()
            .extend(GameResult::from_letter(letter.value()));
    }
    Ok(results)
}
