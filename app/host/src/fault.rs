//! What can go wrong with a plugin.

use std::fmt;
use std::os::unix::process::ExitStatusExt;
use std::path::{Path, PathBuf};
use std::process::ExitStatus;
use std::time::Duration;

use ai_api::Rules;
use ai_api::abi::INAROW_ABI_MAJOR;
use inarow_store::StoreError;
use rustix::process::Signal;
use serde::{Deserialize, Serialize};
use tr::tr;

use super::limits::{FLOOD_BYTES, MOST_SCRATCH_FILES, MOST_SCRATCH_MIB, MOST_TASKS};
use super::options::OptionError;
use super::text::plain_line;

/// What a plugin did wrong. It displays as the words that follow the plugin's name.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
pub enum Fault {
    CannotStart(String),
    CannotLoad(String),
    OtherFile,
    NoEntry,
    WrongAbi {
        major: u32,
        minor: u32,
    },
    BadDescriptor(String),
    Crashed(i32),
    Exited(i32),
    Panicked(String),
    Failed(String),
    Hung(Duration),
    Late(Duration),
    ReserveSpent(Duration),
    Flooded,
    IllegalMove(String),
    Garbled(String),
    NoPython,
    Raised(String),
    /// An exception that the sandbox caused, or may have.
    Denied(String, Denial),
    NoSandbox,
    OutOfMemory(u32),
    TooManyTasks,
    FilledScratch,
    /// The plugin was not called, and did no wrong. This becomes [`EngineError::Refused`].
    #[serde(skip)]
    TakesNoSetUps {
        instead: Option<String>,
    },
}

/// What the sandbox kept from a script.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Denial {
    File,
    Network,
    SharedMemory,
    SystemCall,
    /// The exception does not say, as when a package is not found.
    Unknown,
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        use Fault::*;
        f.write_str(&match self {
            CannotStart(detail) => tr!("could not be started: {detail}", detail),
            CannotLoad(detail) => tr!("could not be loaded: {detail}", detail),
            OtherFile => tr!("could not be loaded: it is not a Linux shared library or program"),
            NoEntry => tr!("is not an In a Row plugin: it does not export inarow_entry"),
            WrongAbi { major, minor } => tr!("was built for plugin ABI version {major}.{minor}, and this program needs version {version}", major, minor, version = INAROW_ABI_MAJOR),
            BadDescriptor(detail) => tr!("describes itself wrongly: {detail}", detail),
            Crashed(signal) => tr!("crashed: {signal}", signal = signal_name(*signal)),
            Exited(detail) => tr!("quit unexpectedly, with exit status {detail}", detail),
            Panicked(detail) => tr!("panicked: {detail}", detail),
            Failed(detail) => tr!("failed: {detail}", detail),
            Hung(time) => tr!("timed out: it did not answer within {seconds} s", seconds = format!("{:.1}", time.as_secs_f64())),
            Late(time) => tr!("lost on time: it did not move within {limit} ms", limit = time.as_millis()),
            ReserveSpent(time) => tr!("lost on time: it used up its reserve of {limit} ms for late moves", limit = time.as_millis()),
            Flooded => tr!("flooded its output with more than {limit} MiB", limit = FLOOD_BYTES >> 20),
            IllegalMove(detail) => tr!("made an illegal move: {detail}", detail),
            Garbled(detail) => tr!("sent an answer that cannot be read: {detail}", detail),
            NoPython => tr!("needs Python 3, which is not installed: there is no python3 on the path"),
            Raised(detail) => tr!("raised {detail}", detail),
            Denied(detail, denial) => tr!("raised {detail}", detail) + &denial.explanation(),
            NoSandbox => tr!("was not started, because this system cannot enforce the sandbox: that needs Linux 5.13 or later, with Landlock and seccomp"),
            OutOfMemory(limit) => tr!("took more than the sandbox's limit of {limit} MiB of memory", limit),
            TooManyTasks => tr!("started more than the sandbox's limit of {limit} processes and threads", limit = MOST_TASKS),
            FilledScratch => tr!("wrote more than the sandbox's limit of {limit} MiB or {files} files", limit = MOST_SCRATCH_MIB, files = MOST_SCRATCH_FILES),
            TakesNoSetUps { instead: Some(engine) } => tr!("cannot play from a set-up that no order of moves reaches, but {engine} can", engine),
            TakesNoSetUps { instead: None } => tr!("cannot play from a set-up that no order of moves reaches"),
        })
    }
}

impl Denial {
    fn explanation(self) -> String {
        let reason = match self {
            Denial::File => tr!("the sandbox keeps it from that file"),
            Denial::Network => tr!("the sandbox keeps it from the network"),
            Denial::SharedMemory => {
                tr!("the sandbox keeps it from the shared memory that multiprocessing needs")
            }
            Denial::SystemCall => tr!("the sandbox does not allow that system call"),
            Denial::Unknown => return String::new(),
        };
        format!(": {reason}")
    }
}

impl Fault {
    pub fn is_lateness(&self) -> bool {
        matches!(self, Fault::Late(_) | Fault::ReserveSpent(_))
    }

    /// Whether the fault only says that `file`, which was never meant as a plugin, is not one.
    pub fn is_about_data(&self, file: &Path) -> bool {
        *self == Fault::OtherFile && file.extension().is_none_or(|extension| extension != "so")
    }

    /// Whether the plugin might have worked outside the sandbox.
    pub fn trust_may_mend(&self) -> bool {
        use Fault::*;
        !matches!(
            self,
            OtherFile
                | NoEntry
                | WrongAbi { .. }
                | BadDescriptor(_)
                | Raised(_)
                | NoPython
                | IllegalMove(_)
                | Late(_)
                | ReserveSpent(_)
        )
    }

    /// Cleans the text of a fault from a child, where the plugin could have written it.
    pub(super) fn made_plain(mut self) -> Fault {
        use Fault::*;
        if let CannotStart(text)
        | CannotLoad(text)
        | BadDescriptor(text)
        | Denied(text, _)
        | Panicked(text)
        | Failed(text)
        | IllegalMove(text)
        | Garbled(text)
        | Raised(text) = &mut self
        {
            *text = plain_line(&text);
        }
        self
    }

    /// The fault of an answer that can be read, but does not fit the question.
    pub(super) fn misfit() -> Fault {
        Fault::Garbled(tr!("it does not fit the question"))
    }

    /// The fault of a process that ended when it should have answered.
    pub(super) fn ended(status: ExitStatus) -> Fault {
        match status.signal() {
            Some(signal) => Fault::Crashed(signal),
            None => Fault::Exited(status.code().unwrap_or_default()),
        }
    }
}

fn signal_name(number: i32) -> String {
    match Signal::from_named_raw(number) {
        Some(Signal::SEGV) => tr!("segmentation fault (SIGSEGV)"),
        Some(Signal::ABORT) => tr!("aborted (SIGABRT)"),
        Some(Signal::BUS) => tr!("bus error (SIGBUS)"),
        Some(Signal::FPE) => tr!("arithmetic error (SIGFPE)"),
        Some(Signal::ILL) => tr!("illegal instruction (SIGILL)"),
        Some(Signal::KILL) => tr!("killed (SIGKILL)"),
        Some(Signal::XFSZ) => tr!("it wrote too large a file (SIGXFSZ)"),
        _ => tr!("signal {number}", number),
    }
}

/// A fault, and the plugin that made it.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{plugin} {fault}{}", log_note(.log))]
pub struct PluginError {
    /// The plugin's name, or its file's if it never gave one.
    pub plugin: String,
    pub fault: Fault,
    /// The plugin's log, if it wrote any output.
    pub log: Option<PathBuf>,
    /// The plugin's file, if the sandbox may have caused the fault and trusting the file would lift
    /// it.
    pub untrusted: Option<Box<Path>>,
}

impl PluginError {
    pub(super) fn new(plugin: &str, fault: Fault) -> PluginError {
        PluginError { plugin: plugin.to_owned(), fault, log: None, untrusted: None }
    }
}

#[derive(Debug, thiserror::Error)]
pub enum EngineError {
    #[error("{}", tr!("there is no plugin {id}", id = format!("{:?}", .0)))]
    NoPlugin(String),
    #[error("{}", tr!("{plugin} has no level {level}: it has {levels}", plugin, level = format!("{level:?}"), levels))]
    NoLevel { plugin: String, level: String, levels: String },
    #[error("{}", tr!("{plugin} does not play {rules}", plugin, rules))]
    Unsupported { plugin: String, rules: Rules },
    #[error(transparent)]
    Option(#[from] OptionError),
    #[error(transparent)]
    Plugin(PluginError),
    /// The plugin cannot be shown the position. That is bad input, and not the plugin's fault.
    #[error(transparent)]
    Refused(PluginError),
    #[error(transparent)]
    Store(#[from] StoreError),
}

impl From<PluginError> for EngineError {
    fn from(error: PluginError) -> EngineError {
        match error.fault {
            Fault::TakesNoSetUps { .. } => EngineError::Refused(error),
            _ => EngineError::Plugin(error),
        }
    }
}

fn log_note(log: &Option<PathBuf>) -> String {
    log.as_ref().map(|path| tr!(". Its log is {path}", path = path.display())).unwrap_or_default()
}
