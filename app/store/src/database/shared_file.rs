//! redb's file backend, with two guards: no lock is awaited for ever, and nothing is written to a
//! file that is being overwritten by a program that takes no locks, such as `cp`.

use std::fs::File;
use std::io;
use std::ops::Bound;
use std::os::unix::fs::FileExt;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex, MutexGuard};

use inarow_base::job::lock;
use redb::backends::FileBackend;
use redb::{BackendError, StorageBackend};
use tr::tr;

use super::lock_waiter::LockWaiter;

type Result<T> = std::result::Result<T, BackendError>;

/// Enough bytes to cover redb's header, which names the latest commit.
const HEADER_BYTES: usize = 512;

#[derive(Debug)]
pub struct SharedFile {
    backend: FileBackend,
    file: File,
    lock_waiter: Arc<LockWaiter>,
    turn: Mutex<Option<Turn>>,
    /// Until its first write redb is opening the file, and checks the length itself.
    in_use: AtomicBool,
}

/// The time under redb's outermost exclusive lock, when only this handle may change the file.
#[derive(Debug)]
struct Turn {
    lock: (Bound<u64>, Bound<u64>),
    expected: Outline,
    began_cut_short: bool,
}

#[derive(Debug, PartialEq)]
struct Outline {
    length: u64,
    header: [u8; HEADER_BYTES],
}

impl Outline {
    /// Whether the file is shorter than its header says. See "Database header" in redb's design.
    fn is_cut_short(&self) -> bool {
        let (fields, _) = self.header.as_chunks();
        let [page_size, header_pages, data_pages, full_regions, trailing_pages] =
            [3, 4, 5, 6, 7].map(|field| u128::from(u32::from_le_bytes(fields[field])));
        let pages = 1 + full_regions * (header_pages + data_pages) + trailing_pages;
        u128::from(self.length) < pages * page_size
    }
}

impl SharedFile {
    pub fn new(file: File, lock_waiter: Arc<LockWaiter>) -> io::Result<SharedFile> {
        let backend = FileBackend::new(file.try_clone()?);
        Ok(SharedFile { backend, file, lock_waiter, turn: Mutex::default(), in_use: false.into() })
    }

    fn outline(&self) -> io::Result<Outline> {
        let mut header = [0; HEADER_BYTES];
        self.file.read_at(&mut header, 0)?;
        Ok(Outline { length: self.file.metadata()?.len(), header })
    }

    fn turn(&self) -> MutexGuard<'_, Option<Turn>> {
        lock(&self.turn)
    }

    /// This handle's turn, if it has one and nobody has changed the file in spite of it.
    fn undisturbed_turn(&self) -> io::Result<MutexGuard<'_, Option<Turn>>> {
        let turn = self.turn();
        match &*turn {
            Some(turn) if turn.began_cut_short || turn.expected != self.outline()? => {
                Err(io::Error::other(tr!("another program has overwritten it")))
            }
            _ => Ok(turn),
        }
    }

    fn wait_for(&self, try_lock: impl Fn() -> Result<bool>) -> Result<()> {
        let attempt = || match try_lock() {
            Ok(true) => Ok(Some(())),
            Ok(false) => Ok(None),
            Err(BackendError::Io(error)) => Err(error),
            Err(error) => Err(io::Error::other(error)),
        };
        let modified = || self.file.metadata().and_then(|metadata| metadata.modified()).ok();
        Ok(self.lock_waiter.wait(attempt, modified)?)
    }
}

impl StorageBackend for SharedFile {
    fn len(&self) -> Result<u64> {
        self.backend.len()
    }

    fn read(&self, offset: u64, out: &mut [u8]) -> Result<()> {
        let read = self.backend.read(offset, out);
        // redb would panic on a page of another file.
        drop(self.undisturbed_turn()?);
        read
    }

    fn set_len(&self, length: u64) -> Result<()> {
        let mut turn = self.undisturbed_turn()?;
        self.backend.set_len(length)?;
        if let Some(turn) = &mut *turn {
            turn.expected.length = length;
        }
        Ok(())
    }

    fn sync_data(&self) -> Result<()> {
        self.backend.sync_data()
    }

    fn write(&self, offset: u64, data: &[u8]) -> Result<()> {
        let mut turn = self.undisturbed_turn()?;
        self.backend.write(offset, data)?;
        self.in_use.store(true, Relaxed);
        if let Some(Turn { expected, .. }) = &mut *turn {
            expected.length = expected.length.max(offset + data.len() as u64);
            let header = expected.header.iter_mut().skip(offset as usize);
            for (byte, written) in header.zip(data) {
                *byte = *written;
            }
        }
        Ok(())
    }

    fn close(&self) -> Result<()> {
        self.backend.close()
    }

    fn try_lock_range(&self, start: Bound<u64>, end: Bound<u64>) -> Result<bool> {
        let locked = self.backend.try_lock_range(start, end)?;
        let mut turn = self.turn();
        if locked && turn.is_none() {
            let expected = self.outline()?;
            let began_cut_short = self.in_use.load(Relaxed) && expected.is_cut_short();
            *turn = Some(Turn { lock: (start, end), expected, began_cut_short });
        }
        Ok(locked)
    }

    fn try_lock_shared_range(&self, start: Bound<u64>, end: Bound<u64>) -> Result<bool> {
        self.backend.try_lock_shared_range(start, end)
    }

    fn lock_range(&self, start: Bound<u64>, end: Bound<u64>) -> Result<()> {
        self.wait_for(|| self.try_lock_range(start, end))
    }

    fn lock_shared_range(&self, start: Bound<u64>, end: Bound<u64>) -> Result<()> {
        self.wait_for(|| self.try_lock_shared_range(start, end))
    }

    fn unlock_range(&self, start: Bound<u64>, end: Bound<u64>) -> Result<()> {
        self.turn().take_if(|turn| turn.lock == (start, end));
        self.backend.unlock_range(start, end)
    }

    fn query_lock_range(&self, start: Bound<u64>, end: Bound<u64>) -> Result<bool> {
        self.backend.query_lock_range(start, end)
    }
}
