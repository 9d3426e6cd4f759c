//! Deleting for good. redb leaves deleted data in its free pages, so what remains is copied to a
//! new file, which takes the old one's place.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io;
use std::os::unix::fs::OpenOptionsExt;
use std::path::Path;

use redb::{Key, ReadableTable, TableDefinition, TableHandle, Value, WriteTransaction};

use super::opening::builder;
use super::{Database, META, Result};
use crate::StoreError;

/// Copies tables to the new file. Only a store knows the types of its tables.
pub struct Remainder<'a> {
    pub from: &'a WriteTransaction,
    to: &'a WriteTransaction,
}

impl Remainder<'_> {
    pub fn keep<K: Key + 'static, V: Value + 'static>(
        &self,
        table: TableDefinition<K, V>,
    ) -> Result<()> {
        let mut copy = self.to.open_table(table)?;
        for row in self.from.open_table(table)?.iter()? {
            let (key, value) = row?;
            copy.insert(key.value(), value.value())?;
        }
        Ok(())
    }

    fn check_complete(&self) -> Result<()> {
        let kept: HashSet<_> =
            self.to.list_tables()?.map(|table| table.name().to_owned()).collect();
        match self.from.list_tables()?.find(|table| !kept.contains(table.name())) {
            Some(table) => Err(redb::Error::TableExists(table.name().to_owned())),
            None => Ok(()),
        }
    }
}

impl Database {
    /// Like [`write`](Self::write), but what `write` deleted is no longer in the file's bytes.
    /// `remainder` must [`keep`](Remainder::keep) each table of the store, or nothing is done.
    pub fn erase<T>(
        &self,
        write: impl FnOnce(&WriteTransaction) -> Result<T>,
        remainder: impl FnOnce(&Remainder) -> Result<()>,
    ) -> Result<T, StoreError> {
        #[cfg(any(test, feature = "memory-disk"))]
        if self.memory.is_some() {
            return self.write(write);
        }
        // This transaction is never committed. It holds other writers off until the new file is in place.
        let transaction = self.begin_write()?;
        let erased = write(&transaction)
            .and_then(|value| rewrite(&self.file.path, &transaction, remainder).map(|()| value));
        drop(transaction);
        self.close();
        erased.map_err(|error| self.write_failed(error))
    }
}

fn rewrite(
    path: &Path,
    from: &WriteTransaction,
    remainder: impl FnOnce(&Remainder) -> Result<()>,
) -> Result<()> {
    let path = path.canonicalize()?;
    // The name is fixed, so that the next erasure disposes of a copy that a kill left behind.
    let copy = path.with_added_extension("new");
    let replaced = fill(&copy, from, remainder).and_then(|()| Ok(fs::rename(&copy, &path)?));
    if replaced.is_err() {
        let _ = fs::remove_file(&copy);
    }
    replaced?;
    Ok(File::open(path.parent().ok_or(io::Error::from(io::ErrorKind::NotFound))?)?.sync_all()?)
}

fn fill(
    copy: &Path,
    from: &WriteTransaction,
    remainder: impl FnOnce(&Remainder) -> Result<()>,
) -> Result<()> {
    File::options().write(true).create(true).truncate(true).mode(0o600).open(copy)?;
    let database = builder().create(copy)?;
    let to = database.begin_write()?;
    let tables = Remainder { from, to: &to };
    tables.keep(META)?;
    remainder(&tables)?;
    tables.check_complete()?;
    to.commit()?;
    Ok(database.close()?)
}
