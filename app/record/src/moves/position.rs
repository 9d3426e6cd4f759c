//! One position on its own, as a command's argument or a line of a file of openings.

use ai_api::notation::{self, NotationError};
use ai_api::{Board, Rules};
use tr::tr;

use super::line::split_set_up;
use super::numbers::{self, EMPTY_BOARD, LastNumber, Pairs};
use super::tokens::Tokens;
use super::written::Written;
use crate::{FileError, Options, RecordError, Result, quote};

/// Why a position cannot be read. The caller names its line.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct PositionError(String);

impl From<RecordError> for PositionError {
    fn from(error: RecordError) -> PositionError {
        PositionError(match error {
            RecordError::Move { number, error, .. } => {
                tr!("move {number}: {problem}", number, problem = error)
            }
            RecordError::Line { error, .. } => error.to_string(),
            other => other.to_string(),
        })
    }
}

impl From<NotationError> for PositionError {
    fn from(error: NotationError) -> PositionError {
        PositionError(error.to_string())
    }
}

/// Reads a position in the usual notation, or as `options` say. A refusal names the option that may
/// be missing.
pub fn read_position(rules: Rules, text: &str, options: Options) -> Result<Board, PositionError> {
    let mut text = text.trim_start_matches('\u{feff}');
    if options.scored && !text.trim().is_empty() {
        let (position, _) = numbers::split_score(text).ok_or(FileError::NoScore.at(1))?;
        text = if position == EMPTY_BOARD { "" } else { position };
    }
    let read = if options.from_zero {
        counted_from_zero(rules, text).map_err(PositionError::from)
    } else {
        notation::parse(rules, text).map_err(PositionError::from)
    };
    read.map_err(|error| {
        let are_pairs = !rules.gravity() && Pairs::on(text).is_some_and(|it| it.are_coordinates());
        let advice = if !options.scored
            && let LastNumber::Score(score) = numbers::last_number(rules, text, options.from_zero)
        {
            FileError::Scored { text: quote(score) }
        } else if options.from_zero || counted_from_zero(rules, text).is_err() {
            return error;
        } else if are_pairs {
            FileError::Pairs
        } else if rules.gravity() && text.contains('0') {
            FileError::ColumnZero
        } else {
            return error;
        };
        PositionError(format!("{error}; {advice}"))
    })
}

/// Reads an opening in the usual notation, or as Gomocup's offsets from the centre.
pub fn read_opening(rules: Rules, text: &str) -> Result<Board, PositionError> {
    match Pairs::on(text).filter(|pairs| !rules.gravity() && pairs.may_be_offsets()) {
        Some(pairs) => Ok(pairs.as_offsets(rules, 1).play(rules, false)?),
        None => Ok(notation::parse(rules, text)?),
    }
}

fn counted_from_zero(rules: Rules, text: &str) -> Result<Board> {
    if !rules.gravity()
        && let Some(pairs) = Pairs::on(text)
    {
        return pairs.as_coordinates(rules, 1).play(rules, true);
    }
    let (mut written, moves) = match split_set_up(text) {
        Some((set_up, moves)) => (Written::from_set_up(rules, 1, set_up), moves),
        None => (Written::default(), text),
    };
    written.extend(rules, 1, &Tokens::of(moves).list);
    written.play(rules, true)
}
