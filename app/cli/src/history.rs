//! `history`.

use std::path::{Path, PathBuf};

use ai_api::{Side, notation};
use inarow_game::{Ending, Game};
use inarow_model::library::Library;
use inarow_record::Format;
use inarow_store::Listed;
use serde_json::{Value, json};

use super::Context;
use super::args::GAME_HELP;
use super::failure::Failure;
use super::output::{Output, table, warn};
use inarow_model::export;

#[derive(clap::Args)]
pub struct Args {
    #[arg(long = "game", value_name = "GAME", global = true, help = format!("Only this game: {GAME_HELP}"))]
    rules: Option<ai_api::Rules>,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Write the games to a file that opens again; what it cannot hold goes to new, numbered files
    Export {
        /// Its ending gives the format: .sgf, .txt or .psq
        file: PathBuf,
    },
}

pub fn run(context: &Context, args: &Args) -> Result<(), Failure> {
    let store = Library::new(&context.launcher.folders, std::sync::Arc::new(warn));
    let mut listed = store.list()?;
    listed.retain(|game| args.rules.is_none_or(|rules| rules == game.summary.rules));
    listed.reverse();
    match &args.command {
        Some(Command::Export { file }) => write(&context.output, &store, &listed, file),
        None => list(&context.output, &store, &listed),
    }
}

fn list(output: &Output, store: &Library, listed: &[Listed]) -> Result<(), Failure> {
    let mut values = Vec::new();
    let mut rows = Vec::new();
    for saved in store.get_each_played(listed) {
        let game = export::dated(saved?);
        if output.json {
            values.push(as_json(game));
        } else {
            rows.push(as_row(game));
        }
    }
    let text = table(&["DATE", "GAME", "FIRST", "SECOND", "RESULT", "MOVES"], rows);
    Ok(output.print(text, values.into())?)
}

fn write(output: &Output, store: &Library, listed: &[Listed], file: &Path) -> Result<(), Failure> {
    // Other commands take it for standard output, but an export may need several files.
    if file == "-" {
        return Err(Failure::bad_input("history export needs a file's name, such as all.sgf"));
    }
    Format::named_by(file).map_err(Failure::bad_input)?;
    if listed.is_empty() {
        let text = "There is no game to export, so no file was written";
        return Ok(output.print(text, json!({ "exported": 0, "files": [], "skipped": [] }))?);
    }
    let written = export::to_files(store, listed, file).map_err(Failure::other)?;
    for loss in &written.losses {
        warn(loss);
    }
    let files = Vec::from_iter(written.paths.iter().map(|path| path.display().to_string()));
    let skipped = Vec::from_iter(written.skipped.iter().map(ToString::to_string));
    let text = format!("Games exported: {}, to {}", written.games, files.join(", "));
    output.print(text, json!({ "exported": written.games, "files": files, "skipped": skipped }))?;
    if skipped.is_empty() {
        Ok(())
    } else {
        Err(Failure::other(format!("these games are left out:\n{}", skipped.join("\n"))))
    }
}

fn as_json(game: Game) -> Value {
    let (players, ending) = (game.players(), game.ending());
    json!({
        "game": game.rules(),
        "first": players.first.label(),
        "second": players.second.label(),
        "date": game.details().date,
        "moves": notation::format_position(game.board()),
        "result": ending.as_ref().map(Ending::result_name),
        "reason": ending.and_then(|ending| ending.reason),
    })
}

fn as_row(game: Game) -> Vec<String> {
    let players = game.players();
    let [first, second] = Side::BOTH.map(|side| players[side].label().unwrap_or("person".into()));
    let result = game.ending().map_or("unfinished".into(), |ending| match ending.reason {
        Some(reason) => format!("{} ({})", ending.result_name(), reason.name()),
        None => ending.result_name().into(),
    });
    let (date, moves) = (game.details().date.clone(), notation::format_position(game.board()));
    vec![date.unwrap_or_default(), game.rules().to_string(), first, second, result, moves]
}
