//! A redb file that is checked before it is trusted, shared with other processes, and made only
//! when there is something to put in it.

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use redb::{
    Builder, ConcurrencyMode, ReadOnlyDatabase, ReadTransaction, ReadableDatabase, ReadableTable,
    TableDefinition, WriteTransaction,
};
use tr::tr;

use super::error::{Reporter, StoreError, set_aside};

const META: TableDefinition<&str, u32> = TableDefinition::new("meta");
const SCHEMA_KEY: &str = "schema";
const CACHE_BYTES: usize = 8 << 20;

pub struct Database {
    path: PathBuf,
    schema: u32,
    report: Reporter,
    open: Mutex<Option<Open>>,
}

struct Open {
    inode: u64,
    handle: Arc<Handle>,
}

enum Handle {
    Writable(redb::Database),
    /// With the reason that it is no more than that.
    ReadOnly(ReadOnlyDatabase, String),
}

enum Refusal {
    Damaged(String),
    Newer,
    Other(String),
}

impl Database {
    pub fn new(path: PathBuf, schema: u32, report: Reporter) -> Database {
        Database { path, schema, report, open: Mutex::default() }
    }

    pub fn report(&self, error: StoreError) {
        (self.report)(error);
    }

    /// Reads a consistent view. A file or a table that does not exist yet reads as the default.
    pub fn read<T: Default>(
        &self,
        read: impl FnOnce(&ReadTransaction) -> Result<T, redb::Error>,
    ) -> Result<T, StoreError> {
        let Some(handle) = self.handle(false)? else { return Ok(T::default()) };
        let transaction = match &*handle {
            Handle::Writable(database) => database.begin_read(),
            Handle::ReadOnly(database, _) => database.begin_read(),
        };
        match transaction.map_err(Into::into).and_then(|transaction| read(&transaction)) {
            Ok(value) => Ok(value),
            Err(redb::Error::TableDoesNotExist(_)) => Ok(T::default()),
            Err(error) => Err(self.closed_by(StoreError::read(&self.path, error))),
        }
    }

    /// Commits all that `write` does, or nothing. Other processes' writes wait meanwhile.
    pub fn write<T>(
        &self,
        write: impl FnOnce(&WriteTransaction) -> Result<T, redb::Error>,
    ) -> Result<T, StoreError> {
        let handle = self.handle(true)?;
        let database = match handle.as_deref() {
            Some(Handle::Writable(database)) => database,
            Some(Handle::ReadOnly(_, reason)) => {
                return Err(self.closed_by(StoreError::write(&self.path, reason)));
            }
            None => return Err(StoreError::write(&self.path, tr!("it has disappeared"))),
        };
        commit(database, write)
            .map_err(|error| self.closed_by(StoreError::write(&self.path, error)))
    }

    /// Sets the file aside for holding something that cannot be decoded.
    pub fn condemn(&self, reason: String) -> Result<(), StoreError> {
        self.close();
        set_aside(&self.path, reason, &self.report)
    }

    /// redb refuses all work after a failed write, so the next use opens and checks the file anew.
    fn closed_by(&self, error: StoreError) -> StoreError {
        self.close();
        error
    }

    fn close(&self) {
        self.open.lock().unwrap_or_else(PoisonError::into_inner).take();
    }

    fn handle(&self, create: bool) -> Result<Option<Arc<Handle>>, StoreError> {
        let mut open = self.open.lock().unwrap_or_else(PoisonError::into_inner);
        // The file may have been removed or set aside by someone else since it was opened.
        let inode = self.inode();
        if open.as_ref().map(|open| open.inode) != inode || (create && inode.is_none()) {
            *open = None;
            *open = self.open_checked(create)?;
        }
        Ok(open.as_ref().map(|open| Arc::clone(&open.handle)))
    }

    fn inode(&self) -> Option<u64> {
        fs::metadata(&self.path).ok().map(|metadata| metadata.ino())
    }

    fn open_checked(&self, create: bool) -> Result<Option<Open>, StoreError> {
        let path = &self.path;
        let folder = path.parent().unwrap_or(path);
        if create {
            fs::create_dir_all(folder).map_err(|error| StoreError::write(path, error))?;
        }
        // Two processes must not both create the file, or both set it aside.
        let _turn = File::open(folder).and_then(|folder| folder.lock().map(|()| folder));
        loop {
            if self.inode().is_none() && create {
                self.create(folder).map_err(|error| StoreError::write(path, error))?;
            }
            let Some(inode) = self.inode() else { return Ok(None) };
            match self.open_file() {
                Ok(handle) => return Ok(Some(Open { inode, handle: Arc::new(handle) })),
                Err(Refusal::Newer) => return Err(StoreError::Newer { path: path.clone() }),
                Err(Refusal::Other(reason)) => return Err(StoreError::read(path, reason)),
                Err(Refusal::Damaged(reason)) => set_aside(path, reason, &self.report)?,
            }
        }
    }

    /// The file appears whole, so one that is empty or has no schema version is a damaged one.
    fn create(&self, folder: &Path) -> Result<(), redb::Error> {
        let temporary = tempfile::NamedTempFile::new_in(folder)
            .map_err(|error| io::Error::from(error.kind()))?;
        commit(&builder().create(&temporary)?, |transaction| {
            transaction.open_table(META)?.insert(SCHEMA_KEY, self.schema)?;
            Ok(())
        })?;
        temporary.persist_noclobber(&self.path).map_err(|failure| failure.error)?;
        Ok(())
    }

    /// Looks before it touches: opening for writing changes a file, even a damaged or newer one.
    fn open_file(&self) -> Result<Handle, Refusal> {
        let preview = match builder().open_read_only(&self.path) {
            Ok(database) => Some(self.check_schema(database)?),
            // It was not closed, and only a writer can repair that.
            Err(redb::DatabaseError::RepairAborted) => None,
            Err(error) => return Err(refusal(error.into())),
        };
        if let Err(reason) = File::options().write(true).open(&self.path) {
            let read_only = preview.map(|database| Handle::ReadOnly(database, reason.to_string()));
            return read_only.ok_or(Refusal::Other(reason.to_string()));
        }
        match builder().open(&self.path).map_err(|error| refusal(error.into())) {
            Ok(database) => Ok(Handle::Writable(self.check_schema(database)?)),
            Err(Refusal::Other(reason)) => match preview {
                Some(database) => Ok(Handle::ReadOnly(database, reason)),
                None => Err(Refusal::Other(reason)),
            },
            Err(refusal) => Err(refusal),
        }
    }

    fn check_schema<D: ReadableDatabase>(&self, database: D) -> Result<D, Refusal> {
        let read = || -> Result<Option<u32>, redb::Error> {
            Ok(database.begin_read()?.open_table(META)?.get(SCHEMA_KEY)?.map(|found| found.value()))
        };
        match read().map_err(refusal)? {
            Some(schema) if schema > self.schema => Err(Refusal::Newer),
            Some(_) => Ok(database),
            None => Err(Refusal::Damaged(tr!("it has no schema version"))),
        }
    }
}

fn builder() -> Builder {
    let mut builder = Builder::new();
    builder
        .set_cache_size(CACHE_BYTES)
        .set_concurrency_mode(ConcurrencyMode::MultiWriter)
        // A plain open trusts the file, and a damaged one then reads back wrong or panics.
        .set_check_integrity_on_open(true);
    builder
}

fn commit<T>(
    database: &redb::Database,
    write: impl FnOnce(&WriteTransaction) -> Result<T, redb::Error>,
) -> Result<T, redb::Error> {
    let transaction = database.begin_write()?;
    let value = write(&transaction)?;
    transaction.commit()?;
    Ok(value)
}

fn refusal(error: redb::Error) -> Refusal {
    use redb::Error::*;
    match &error {
        Io(io) if matches!(io.kind(), ErrorKind::InvalidData | ErrorKind::UnexpectedEof) => {
            Refusal::Damaged(io.to_string())
        }
        Corrupted(reason) => Refusal::Damaged(reason.clone()),
        UpgradeRequired(_) | TableDoesNotExist(_) | TableTypeMismatch { .. } => {
            Refusal::Damaged(error.to_string())
        }
        _ => Refusal::Other(error.to_string()),
    }
}
