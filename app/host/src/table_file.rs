//! A small TOML file with a value for each of some plugin files.

use std::collections::BTreeMap;
use std::fmt;
use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use inarow_base::whole_file;
use inarow_store::{Reporter, StoreError, set_aside};
use serde::Serialize;
use serde::de::DeserializeOwned;
use tr::tr;

pub type Table<V> = BTreeMap<String, V>;

/// A table in a file, which is read at each use so that all windows and commands agree. A damaged
/// file is set aside and reported.
#[derive(Clone)]
pub struct TableFile {
    path: PathBuf,
    report: Reporter,
}

impl fmt::Debug for TableFile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.path.fmt(f)
    }
}

impl TableFile {
    pub fn new(path: PathBuf, report: Reporter) -> TableFile {
        TableFile { path, report }
    }

    /// Reads the table. A file that cannot be read is reported, and counts as empty.
    pub fn read<V: DeserializeOwned>(&self) -> Table<V> {
        if let Ok(Ok(table)) = self.parse() {
            return table;
        }
        let _lock = self.lock();
        self.read_or_set_aside().unwrap_or_else(|error| {
            (self.report)(error);
            Table::new()
        })
    }

    /// Lets `change` edit the table while nobody else can. A file that cannot be read is never
    /// replaced.
    pub fn update<V: Serialize + DeserializeOwned, T>(
        &self,
        change: impl FnOnce(&mut Table<V>) -> T,
    ) -> Result<T, StoreError> {
        let cannot_save = |error: io::Error| StoreError::Write {
            path: self.path.clone(),
            reason: error.to_string(),
        };
        inarow_base::create_private_folder(self.folder()).map_err(cannot_save)?;
        let _lock = self.lock();
        let mut table = self.read_or_set_aside()?;
        let result = change(&mut table);
        let text = toml::to_string(&table).map_err(io::Error::other).map_err(cannot_save)?;
        whole_file::replace(&self.path, text).map_err(cannot_save)?;
        Ok(result)
    }

    fn folder(&self) -> &Path {
        self.path.parent().unwrap_or(&self.path)
    }

    /// Locks the folder, since the file itself is replaced by each write. Some network file
    /// systems have no locks, and the work then goes on without one.
    fn lock(&self) -> Option<File> {
        let folder = File::open(self.folder()).ok()?;
        folder.lock().ok()?;
        Some(folder)
    }

    fn read_or_set_aside<V: DeserializeOwned>(&self) -> Result<Table<V>, StoreError> {
        match self.parse() {
            Ok(Ok(table)) => Ok(table),
            Ok(Err(damage)) => {
                set_aside(&self.path, damage, &self.report)?;
                Ok(Table::new())
            }
            Err(error) => {
                Err(StoreError::Read { path: self.path.clone(), reason: error.to_string() })
            }
        }
    }

    /// Reads the file. The inner error says how it is damaged.
    fn parse<V: DeserializeOwned>(&self) -> io::Result<Result<Table<V>, String>> {
        let bytes = match fs::read(&self.path) {
            Err(error)
                if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) =>
            {
                Vec::new()
            }
            read => read?,
        };
        Ok(toml::from_slice(&bytes).map_err(|error| {
            let Some(before) = error.span().and_then(|span| bytes.get(..span.start)) else {
                return error.message().to_owned();
            };
            let line = before.split(|&byte| byte == b'\n').count();
            tr!("line {line}: {problem}", line, problem = error.message())
        }))
    }
}
