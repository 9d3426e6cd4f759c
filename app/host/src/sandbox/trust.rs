//! The plugin files that the user lets run outside the sandbox.

use std::io;
use std::path::Path;

use inarow_base::Folders;
use inarow_store::Reporter;

use crate::file_kind::content_digest;
use crate::paths::path_key;
use crate::table_file::{Table, TableFile};

/// `trusted.toml`: each file's path, and the SHA-256 of what it held when it was trusted.
#[derive(Clone, Debug)]
pub struct Trust(TableFile);

impl Trust {
    pub fn new(folders: &Folders, report: Reporter) -> Trust {
        Trust(TableFile::new(folders.config.join("trusted.toml"), report))
    }

    /// Whether `file` was trusted, and has not changed since.
    pub fn covers(&self, file: &Path) -> bool {
        let digests: Table<String> = self.0.read();
        digests.iter().any(|(path, trusted)| {
            is_same_file(path, file) && content_digest(file).is_ok_and(|now| now == *trusted)
        })
    }

    /// Trusts `file` as it is now.
    pub fn add(&self, file: &Path) -> io::Result<()> {
        let digest = content_digest(file)?;
        let added = self.0.update(|digests| {
            digests.retain(|path, _| !is_same_file(path, file));
            digests.insert(path_key(file), digest);
        });
        added.map_err(io::Error::other)
    }

    /// Puts `file` back in the sandbox, and says whether it was on the list. It need not exist.
    pub fn remove(&self, file: &Path) -> io::Result<bool> {
        let removed = self.0.update(|digests: &mut Table<String>| {
            let before = digests.len();
            digests.retain(|path, _| !is_same_file(path, file));
            digests.len() < before
        });
        removed.map_err(io::Error::other)
    }
}

fn is_same_file(listed: &str, file: &Path) -> bool {
    // A relative path would mean another file in each folder that a command is run from.
    Path::new(listed).is_absolute() && path_key(listed.as_ref()) == path_key(file)
}
