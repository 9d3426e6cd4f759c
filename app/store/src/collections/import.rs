//! Adding files of games to a collection, all at once or not at all.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::{self, BufWriter};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use inarow_base::create_private_folder;
use inarow_record::{self as record, Brief, Options, RecordError, Watcher};
use serde::Serialize;

use super::file::Collection;
use super::writing::{fingerprint, write};
use super::{CollectionError, Collections, Result};
use crate::StoreError;

/// The file that is being written. One import writes at a time, so what a killed one leaves is reused.
const UNFINISHED: &str = ".importing";

#[derive(Debug, Default, Serialize)]
pub struct Imported {
    pub imported: usize,
    /// How many games the collection had already, or the files had twice.
    pub duplicates: usize,
    /// Each file or game that cannot be read, with the reason.
    pub skipped: Vec<String>,
    /// What was left out of the files that were read, or may have been meant otherwise.
    #[serde(skip)]
    pub warnings: Vec<String>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Progress {
    pub files_done: usize,
    pub files: usize,
    pub games: usize,
}

impl Collections {
    /// Imports files, and all the files in folders. `goes_on` is told of every game, and may cancel.
    pub fn import(
        &self,
        name: &str,
        sources: &[PathBuf],
        options: Options,
        goes_on: Arc<dyn Fn(Progress) -> bool + Send + Sync>,
    ) -> Result<Imported> {
        let path = self.path(name)?;
        let mut report = Imported::default();
        let mut files = Vec::new();
        for source in sources {
            find_files(source, &mut files, &mut report.skipped);
        }
        let mut games = Vec::new();
        let mut progress = Progress { files: files.len(), ..Progress::default() };
        for file in &files {
            let watching = goes_on.clone();
            let watcher = Watcher(Arc::new(move |count| {
                watching(Progress { games: progress.games + count, ..progress })
            }));
            let mut refused = Vec::new();
            match record::read_briefs(file, options, watcher) {
                Ok(mut contents) => {
                    games.append(&mut contents.briefs);
                    refused = contents.refused;
                    let telling = contents
                        .warnings
                        .iter()
                        .filter(|it| it.is_about_a_loss() || it.doubt().is_some());
                    report
                        .warnings
                        .extend(telling.map(|warning| format!("{}: {warning}", file.display())));
                }
                Err(RecordError::Cancelled) => return Err(CollectionError::Cancelled),
                Err(error) => refused.push(error),
            }
            report
                .skipped
                .extend(refused.iter().map(|error| format!("{}: {error}", file.display())));
            progress.files_done += 1;
            progress.games = games.len();
            if !goes_on(progress) {
                return Err(CollectionError::Cancelled);
            }
        }
        if !games.is_empty() {
            let count = games.len();
            report.imported = self.add(&path, games, &|| goes_on(progress))?;
            report.duplicates = count - report.imported;
        }
        Ok(report)
    }

    /// Returns how many of `games` were new.
    fn add(&self, path: &Path, mut games: Vec<Brief>, goes_on: &dyn Fn() -> bool) -> Result<usize> {
        let folder = &self.0.folder;
        let failed = |error: io::Error| StoreError::write(path, error);
        create_private_folder(folder).map_err(failed)?;
        let turn = File::open(folder).map_err(failed)?;
        turn.lock().map_err(failed)?;

        let old = Collection::open(path)?;
        let old_rows = old.as_ref().map(Collection::rows).transpose()?.unwrap_or_default();
        let mut known: HashSet<u64> = old_rows.iter().map(|row| row.fingerprint).collect();
        games.retain(|game| known.insert(fingerprint(game)));
        if games.is_empty() {
            return Ok(0);
        }
        let unfinished = folder.join(UNFINISHED);
        let written = write_file(&unfinished, old.as_ref(), &games);
        if written.is_err() || !goes_on() {
            let _ = fs::remove_file(&unfinished);
            written.map_err(failed)?;
            return Err(CollectionError::Cancelled);
        }
        fs::rename(&unfinished, path).and_then(|()| turn.sync_all()).map_err(failed)?;
        Ok(games.len())
    }
}

fn write_file(path: &Path, old: Option<&Collection>, games: &[Brief]) -> io::Result<()> {
    let mut out = BufWriter::with_capacity(1 << 20, File::create(path)?);
    write(old, games, &mut out)?;
    out.into_inner()?.sync_all()
}

/// Adds `path`, or the files under it. Hidden files are passed over, and so are links to folders, which may
/// lead in a circle.
fn find_files(path: &Path, files: &mut Vec<PathBuf>, skipped: &mut Vec<String>) {
    if !path.is_dir() {
        return files.push(path.to_owned());
    }
    let entries =
        fs::read_dir(path).and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
    let mut entries: Vec<PathBuf> = entries.unwrap_or_else(|error| {
        skipped.push(format!("{}: {error}", path.display()));
        Vec::new()
    });
    entries.sort();
    for entry in entries {
        let is_hidden =
            entry.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
        if !(is_hidden || entry.is_symlink() && entry.is_dir()) {
            find_files(&entry, files, skipped);
        }
    }
}
