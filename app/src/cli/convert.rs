//! `inarow convert`: the games of a file, in another format.

use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use ai_api::{Outcome, Rules, Side, notation};
use inarow_core::record::{self, Format, Record, RulesHint};
use serde_json::{Value, json};

use super::args::GAME_HELP;
use super::failure::Failure;
use super::output::{self, Output};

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

#[derive(clap::Args)]
pub struct GameFile {
    /// SGF, PSQ or a move list, whatever its extension; - is standard input
    #[arg(value_name = "FILE")]
    path: PathBuf,
    #[arg(long = "game", value_name = "GAME")]
    #[arg(help = format!("For a file that does not state its rules: {GAME_HELP}"))]
    rules: Option<Rules>,
}

impl GameFile {
    /// At least one game.
    pub fn read(&self) -> Result<Vec<Record>, Failure> {
        let hint = self.rules.map_or(RulesHint::None, RulesHint::Given);
        let (name, games) = if self.path == Path::new("-") {
            ("standard input".into(), record::read(io::stdin().lock(), hint))
        } else {
            (self.path.to_string_lossy(), record::read_file(&self.path, hint))
        };
        let games = games.map_err(|error| Failure::bad_input(format!("{name}: {error}")))?;
        let mut rules = games.iter().map(|game| game.board().rules());
        if let Some(given) = self.rules
            && let Some(own) = rules.find(|&own| own != given)
        {
            output::warn(format!("{name} holds {own}, which is used in place of {given}"));
        }
        Ok(games)
    }
}

pub fn run(output: &Output, args: &Args) -> Result<(), Failure> {
    let games = args.file.read()?;
    // All are converted first, so that a refusal leaves no half of a file behind.
    let texts: Vec<String> =
        games.iter().map(|game| convert(game, args.to)).collect::<Result<_, _>>()?;
    let mut out = BufWriter::new(io::stdout().lock());
    for (game, text) in games.iter().zip(&texts) {
        if output.json {
            writeln!(out, "{}", describe(game, text))
        } else {
            write!(out, "{text}")
        }?;
    }
    Ok(out.flush()?)
}

fn convert(game: &Record, target: Target) -> Result<String, Failure> {
    let format = match target {
        Target::Moves => {
            return Ok(notation::format(game.board().rules(), game.board().moves()) + "\n");
        }
        Target::Sgf => Format::Sgf,
        Target::Psq => Format::Psq,
    };
    record::write(game, format).map_err(Failure::bad_input)
}

fn describe(game: &Record, text: &str) -> Value {
    let (board, Record { names, date, .. }) = (game.board(), game);
    let result = board.outcome().map(|outcome| match outcome {
        Outcome::Win(Side::First) => "first",
        Outcome::Win(Side::Second) => "second",
        Outcome::Draw => "draw",
    });
    json!({
        "game": board.rules().to_string(),
        "first": names.first,
        "second": names.second,
        "date": date,
        "plies": board.moves().len(),
        "result": result,
        "text": text.trim_end(),
    })
}
