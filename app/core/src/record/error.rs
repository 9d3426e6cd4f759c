use std::io;
use std::path::PathBuf;

use ai_api::{Cell, IllegalMove, Rules};
use tr::tr;

use super::{MAX_FILE_BYTES, MAX_GAMES, MAX_NESTING, plain};

const QUOTED_CHARACTERS: usize = 24;

/// Why games cannot be read or written. Lines and moves count from 1. The caller names the file.
#[derive(Debug, thiserror::Error)]
pub enum RecordError {
    #[error("{}", tr!("the file cannot be read: {reason}", reason = .reason))]
    Io { reason: io::Error },
    #[error("{}", tr!("this is a folder, not a game file"))]
    Folder,
    #[error("{}", tr!("this is a device or a pipe, not a game file"))]
    NotAFile,
    #[error("{}", tr!("the file is over the limit of {limit} MiB", limit = MAX_FILE_BYTES >> 20))]
    TooLarge,
    #[error("{}", tr!("the file is over the limit of {limit} games", limit = MAX_GAMES))]
    TooManyGames,
    #[error("{}", tr!("no game was found: it is not SGF, PSQ or a list of moves such as h8 i9 or 4453"))]
    NoGame,
    #[error("{}", tr!("line {line}: {problem}", line = .line, problem = .problem))]
    Line { line: usize, problem: FileProblem },
    #[error("{}", tr!("line {line}, move {number}: {problem}", line = .line, number = .number, problem = .problem))]
    Move { line: usize, number: usize, problem: MoveProblem },
    #[error("{}", tr!("PSQ holds only moves, and no order of moves leads to this set-up: use SGF or a move list"))]
    SetUpNotForPsq,
    #[error("{}", tr!("game {number}: {problem}", number = .number, problem = .problem))]
    Game { number: usize, problem: Box<RecordError> },
    #[error("{}", tr!("{file} was not written: {reason}", file = .path.display(), reason = .reason))]
    NotWritten { path: PathBuf, reason: io::Error },
    #[error("{}", tr!("PSQ holds only five or more in a row without gravity, not {rules}: use a move list", rules = .rules))]
    NotForPsq { rules: Rules },
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum FileProblem {
    #[error("{}", tr!("“{text}” is not a board size: a board is 3 to 26 cells a side", text = .text))]
    Size { text: String },
    #[error("{}", tr!("“{text}” is not a known game: write one such as gomoku or 7x6x4,gravity", text = .text))]
    UnknownRules { text: String },
    #[error("{}", tr!("the rules {rules} do not match the board size “{size}”", rules = .rules, size = .size))]
    SizeAgainstRules { size: String, rules: Rules },
    #[error("{}", tr!("GM[{text}] is a record of another kind of game", text = .text))]
    OtherGame { text: String },
    #[error("{}", tr!("{cell} is outside 15×15 and no board is named: put a line such as “# game: 20x20x5” first", cell = .cell))]
    UnnamedBoard { cell: Cell },
    #[error("{}", tr!("the variations are nested over the limit of {limit} deep", limit = MAX_NESTING))]
    TooDeep,
    #[error("{}", tr!("the game that starts here is cut off before its closing parenthesis"))]
    UnclosedGame,
    #[error("{}", tr!("the value that starts here has no closing bracket"))]
    UnclosedValue,
    #[error("{}", tr!("“{text}” is not SGF", text = .text))]
    NotSgf { text: String },
    #[error("{}", tr!("{black} black and {white} white set-up stones fit no game in which turns alternate", black = .black, white = .white))]
    UnevenSetUp { black: usize, white: usize },
    #[error("{}", tr!("the set-up stones fit no game: it would have ended before they were all played"))]
    SetUpPastTheEnd,
    #[error("{}", tr!("the set-up is not a position: {reason}", reason = .reason))]
    SetUp { reason: String },
    #[error("{}", tr!("stones are taken off the board, which no move can do"))]
    StonesRemoved,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum MoveProblem {
    #[error("{}", tr!("“{text}” is not a move", text = .text))]
    Unreadable { text: String },
    #[error("{}", tr!("“{text}” is off the {width}×{height} board", text = .text, width = .width, height = .height))]
    OffBoard { text: String, width: u8, height: u8 },
    #[error("{}", tr!("{cell} is occupied", cell = .cell))]
    Occupied { cell: Cell },
    #[error("{}", tr!("{cell} has a free cell below it", cell = .cell))]
    Floating { cell: Cell },
    #[error("{}", tr!("there is no column {column}: they run from 1 to {width}", column = .column, width = .width))]
    NoSuchColumn { column: u32, width: u8 },
    #[error("{}", tr!("column {column} is full", column = .column))]
    FullColumn { column: u32 },
    #[error("{}", tr!("{column} is a column number, but {rules} has no gravity and needs cells such as b2", column = .column, rules = .rules))]
    ColumnWithoutGravity { column: u32, rules: Rules },
    #[error("{}", tr!("the game is already over"))]
    GameOver,
    #[error("{}", tr!("the same side moves twice in a row"))]
    OutOfTurn,
    #[error("{}", tr!("the move number {written} is out of order", written = .written))]
    Misnumbered { written: u32 },
}

impl RecordError {
    pub fn in_game(self, number: usize) -> RecordError {
        RecordError::Game { number, problem: Box::new(self) }
    }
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
