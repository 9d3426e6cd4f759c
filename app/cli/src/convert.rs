//! `inarow convert`: the games of a file, in another format.

use std::cell::LazyCell;
use std::io::{self, BufWriter, Write};

use ai_api::{Rules, notation};
use inarow_game::Game;
use inarow_model::appearance::Appearance;
use inarow_record::{
    self as record, Contents, FileFormat, Format, MAX_FILE_BYTES, Record, RecordError, Warning,
};
use inarow_store::{Filing, Look};
use serde::Serialize;

use super::game_file::GameFile;
use super::result::ResultJson;
use super::{Error, Output, Result, output};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    file: GameFile,
    /// The format to print; moves is one line a game, lib a RenLib library, gif an animation, and html a web page
    #[arg(long, value_name = "FORMAT", ignore_case = true)]
    to: Target,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Target {
    Moves,
    Sgf,
    Psq,
    Lib,
    Gif,
    Html,
}

impl Target {
    /// The format, if it is one that can be read back and holds several games.
    fn format(self) -> Option<Format> {
        match self {
            Target::Moves => Some(Format::Moves),
            Target::Sgf => Some(Format::Sgf),
            Target::Psq => Some(Format::Psq),
            Target::Lib | Target::Gif | Target::Html => None,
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
    match args.to {
        Target::Gif => output::require_redirection(output, "a GIF", "game.gif")?,
        Target::Lib => output::require_redirection(output, "a library", "game.lib")?,
        _ => {}
    }
    let mut contents = args.file.open()?;
    // All are converted first, so that a format that is refused leaves no half of a file behind.
    let converted = convert_all(&mut contents, args.to, output.json)?;
    args.file.tell(&contents, |warning| args.to.is_worth_telling(warning));
    if converted.len() < contents.len() {
        let count = contents.len();
        output::warn(format!(
            "this format holds one game, so only the first of {count} is printed"
        ));
    }
    let mut out = BufWriter::new(io::stdout().lock());
    for bytes in &converted {
        out.write_all(bytes)?;
    }
    out.flush()?;
    args.file.refusals(&contents)
}

/// What to print for each game. Adds to each game's warnings what the format loses of it.
fn convert_all(contents: &mut Contents, target: Target, json: bool) -> Result<Vec<Vec<u8>>> {
    let mut count = contents.len();
    if let Some(format) = target.format() {
        for record in &mut contents.records {
            record.warnings.extend(format.losses(&record.game));
        }
    } else if !json {
        count = 1;
    }
    if target == Target::Lib {
        let first = &mut contents.records[0];
        first.warnings.extend(FileFormat::Library.losses(&first.game));
    }
    let convert = |record| convert(record, &contents.warnings, target, json);
    let converted: Vec<_> = contents.iter().take(count).map(convert).collect::<Result<_>>()?;
    let size = converted.iter().map(Vec::len).sum::<usize>() as u64;
    if !json && target.format().is_some() && size > MAX_FILE_BYTES {
        return Err(Error::bad_input(RecordError::TooLargeToWrite));
    }
    Ok(converted)
}

/// The board and pieces that the window shows a game out of a file with, until another look is chosen.
fn appearance(game: &Game) -> Appearance {
    Appearance::of(Look::Automatic, game, &Filing::default())
}

fn convert(
    record: &Record,
    file_warnings: &[Warning],
    target: Target,
    json: bool,
) -> Result<Vec<u8>> {
    let game = &record.game;
    // A set-up counts as the moves that lead to it, if any do.
    let board = LazyCell::new(|| game.board().as_moves().unwrap_or_else(|| game.board().clone()));
    let text = match target {
        Target::Moves => notation::format_position(&board) + "\n",
        Target::Sgf => record::write(game, Format::Sgf).map_err(Error::bad_input)?,
        Target::Psq => record::write(game, Format::Psq).map_err(Error::bad_input)?,
        Target::Html => inarow_share::web_page(game, appearance(game)).map_err(Error::other)?,
        Target::Lib => return FileFormat::Library.write(game).map_err(Error::bad_input),
        Target::Gif => {
            return inarow_share::animation(game.board(), appearance(game)).map_err(Error::other);
        }
    };
    if !json {
        return Ok(text.into_bytes());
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
    Ok((serde_json::to_string(&json).map_err(Error::other)? + "\n").into_bytes())
}
