//! A position argument: one position, or with `-` one for each line of standard input.

use std::io;

use ai_api::{Board, Rules, notation};
use inarow_base::text_file::{Lines, TooLong};
use serde_json::{Value, json};

use super::failure::Failure;
use super::output::Output;

pub const HELP: &str = "The moves from the start, such as \"b2 a1\" or 4453, after any set-up, \
    such as \"first=a1,b2 second=c3 turn=first\"; - reads one position a line";

/// Far more than the 676 moves of the largest board need.
const MAX_LINE_BYTES: usize = 1 << 20;

/// Prints what `answer` gives for each position, as text and as JSON.
pub fn answer_each(
    output: &Output,
    rules: Rules,
    argument: &str,
    mut answer: impl FnMut(&Board) -> Result<(String, Value), Failure>,
) -> Result<(), Failure> {
    answer_each_text(output, argument, |text| answer(&notation::parse(rules, text)?))
}

/// The same, for a command that reads the positions itself.
pub fn answer_each_text(
    output: &Output,
    argument: &str,
    mut answer_text: impl FnMut(&str) -> Result<(String, Value), Failure>,
) -> Result<(), Failure> {
    if argument != "-" {
        let (text, json) = answer_text(argument)?;
        return Ok(output.print(text, json)?);
    }
    let mut status = 0;
    let mut lines = Lines::new(io::stdin().lock(), MAX_LINE_BYTES);
    while let Some(line) = lines.next_line()? {
        let line =
            line.map_err(|TooLong| Failure::bad_input("the line is over the limit of 1 MiB"));
        let (text, json) = line.and_then(|line| answer_text(&line)).unwrap_or_else(|failure| {
            status = failure.status.max(status);
            let message = failure.message.unwrap_or_default();
            (format!("error: {message}"), json!({ "error": message }))
        });
        output.print(text, json)?;
    }
    if status == 0 { Ok(()) } else { Err(Failure { message: None, status }) }
}

pub fn require_unfinished(board: &Board) -> Result<(), Failure> {
    match board.outcome() {
        None => Ok(()),
        Some(_) if board.moves().is_empty() => {
            Err(Failure::bad_input("the game is already over in the set-up"))
        }
        Some(_) => Err(Failure::bad_input(format!(
            "the game is already over, at move {}",
            board.moves().len()
        ))),
    }
}
