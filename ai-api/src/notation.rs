//! Moves as text.
//!
//! A cell is a column letter and a row number from the bottom: `a1`, `h8`. With gravity a move is
//! its column number, from 1, and in renju it may be `pass`.
//!
//! A position is the moves from the start, in either case, with or without spaces or commas;
//! gravity boards wider than nine columns need them.
//!
//! A set-up may come before the moves: `first=h8,i9 second=j7 turn=first`. Its stones are cells,
//! with gravity too. Any of the three parts may be left out. Without `turn`, the side with fewer
//! stones moves, or `first` if they are level.
//!
//! ```
//! use ai_api::{Rules, notation};
//!
//! let board = notation::parse(Rules::GOMOKU, "H8i9, j7")?;
//! assert_eq!(notation::format(board.rules(), board.moves()), "h8 i9 j7");
//! # Ok::<(), notation::NotationError>(())
//! ```

use std::fmt;
use std::str::FromStr;

use crate::{Board, BySide, Cell, IllegalMove, Rules, SetUp, SetUpError, Side};

/// The longest piece of unreadable text that an error quotes.
const QUOTED_CHARACTERS: usize = 12;

const SIDE_NAMES: BySide<&str> = BySide::new("first", "second");
const TURN: &str = "turn";
const PASS: &str = "pass";

/// Reads a position.
///
/// # Errors
///
/// At a set-up that is no position, or the first move that cannot be read or played.
pub fn parse(rules: Rules, text: &str) -> Result<Board, NotationError> {
    // A byte-order mark is what some editors put before the first move.
    let words = text.split(|c: char| c.is_whitespace() || c == '\u{feff}');
    let mut words = words.filter(|word| !word.is_empty()).peekable();
    let parts = std::iter::from_fn(|| words.next_if(|word| set_up_part(word).is_some()));
    let mut board = set_up_board(rules, parts.filter_map(set_up_part))
        .map_err(|problem| NotationError { place: Place::SetUp, problem })?;
    for mut word in words.flat_map(|word| word.split(',')) {
        while !word.is_empty() {
            let place = Place::Move(board.moves().len() + 1);
            word =
                play_first(&mut board, word).map_err(|problem| NotationError { place, problem })?;
        }
    }
    Ok(board)
}

/// Writes a position, with its set-up if it has one, so that [`parse`] reads it back.
pub fn format_position(board: &Board) -> String {
    let mut parts = Vec::new();
    if let Some(set_up) = board.set_up() {
        for side in Side::BOTH.into_iter().filter(|&side| !set_up.stones()[side].is_empty()) {
            let cells: Vec<String> = set_up.stones()[side].iter().map(Cell::to_string).collect();
            parts.push(format!("{}={}", SIDE_NAMES[side], cells.join(",")));
        }
        parts.push(format!("{TURN}={}", SIDE_NAMES[set_up.turn()]));
    }
    if !board.moves().is_empty() {
        parts.push(format(board.rules(), board.moves()));
    }
    parts.join(" ")
}

/// Writes moves so that [`parse`] reads them back.
pub fn format(rules: Rules, moves: &[Cell]) -> String {
    let words: Vec<String> = moves.iter().map(|&cell| format_move(rules, cell)).collect();
    words.join(if has_one_digit_moves(rules) { "" } else { " " })
}

/// Writes one move.
pub fn format_move(rules: Rules, cell: Cell) -> String {
    if rules.gravity() { (u32::from(cell.column) + 1).to_string() } else { cell.to_string() }
}

/// Whether every move is one digit, so that moves are written with nothing between them.
pub fn has_one_digit_moves(rules: Rules) -> bool {
    rules.gravity() && rules.width() <= 9
}

/// The name and the value of a word such as `first=h8,i9`.
fn set_up_part(word: &str) -> Option<(&'static str, &str)> {
    let (name, value) = word.split_once('=')?;
    let names = [SIDE_NAMES.first, SIDE_NAMES.second, TURN];
    Some((names.into_iter().find(|known| known.eq_ignore_ascii_case(name))?, value))
}

fn set_up_board<'a>(
    rules: Rules,
    parts: impl Iterator<Item = (&'static str, &'a str)>,
) -> Result<Board, Problem> {
    let side_named =
        |name| Side::BOTH.into_iter().find(|&side| SIDE_NAMES[side].eq_ignore_ascii_case(name));
    let mut stones = BySide::<Vec<Cell>>::default();
    let mut turn = None;
    let mut seen = Vec::new();
    for (name, value) in parts {
        if seen.contains(&name) {
            return Err(Problem::RepeatedPart(name));
        }
        seen.push(name);
        match side_named(name) {
            Some(side) => stones[side] = read_stones(value)?,
            None => turn = Some(side_named(value).ok_or_else(|| Problem::NoSide(quoted(value)))?),
        }
    }
    let behind = if stones.second.len() < stones.first.len() { Side::Second } else { Side::First };
    Board::from_set_up(rules, SetUp::new(stones, turn.unwrap_or(behind))).map_err(Problem::SetUp)
}

fn read_stones(text: &str) -> Result<Vec<Cell>, Problem> {
    // In `first=h8, i9` the second stone would quietly become a move.
    if text.ends_with(',') {
        return Err(Problem::SpaceAfterComma);
    }
    let mut stones = Vec::new();
    for mut word in text.split(',') {
        while !word.is_empty() {
            let unreadable = || Problem::Unreadable { text: quoted(word), gravity: false };
            let (cell, rest) = split_cell(word).ok_or_else(unreadable)?;
            stones.push(cell);
            word = rest;
        }
    }
    Ok(stones)
}

/// Plays the move that `word` begins with, and returns the rest.
fn play_first<'a>(board: &mut Board, word: &'a str) -> Result<&'a str, Problem> {
    let rules = board.rules();
    let unreadable = || match set_up_part(word) {
        Some(_) => Problem::LateSetUp,
        None => Problem::Unreadable { text: quoted(word), gravity: rules.gravity() },
    };
    let (cell, rest) = if let Some(split) = split_cell(word) {
        split
    } else if word.get(..PASS.len()).is_some_and(|start| start.eq_ignore_ascii_case(PASS)) {
        (Cell::PASS, &word[PASS.len()..])
    } else if rules.gravity() {
        let most_digits = if has_one_digit_moves(rules) { 1 } else { usize::MAX };
        let (number, rest) = split_number(word, most_digits).ok_or_else(unreadable)?;
        (drop_into(board, number)?, rest)
    } else {
        return Err(unreadable());
    };
    board.try_play(cell).map_err(Problem::Illegal)?;
    Ok(rest)
}

fn quoted(text: &str) -> String {
    text.chars().take(QUOTED_CHARACTERS).collect()
}

/// Reads the cell that `text` begins with, such as `h8` or `H8`, and returns it with the rest.
pub fn split_cell(text: &str) -> Option<(Cell, &str)> {
    let letter = text.bytes().next().filter(u8::is_ascii_alphabetic)?.to_ascii_lowercase();
    let (number, rest) = split_number(&text[1..], usize::MAX)?;
    let row = number.checked_sub(1)?.try_into().ok()?;
    Some((Cell::new(letter - b'a', row), rest))
}

/// Reads a cell such as `h8`, or `pass`, in either case.
impl FromStr for Cell {
    type Err = NotationError;

    fn from_str(text: &str) -> Result<Cell, NotationError> {
        match split_cell(text) {
            Some((cell, "")) => Ok(cell),
            _ if text.eq_ignore_ascii_case(PASS) => Ok(Cell::PASS),
            _ => {
                let problem = Problem::Unreadable { text: quoted(text), gravity: false };
                Err(NotationError { place: Place::LoneCell, problem })
            }
        }
    }
}

fn split_number(text: &str, most_digits: usize) -> Option<(u32, &str)> {
    let digits = text.bytes().take(most_digits).take_while(u8::is_ascii_digit).count();
    let (number, rest) = text.split_at(digits);
    Some((number.parse().ok()?, rest))
}

fn drop_into(board: &Board, number: u32) -> Result<Cell, Problem> {
    let width = board.rules().width();
    if board.outcome().is_some() {
        return Err(Problem::Illegal(IllegalMove::GameOver));
    }
    if !(1..=width.into()).contains(&number) {
        return Err(Problem::NoSuchColumn { number, width });
    }
    board.landing(number as u8 - 1).ok_or(Problem::FullColumn(number))
}

/// A set-up or a move that cannot be read or played. It displays as `move 5: column 4 is full`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NotationError {
    place: Place,
    problem: Problem,
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Place {
    SetUp,
    Move(usize),
    LoneCell,
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Problem {
    Unreadable { text: String, gravity: bool },
    NoSuchColumn { number: u32, width: u8 },
    FullColumn(u32),
    Illegal(IllegalMove),
    LateSetUp,
    RepeatedPart(&'static str),
    NoSide(String),
    SpaceAfterComma,
    SetUp(SetUpError),
}

impl fmt::Display for NotationError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.place {
            Place::Move(number) => write!(f, "move {number}: ")?,
            Place::SetUp => write!(f, "set-up: ")?,
            Place::LoneCell => {}
        }
        match &self.problem {
            Problem::Unreadable { text, gravity: true } => {
                write!(f, "{text:?} is not a column number")
            }
            Problem::Unreadable { text, .. } => write!(f, "{text:?} is not a cell such as b2"),
            Problem::NoSuchColumn { number, width } => {
                write!(f, "there is no column {number}: they run from 1 to {width}")
            }
            Problem::FullColumn(number) => write!(f, "column {number} is full"),
            Problem::Illegal(reason) => reason.fmt(f),
            Problem::LateSetUp => write!(f, "the set-up must come before the moves"),
            Problem::RepeatedPart(name) => write!(f, "{name}= is given twice"),
            Problem::NoSide(text) => write!(f, "the turn is first or second, not {text:?}"),
            Problem::SpaceAfterComma => {
                write!(f, "a cell must follow each comma with no space, as in first=a1,b2")
            }
            Problem::SetUp(reason) => reason.fmt(f),
        }
    }
}

impl std::error::Error for NotationError {}
