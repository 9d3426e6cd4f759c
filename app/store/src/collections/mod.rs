//! Collections of other people's games, apart from anyone's own results.
//!
//! Each is one file that never changes: an import writes a new one, which takes the old one's place in one
//! step. So a kill leaves it whole, and an answer needs no lock and reads only what it is about.

mod exploring;
mod file;
mod import;
mod keys;
#[cfg(test)]
mod tests;
mod writing;

use std::io::{self, ErrorKind};
use std::path::Path;

pub use exploring::{Answer, Filter, Found, Outcomes, explore};
pub use file::Collection;
pub use import::{Imported, Progress};
use inarow_base::named_files::NamedFiles;
use inarow_base::{Folders, whole_file};
use tr::tr;

use crate::StoreError;

/// What the commands call a person's own games. No collection may have this name.
pub const OWN_GAMES: &str = "mine";

#[derive(Debug, thiserror::Error)]
pub enum CollectionError {
    #[error("{0}")]
    Name(String),
    #[error("{}", tr!("there is no collection called “{name}”", name = .0))]
    Missing(String),
    #[error("{}", tr!("the import was cancelled, and nothing was changed"))]
    Cancelled,
    #[error(transparent)]
    Store(#[from] StoreError),
}

type Result<T> = std::result::Result<T, CollectionError>;

/// The folder of collections, which everyone at the computer shares.
#[derive(Clone, Debug)]
pub struct Collections(NamedFiles);

impl Collections {
    pub fn new(folders: &Folders) -> Collections {
        Collections(NamedFiles {
            folder: folders.data.join("collections"),
            extension: "collection",
        })
    }

    pub fn names(&self) -> Vec<String> {
        self.0.names()
    }

    pub fn open(&self, name: &str) -> Result<Collection> {
        Collection::open(&self.path(name)?)?
            .ok_or_else(|| CollectionError::Missing(name.to_owned()))
    }

    pub fn remove(&self, name: &str) -> Result<()> {
        let path = self.path(name)?;
        std::fs::remove_file(&path).map_err(|error| match error.kind() {
            ErrorKind::NotFound => CollectionError::Missing(name.to_owned()),
            _ => StoreError::write(&path, error).into(),
        })
    }

    /// Writes every game of a collection to an SGF file, and returns how many there are.
    pub fn export(&self, name: &str, path: &Path) -> Result<usize> {
        let collection = self.open(name)?;
        whole_file::replace_file(path, collection.sgf()?)
            .map_err(|error| StoreError::write(path, error))?;
        Ok(collection.len())
    }

    fn path(&self, name: &str) -> Result<std::path::PathBuf> {
        if name == OWN_GAMES {
            return Err(CollectionError::Name(tr!(
                "“{name}” stands for your own games: choose another name",
                name
            )));
        }
        self.0.path(name).map_err(|error: io::Error| CollectionError::Name(error.to_string()))
    }
}
