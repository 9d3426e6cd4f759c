use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use ai_api::Rules;
use sha2::{Digest, Sha256};

use super::file_kind::{MAIN_SCRIPT, content_digest, library_mentions, short_digest};
use super::finding::{files_in, namesake, settled_path};
use super::identity::{self, Claims};
use super::info::plain_line;
use super::process::Process;
use super::sandbox::{Confines, Sandbox, Trust};
use super::user_folder::is_disabled;
use super::{
    DefaultOptions, EngineError, Fault, FileKind, Listing, PluginError, PluginInfo, child, imports,
};
use inarow_base::Folders;
use inarow_game::EngineSpec;
use inarow_store::{Knowledge, Reporter};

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

    /// Changes when the plugin's code does: its file, or a module beside it that it imports.
    pub fn fingerprint(&self) -> Option<String> {
        let file = self.file()?;
        let mut files = vec![file.to_owned()];
        files.extend(imports::code_of(file));
        let digests: String = files.iter().filter_map(|it| content_digest(it).ok()).collect();
        Some(hex::encode(Sha256::digest(digests)))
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
    pub(super) claims: Claims,
    /// How long a plugin may take to start, in place of the usual limit for its kind.
    pub start_time: Option<Duration>,
    pub sandbox: Sandbox,
    pub default_options: DefaultOptions,
    /// Lifts the time limits, for a debugger. A plugin outside the sandbox also gets the terminal.
    pub debug: bool,
}

impl Launcher {
    /// With the usual limits, and every file in the sandbox until it is trusted. Trouble with the
    /// lists of trusted files and of ids goes to standard error.
    pub fn new(
        program: PathBuf,
        bundled: Vec<String>,
        folders: Folders,
        knowledge: Knowledge,
    ) -> Launcher {
        let report: Reporter = Arc::new(|error| eprintln!("{error}"));
        Launcher {
            program,
            bundled,
            knowledge,
            claims: Claims::new(&folders, report.clone()),
            start_time: None,
            sandbox: Sandbox::new(Trust::new(&folders, report)),
            default_options: DefaultOptions::default(),
            debug: false,
            folders,
        }
    }

    /// The same launcher, with trouble with its lists going to `report`.
    pub fn reporting_to(mut self, report: Reporter) -> Launcher {
        self.claims = Claims::new(&self.folders, report.clone());
        self.sandbox.trust = Trust::new(&self.folders, report);
        self
    }

    /// Every file in the plugin folders, once.
    pub(super) fn files(&self) -> Vec<PathBuf> {
        let mut files = Vec::new();
        let mut seen = Vec::new();
        for folder in &self.folders.plugins {
            if let Ok(real) = folder.canonicalize()
                && !seen.contains(&real)
            {
                seen.push(real);
                for file in files_in(folder) {
                    if !files.contains(&file) {
                        files.push(file);
                    }
                }
            }
        }
        files
    }

    /// The files that are enabled, and then the bundled plugins.
    pub(super) fn sources(&self) -> Vec<Source> {
        let files = self.files().into_iter().filter(|file| !is_disabled(file)).map(Source::File);
        files.chain(self.bundled.iter().cloned().map(Source::Bundled)).collect()
    }

    /// Starts a plugin, and settles the id that it plays under.
    pub(super) fn start(&self, source: &Source) -> Result<(Process, PluginInfo), Fault> {
        let (process, mut info) = Process::start(self, source)?;
        if let Some(file) = source.file() {
            identity::settle(self, file, &mut info);
        }
        Ok((process, info))
    }

    /// Starts the plugin that `spec` names, by its path or its id.
    pub(super) fn locate(&self, spec: &EngineSpec) -> Result<Started, EngineError> {
        let missing = || EngineError::NoPlugin(spec.plugin.clone());
        let start = |source: Source| match self.start(&source) {
            Ok((process, info)) => Ok((source, process, info)),
            Err(fault) => {
                Err(self.blame(&source, self.title(&source), fault, self.has_log(&source)))
            }
        };
        if let Some(path) = spec.path() {
            let path = std::path::absolute(path).ok().filter(|path| path.exists());
            return Ok(start(Source::File(path.ok_or_else(missing)?))?);
        } else if self.bundled.contains(&spec.plugin) {
            return Ok(start(Source::Bundled(spec.plugin.clone()))?);
        }
        for (likeness, file) in self.candidates(&spec.plugin) {
            match start(Source::File(file)) {
                Ok(started) if started.2.id == spec.plugin => return Ok(started),
                Err(error) if likeness <= Likeness::Named => return Err(error.into()),
                // A library that does not load has no id.
                _ => {}
            }
        }
        Err(missing())
    }

    /// The installed files that could have `id`, the likeliest first, since starting one may hang.
    fn candidates(&self, id: &str) -> Vec<(Likeness, PathBuf)> {
        let owner = self.claims.owner_of(id);
        let mut candidates = Vec::new();
        for file in self.files().into_iter().filter(|file| !is_disabled(file)) {
            let Ok(kind) = FileKind::of(&file) else { continue };
            let is_owner =
                owner == Some(settled_path(&file)) || identity::made_id(self, &file) == id;
            let likeness = match identity::id_from_name(self, &file, kind) {
                _ if is_owner => Likeness::Owner,
                Some(named) if named == id => Likeness::Named,
                Some(_) => continue,
                None if library_mentions(&file, id) => Likeness::Mentions,
                None => Likeness::Unknown,
            };
            candidates.push((likeness, file));
        }
        candidates.sort_by_key(|&(likeness, _)| likeness);
        candidates
    }

    /// What to call a plugin that has not given its name: its file, with its folder for a main script.
    pub fn title(&self, source: &Source) -> String {
        let Some(file) = source.file() else { return source.short_name() };
        let named = namesake(self, file);
        let mut title = PathBuf::from(named.file_name().unwrap_or_default());
        if named != file {
            title.push(file.file_name().unwrap_or_default());
        }
        plain_line(title.as_os_str().as_encoded_bytes())
    }

    /// Asks one plugin about `games`.
    pub fn interview(&self, spec: &EngineSpec, games: &[Rules]) -> Result<Listing, EngineError> {
        self.interview_about(spec, |_| games.to_vec())
    }

    /// The same, for games that depend on what the plugin is.
    pub(super) fn interview_about(
        &self,
        spec: &EngineSpec,
        games_for: impl FnOnce(&PluginInfo) -> Vec<Rules>,
    ) -> Result<Listing, EngineError> {
        let (source, process, info) = self.locate(spec)?;
        let name = info.name.clone();
        let games = games_for(&info);
        let listing = Listing::ask(source.clone(), process, info, &games);
        Ok(listing.map_err(|fault| self.blame(&source, name, fault, self.has_log(&source)))?)
    }

    pub(super) fn blame(
        &self,
        source: &Source,
        plugin: String,
        fault: Fault,
        has_log: bool,
    ) -> PluginError {
        let untrusted = self.untrusted_file(source, &fault).map(Box::from);
        let log = has_log.then(|| self.log_path(source));
        PluginError { plugin, fault, log, untrusted }
    }

    /// The plugin's file, if the sandbox may have caused `fault` and trusting the file would lift it.
    pub fn untrusted_file<'a>(&self, source: &'a Source, fault: &Fault) -> Option<&'a Path> {
        let file = source.file()?;
        let may_help = self.sandbox.confines == Confines::Untrusted
            && fault.trust_may_mend()
            && FileKind::of(file).is_ok()
            && self.sandbox.holds(source);
        may_help.then_some(file)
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

/// Why a file may be the one with some id.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Likeness {
    /// The id was granted to it, or made for it.
    Owner,
    /// It is a script or a Gomocup engine with that name.
    Named,
    /// It is a library with the id among its constants.
    Mentions,
    /// It is a library, and could compute its id.
    Unknown,
}
