use std::fmt;
use std::path::{Path, PathBuf};
use std::time::Duration;

use ai_api::Rules;

use super::file_kind::{MAIN_SCRIPT, library_mentions, program_id, script_id, short_digest};
use super::finding::files_in;
use super::info::plain_line;
use super::process::Process;
use super::sandbox::{Confines, Sandbox};
use super::user_folder::is_disabled;
use super::{
    DefaultOptions, EngineError, Fault, FileKind, Listing, PluginError, PluginInfo, child,
};
use crate::Folders;
use crate::game::EngineSpec;
use crate::store::Knowledge;

/// Where a plugin's library is.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Source {
    /// Inside the program, under its plugin's id.
    Bundled(String),
    /// An absolute path.
    File(PathBuf),
}

impl Source {
    pub fn file(&self) -> Option<&Path> {
        match self {
            Source::Bundled(_) => None,
            Source::File(path) => Some(path),
        }
    }

    /// What to call the plugin before it has given its name.
    pub fn short_name(&self) -> String {
        match self {
            Source::Bundled(id) => id.clone(),
            Source::File(path) => {
                let parts = if path.ends_with(MAIN_SCRIPT) { 2 } else { 1 };
                let end =
                    PathBuf::from_iter(path.iter().skip(path.iter().count().saturating_sub(parts)));
                plain_line(end.as_os_str().as_encoded_bytes())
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
    pub sandbox: Sandbox,
    pub default_options: DefaultOptions,
    /// Lifts the time limits, and leaves a plugin its file and the terminal, for a debugger.
    pub debug: bool,
}

impl Launcher {
    /// With the usual limits, and no sandbox.
    pub fn new(
        program: PathBuf,
        bundled: Vec<String>,
        folders: Folders,
        knowledge: Knowledge,
    ) -> Launcher {
        let (sandbox, default_options, start_time) = Default::default();
        Launcher {
            program,
            bundled,
            folders,
            knowledge,
            start_time,
            sandbox,
            default_options,
            debug: false,
        }
    }

    /// Every file in the plugin folders, once.
    pub(super) fn files(&self) -> Vec<PathBuf> {
        let mut files = Vec::new();
        for file in self.folders.plugins.iter().flat_map(|folder| files_in(folder)) {
            if !files.contains(&file) {
                files.push(file);
            }
        }
        files
    }

    /// Every candidate, in the order in which the first with an id wins.
    pub(super) fn sources(&self) -> Vec<Source> {
        let files = self.files().into_iter().filter(|file| !is_disabled(file)).map(Source::File);
        files.chain(self.bundled.iter().cloned().map(Source::Bundled)).collect()
    }

    /// Starts the plugin that `spec` names: the file at its path, or the first with its id.
    pub(super) fn locate(&self, spec: &EngineSpec) -> Result<Started, EngineError> {
        let missing = || EngineError::NoPlugin(spec.plugin.clone());
        let start = |source: Source| match Process::start(self, &source) {
            Ok((process, info)) => Ok((source, process, info)),
            Err(fault) => {
                Err(self.blame(&source, source.short_name(), fault, self.has_log(&source)))
            }
        };
        if let Some(path) = spec.path() {
            let path = std::path::absolute(path).ok().filter(|path| path.exists());
            return Ok(start(Source::File(path.ok_or_else(missing)?))?);
        }
        let (mut likely, mut unlikely) = (Vec::new(), Vec::new());
        for source in self.sources() {
            let id = match &source {
                Source::Bundled(id) => id.clone(),
                Source::File(path) => match FileKind::of(path) {
                    Ok(FileKind::Program) => program_id(path),
                    Ok(FileKind::Script) => script_id(path),
                    // Only a library itself knows its id, but loading it may hang.
                    Ok(FileKind::Library) if library_mentions(path, &spec.plugin) => {
                        likely.push(source);
                        continue;
                    }
                    Ok(FileKind::Library) => {
                        unlikely.push(source);
                        continue;
                    }
                    Err(_) => continue,
                },
            };
            if id == spec.plugin {
                return first_with(&spec.plugin, likely, start)
                    .map_or_else(|| Ok(start(source)?), Ok);
            }
        }
        likely.extend(unlikely);
        first_with(&spec.plugin, likely, start).ok_or_else(missing)
    }

    /// Asks one plugin about `games`.
    pub fn interview(&self, spec: &EngineSpec, games: &[Rules]) -> Result<Listing, EngineError> {
        let (source, process, info) = self.locate(spec)?;
        let name = info.name.clone();
        let listing = Listing::ask(source.clone(), process, info, games);
        Ok(listing.map_err(|fault| self.blame(&source, name, fault, self.has_log(&source)))?)
    }

    pub(super) fn blame(
        &self,
        source: &Source,
        plugin: String,
        fault: Fault,
        has_log: bool,
    ) -> PluginError {
        let can_be_trusted =
            matches!(self.sandbox.confines, Confines::Untrusted(_)) && fault.trust_may_mend();
        let untrusted = source.file().filter(|_| can_be_trusted && self.sandbox.holds(source));
        let (log, untrusted) = (has_log.then(|| self.log_path(source)), untrusted.map(Box::from));
        PluginError { plugin, fault, log, untrusted }
    }

    pub(super) fn program_start_time(&self) -> Duration {
        self.start_time.unwrap_or(child::PROGRAM_START)
    }

    pub(super) fn has_log(&self, source: &Source) -> bool {
        self.log_path(source).exists()
    }

    /// Files of one name in different folders each have their own.
    pub fn log_path(&self, source: &Source) -> PathBuf {
        let folder = source.file().and_then(Path::parent);
        let elsewhere = folder.filter(|&folder| folder != self.folders.user_plugins());
        let mark = elsewhere.map(|folder| format!(".{}", short_digest(folder.as_os_str())));
        let name = source.short_name().replace('/', ".");
        self.folders.logs.join(format!("{name}{}.log", mark.unwrap_or_default()))
    }
}

type Started = (Source, Process, PluginInfo);

/// A library that does not load has no id.
fn first_with(
    id: &str,
    libraries: Vec<Source>,
    start: impl Fn(Source) -> Result<Started, PluginError>,
) -> Option<Started> {
    libraries.into_iter().flat_map(start).find(|(.., info)| info.id == id)
}
