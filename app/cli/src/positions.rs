//! A position argument: one position, or with `-` one for each line of standard input.

use std::io;

use ai_api::{Board, notation};
use inarow_base::text_file::{Lines, TooLong};
use serde::Serialize;

use super::args::Game;
use super::{Error, Output, Result};

const HELP: &str = "The moves from the start, such as \"b2 a1\" or 4453, after any set-up, \
    such as \"first=a1,b2 second=c3 turn=first\"; - reads one position a line";

/// The longest line, which is far more than the largest board needs.
const MAX_LINE_BYTES: usize = 1 << 20;

#[derive(Serialize)]
struct Json {
    error: String,
}

#[derive(clap::Args)]
pub struct Positions {
    #[arg(help = HELP)]
    position: String,
    #[command(flatten)]
    pub game: Game,
}

impl Positions {
    pub fn are_piped(&self) -> bool {
        self.position == "-"
    }

    /// Prints what `answer` gives for each position, as text and as JSON.
    pub fn answer_each<J: Serialize>(
        &self,
        output: Output,
        mut answer: impl FnMut(&Board) -> Result<(String, J)>,
    ) -> Result {
        self.answer_each_text(output, |text| answer(&notation::parse(self.game.rules, text)?))
    }

    /// Like [`answer_each`](Self::answer_each), for a command that parses the positions itself.
    pub fn answer_each_text<J: Serialize>(
        &self,
        output: Output,
        mut answer_text: impl FnMut(&str) -> Result<(String, J)>,
    ) -> Result {
        if !self.are_piped() {
            let (text, json) = answer_text(&self.position)?;
            return output.print(text, json);
        }
        let mut status = 0;
        let mut lines = Lines::new(io::stdin().lock(), MAX_LINE_BYTES);
        while let Some(line) = lines.next_line()? {
            let line =
                line.map_err(|TooLong| Error::bad_input("the line is over the limit of 1 MiB"));
            match line.and_then(|line| answer_text(&line)) {
                Ok((text, json)) => output.print(text, json)?,
                Err(error) => {
                    status = error.status.max(status);
                    let error = error.message.unwrap_or_default();
                    output.print(format!("error: {error}"), Json { error })?;
                }
            }
        }
        if status == 0 { Ok(()) } else { Err(Error { message: None, status }) }
    }
}

pub fn require_unfinished(board: &Board) -> Result {
    match board.moves().len() {
        _ if board.outcome().is_none() => Ok(()),
        0 => Err(Error::bad_input("the game is already over in the set-up")),
        last => Err(Error::bad_input(format!("the game is already over, at move {last}"))),
    }
}
