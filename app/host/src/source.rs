use std::fmt;
use std::path::{Path, PathBuf};

use sha2::{Digest, Sha256};

use super::file_kind::{MAIN_SCRIPT, content_digest};
use super::imports;
use super::text::plain_line;

/// Where a plugin's code is.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Source {
    /// Inside the program, under this id.
    Bundled(String),
    /// At this absolute path.
    File(PathBuf),
}

impl Source {
    pub fn file(&self) -> Option<&Path> {
        match self {
            Source::Bundled(_) => None,
            Source::File(path) => Some(path),
        }
    }

    /// A digest of the plugin's file and of the modules beside it that it imports.
    pub fn fingerprint(&self) -> Option<String> {
        let file = self.file()?;
        let mut files = vec![file.to_owned()];
        files.extend(imports::code_of(file));
        let digests: String = files.iter().filter_map(|it| content_digest(it).ok()).collect();
        Some(hex::encode(Sha256::digest(digests)))
    }

    /// The plugin's id if it is bundled, and otherwise its file's name.
    pub fn short_name(&self) -> String {
        match self {
            Source::Bundled(id) => id.clone(),
            Source::File(path) => path_ending(path, path.ends_with(MAIN_SCRIPT)),
        }
    }
}

/// A file's name as plain text, after its folder's name if `with_folder`.
pub fn path_ending(file: &Path, with_folder: bool) -> String {
    let skipped = file.iter().count().saturating_sub(1 + usize::from(with_folder));
    let ending: PathBuf = file.iter().skip(skipped).collect();
    plain_line(ending.as_os_str().as_encoded_bytes())
}

impl fmt::Display for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Source::Bundled(_) => f.write_str("bundled"),
            Source::File(path) => path.display().fmt(f),
        }
    }
}
