//! The plugin files that the window runs outside the sandbox.

use std::collections::BTreeMap;
use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use sha2::{Digest, Sha256};

use crate::Folders;
use crate::host::FileKind;
use crate::host::finding::files_in;
use crate::host::user_folder::is_disabled;
use crate::store::{SettingsFile, file};

/// Each file's path, and the SHA-256 of what it held when it was trusted.
type Digests = BTreeMap<String, String>;

/// It is read at each use, so that all windows agree. A list that cannot be read trusts nothing.
#[derive(Clone, Debug)]
pub struct Trust {
    list: PathBuf,
}

impl Trust {
    pub fn new(folders: &Folders) -> Trust {
        Trust { list: folders.config.join("trusted.toml") }
    }

    /// Settings without a list are those of release 0.1.0, whose plugins keep their rights.
    pub fn inherit(folders: &Folders) {
        let trust = Trust::new(folders);
        if !trust.list.exists() && SettingsFile::path(folders).exists() {
            let files = folders.plugins.iter().flat_map(|folder| files_in(folder));
            // That release ran no scripts.
            let plugins = files.filter(|file| {
                matches!(FileKind::of(file), Ok(FileKind::Library | FileKind::Program))
            });
            let known = plugins.filter_map(|file| Some((key(&file), digest(&file).ok()?)));
            // With nowhere to write, nothing is trusted.
            let _ = trust.write(&known.collect());
        }
    }

    /// To be called before settings are first saved, which would then pass for those of 0.1.0.
    pub fn begin(&self) {
        if !self.list.exists() {
            let _ = self.write(&Digests::new());
        }
    }

    /// A file that has changed since it was trusted is a new one.
    pub fn covers(&self, file: &Path) -> bool {
        self.read()
            .get(&key(file))
            .is_some_and(|trusted| digest(file).is_ok_and(|it| it == *trusted))
    }

    pub fn set(&self, file: &Path, trusted: bool) -> io::Result<()> {
        let mut digests = self.read();
        match trusted {
            true => digests.insert(key(file), digest(file)?),
            false => digests.remove(&key(file)),
        };
        self.write(&digests)
    }

    fn read(&self) -> Digests {
        toml::from_slice(&fs::read(&self.list).unwrap_or_default()).unwrap_or_default()
    }

    fn write(&self, digests: &Digests) -> io::Result<()> {
        self.list.parent().map(crate::create_private_folder).transpose()?;
        file::replace(&self.list, toml::to_string(digests).map_err(io::Error::other)?)
    }
}

fn key(file: &Path) -> String {
    let enabled = if is_disabled(file) { &file.with_extension("") } else { file };
    enabled.to_string_lossy().into_owned()
}

fn digest(file: &Path) -> io::Result<String> {
    if !file.is_file() {
        return Err(io::ErrorKind::NotFound.into());
    }
    Ok(hex::encode(Sha256::digest(fs::read(file)?)))
}
