use std::os::unix::process::ExitStatusExt;
use std::path::{Path, PathBuf};
use std::process::ExitStatus;
use std::time::Duration;

use ai_api::abi::INAROW_ABI_MAJOR;
use rustix::process::Signal;
use serde::{Deserialize, Serialize};

use super::output::FLOOD_BYTES;

/// What a plugin did wrong. It reads on from the plugin's name.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
pub enum Fault {
    #[error("could not be started: {0}")]
    CannotStart(String),
    #[error("could not be loaded: {0}")]
    CannotLoad(String),
    #[error("could not be loaded: it is not a Linux shared library or program")]
    OtherFile,
    #[error("is not an In a Row plugin: it does not export inarow_entry")]
    NoEntry,
    #[error(
        "was built for plugin ABI version {major}.{minor}, and this program needs version {INAROW_ABI_MAJOR}"
    )]
    WrongAbi { major: u32, minor: u32 },
    #[error("describes itself wrongly: {0}")]
    BadDescriptor(String),
    #[error("is hidden by {0}, which has the same id")]
    Hidden(String),
    #[error("crashed: {}", signal_name(*.0))]
    Crashed(i32),
    #[error("quit unexpectedly, with exit status {0}")]
    Exited(i32),
    #[error("panicked: {0}")]
    Panicked(String),
    #[error("failed: {0}")]
    Failed(String),
    #[error("timed out: it did not answer within {:.1} s", .0.as_secs_f64())]
    Hung(Duration),
    #[error("flooded its output with more than {} MiB", FLOOD_BYTES >> 20)]
    Flooded,
    #[error("made an illegal move: {0}")]
    IllegalMove(String),
    #[error("sent an answer that cannot be read: {0}")]
    Garbled(String),
}

impl Fault {
    /// Whether it only says that `file`, which was never meant as a plugin, is not one.
    pub fn is_about_data(&self, file: &Path) -> bool {
        *self == Fault::OtherFile && file.extension().is_none_or(|extension| extension != "so")
    }

    /// That of a process that ended when it should have answered.
    pub(super) fn ended(status: ExitStatus) -> Fault {
        status.signal().map_or(Fault::Exited(status.code().unwrap_or_default()), Fault::Crashed)
    }

    pub(super) fn unexpected_reply() -> Fault {
        Fault::Garbled("it does not fit the question".to_owned())
    }
}

fn signal_name(number: i32) -> String {
    match Signal::from_named_raw(number) {
        Some(Signal::SEGV) => "segmentation fault (SIGSEGV)".to_owned(),
        Some(Signal::ABORT) => "aborted (SIGABRT)".to_owned(),
        Some(Signal::BUS) => "bus error (SIGBUS)".to_owned(),
        Some(Signal::FPE) => "arithmetic error (SIGFPE)".to_owned(),
        Some(Signal::ILL) => "illegal instruction (SIGILL)".to_owned(),
        Some(Signal::KILL) => "killed (SIGKILL)".to_owned(),
        _ => format!("signal {number}"),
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
}

fn log_note(log: &Option<PathBuf>) -> String {
    log.as_ref().map(|path| format!(". Its log is {}", path.display())).unwrap_or_default()
}
