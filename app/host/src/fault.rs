use std::os::unix::process::ExitStatusExt;
use std::path::{Path, PathBuf};
use std::process::ExitStatus;
use std::time::Duration;

use ai_api::abi::INAROW_ABI_MAJOR;
use rustix::process::Signal;
use serde::{Deserialize, Serialize};
use tr::tr;

use super::info::make_plain;
use super::output::FLOOD_BYTES;
use super::sandbox::{MOST_SCRATCH_FILES, MOST_SCRATCH_MIB, MOST_TASKS};

/// What a plugin did wrong. It reads on from the plugin's name.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
pub enum Fault {
    #[error("{}", tr!("could not be started: {detail}", detail = .0))]
    CannotStart(String),
    #[error("{}", tr!("could not be loaded: {detail}", detail = .0))]
    CannotLoad(String),
    #[error("{}", tr!("could not be loaded: it is not a Linux shared library or program"))]
    OtherFile,
    #[error("{}", tr!("is not an In a Row plugin: it does not export inarow_entry"))]
    NoEntry,
    #[error("{}", tr!("was built for plugin ABI version {major}.{minor}, and this program needs version {version}", major = .major, minor = .minor, version = INAROW_ABI_MAJOR))]
    WrongAbi { major: u32, minor: u32 },
    #[error("{}", tr!("describes itself wrongly: {detail}", detail = .0))]
    BadDescriptor(String),
    #[error("{}", tr!("crashed: {signal}", signal = signal_name(*.0)))]
    Crashed(i32),
    #[error("{}", tr!("quit unexpectedly, with exit status {detail}", detail = .0))]
    Exited(i32),
    #[error("{}", tr!("panicked: {detail}", detail = .0))]
    Panicked(String),
    #[error("{}", tr!("failed: {detail}", detail = .0))]
    Failed(String),
    #[error("{}", tr!("timed out: it did not answer within {seconds} s", seconds = format!("{:.1}", .0.as_secs_f64())))]
    Hung(Duration),
    #[error("{}", tr!("lost on time: it did not move within {limit} ms", limit = .0.as_millis()))]
    Late(Duration),
    #[error("{}", tr!("lost on time: it used up its reserve of {limit} ms for late moves", limit = .0.as_millis()))]
    ReserveSpent(Duration),
    #[error("{}", tr!("flooded its output with more than {limit} MiB", limit = FLOOD_BYTES >> 20))]
    Flooded,
    #[error("{}", tr!("made an illegal move: {detail}", detail = .0))]
    IllegalMove(String),
    #[error("{}", tr!("sent an answer that cannot be read: {detail}", detail = .0))]
    Garbled(String),
    #[error("{}", tr!("needs Python 3, which is not installed: there is no python3 on the path"))]
    NoPython,
    #[error("{}", tr!("raised {detail}", detail = .0))]
    Raised(String),
    /// An exception that the sandbox has caused, or may have.
    #[error("{}{}", tr!("raised {detail}", detail = .0), .1.explanation())]
    Denied(String, Denial),
    #[error("{}", tr!("was not started, because this system cannot enforce the sandbox: that needs Linux 5.13 or later, with Landlock and seccomp"))]
    NoSandbox,
    #[error("{}", tr!("took more than the sandbox's limit of {limit} MiB of memory", limit = .0))]
    OutOfMemory(u32),
    #[error("{}", tr!("started more than the sandbox's limit of {limit} processes and threads", limit = MOST_TASKS))]
    TooManyTasks,
    #[error("{}", tr!("wrote more than the sandbox's limit of {limit} MiB or {files} files", limit = MOST_SCRATCH_MIB, files = MOST_SCRATCH_FILES))]
    FilledScratch,
    /// No wrongdoing: the plugin was not called. It becomes [`super::EngineError::Refused`].
    #[error("{}", set_up_refusal(.instead))]
    #[serde(skip)]
    TakesNoSetUps { instead: Option<String> },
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
    /// Whether it is a loss on time.
    pub fn is_lateness(&self) -> bool {
        matches!(self, Fault::Late(_) | Fault::ReserveSpent(_))
    }

    /// Whether it only says that `file`, which was never meant as a plugin, is not one.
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

    /// For one that came from a child, where the plugin could have written it.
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
            make_plain(text);
        }
        self
    }

    /// An answer that can be read, but is none to what was asked.
    pub(super) fn misfit() -> Fault {
        Fault::Garbled(tr!("it does not fit the question"))
    }

    /// That of a process that ended when it should have answered.
    pub(super) fn ended(status: ExitStatus) -> Fault {
        status.signal().map_or(Fault::Exited(status.code().unwrap_or_default()), Fault::Crashed)
    }
}

fn set_up_refusal(instead: &Option<String>) -> String {
    match instead {
        Some(engine) => tr!(
            "cannot play from a set-up that no order of moves reaches, but {engine} can",
            engine
        ),
        None => tr!("cannot play from a set-up that no order of moves reaches"),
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

/// A fault, and whose it is.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{plugin} {fault}{}", log_note(.log))]
pub struct PluginError {
    /// The plugin's name, or its file's if it never gave one.
    pub plugin: String,
    pub fault: Fault,
    /// Where its output went, if it wrote any.
    pub log: Option<PathBuf>,
    /// Its file, if it would run outside the sandbox once the user trusted that.
    pub untrusted: Option<Box<Path>>,
}

fn log_note(log: &Option<PathBuf>) -> String {
    log.as_ref().map(|path| tr!(". Its log is {path}", path = path.display())).unwrap_or_default()
}
