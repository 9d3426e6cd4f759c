//! From a path to a file that can be trusted: created, checked, repaired or set aside.

use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind};
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, SystemTime};

use inarow_base::create_private_folder;
use redb::{Builder, ConcurrencyMode, ReadOnlyDatabase, ReadTransaction, ReadableDatabase};
use tr::tr;

use super::dry_run::DryRunFile;
use super::lock_waiter::LockWaiter;
use super::shared_file::SharedFile;
use super::{META, Open, Result, reason, schema_in, set_schema};
use crate::error::{Reporter, StoreError, set_aside};

const CACHE_BYTES: usize = 8 << 20;
// A file that is being copied into place looks broken, so it must first lie unchanged for a while.
const STILL_BEFORE_REPAIR: Duration = Duration::from_millis(200);
const STILL_BEFORE_SETTING_ASIDE: Duration = Duration::from_secs(1);
/// A file that was sound earlier in this run is far more likely overwritten than damaged.
const STILL_IF_SOUND_EARLIER: Duration = Duration::from_secs(60);

pub type Inode = u64;

#[derive(Clone, Copy, PartialEq)]
pub enum Access {
    Read,
    Write,
}

pub enum Handle {
    Writable(redb::Database),
    ReadOnly(ReadOnlyDatabase),
    /// A file that needs repair and cannot be written, as it was when it was modified at this time.
    RepairedInMemory(redb::Database, Option<SystemTime>),
}

impl Handle {
    pub fn begin_read(&self) -> Result<ReadTransaction> {
        Ok(match self {
            Handle::Writable(database) | Handle::RepairedInMemory(database, _) => {
                database.begin_read()
            }
            Handle::ReadOnly(database) => database.begin_read(),
        }?)
    }
}

enum Refusal {
    /// The file was not closed, and only a writer can repair that.
    Unrepaired,
    Damaged(String),
    Newer,
    Other(String),
}

pub struct StoreFile {
    pub path: PathBuf,
    pub schema: u32,
    pub report: Reporter,
    lock_waiter: Arc<LockWaiter>,
    sound_earlier: AtomicBool,
}

impl StoreFile {
    pub fn new(path: PathBuf, schema: u32, report: Reporter) -> StoreFile {
        StoreFile { path, schema, report, lock_waiter: Arc::default(), sound_earlier: false.into() }
    }

    pub fn inode(&self) -> Option<Inode> {
        fs::metadata(&self.path).ok().map(|metadata| metadata.ino())
    }

    /// Whether an open handle is still good for `access`.
    pub fn serves(&self, handle: &Handle, access: Access) -> bool {
        match handle {
            Handle::Writable(_) => true,
            Handle::ReadOnly(_) => access == Access::Read,
            Handle::RepairedInMemory(_, when) => access == Access::Read && *when == self.modified(),
        }
    }

    pub fn error(&self, access: Access, reason: impl ToString) -> StoreError {
        match access {
            Access::Read => StoreError::read(&self.path, reason),
            Access::Write => StoreError::write(&self.path, reason),
        }
    }

    /// Opens the file. Returns `None` if there is none, and none is needed.
    pub(super) fn open(&self, access: Access) -> Result<Option<Open>, StoreError> {
        loop {
            if access == Access::Write && self.inode().is_none() {
                self.create().map_err(|error| self.error(access, reason(error)))?;
            }
            let Some(inode) = self.inode() else { return Ok(None) };
            let verdict = self.lock_waiter.wait(|| Ok(self.examine(access)), || self.modified());
            match verdict.map_err(|error| self.error(access, error))? {
                _ if self.inode() != Some(inode) => {}
                Ok(handle) => {
                    self.sound_earlier.store(true, Relaxed);
                    return Ok(Some(Open { inode: Some(inode), handle }));
                }
                Err(Refusal::Damaged(reason)) => self.set_aside(Some(inode), reason)?,
                Err(Refusal::Newer) => return Err(StoreError::Newer { path: self.path.clone() }),
                Err(Refusal::Other(reason)) => return Err(self.error(access, reason)),
                Err(Refusal::Unrepaired) => {
                    return Err(self.error(access, redb::Error::RepairAborted));
                }
            }
        }
    }

    /// Sets a damaged file aside, unless it is no longer `inode` because another process was first.
    pub fn set_aside(&self, inode: Option<Inode>, reason: String) -> Result<(), StoreError> {
        let _turn = self.lock_folder().map_err(|error| StoreError::read(&self.path, error))?;
        if inode.is_some() && inode == self.inode() {
            set_aside(&self.path, reason, &self.report)?;
            self.sound_earlier.store(false, Relaxed);
        }
        Ok(())
    }

    fn folder(&self) -> &Path {
        self.path.parent().unwrap_or(&self.path)
    }

    fn lock_folder(&self) -> io::Result<File> {
        let folder = File::open(self.folder())?;
        let attempt = || match folder.try_lock() {
            Ok(()) => Ok(Some(())),
            Err(TryLockError::WouldBlock) => Ok(None),
            Err(TryLockError::Error(error)) => Err(error),
        };
        self.lock_waiter.wait(attempt, || ())?;
        Ok(folder)
    }

    /// Creates the file in one step, so one that is empty or has no schema version is a damaged one.
    fn create(&self) -> Result<()> {
        create_private_folder(self.folder())?;
        let temporary = tempfile::NamedTempFile::new_in(self.folder())
            .map_err(|error| io::Error::from(error.kind()))?;
        initialize(&builder().create(&temporary)?, self.schema)?;
        match temporary.persist_noclobber(&self.path) {
            // Failing is harmless if another process has just created the file.
            Err(failure) if self.inode().is_none() => Err(failure.error.into()),
            _ => Ok(File::open(self.folder())?.sync_all()?),
        }
    }

    fn modified(&self) -> Option<SystemTime> {
        fs::metadata(&self.path).and_then(|metadata| metadata.modified()).ok()
    }

    /// Checks the file before opening it for writing, which changes even a damaged or newer one.
    /// Returns `None` if it is too early to tell.
    fn examine(&self, access: Access) -> Option<Result<Handle, Refusal>> {
        let modified = self.modified();
        let changed = || modified != self.modified();
        let still_for =
            |time| !modified.is_some_and(|when| when.elapsed().is_ok_and(|age| age < time));
        let before_setting_aside = if self.sound_earlier.load(Relaxed) {
            STILL_IF_SOUND_EARLIER
        } else {
            STILL_BEFORE_SETTING_ASIDE
        };
        let checked = match self.checked(|| self.open_as(Access::Read)) {
            Ok(handle) if access == Access::Read => return Some(Ok(handle)),
            Err(Refusal::Unrepaired) if !still_for(STILL_BEFORE_REPAIR) => return None,
            Err(Refusal::Unrepaired) => match self.checked(|| self.dry_run_repair(modified)) {
                _ if changed() => return None,
                repaired => repaired,
            },
            checked => checked,
        };
        // A read-only handle is let go before the file is opened for writing.
        let repaired = checked.map(|handle| match handle {
            Handle::RepairedInMemory(..) if access == Access::Read => Some(handle),
            _ => None,
        });
        match repaired {
            Ok(repaired) => Some(match self.checked(|| self.open_as(Access::Write)) {
                // The file was sound a moment ago, so another program must be replacing it.
                Err(Refusal::Damaged(reason)) if changed() => Err(Refusal::Other(reason)),
                Err(refusal @ Refusal::Other(_)) => repaired.ok_or(refusal),
                verdict => verdict,
            }),
            Err(Refusal::Damaged(_)) if changed() || !still_for(before_setting_aside) => None,
            Err(refusal) => Some(Err(refusal)),
        }
    }

    fn checked(&self, open: impl Fn() -> Result<Handle>) -> Result<Handle, Refusal> {
        let handle = open().map_err(refusal)?;
        let schema = handle.begin_read().and_then(|read| schema_in(&read.open_table(META)?));
        match schema.map_err(refusal)? {
            Some(schema) if schema > self.schema => Err(Refusal::Newer),
            Some(_) => Ok(handle),
            None => Err(Refusal::Damaged(tr!("it has no schema version"))),
        }
    }

    fn open_as(&self, access: Access) -> Result<Handle> {
        let file = SharedFile::new(self.file(access)?, Arc::clone(&self.lock_waiter))?;
        Ok(match access {
            Access::Read => Handle::ReadOnly(builder().open_read_only_with_backend(file)?),
            Access::Write => Handle::Writable(builder().create_with_backend(file)?),
        })
    }

    fn dry_run_repair(&self, modified: Option<SystemTime>) -> Result<Handle> {
        let file = DryRunFile::new(self.file(Access::Read)?)?;
        let mut builder = builder();
        builder.set_concurrency_mode(ConcurrencyMode::ExclusiveWriter);
        Ok(Handle::RepairedInMemory(builder.create_with_backend(file)?, modified))
    }

    fn file(&self, access: Access) -> io::Result<File> {
        let file = File::options().read(true).write(access == Access::Write).open(&self.path)?;
        match file.metadata()?.len() {
            // redb would start a new database in an empty file.
            0 => Err(ErrorKind::UnexpectedEof.into()),
            _ => Ok(file),
        }
    }
}

pub fn builder() -> Builder {
    let mut builder = Builder::new();
    builder
        .set_cache_size(CACHE_BYTES)
        .set_concurrency_mode(ConcurrencyMode::MultiWriter)
        // A plain open trusts the file, and a damaged one then reads back wrong or panics.
        .set_check_integrity_on_open(true);
    builder
}

pub fn initialize(database: &redb::Database, schema: u32) -> Result<()> {
    let transaction = database.begin_write()?;
    set_schema(&transaction, schema)?;
    Ok(transaction.commit()?)
}

fn refusal(error: redb::Error) -> Refusal {
    use redb::Error::*;
    match &error {
        RepairAborted => Refusal::Unrepaired,
        Io(io) if matches!(io.kind(), ErrorKind::InvalidData | ErrorKind::UnexpectedEof) => {
            Refusal::Damaged(io.to_string())
        }
        // redb reports a later file format as corruption, so only the text tells the two apart.
        Corrupted(reason)
            if reason.starts_with("Expected file format version") && !reason.ends_with(" 0") =>
        {
            Refusal::Newer
        }
        Corrupted(reason) => Refusal::Damaged(reason.clone()),
        UpgradeRequired(_) | TableDoesNotExist(_) | TableTypeMismatch { .. } => {
            Refusal::Damaged(error.to_string())
        }
        _ => Refusal::Other(reason(error)),
    }
}
