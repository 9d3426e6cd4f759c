use std::ffi::OsStr;
use std::fmt;
use std::fs;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use ai_api::Rules;

use super::file_kind::program_id;
use super::process::Process;
use super::user_folder::is_disabled;
use super::{EngineError, FileKind, Listing, PluginError, PluginInfo, child};
use crate::game::EngineSpec;
use crate::store::Knowledge;
use crate::{Folders, translation};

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

/// Knows where plugins are, how to start a child for one, and what they have learned.
#[derive(Clone, Debug)]
pub struct Launcher {
    /// A program that runs [`child::serve`] when given [`child::SUBCOMMAND`].
    pub program: PathBuf,
    /// The ids of the plugins inside that program.
    pub bundled: Vec<String>,
    pub folders: Folders,
    pub knowledge: Knowledge,
    /// How long a plugin may take to start, in place of the usual limit for its kind.
    pub start_time: Option<Duration>,
}

impl Launcher {
    /// Every file in the plugin folders. Its name does not matter, so that a misnamed plugin works
    /// and anything else is listed with its reason. In a subfolder, where a Gomocup engine lives
    /// among its data, only `pbrain-*` counts.
    pub(super) fn files(&self) -> Vec<PathBuf> {
        let mut files = Vec::new();
        for path in self.folders.plugins.iter().flat_map(|folder| listing(folder, "")) {
            let found = if path.is_dir() { listing(&path, "pbrain-") } else { vec![path] };
            let new: Vec<PathBuf> =
                found.into_iter().filter(|file| !files.contains(file)).collect();
            files.extend(new);
        }
        files
    }

    /// Every candidate, in the order in which the first with an id wins.
    pub(super) fn sources(&self) -> Vec<Source> {
        let files = self.files().into_iter().filter(|file| !is_disabled(file)).map(Source::File);
        files.chain(self.bundled.iter().cloned().map(Source::Bundled)).collect()
    }

    /// Starts the plugin that `spec` names: the file at its path, or the first with its id.
    pub(super) fn locate(
        &self,
        spec: &EngineSpec,
    ) -> Result<(Source, Process, PluginInfo), EngineError> {
        let missing = || EngineError::NoPlugin(spec.plugin.clone());
        let start = |source: Source| match Process::start(self, &source) {
            Ok((process, info)) => Ok((source, process, info)),
            Err(fault) => Err(PluginError { plugin: source.short_name(), fault, log: None }),
        };
        if let Some(path) = spec.path() {
            let path = std::path::absolute(path).ok().filter(|path| path.exists());
            return Ok(start(Source::File(path.ok_or_else(missing)?))?);
        }
        for source in self.sources() {
            let id = match &source {
                Source::Bundled(id) => Some(id.clone()),
                Source::File(path) => match FileKind::of(path) {
                    Ok(FileKind::Program) => Some(program_id(path)),
                    Ok(FileKind::Library) => None,
                    Err(_) => continue,
                },
            };
            match id {
                Some(id) if id == spec.plugin => return Ok(start(source)?),
                Some(_) => {}
                // Only a library itself knows its id. One that does not load has none.
                None => match start(source) {
                    Ok(found) if found.2.id == spec.plugin => return Ok(found),
                    _ => {}
                },
            }
        }
        Err(missing())
    }

    /// Asks one plugin about `games`.
    pub fn interview(&self, spec: &EngineSpec, games: &[Rules]) -> Result<Listing, EngineError> {
        let (source, process, info) = self.locate(spec)?;
        let plugin = info.name.clone();
        Ok(Listing::ask(source, process, info, games).map_err(|fault| PluginError {
            plugin,
            fault,
            log: None,
        })?)
    }

    pub(super) fn command(&self, source: &Source) -> Command {
        let library: &OsStr = match source {
            Source::Bundled(id) => id.as_ref(),
            Source::File(path) => path.as_ref(),
        };
        let mut command = Command::new(&self.program);
        // In a group of its own, the child and all it starts can be ended together.
        command.arg0("inarow").arg(child::SUBCOMMAND).arg(library).process_group(0);
        command.env(translation::VARIABLE, translation::language().unwrap_or_default());
        command.env(child::START_MS, self.program_start_time().as_millis().to_string());
        command
    }

    pub(super) fn program_start_time(&self) -> Duration {
        self.start_time.unwrap_or(child::PROGRAM_START)
    }

    pub fn log_path(&self, source: &Source) -> PathBuf {
        self.folders.logs.join(format!("{}.log", source.short_name()))
    }
}

/// What is in `folder`, not hidden, not a translation, and starts with `prefix`, in order.
fn listing(folder: &Path, prefix: &str) -> Vec<PathBuf> {
    let wanted = |entry: &fs::DirEntry| {
        let name = entry.file_name();
        !name.as_encoded_bytes().starts_with(b".")
            && Path::new(&name).extension() != Some(translation::EXTENSION.as_ref())
            && name.as_encoded_bytes().starts_with(prefix.as_bytes())
    };
    let mut paths: Vec<PathBuf> = fs::read_dir(folder)
        .into_iter()
        .flatten()
        .flatten()
        .filter(wanted)
        .map(|entry| entry.path())
        .collect();
    paths.sort();
    paths
}
