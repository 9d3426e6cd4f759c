//! A disk for tests: in memory, and failing on demand.

use std::io::{self, ErrorKind};
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex};

use redb::backends::InMemoryBackend;
use redb::{BackendError, StorageBackend};

use super::opening::{Access, Handle, StoreFile, initialize};
use super::{Database, Open, reason};
use crate::{Reporter, StoreError};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Failing {
    #[default]
    Nothing,
    /// Writes fail, as on a full disk.
    Writes,
    /// Syncs fail. What was written is there all the same, so a commit that fails may yet have been stored.
    Syncs,
}

/// Holds one database. Clones share it, and it outlives each [`Database`] that is opened on it.
/// It has no locks, so only one of those may be in use at a time.
#[derive(Clone, Debug, Default)]
pub struct MemoryDisk {
    bytes: Arc<InMemoryBackend>,
    failing: Arc<Mutex<Failing>>,
    bytes_written: Arc<AtomicUsize>,
}

impl Database {
    pub fn in_memory(disk: &MemoryDisk, schema: u32, report: Reporter) -> Database {
        if disk.bytes.len().unwrap() == 0 {
            let reliable = MemoryDisk { failing: Arc::default(), ..disk.clone() };
            initialize(&redb::Builder::new().create_with_backend(reliable).unwrap(), schema)
                .unwrap();
        }
        let nowhere = "/dev/null/memory.redb".into();
        Database { memory: Some(disk.clone()), ..Database::new(nowhere, schema, report) }
    }
}

impl MemoryDisk {
    pub fn fail(&self, failing: Failing) {
        *self.failing.lock().unwrap() = failing;
    }

    pub fn bytes_written(&self) -> usize {
        self.bytes_written.load(Relaxed)
    }

    pub fn size(&self) -> u64 {
        self.bytes.len().unwrap()
    }

    pub(super) fn open(&self, file: &StoreFile, access: Access) -> Result<Open, StoreError> {
        match redb::Builder::new().create_with_backend(self.clone()) {
            Ok(database) => Ok(Open { inode: None, handle: Handle::Writable(database) }),
            Err(error) => Err(file.error(access, reason(error.into()))),
        }
    }

    fn unless_failing(&self, operation: Failing) -> Result<(), BackendError> {
        if *self.failing.lock().unwrap() == operation {
            return Err(io::Error::from(ErrorKind::StorageFull).into());
        }
        Ok(())
    }
}

impl StorageBackend for MemoryDisk {
    fn len(&self) -> Result<u64, BackendError> {
        self.bytes.len()
    }

    fn read(&self, offset: u64, out: &mut [u8]) -> Result<(), BackendError> {
        self.bytes.read(offset, out)
    }

    fn set_len(&self, length: u64) -> Result<(), BackendError> {
        self.unless_failing(Failing::Writes)?;
        self.bytes.set_len(length)
    }

    fn sync_data(&self) -> Result<(), BackendError> {
        self.unless_failing(Failing::Syncs)
    }

    fn write(&self, offset: u64, data: &[u8]) -> Result<(), BackendError> {
        self.unless_failing(Failing::Writes)?;
        self.bytes_written.fetch_add(data.len(), Relaxed);
        self.bytes.write(offset, data)
    }
}
