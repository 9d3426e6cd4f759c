use std::fmt;

use ai_api::Rules;

/// Why the solver cannot answer.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// The solver does not [support](crate::supports) these rules.
    Unsupported(Rules),
    /// A move was asked for in a game that has ended.
    GameOver,
    /// The positions of one batch belong to different games.
    MixedRules,
    /// The bytes are not a book's.
    NotABook,
    /// The budget is below the smallest table for this board.
    TooLittleMemory {
        /// The size of that table, in bytes.
        needed: u64,
    },
    /// The system refused the table.
    OutOfMemory {
        /// The table's size.
        bytes: u64,
    },
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Error::Unsupported(rules) => write!(
                f,
                "cannot solve {rules}: with gravity, width × (height + 1) must be at most 128; \
                 without, the board must have at most 16 cells; and a longer line must also win"
            ),
            Error::GameOver => write!(f, "the game is already over"),
            Error::MixedRules => write!(f, "the positions are not all of the same game"),
            Error::NotABook => write!(f, "it is not an opening book, or it is damaged"),
            Error::TooLittleMemory { needed } => {
                write!(f, "solving this board needs a memory budget of {} KiB", needed >> 10)
            }
            Error::OutOfMemory { bytes } => {
                write!(f, "there is no memory for a table of {} KiB", bytes >> 10)
            }
        }
    }
}

impl std::error::Error for Error {}
