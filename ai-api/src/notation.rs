//! Moves as text.
//!
//! A cell is a column letter and a row number from the bottom: `a1`, `h8`. With gravity a move is
//! its column number, from 1. A position is the moves from the start, in either case, with or
//! without spaces or commas; gravity boards wider than nine columns need them.
//!
//! ```
//! use ai_api::{Rules, notation};
//!
//! let board = notation::parse(Rules::GOMOKU, "H8i9, j7")?;
//! assert_eq!(notation::format(board.rules(), board.moves()), "h8 i9 j7");
//! # Ok::<(), notation::NotationError>(())
//! ```

use std::fmt;

use crate::{Board, Cell, IllegalMove, Rules};

/// The longest piece of unreadable text that an error quotes.
const QUOTED_CHARACTERS: usize = 12;

/// Reads a position.
///
/// # Errors
///
/// At the first move that cannot be read or played.
pub fn parse(rules: Rules, text: &str) -> Result<Board, NotationError> {
    let mut board = Board::new(rules);
    // A byte-order mark is what some editors put before the first move.
    for mut word in text.split(|c: char| c.is_whitespace() || c == ',' || c == '\u{feff}') {
        while !word.is_empty() {
            let move_number = board.moves().len() + 1;
            word = play_first(&mut board, word)
                .map_err(|problem| NotationError { move_number, problem })?;
        }
    }
    Ok(board)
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

/// Plays the move that `word` begins with, and returns the rest.
fn play_first<'a>(board: &mut Board, word: &'a str) -> Result<&'a str, Problem> {
    let rules = board.rules();
    let unreadable = || Problem::Unreadable {
        text: word.chars().take(QUOTED_CHARACTERS).collect(),
        gravity: rules.gravity(),
    };
    let initial = word.as_bytes()[0].to_ascii_lowercase();
    let (cell, rest) = if initial.is_ascii_lowercase() {
        let (number, rest) = split_number(&word[1..], usize::MAX).ok_or_else(unreadable)?;
        let row = number.checked_sub(1).and_then(|row| row.try_into().ok());
        (Cell::new(initial - b'a', row.ok_or_else(unreadable)?), rest)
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

/// A move that cannot be read or played. It displays as `move 5: column 4 is full`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NotationError {
    move_number: usize,
    problem: Problem,
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Problem {
    Unreadable { text: String, gravity: bool },
    NoSuchColumn { number: u32, width: u8 },
    FullColumn(u32),
    Illegal(IllegalMove),
}

impl fmt::Display for NotationError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "move {}: ", self.move_number)?;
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
        }
    }
}

impl std::error::Error for NotationError {}
