//! The one folder that a plugin in the sandbox can write to.

use std::fs::{self, File, Permissions};
use std::io;
use std::os::unix::fs::{MetadataExt, PermissionsExt, symlink};
use std::path::{Path, PathBuf};
use std::sync::Once;

use tempfile::TempDir;

use crate::paths::listing;

const PREFIX: &str = "inarow-scratch.";
/// A plugin with more files than this beside it finds the rest by their full paths.
const MOST_LINKS: usize = 256;

/// A folder that is deleted when it is dropped. After `kill -9` it is no longer locked, and the
/// next run deletes it.
pub struct Scratch {
    folder: TempDir,
    _lock: File,
}

impl Scratch {
    pub fn create() -> io::Result<Scratch> {
        static SWEEP: Once = Once::new();
        SWEEP.call_once(delete_abandoned);
        loop {
            let private = Permissions::from_mode(0o700);
            let folder = tempfile::Builder::new().prefix(PREFIX).permissions(private).tempdir()?;
            let made = File::open(&folder).and_then(|lock| {
                // Without locks on this file system, nobody deletes it either.
                let _ = lock.lock();
                fs::create_dir(folder.path().join("work"))?;
                Ok(lock)
            });
            match made {
                Ok(lock) => return Ok(Scratch { folder, _lock: lock }),
                // Another process took it for abandoned, in the moment before it was locked.
                Err(error) if error.kind() == io::ErrorKind::NotFound => {}
                Err(error) => return Err(error),
            }
        }
    }

    pub fn path(&self) -> &Path {
        self.folder.path()
    }

    /// The folder that the plugin starts in.
    pub fn working_folder(&self) -> PathBuf {
        self.path().join("work")
    }

    /// Links those of the `own` files that are in `folder` into the working folder. A plugin can
    /// then both open its data and write its notes by their bare names, as Gomocup engines do.
    pub fn link(&self, folder: &Path, own: &[PathBuf]) {
        let is_whole = own.iter().any(|path| path == folder);
        let mut files = if is_whole { listing(folder) } else { own.to_vec() };
        files.retain(|file| file.parent() == Some(folder));
        for file in files.iter().take(MOST_LINKS) {
            let name = file.file_name().unwrap_or_default();
            // A file without a link can still be opened by its full path.
            let _ = symlink(file, self.working_folder().join(name));
        }
    }
}

fn delete_abandoned() {
    let user = rustix::process::geteuid().as_raw();
    for entry in fs::read_dir(std::env::temp_dir()).into_iter().flatten().flatten() {
        if entry.file_name().as_encoded_bytes().starts_with(PREFIX.as_bytes())
            && entry.metadata().is_ok_and(|it| it.is_dir() && it.uid() == user)
            && let Ok(folder) = File::open(entry.path())
            && folder.try_lock().is_ok()
        {
            let _ = fs::remove_dir_all(entry.path());
        }
    }
}
