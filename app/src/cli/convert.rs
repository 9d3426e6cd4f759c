//! `inarow convert`: the games of a file, in another format.

use std::cell::LazyCell;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use ai_api::{Rules, notation};
use inarow_core::game::Ending;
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
    let convert = |game| convert(game, args.to, output.json);
    let texts: Vec<String> = games.iter().map(convert).collect::<Result<_, _>>()?;
    let mut out = BufWriter::new(io::stdout().lock());
    texts.iter().try_for_each(|text| out.write_all(text.as_bytes()))?;
    Ok(out.flush()?)
}

fn convert(game: &Record, target: Target, json: bool) -> Result<String, Failure> {
    // A set-up counts as the moves that lead to it, if any do.
    let board = LazyCell::new(|| game.board().as_moves().unwrap_or_else(|| game.board().clone()));
    let text = match target {
        Target::Moves => Ok(notation::format_position(&board) + "\n"),
        Target::Sgf => record::write(game, Format::Sgf),
        Target::Psq => record::write(game, Format::Psq),
    };
    let text = text.map_err(Failure::bad_input)?;
    Ok(if json { format!("{}\n", describe(game, board.moves().len(), &text)) } else { text })
}

fn describe(game: &Record, plies: usize, text: &str) -> Value {
    let (players, ending) = (game.players(), game.ending());
    json!({
        "game": game.rules().to_string(),
        "first": players.first.label(),
        "second": players.second.label(),
        "first_colour": if game.white_began { "white" } else { "black" },
        "date": game.date,
        "plies": plies,
        "result": ending.as_ref().map(Ending::result_name),
        "reason": ending.and_then(|ending| ending.reason),
        "text": text.trim_end(),
    })
}
