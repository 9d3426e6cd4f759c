//! One position on its own, as a command's argument or a line of a file of openings.

use ai_api::notation::{self, NotationError};
use ai_api::{Board, Rules};
use tr::tr;

use super::line::split_set_up;
use super::numbers::{self, EMPTY_BOARD, LastNumber, Pairs};
use super::tokens::Tokens;
use super::written::Written;
use crate::error::quote;
use crate::{FileProblem, Options, RecordError};

/// The caller knows the line.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct PositionError(String);

impl From<RecordError> for PositionError {
    fn from(error: RecordError) -> PositionError {
        PositionError(match error {
            RecordError::Move { number, problem, .. } => {
                tr!("move {number}: {problem}", number, problem)
            }
            RecordError::Line { problem, .. } => problem.to_string(),
            other => other.to_string(),
        })
    }
}

impl From<NotationError> for PositionError {
    fn from(error: NotationError) -> PositionError {
        PositionError(error.to_string())
    }
}

/// In the usual notation, or as `options` say. A refusal names the option that may be missing.
pub fn read_position(rules: Rules, text: &str, options: Options) -> Result<Board, PositionError> {
    let text = match numbers::split_score(text.trim_start_matches('\u{feff}')) {
        _ if !options.scored || text.trim().is_empty() => text.trim_start_matches('\u{feff}'),
        Some((EMPTY_BOARD, _)) => "",
        Some((position, _)) => position,
        None => return Err(FileProblem::NoScore.at(1).into()),
    };
    let read = if options.from_zero {
        counted_from_zero(rules, text).map_err(PositionError::from)
    } else {
        notation::parse(rules, text).map_err(PositionError::from)
    };
    read.map_err(|error| {
        let are_pairs = !rules.gravity() && Pairs::on(text).is_some_and(|it| it.are_coordinates());
        let advice = match numbers::last_number(rules, text, options.from_zero) {
            LastNumber::Score(score) if !options.scored => {
                FileProblem::Scored { text: quote(score) }
            }
            _ if options.from_zero || counted_from_zero(rules, text).is_err() => return error,
            _ if are_pairs => FileProblem::Pairs,
            _ if rules.gravity() && text.contains('0') => FileProblem::ColumnZero,
            _ => return error,
        };
        PositionError(format!("{error}; {advice}"))
    })
}

/// In the usual notation, or as Gomocup's offsets from the centre.
pub fn read_opening(rules: Rules, text: &str) -> Result<Board, PositionError> {
    match Pairs::on(text).filter(|pairs| !rules.gravity() && pairs.may_be_offsets()) {
        Some(pairs) => Ok(pairs.as_offsets(rules, 1).play(rules, false)?),
        None => Ok(notation::parse(rules, text)?),
    }
}

fn counted_from_zero(rules: Rules, text: &str) -> Result<Board, RecordError> {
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
