//! A redb file that is checked before it is trusted, shared with other processes, and made only
//! when there is something to put in it.

mod dry_run;
mod erase;
mod lock_waiter;
#[cfg(any(test, feature = "memory-disk"))]
mod memory;
mod opening;
mod shared_file;
#[cfg(test)]
mod tests;

use std::fs;
use std::io::{self, ErrorKind};
use std::path::PathBuf;
use std::sync::{Arc, Mutex};

pub use erase::Remainder;
use inarow_base::job::lock;
#[cfg(any(test, feature = "memory-disk"))]
pub use memory::{Failing, MemoryDisk};
use opening::{Access, Handle, Inode, StoreFile};
use redb::{ReadTransaction, ReadableTable, TableDefinition, WriteTransaction};
use tr::tr;

use super::error::{Reporter, StoreError};

const META: TableDefinition<&str, u32> = TableDefinition::new("meta");
const SCHEMA_KEY: &str = "schema";

/// The result of work inside a transaction, unless another error is named.
pub type Result<T, E = redb::Error> = std::result::Result<T, E>;

pub struct Database {
    file: StoreFile,
    open: Mutex<Option<Arc<Open>>>,
    /// The disk that stands in for the file in a test.
    #[cfg(any(test, feature = "memory-disk"))]
    memory: Option<MemoryDisk>,
}

struct Open {
    inode: Option<Inode>,
    handle: Handle,
}

impl Database {
    /// A new file gets `schema`. A file with a lower one opens as it is, for the caller to migrate.
    pub fn new(path: PathBuf, schema: u32, report: Reporter) -> Database {
        Database {
            file: StoreFile::new(path, schema, report),
            open: Mutex::default(),
            #[cfg(any(test, feature = "memory-disk"))]
            memory: None,
        }
    }

    pub fn report(&self, error: StoreError) {
        (self.file.report)(error);
    }

    /// Reads a consistent view. A file or a table that does not exist yet reads as the default.
    /// The file is not written to, unless a killed writer left it in need of repair. If it
    /// cannot be written then, it is repaired in memory.
    pub fn read<T: Default>(
        &self,
        read: impl FnOnce(&ReadTransaction) -> Result<T>,
    ) -> Result<T, StoreError> {
        let Some(open) = self.open(Access::Read)? else { return Ok(T::default()) };
        match open.handle.begin_read().and_then(|transaction| read(&transaction)) {
            Ok(value) => Ok(value),
            Err(redb::Error::TableDoesNotExist(_)) => Ok(T::default()),
            Err(error) => Err(self.closed_by(StoreError::read(&self.file.path, reason(error)))),
        }
    }

    /// Commits all that `write` does, or nothing. Other processes' writes wait meanwhile.
    pub fn write<T>(
        &self,
        write: impl FnOnce(&WriteTransaction) -> Result<T>,
    ) -> Result<T, StoreError> {
        let transaction = self.begin_write()?;
        let committed = write(&transaction).and_then(|value| {
            transaction.commit()?;
            Ok(value)
        });
        committed.map_err(|error| self.write_failed(error))
    }

    /// The schema of the file, if there is a file.
    pub fn stored_schema(&self) -> Result<Option<u32>, StoreError> {
        self.read(|transaction| schema_in(&transaction.open_table(META)?))
    }

    /// Deletes the file, once what it held has moved elsewhere.
    pub fn remove(&self) -> Result<(), StoreError> {
        self.close();
        match fs::remove_file(&self.file.path) {
            Err(error) if error.kind() != ErrorKind::NotFound => {
                Err(StoreError::write(&self.file.path, error))
            }
            _ => Ok(()),
        }
    }

    /// Leaves the file as one that needs no repair. The next use opens it again.
    pub fn close(&self) {
        lock(&self.open).take();
    }

    fn begin_write(&self) -> Result<WriteTransaction, StoreError> {
        let disappeared = || StoreError::write(&self.file.path, tr!("it has disappeared"));
        loop {
            let open = self.open(Access::Write)?.ok_or_else(disappeared)?;
            let Handle::Writable(database) = &open.handle else { return Err(disappeared()) };
            let transaction = database.begin_write().map_err(|error| self.write_failed(error))?;
            // The writer that was waited for may have replaced the file, or migrated it.
            if open.inode != self.file.inode() {
                continue;
            }
            if schema(&transaction).map_err(|error| self.write_failed(error))? > self.file.schema {
                return Err(self.closed_by(StoreError::Newer { path: self.file.path.clone() }));
            }
            return Ok(transaction);
        }
    }

    fn write_failed(&self, error: impl Into<redb::Error>) -> StoreError {
        self.closed_by(StoreError::write(&self.file.path, reason(error.into())))
    }

    /// Closes the file and returns `error`. redb refuses all work after a failed write, so the next
    /// use opens and checks the file anew.
    fn closed_by(&self, error: StoreError) -> StoreError {
        self.close();
        error
    }

    fn open(&self, access: Access) -> Result<Option<Arc<Open>>, StoreError> {
        let mut open = lock(&self.open);
        // The file may have been removed or replaced by someone else since it was opened.
        let inode = self.file.inode();
        let serves =
            |open: &Arc<Open>| open.inode == inode && self.file.serves(&open.handle, access);
        if !open.as_ref().is_some_and(serves) {
            *open = None;
            *open = self.open_anew(access)?.map(Arc::new);
        }
        Ok(open.clone())
    }

    fn open_anew(&self, access: Access) -> Result<Option<Open>, StoreError> {
        #[cfg(any(test, feature = "memory-disk"))]
        if let Some(disk) = &self.memory {
            return disk.open(&self.file, access).map(Some);
        }
        self.file.open(access)
    }
}

/// The schema that the file has in this transaction.
pub fn schema(transaction: &WriteTransaction) -> Result<u32> {
    Ok(schema_in(&transaction.open_table(META)?)?.unwrap_or_default())
}

/// Sets the schema, in the transaction that migrates the file.
pub fn set_schema(transaction: &WriteTransaction, schema: u32) -> Result<()> {
    transaction.open_table(META)?.insert(SCHEMA_KEY, schema)?;
    Ok(())
}

fn schema_in(meta: &impl ReadableTable<&'static str, u32>) -> Result<Option<u32>> {
    Ok(meta.get(SCHEMA_KEY)?.map(|found| found.value()))
}

/// Reads a row that is stored as JSON.
pub(crate) fn decode<T: serde::de::DeserializeOwned>(text: &str) -> Result<T> {
    Ok(serde_json::from_str(text).map_err(io::Error::from)?)
}

pub(crate) fn encode(row: &impl serde::Serialize) -> io::Result<String> {
    Ok(serde_json::to_string(row)?)
}

/// An error's text, without redb's "I/O error: " in front.
fn reason(error: redb::Error) -> String {
    match error {
        redb::Error::Io(error) => error.to_string(),
        error => error.to_string(),
    }
}
