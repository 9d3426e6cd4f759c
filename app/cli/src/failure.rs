use std::io::{self, ErrorKind, Write};
use std::process::ExitCode;

use ai_api::notation::NotationError;
use inarow_arena::tournament::TournamentError;
use inarow_host::{EngineError, PluginError};
use inarow_store::StoreError;

use super::trust;

const BAD_INPUT: u8 = 2;
const OTHER: u8 = 1;

/// Why a command ends early, and with which exit status.
#[derive(Debug)]
pub struct Failure {
    /// `None` when there is nothing more to say.
    pub message: Option<String>,
    pub status: u8,
}

impl Failure {
    pub fn bad_input(message: impl ToString) -> Failure {
        Failure { message: Some(message.to_string()), status: BAD_INPUT }
    }

    pub fn other(message: impl ToString) -> Failure {
        Failure { message: Some(message.to_string()), status: OTHER }
    }

    /// For a failure that the command has already described.
    pub fn silent() -> Failure {
        Failure { message: None, status: OTHER }
    }

    pub fn exit(self) -> ExitCode {
        if let Some(message) = self.message {
            let _ = writeln!(io::stderr(), "error: {message}");
        }
        self.status.into()
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Failure {
        match error.kind() {
            // The reader has all it wants, as with `| head`.
            ErrorKind::BrokenPipe => Failure { message: None, status: 0 },
            _ => Failure::other(error),
        }
    }
}

impl From<EngineError> for Failure {
    fn from(error: EngineError) -> Failure {
        match error {
            EngineError::NoPlugin(_) => {
                Failure::bad_input(format!("{error}; `inarow engines` lists them"))
            }
            EngineError::NoLevel { .. }
            | EngineError::Option(_)
            | EngineError::Unsupported { .. }
            | EngineError::Refused(_) => Failure::bad_input(error),
            EngineError::Plugin(error) => Failure::other(trust::explained(&error)),
            EngineError::Store(_) => Failure::other(error),
        }
    }
}

impl From<TournamentError> for Failure {
    fn from(error: TournamentError) -> Failure {
        match error {
            TournamentError::Engine(error) => error.into(),
            TournamentError::TooFew(ref skipped) => {
                let untrusted = skipped.iter().find_map(|it| it.untrusted.as_deref());
                let advice = untrusted.map(|file| format!("\n{}", trust::advice(file)));
                Failure::bad_input(format!("{error}{}", advice.unwrap_or_default()))
            }
            TournamentError::Writing(_) => Failure::other(error),
            _ => Failure::bad_input(error),
        }
    }
}

impl From<PluginError> for Failure {
    fn from(error: PluginError) -> Failure {
        EngineError::from(error).into()
    }
}

impl From<StoreError> for Failure {
    fn from(error: StoreError) -> Failure {
        Failure::other(error)
    }
}

impl From<NotationError> for Failure {
    fn from(error: NotationError) -> Failure {
        Failure::bad_input(error)
    }
}
