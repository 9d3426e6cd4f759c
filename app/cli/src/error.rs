use std::io::{self, ErrorKind, Write};
use std::process::ExitCode;

use ai_api::notation::NotationError;
use inarow_arena::grading::GradingError;
use inarow_arena::tournament::TournamentError;
use inarow_host::{EngineError, PluginError};
use inarow_store::StoreError;
use inarow_store::collections::CollectionError;

use super::advice;

pub type Result<T = ()> = std::result::Result<T, Error>;

const BAD_INPUT: u8 = 2;
const OTHER: u8 = 1;

/// Why a command ends early, and with which exit status.
#[derive(Debug)]
pub struct Error {
    /// `None` when there is nothing more to say.
    pub message: Option<String>,
    pub status: u8,
}

impl Error {
    pub fn bad_input(message: impl ToString) -> Error {
        Error { message: Some(message.to_string()), status: BAD_INPUT }
    }

    pub fn other(message: impl ToString) -> Error {
        Error { message: Some(message.to_string()), status: OTHER }
    }

    /// An error that the command has already described.
    pub fn silent() -> Error {
        Error { message: None, status: OTHER }
    }

    pub fn exit(self) -> ExitCode {
        if let Some(message) = self.message {
            let _ = writeln!(io::stderr(), "error: {message}");
        }
        self.status.into()
    }
}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Error {
        match error.kind() {
            // The reader has all it wants, as with `| head`.
            ErrorKind::BrokenPipe => Error { message: None, status: 0 },
            _ => Error::other(error),
        }
    }
}

impl From<EngineError> for Error {
    fn from(error: EngineError) -> Error {
        match error {
            EngineError::NoPlugin(_) => {
                Error::bad_input(format!("{error}; `inarow engines` lists them"))
            }
            EngineError::NoLevel { .. }
            | EngineError::Option(_)
            | EngineError::Unsupported { .. }
            | EngineError::Refused(_) => Error::bad_input(error),
            EngineError::Plugin(error) => Error::other(advice::explained(&error)),
            EngineError::Store(_) => Error::other(error),
        }
    }
}

impl From<TournamentError> for Error {
    fn from(error: TournamentError) -> Error {
        match error {
            TournamentError::Engine(error) => error.into(),
            TournamentError::TooFew(ref skipped) => {
                let untrusted = skipped.iter().find_map(|it| it.untrusted.as_deref());
                let advice = untrusted.map(|file| format!("\n{}", advice::to_trust(file)));
                Error::bad_input(format!("{error}{}", advice.unwrap_or_default()))
            }
            TournamentError::Writing(_) => Error::other(error),
            _ => Error::bad_input(error),
        }
    }
}

impl From<GradingError> for Error {
    fn from(error: GradingError) -> Error {
        match error {
            GradingError::Opponent(error) => error.into(),
            GradingError::Writing(_) => Error::other(error),
            _ => Error::bad_input(error),
        }
    }
}

impl From<PluginError> for Error {
    fn from(error: PluginError) -> Error {
        EngineError::from(error).into()
    }
}

impl From<StoreError> for Error {
    fn from(error: StoreError) -> Error {
        Error::other(error)
    }
}

impl From<CollectionError> for Error {
    fn from(error: CollectionError) -> Error {
        match error {
            CollectionError::Name(_) => Error::bad_input(error),
            CollectionError::Missing(_) => {
                Error::bad_input(format!("{error}; `inarow collection list` lists them"))
            }
            CollectionError::Cancelled | CollectionError::Store(_) => Error::other(error),
        }
    }
}

impl From<NotationError> for Error {
    fn from(error: NotationError) -> Error {
        Error::bad_input(error)
    }
}
