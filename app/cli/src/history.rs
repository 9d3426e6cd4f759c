use std::path::{Path, PathBuf};

use ai_api::{Rules, Side, notation};
use inarow_game::Game;
use inarow_model::export;
use inarow_model::library::Library;
use inarow_record::Format;
use inarow_store::{Listed, PeopleFolder, PersonId};
use serde::Serialize;

use super::args::GAME_HELP;
use super::output::{Output, table, warn};
use super::result::ResultJson;
use super::{Context, Error, Result};

#[derive(clap::Args)]
pub struct Args {
    #[arg(long = "game", value_name = "GAME", global = true, help = format!("Only this game: {GAME_HELP}"))]
    rules: Option<Rules>,
    /// The games of this person, in place of those of the first
    #[arg(long, value_name = "NAME", global = true)]
    person: Option<String>,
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

#[derive(Serialize)]
struct GameJson {
    game: Rules,
    first: Option<String>,
    second: Option<String>,
    date: Option<String>,
    moves: String,
    #[serde(flatten)]
    result: ResultJson,
}

#[derive(Default, Serialize)]
struct ExportJson {
    exported: usize,
    files: Vec<String>,
    skipped: Vec<String>,
}

pub fn run(context: &Context, args: &Args) -> Result {
    let people = PeopleFolder::new(&context.launcher.folders);
    let id = match &args.person {
        None => PersonId::FIRST,
        Some(name) => {
            let found =
                people.list().into_iter().find(|it| it.name.to_lowercase() == name.to_lowercase());
            found.ok_or_else(|| Error::bad_input(format!("nobody is called {name:?}")))?.id
        }
    };
    let store = Library::new(&people.folders_of(id), std::sync::Arc::new(warn));
    let mut listed = store.list()?;
    listed.retain(|game| args.rules.is_none_or(|rules| rules == game.summary.rules));
    listed.reverse();
    match &args.command {
        Some(Command::Export { file }) => write(context.output, &store, &listed, file),
        None => list(context.output, &store, &listed),
    }
}

fn list(output: Output, store: &Library, listed: &[Listed]) -> Result {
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
    output.print(text, values)
}

fn write(output: Output, store: &Library, listed: &[Listed], file: &Path) -> Result {
    // Other commands take `-` for standard output, but an export may need several files.
    if file == "-" {
        return Err(Error::bad_input("history export needs a file's name, such as all.sgf"));
    }
    Format::named_by(file).map_err(Error::bad_input)?;
    if listed.is_empty() {
        let text = "There is no game to export, so no file was written";
        return output.print(text, ExportJson::default());
    }
    let written = export::to_files(store, listed, file).map_err(Error::other)?;
    for loss in &written.losses {
        warn(loss);
    }
    let json = ExportJson {
        exported: written.games,
        files: written.paths.iter().map(|path| path.display().to_string()).collect(),
        skipped: written.skipped.iter().map(ToString::to_string).collect(),
    };
    output
        .print(format!("Games exported: {}, to {}", json.exported, json.files.join(", ")), &json)?;
    if !json.skipped.is_empty() {
        return Err(Error::other(format!(
            "these games are left out:\n{}",
            json.skipped.join("\n")
        )));
    }
    Ok(())
}

fn as_json(game: Game) -> GameJson {
    let players = game.players();
    GameJson {
        game: game.rules(),
        first: players.first.label(),
        second: players.second.label(),
        date: game.details().date.clone(),
        moves: notation::format_position(game.board()),
        result: game.ending().into(),
    }
}

fn as_row(game: Game) -> Vec<String> {
    let players = game.players();
    let [first, second] = Side::BOTH.map(|side| players[side].label().unwrap_or("person".into()));
    let result = game.ending().map_or("unfinished".into(), |ending| match ending.reason {
        Some(reason) => format!("{} ({})", ending.result_name(), reason.name()),
        None => ending.result_name().into(),
    });
    let moves = notation::format_position(game.board());
    vec![
        game.details().date.clone().unwrap_or_default(),
        game.rules().to_string(),
        first,
        second,
        result,
        moves,
    ]
}
