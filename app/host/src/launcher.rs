//! Where plugins are, and how they are to be run.

use std::path::{Path, PathBuf};

use std::time::Duration;

use inarow_base::Folders;
use inarow_store::{Knowledge, Reporter};
use itertools::Itertools;

use super::file_kind::{MAIN_SCRIPT, program_id, script_id, short_digest};
use super::finding::{files_in, is_main_script};
use super::limits::{GRACE, PROGRAM_START, STOP_TIMEOUT};
use super::sandbox::{Confines, Sandbox, Trust};
use super::source::path_ending;
use super::table_file::TableFile;
use super::{DefaultOptions, Fault, FileKind, PluginError, Source};

/// Folders with these names hold all sorts of things, whatever `user-dirs.dirs` says.
const PERSONAL_FOLDERS: [&str; 8] =
    ["desktop", "documents", "download", "downloads", "music", "pictures", "public", "videos"];

#[derive(Clone, Debug)]
pub struct Launcher {
    /// The program that hosts a plugin when it is given the child's subcommand.
    pub program: PathBuf,
    /// The ids of the plugins inside that program.
    pub bundled: Vec<String>,
    pub folders: Folders,
    pub knowledge: Knowledge,
    /// The id that each file asked for when it was first seen.
    pub(super) claims: TableFile,
    /// How long a plugin may take to start, in place of the usual limit for its kind.
    pub start_time: Option<Duration>,
    /// How long a plugin that was asked to stop has for its answer.
    pub(super) stop_time: Duration,
    pub sandbox: Sandbox,
    pub default_options: DefaultOptions,
    /// Lifts the time limits, for a debugger. A plugin outside the sandbox also gets the terminal.
    pub debug: bool,
    /// Whether what a plugin prints goes to standard error too, beside its log.
    pub echoes_output: bool,
}

pub(super) fn claims_in(data: &Path, report: Reporter) -> TableFile {
    TableFile::new(data.join("plugin-ids.toml"), report)
}

impl Launcher {
    /// Creates a launcher that confines every untrusted file. Errors in the stores go to `report`.
    pub fn new(
        program: PathBuf,
        bundled: Vec<String>,
        folders: Folders,
        report: Reporter,
    ) -> Launcher {
        Launcher {
            program,
            bundled,
            knowledge: Knowledge::new(&folders, report.clone()),
            claims: claims_in(&folders.data, report.clone()),
            start_time: None,
            stop_time: STOP_TIMEOUT,
            sandbox: Sandbox::new(Trust::new(&folders, report)),
            default_options: DefaultOptions::default(),
            debug: false,
            echoes_output: false,
            folders,
        }
    }

    /// Waits longer for a plugin that was asked to stop, for those who then need its answer.
    pub fn awaiting_stopped_searches(self) -> Launcher {
        Launcher { stop_time: GRACE, ..self }
    }

    /// Every file in the plugin folders, once.
    pub(super) fn files(&self) -> Vec<PathBuf> {
        let folders = self.folders.plugins.iter().unique_by(|folder| folder.canonicalize().ok());
        folders.flat_map(|folder| files_in(folder)).unique().collect()
    }

    /// Whether `folder` is, or holds, a place for many things, such as the home or a plugin folder.
    /// It is then no plugin's own, even if a plugin is called `downloads.py`.
    pub(super) fn is_shared(&self, folder: &Path) -> bool {
        let Ok(folder) = folder.canonicalize() else { return true };
        let name = folder.file_name().unwrap_or_default();
        if PERSONAL_FOLDERS.iter().any(|personal| name.eq_ignore_ascii_case(personal)) {
            return true;
        }
        let standard = [
            dirs::home_dir(),
            dirs::audio_dir(),
            dirs::cache_dir(),
            dirs::desktop_dir(),
            dirs::document_dir(),
            dirs::download_dir(),
            dirs::executable_dir(),
            dirs::picture_dir(),
            dirs::public_dir(),
            dirs::video_dir(),
            dirs::config_dir(),
            dirs::data_dir(),
            dirs::home_dir().map(|home| home.join("Downloads")),
        ];
        let mut places: Vec<PathBuf> = standard.into_iter().flatten().collect();
        places.extend(["/tmp", "/var/tmp", "/dev/shm"].map(PathBuf::from));
        places.extend([
            std::env::temp_dir(),
            self.folders.data.clone(),
            self.folders.config.clone(),
        ]);
        places.extend_from_slice(&self.folders.plugins);
        places.extend_from_slice(&self.sandbox.entrant_folders);
        places.iter().any(|place| place.canonicalize().is_ok_and(|it| it.starts_with(&folder)))
    }

    /// The file or folder that a plugin is named after. A main script is named after its folder.
    pub(super) fn namesake(&self, file: &Path) -> PathBuf {
        let folder = file.parent().unwrap_or(file);
        if !is_main_script(file) || !file.ends_with(MAIN_SCRIPT) && self.is_shared(folder) {
            file.to_owned()
        } else if folder.file_name().is_some() {
            folder.to_owned()
        } else {
            folder.canonicalize().unwrap_or_else(|_| file.to_owned())
        }
    }

    /// The id that a script or a Gomocup engine asks for. A library must be asked for its own.
    pub(super) fn id_from_name(&self, file: &Path, kind: FileKind) -> Option<String> {
        match kind {
            FileKind::Script => Some(script_id(&self.namesake(file))),
            FileKind::Program => Some(program_id(file)),
            FileKind::Library => None,
        }
    }

    /// What to call a plugin that has not given its name.
    pub fn title(&self, source: &Source) -> String {
        let Some(file) = source.file() else { return source.short_name() };
        match self.namesake(file) {
            named if named == file => path_ending(file, false),
            folder => path_ending(&folder.join(file.file_name().unwrap_or_default()), true),
        }
    }

    /// Makes an error of `fault`, which points to the plugin's log if there is one.
    pub(super) fn blame(&self, source: &Source, plugin: &str, fault: Fault) -> PluginError {
        let untrusted = self.untrusted_file(source, &fault).map(Box::from);
        let log = Some(self.log_path(source)).filter(|log| log.exists());
        PluginError { log, untrusted, ..PluginError::new(plugin, fault) }
    }

    /// The plugin's file, if the sandbox may have caused `fault` and trusting the file would lift
    /// it.
    pub fn untrusted_file<'a>(&self, source: &'a Source, fault: &Fault) -> Option<&'a Path> {
        let file = source.file()?;
        let may_help = self.sandbox.confines == Confines::Untrusted
            && fault.trust_may_mend()
            && FileKind::of(file).is_ok()
            && self.sandbox.holds(source);
        may_help.then_some(file)
    }

    pub(super) fn program_start_time(&self) -> Duration {
        self.start_time.unwrap_or(PROGRAM_START)
    }

    /// The plugin's log. Files of one name in different folders each have their own.
    pub fn log_path(&self, source: &Source) -> PathBuf {
        let mut name = source.short_name().replace('/', ".");
        if let Some(folder) = source.file().and_then(Path::parent)
            && folder != self.folders.user_plugins()
        {
            name = format!("{name}.{}", short_digest(folder.as_os_str()));
        }
        self.folders.logs.join(name + ".log")
    }
}
