use std::ffi::OsStr;
use std::fmt;
use std::fs;
use std::os::unix::process::CommandExt;
use std::path::PathBuf;
use std::process::Command;

use super::child;
use crate::Folders;

/// Where a plugin's library is.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Source {
    /// Inside the program, under its plugin's id.
    Bundled(String),
    /// An absolute path.
    File(PathBuf),
}

impl Source {
    /// What to call the plugin before it has given its name.
    pub fn short_name(&self) -> String {
        match self {
            Source::Bundled(id) => id.clone(),
            Source::File(path) => {
                path.file_name().unwrap_or_default().to_string_lossy().into_owned()
            }
        }
    }
}

impl fmt::Display for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Source::Bundled(_) => f.write_str("bundled"),
            Source::File(path) => path.display().fmt(f),
        }
    }
}

/// Knows where plugins are and how to start a child for one.
#[derive(Clone, Debug)]
pub struct Launcher {
    /// A program that runs [`child::serve`] when given [`child::SUBCOMMAND`].
    pub program: PathBuf,
    /// The ids of the plugins inside that program.
    pub bundled: Vec<String>,
    pub folders: Folders,
}

impl Launcher {
    /// Every candidate, in the order in which the first with an id wins. A file's name does not
    /// matter, so that a misnamed plugin works and anything else is listed with its reason.
    pub(super) fn sources(&self) -> Vec<Source> {
        let mut sources = Vec::new();
        for folder in &self.folders.plugins {
            let entries = fs::read_dir(folder).into_iter().flatten().flatten();
            let visible =
                entries.filter(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."));
            let mut files: Vec<PathBuf> = visible.map(|entry| entry.path()).collect();
            files.retain(|path| !path.is_dir() && !sources.contains(&Source::File(path.clone())));
            files.sort();
            sources.extend(files.into_iter().map(Source::File));
        }
        sources.extend(self.bundled.iter().cloned().map(Source::Bundled));
        sources
    }

    pub(super) fn command(&self, source: &Source) -> Command {
        let library: &OsStr = match source {
            Source::Bundled(id) => id.as_ref(),
            Source::File(path) => path.as_ref(),
        };
        let mut command = Command::new(&self.program);
        // In a group of its own, the child and all it starts can be ended together.
        command.arg0("inarow").arg(child::SUBCOMMAND).arg(library).process_group(0);
        command
    }

    pub(super) fn log_path(&self, source: &Source) -> PathBuf {
        self.folders.logs.join(format!("{}.log", source.short_name()))
    }
}
