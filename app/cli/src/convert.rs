//! `inarow convert`: the games of a file, in another format.

use std::cell::LazyCell;
use std::io::{self, BufWriter, Write};

use ai_api::{Rules, notation};
use inarow_record::{self as record, Format, MAX_FILE_BYTES, Record, RecordError, Warning};
use serde::Serialize;

use super::game_file::GameFile;
use super::result::ResultJson;
use super::{Error, Output, Result};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    file: GameFile,
    /// The format to print; moves is one line a game
    #[arg(long, value_name = "FORMAT", ignore_case = true)]
    to: Target,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Target {
    Moves,
    Sgf,
    Psq,
}

impl Target {
    fn format(self) -> Format {
        match self {
            Target::Moves => Format::Moves,
            Target::Sgf => Format::Sgf,
            Target::Psq => Format::Psq,
        }
    }

    /// Whether to print `warning`. Whoever asks for the moves alone knows that rules and notes are
    /// not among them.
    fn is_worth_telling(self, warning: &Warning) -> bool {
        let goes_without_saying =
            matches!(warning, Warning::RulesAssumed(_) | Warning::NotesNotWritten);
        !(goes_without_saying && matches!(self, Target::Moves))
    }
}

#[derive(Serialize)]
struct Json<'a> {
    game: Rules,
    first: Option<String>,
    second: Option<String>,
    first_colour: &'a str,
    date: Option<&'a str>,
    plies: usize,
    #[serde(flatten)]
    result: ResultJson,
    text: &'a str,
    warnings: Vec<String>,
}

pub fn run(output: Output, args: &Args) -> Result {
    let mut contents = args.file.open()?;
    for record in &mut contents.records {
        record.warnings.extend(args.to.format().losses(&record.game));
    }
    // All are converted first, so that a format that is refused leaves no half of a file behind.
    let convert = |record| convert(record, &contents.warnings, args.to, output.json);
    let texts: Vec<String> = contents.iter().map(convert).collect::<Result<_>>()?;
    if !output.json && texts.iter().map(String::len).sum::<usize>() as u64 > MAX_FILE_BYTES {
        return Err(Error::bad_input(RecordError::TooLargeToWrite));
    }
    args.file.tell(&contents, |warning| args.to.is_worth_telling(warning));
    let mut out = BufWriter::new(io::stdout().lock());
    for text in &texts {
        out.write_all(text.as_bytes())?;
    }
    out.flush()?;
    args.file.refusals(&contents)
}

fn convert(
    record: &Record,
    file_warnings: &[Warning],
    target: Target,
    json: bool,
) -> Result<String> {
    let game = &record.game;
    // A set-up counts as the moves that lead to it, if any do.
    let board = LazyCell::new(|| game.board().as_moves().unwrap_or_else(|| game.board().clone()));
    let text = match target {
        Target::Moves => notation::format_position(&board) + "\n",
        _ => record::write(game, target.format()).map_err(Error::bad_input)?,
    };
    if !json {
        return Ok(text);
    }
    let players = game.players();
    let json = Json {
        game: game.rules(),
        first: players.first.label(),
        second: players.second.label(),
        first_colour: if game.details().white_began { "white" } else { "black" },
        date: game.details().date.as_deref(),
        plies: board.moves().len(),
        result: game.ending().into(),
        text: text.trim_end(),
        warnings: file_warnings.iter().chain(&record.warnings).map(Warning::to_string).collect(),
    };
    Ok(serde_json::to_string(&json).map_err(Error::other)? + "\n")
}
