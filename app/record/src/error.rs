//! Why a file, a game or a move is refused.

use std::io;
use std::path::PathBuf;

use ai_api::{Cell, IllegalMove, Rules};
use tr::tr;

use super::{Doubt, MAX_FILE_BYTES, MAX_GAMES, MAX_LIBRARY_NODES, MAX_NESTING, quote};

pub type Result<T = (), E = RecordError> = std::result::Result<T, E>;

/// Why games cannot be read or written. Lines and moves count from 1. The caller names the file.
#[derive(Debug, thiserror::Error)]
pub enum RecordError {
    #[error("{}", tr!("the file cannot be read: {reason}", reason))]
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
    #[error("{}", tr!("no game was found: it has zero bytes, so it is not text, or is UTF-16 without a byte-order mark: save it as UTF-8"))]
    ZeroBytes,
    #[error("{}", tr!("it has no move"))]
    NoMoves,
    #[error("{}", tr!("the reading was cancelled"))]
    Cancelled,
    #[error("{}", tr!("this is not a whole episode of Kaggle’s ConnectX: {reason}", reason))]
    Episode { reason: String },
    #[error("{}", tr!("a RenLib library holds only five in a row on 15×15, not {rules}: use SGF", rules))]
    NotForLibrary { rules: Rules },
    #[error("{}", tr!("a RenLib library cannot begin from a set-up: use SGF"))]
    SetUpNotForLibrary,
    #[error("{}", tr!("it is {rules}, and cannot be merged into {wanted}", rules, wanted))]
    NotMergeable { rules: Rules, wanted: Rules },
    #[error("{}", tr!("it begins from another position, and cannot be merged"))]
    OtherStart,
    #[error("{}", tr!("line {line}: {problem}", line, problem = error))]
    Line { line: usize, error: FileError },
    #[error("{}", tr!("line {line}, move {number}: {problem}", line, number, problem = error))]
    Move { line: usize, number: usize, error: MoveError },
    #[error("{}", tr!("PSQ holds only moves, and no order of moves leads to this set-up: use SGF or a move list"))]
    SetUpNotForPsq,
    #[error("{}", tr!("game {number}: {problem}", number, problem = error))]
    Game { number: usize, error: Box<RecordError> },
    #[error("{}", tr!("{file} was not written: {reason}", file = .path.display(), reason))]
    NotWritten { path: PathBuf, reason: io::Error },
    #[error("{}", tr!("PSQ holds only five or more in a row without gravity, not {rules}: use a move list", rules))]
    NotForPsq { rules: Rules },
    #[error("{}", tr!("PSQ cannot say that this game is {rules}: use SGF or a move list", rules))]
    RulesNotForPsq { rules: Rules },
    #[error("{}", tr!("PSQ cannot hold a pass: use SGF or a move list"))]
    PassNotForPsq,
    #[error("{}", tr!("games are not written as .{ending}: end the name in .sgf, .txt or .psq", ending))]
    EndingNotWritten { ending: String },
    #[error("{}", tr!("a RenLib library holds one tree: merge the games, or end the name in .sgf, .txt or .psq"))]
    ManyNotForLibrary,
    #[error("{}", tr!("it would be over the limit of {limit} MiB, and could not be opened again", limit = MAX_FILE_BYTES >> 20))]
    TooLargeToWrite,
    #[error("{}", tr!("its variations would be nested over the limit of {limit} deep, and could not be opened again", limit = MAX_NESTING))]
    TooDeepToWrite,
    #[error("{}", tr!("byte {offset}: {problem}", offset, problem = error))]
    Byte { offset: usize, error: ByteError },
}

/// What is wrong in a binary file, whose bytes count from 0.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ByteError {
    #[error("{}", tr!("the library ends inside its header"))]
    ShortHeader,
    #[error("{}", tr!("the library is of version {major}, which is newer than this program reads", major))]
    Version { major: u8 },
    #[error("{}", tr!("the library is over the limit of {limit} moves", limit = MAX_LIBRARY_NODES))]
    TooManyNodes,
    #[error("{}", tr!("{value} is no cell of the 15×15 board", value))]
    NoCell { value: u8 },
    #[error("{}", tr!("the count of moves is {stated}, but the file holds {found}", stated = .count, found))]
    Count { count: u8, found: usize },
    #[error("{}", tr!("move {number}: {problem}", number, problem = error))]
    Move { number: usize, error: MoveError },
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum FileError {
    #[error("{}", tr!("“{text}” is not a board size: a board is 3 to 26 cells a side", text))]
    Size { text: String },
    #[error("{}", tr!("“{text}” is not a known game: write one such as gomoku or 7x6x4,gravity", text))]
    UnknownRules { text: String },
    #[error("{}", tr!("the rules {rules} do not match the board size “{size}”", rules, size))]
    SizeAgainstRules { size: String, rules: Rules },
    #[error("{}", tr!("GM[{text}] is a record of another kind of game", text))]
    OtherGame { text: String },
    #[error("{}", tr!("{cell} is outside 15×15 and no board is named: put a line such as “# game: 20x20x5” first", cell))]
    UnnamedBoard { cell: Cell },
    #[error("{}", tr!("the variations are nested over the limit of {limit} deep", limit = MAX_NESTING))]
    TooDeep,
    #[error("{}", tr!("“{text}” is not SGF", text))]
    NotSgf { text: String },
    #[error("{}", tr!("{black} black and {white} white set-up stones fit no game in which turns alternate", black, white))]
    UnevenSetUp { black: usize, white: usize },
    #[error("{}", tr!("the set-up stones fit no game: it would have ended before they were all played"))]
    SetUpPastTheEnd,
    #[error("{}", tr!("the set-up is not a position: {reason}", reason))]
    SetUp { reason: String },
    #[error("{}", tr!("stones are taken off the board, which no move can do"))]
    StonesRemoved,
    #[error("{}", tr!("GameType {text} is a record of another kind of game", text))]
    OtherGameType { text: String },
    #[error("{}", tr!("one side has {first} moves and the other {second}, so they cannot have taken turns", first, second))]
    UnevenColours { first: usize, second: usize },
    #[error("{}", tr!("the link holds no moves: download the game from its page, and open that file"))]
    LinkWithoutMoves,
    #[error("{}", tr!("“{text}” looks like a score: to read lines of a position and a score, give --scored", text))]
    Scored { text: String },
    #[error("{}", tr!("the line does not end in a score"))]
    NoScore,
    #[error("{}", tr!("there is no column 0: if the columns count from 0, give --from-zero"))]
    ColumnZero,
    #[error("{}", tr!("these look like x,y pairs: if they count from 0 at the top left, give --from-zero"))]
    Pairs,
    #[error("{}", tr!("these look like offsets from the centre, and no board is named: give --game, or put a line such as “# game: gomoku” first"))]
    OffsetsWithoutBoard,
    #[error("{}", tr!("this is a board diagram, which cannot be read: write the moves, or the stones as in first=h8,j7 second=i9"))]
    Diagram,
    #[error("{}", tr!("this is a table of numbers, not a list of moves"))]
    Table,
    #[error("{}", tr!("a bracket is not closed: in a list of moves, a remark must end on its line"))]
    OpenRemark,
    /// The only line that may hold moves is not all moves.
    #[error("{0}")]
    NotMoves(MoveError),
    #[error("{}", tr!("this is a game of Go: if it is five in a row after all, name its rules, as in --game {rules}", rules))]
    Go { rules: Rules },
    #[error("{}", tr!("the XML is damaged: {reason}", reason))]
    Xml { reason: String },
    #[error("{}", tr!("the link is damaged: its game is not in Base64"))]
    Base64,
    #[error("{}", tr!("the database is cut short here"))]
    Unclosed,
    #[error("{}", tr!("the line is not a game of ShowRenju"))]
    NotShowRenju,
    #[error("{}", tr!("the count of moves is {stated}, but the file holds {found}", stated = .count, found))]
    Count { count: usize, found: usize },
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum MoveError {
    #[error("{}", tr!("“{text}” is not a move", text))]
    Unreadable { text: String },
    #[error("{}", tr!("“{text}” is off the {width}×{height} board", text, width, height))]
    OffBoard { text: String, width: u8, height: u8 },
    #[error("{}", tr!("{cell} is occupied", cell))]
    Occupied { cell: Cell },
    #[error("{}", tr!("{cell} has a free cell below it", cell))]
    Floating { cell: Cell },
    #[error("{}", tr!("there is no column {column}: they run from 1 to {width}", column, width))]
    NoSuchColumn { column: u32, width: u8 },
    #[error("{}", tr!("there is no column {column}: they run from 0 to {last}", column, last))]
    NoSuchColumnFromZero { column: u32, last: u8 },
    #[error("{}", tr!("only renju allows a pass"))]
    NoPassing,
    #[error("{}", tr!("column {column} is full", column))]
    FullColumn { column: u32 },
    #[error("{}", tr!("{column} is a column number, but {rules} has no gravity and needs cells such as b2", column, rules))]
    ColumnWithoutGravity { column: u32, rules: Rules },
    #[error("{}", tr!("the game is already over"))]
    GameOver,
    #[error("{}", tr!("the same side moves twice in a row"))]
    OutOfTurn,
    #[error("{}", tr!("the move number {written} is out of order", written))]
    Misnumbered { written: u32 },
}

impl RecordError {
    /// The option that would let the file be read, if it is what the file means.
    pub fn doubt(&self) -> Option<Doubt> {
        let RecordError::Line { error, .. } = self else { return None };
        match error {
            FileError::Scored { .. } => Some(Doubt::Scored),
            FileError::ColumnZero | FileError::Pairs => Some(Doubt::FromZero),
            _ => None,
        }
    }

    /// Whether the file might be read on another board than the one that was tried.
    pub fn may_need_other_rules(&self) -> bool {
        match self {
            RecordError::Game { error, .. } => error.may_need_other_rules(),
            RecordError::Line { error, .. } => {
                matches!(
                    error,
                    FileError::UnnamedBoard { .. }
                        | FileError::OffsetsWithoutBoard
                        | FileError::Go { .. }
                )
            }
            RecordError::Move { error, .. } => matches!(
                error,
                MoveError::OffBoard { .. }
                    | MoveError::Floating { .. }
                    | MoveError::NoSuchColumn { .. }
                    | MoveError::NoSuchColumnFromZero { .. }
                    | MoveError::FullColumn { .. }
                    | MoveError::ColumnWithoutGravity { .. }
                    | MoveError::NoPassing
                    | MoveError::GameOver
            ),
            _ => false,
        }
    }

    pub fn in_game(self, number: usize) -> RecordError {
        RecordError::Game { number, error: Box::new(self) }
    }
}

impl FileError {
    pub(super) fn at(self, line: usize) -> RecordError {
        RecordError::Line { line, error: self }
    }
}

impl ByteError {
    pub(super) fn at(self, offset: usize) -> RecordError {
        RecordError::Byte { offset, error: self }
    }
}

impl MoveError {
    /// Places the error on `line`, after `played` moves.
    pub(super) fn at(self, line: usize, played: usize) -> RecordError {
        RecordError::Move { line, number: played + 1, error: self }
    }

    pub(super) fn unreadable(text: &str) -> MoveError {
        MoveError::Unreadable { text: quote(text) }
    }

    pub(super) fn off_board(text: &str, rules: Rules) -> MoveError {
        MoveError::OffBoard { text: quote(text), width: rules.width(), height: rules.height() }
    }

    pub(super) fn illegal(reason: IllegalMove, rules: Rules) -> MoveError {
        match reason {
            IllegalMove::OffBoard(cell) => MoveError::off_board(&cell.to_string(), rules),
            IllegalMove::Occupied(cell) => MoveError::Occupied { cell },
            IllegalMove::Floating(cell) => MoveError::Floating { cell },
            IllegalMove::NoPassing => MoveError::NoPassing,
            _ => MoveError::GameOver,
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
