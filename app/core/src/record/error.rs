use std::io;

use ai_api::{Cell, IllegalMove, Rules};

use super::{MAX_FILE_BYTES, MAX_GAMES, MAX_NESTING, plain};

const QUOTED_CHARACTERS: usize = 24;

/// Why games cannot be read or written. Lines and moves count from 1. The caller names the file.
#[derive(Debug, thiserror::Error)]
pub enum RecordError {
    #[error("the file cannot be read: {reason}")]
    Io { reason: io::Error },
    #[error("this is a folder, not a game file")]
    Folder,
    #[error("this is a device or a pipe, not a game file")]
    NotAFile,
    #[error("the file is over the limit of {} MiB", MAX_FILE_BYTES >> 20)]
    TooLarge,
    #[error("the file is over the limit of {MAX_GAMES} games")]
    TooManyGames,
    #[error("no game was found: it is not SGF, PSQ or a list of moves such as h8 i9 or 4453")]
    NoGame,
    #[error("line {line}: {problem}")]
    Line { line: usize, problem: FileProblem },
    #[error("line {line}, move {number}: {problem}")]
    Move { line: usize, number: usize, problem: MoveProblem },
    #[error("SGF cannot hold {rules}, which has gravity: use a move list")]
    NotForSgf { rules: Rules },
    #[error("PSQ holds only five or more in a row without gravity, not {rules}: use a move list")]
    NotForPsq { rules: Rules },
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum FileProblem {
    #[error("“{text}” is not a board size: a board is 3 to 26 cells a side")]
    Size { text: String },
    #[error("“{text}” is not a known game: write one such as gomoku or 7x6x4,gravity")]
    UnknownRules { text: String },
    #[error("the rules {rules} do not match the board size “{size}”")]
    SizeAgainstRules { size: String, rules: Rules },
    #[error("GM[{text}] is a record of another kind of game")]
    OtherGame { text: String },
    #[error(
        "{cell} is outside 15×15 and no board is named: put a line such as “# game: 20x20x5” first"
    )]
    UnnamedBoard { cell: Cell },
    #[error("the variations are nested over the limit of {MAX_NESTING} deep")]
    TooDeep,
    #[error("the game that starts here is cut off before its closing parenthesis")]
    UnclosedGame,
    #[error("the value that starts here has no closing bracket")]
    UnclosedValue,
    #[error("“{text}” is not SGF")]
    NotSgf { text: String },
    #[error("{black} black and {white} white set-up stones fit no game in which turns alternate")]
    UnevenSetUp { black: usize, white: usize },
    #[error("the set-up stones fit no game: it would have ended before they were all played")]
    SetUpPastTheEnd,
    #[error("stones are taken off the board, which no move can do")]
    StonesRemoved,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum MoveProblem {
    #[error("“{text}” is not a move")]
    Unreadable { text: String },
    #[error("“{text}” is off the {width}×{height} board")]
    OffBoard { text: String, width: u8, height: u8 },
    #[error("{cell} is occupied")]
    Occupied { cell: Cell },
    #[error("{cell} has a free cell below it")]
    Floating { cell: Cell },
    #[error("there is no column {column}: they run from 1 to {width}")]
    NoSuchColumn { column: u32, width: u8 },
    #[error("column {column} is full")]
    FullColumn { column: u32 },
    #[error("{column} is a column number, but {rules} has no gravity and needs cells such as b2")]
    ColumnWithoutGravity { column: u32, rules: Rules },
    #[error("the game is already over")]
    GameOver,
    #[error("the same side moves twice in a row")]
    OutOfTurn,
    #[error("the move number {written} is out of order")]
    Misnumbered { written: u32 },
}

impl FileProblem {
    pub(super) fn at(self, line: usize) -> RecordError {
        RecordError::Line { line, problem: self }
    }
}

impl MoveProblem {
    /// `played` moves came before it.
    pub(super) fn at(self, line: usize, played: usize) -> RecordError {
        RecordError::Move { line, number: played + 1, problem: self }
    }

    pub(super) fn unreadable(text: &str) -> MoveProblem {
        MoveProblem::Unreadable { text: quote(text) }
    }

    pub(super) fn off_board(text: &str, rules: Rules) -> MoveProblem {
        MoveProblem::OffBoard { text: quote(text), width: rules.width(), height: rules.height() }
    }

    pub(super) fn illegal(reason: IllegalMove, rules: Rules) -> MoveProblem {
        match reason {
            IllegalMove::OffBoard(cell) => MoveProblem::off_board(&cell.to_string(), rules),
            IllegalMove::Occupied(cell) => MoveProblem::Occupied { cell },
            IllegalMove::Floating(cell) => MoveProblem::Floating { cell },
            _ => MoveProblem::GameOver,
        }
    }
}

impl From<io::Error> for RecordError {
    fn from(reason: io::Error) -> RecordError {
        match reason.kind() {
            io::ErrorKind::FileTooLarge => RecordError::TooLarge,
            _ => RecordError::Io { reason },
        }
    }
}

/// The start of a file's text, fit to show in a message.
pub(super) fn quote(text: &str) -> String {
    plain(text, QUOTED_CHARACTERS)
}
