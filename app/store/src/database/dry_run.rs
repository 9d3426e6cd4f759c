//! A backend on which redb can repair a file, and so check it, without changing it.

use std::fs::File;
use std::io::{self, ErrorKind};
use std::os::unix::fs::FileExt;
use std::sync::{Mutex, MutexGuard};

use inarow_base::job::lock;
use redb::{BackendError, StorageBackend};

#[derive(Debug)]
pub struct DryRunFile {
    file: File,
    changes: Mutex<Changes>,
}

#[derive(Debug)]
struct Changes {
    length: u64,
    /// Offsets and bytes, in the order written. A repair writes little.
    writes: Vec<(u64, Vec<u8>)>,
}

impl DryRunFile {
    pub fn new(file: File) -> io::Result<DryRunFile> {
        let changes = Changes { length: file.metadata()?.len(), writes: Vec::new() };
        Ok(DryRunFile { file, changes: changes.into() })
    }

    fn changes(&self) -> MutexGuard<'_, Changes> {
        lock(&self.changes)
    }
}

impl StorageBackend for DryRunFile {
    fn len(&self) -> Result<u64, BackendError> {
        Ok(self.changes().length)
    }

    fn read(&self, offset: u64, out: &mut [u8]) -> Result<(), BackendError> {
        let changes = self.changes();
        let end = offset + out.len() as u64;
        if end > changes.length {
            return Err(io::Error::from(ErrorKind::UnexpectedEof).into());
        }
        let in_file = self.file.metadata()?.len().clamp(offset, end) - offset;
        let (stored, added) = out.split_at_mut(in_file as usize);
        self.file.read_exact_at(stored, offset)?;
        added.fill(0);
        for (start, bytes) in &changes.writes {
            let from = offset.max(*start);
            let to = end.min(start + bytes.len() as u64);
            if from < to {
                let overlap = |base: u64| (from - base) as usize..(to - base) as usize;
                out[overlap(offset)].copy_from_slice(&bytes[overlap(*start)]);
            }
        }
        Ok(())
    }

    fn set_len(&self, length: u64) -> Result<(), BackendError> {
        self.changes().length = length;
        Ok(())
    }

    fn sync_data(&self) -> Result<(), BackendError> {
        Ok(())
    }

    fn write(&self, offset: u64, data: &[u8]) -> Result<(), BackendError> {
        self.changes().writes.push((offset, data.to_vec()));
        Ok(())
    }
}
