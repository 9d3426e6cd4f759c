//! A folder in which each file goes by a name that the user gave it.

use std::path::{Path, PathBuf};
use std::{fs, io};

use tr::tr;

use crate::plain_text::one_line;

/// Four bytes for each still fit a file's name.
const MOST_CHARACTERS: usize = 60;

#[derive(Clone, Debug)]
pub struct NamedFiles {
    pub folder: PathBuf,
    pub extension: &'static str,
}

impl NamedFiles {
    /// The names in alphabetical order. A folder that is not there has none.
    pub fn names(&self) -> Vec<String> {
        let paths =
            fs::read_dir(&self.folder).into_iter().flatten().flatten().map(|entry| entry.path());
        let own = paths.filter(|path| path.extension().is_some_and(|it| it == self.extension));
        let mut names =
            Vec::from_iter(own.filter_map(|path| Some(path.file_stem()?.to_str()?.to_owned())));
        names.sort_by_key(|name| name.to_lowercase());
        names
    }

    /// The file for a name, unless no file can have that name.
    pub fn path(&self, name: &str) -> io::Result<PathBuf> {
        if name.is_empty()
            || name.starts_with('.')
            || name.contains('/')
            || one_line(name, MOST_CHARACTERS) != name
        {
            let reason = tr!(
                "a name has 1 to {most} characters, with no / and no dot at its start",
                most = MOST_CHARACTERS
            );
            return Err(io::Error::new(io::ErrorKind::InvalidFilename, reason));
        }
        Ok(self.folder.join(format!("{name}.{}", self.extension)))
    }
}

/// A name for what comes out of `path`. It leaves room for a number.
pub fn name_after(path: &Path) -> String {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    one_line(stem.trim_start_matches('.'), MOST_CHARACTERS - 6)
}
