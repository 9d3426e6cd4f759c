use std::io::{self, Write};
use std::path::{Path, PathBuf};

use ai_api::Rules;
use inarow_store::{Export, Namespace, OwnNetwork, Selection, Summary};
use serde::Serialize;

use super::args::AnyGame;
use super::output::{table, warn};
use super::{Context, Error, Result};

#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    action: Action,
}

#[derive(clap::Subcommand)]
enum Action {
    /// List how much each engine has stored for each game
    Show(Filter),
    /// Write it to a JSON file; - is standard output
    Export {
        file: PathBuf,
        #[command(flatten)]
        filter: Filter,
    },
    /// Add what an exported file has and this store lacks; - is standard input
    Import {
        file: PathBuf,
        #[command(flatten)]
        filter: Filter,
        /// Take the file's networks in place of your own, which are otherwise kept
        #[arg(long)]
        replace: bool,
    },
    /// Forget it, after asking
    Clear {
        #[command(flatten)]
        filter: Filter,
        /// Do not ask
        #[arg(long, short)]
        yes: bool,
    },
}

#[derive(clap::Args)]
struct Filter {
    /// Only this engine
    #[arg(long, value_name = "ID", value_parser = plugin_id)]
    engine: Option<String>,
    #[command(flatten)]
    game: AnyGame,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Json<'a> {
    Stored { engine: &'a str, game: Rules, entries: u64, bytes: u64, games: u64 },
    Network { engine: &'a str, game: Rules },
    Exported { exported: u64 },
    Imported { imported: u64, kept: Vec<Json<'a>>, replaced: Vec<Json<'a>> },
    Cleared { cleared: u64 },
}

fn plugin_id(text: &str) -> std::result::Result<String, &'static str> {
    if text.contains([':', '/']) {
        return Err("knowledge belongs to a plugin's id, with no level or path");
    }
    Ok(text.to_owned())
}

impl From<Filter> for Selection {
    fn from(filter: Filter) -> Selection {
        Selection { plugin: filter.engine, rules: filter.game.rules }
    }
}

pub fn run(context: &Context, args: Args) -> Result {
    match args.action {
        Action::Show(filter) => show(context, &filter.into()),
        Action::Export { file, filter } => export(context, &file, &filter.into()),
        Action::Import { file, filter, replace } => import(context, &file, &filter.into(), replace),
        Action::Clear { filter, yes } => clear(context, &filter.into(), yes),
    }
}

fn show(context: &Context, selection: &Selection) -> Result {
    let summaries = context.launcher.knowledge.summaries(selection)?;
    let mut rows = Vec::new();
    let mut json = Vec::new();
    for &Summary { ref namespace, entries, bytes, games } in &summaries {
        let Namespace { plugin: engine, rules } = namespace;
        let counts = [entries, bytes, games].map(|count| count.to_string());
        rows.push([engine.clone(), rules.to_string()].into_iter().chain(counts).collect());
        json.push(Json::Stored { engine, game: *rules, entries, bytes, games });
    }
    let text = if rows.is_empty() {
        "Nothing has been learned.".to_owned()
    } else {
        table(&["ENGINE", "GAME", "ENTRIES", "BYTES", "GAMES"], rows)
    };
    context.output.print(text, json)
}

fn export(context: &Context, file: &Path, selection: &Selection) -> Result {
    let export = context.launcher.knowledge.export(selection)?;
    if file == "-" {
        return Ok(io::stdout().write_all(export.to_json()?.as_bytes())?);
    }
    export.save(file)?;
    let exported = export.entries();
    let text = format!("Exported {}.", entries(exported));
    context.output.print(text, Json::Exported { exported })
}

fn import(context: &Context, file: &Path, selection: &Selection, replace: bool) -> Result {
    let read = if file == "-" { Export::read(io::stdin()) } else { Export::open(file) };
    let export = read.map_err(|error| {
        Error::bad_input(format!("{} was not imported: {error}", file.display()))
    })?;
    let own = if replace { OwnNetwork::Replace } else { OwnNetwork::Keep };
    let imported = context.launcher.knowledge.import(&export, selection, own)?;
    let mut text = format!("Added {}.", entries(imported.entries));
    let mut clashes = Vec::new();
    for Namespace { plugin, rules } in &imported.clashes {
        clashes.push(Json::Network { engine: plugin, game: *rules });
        if replace {
            text += &format!("\nThe network of {plugin} at {rules} is replaced.");
        } else {
            warn(format!(
                "your own network of {plugin} at {rules} is kept: to take the file's in its place, give --replace"
            ));
        }
    }
    let (kept, replaced) = if replace { (vec![], clashes) } else { (clashes, vec![]) };
    context.output.print(text, Json::Imported { imported: imported.entries, kept, replaced })
}

fn clear(context: &Context, selection: &Selection, confirmed: bool) -> Result {
    let knowledge = &context.launcher.knowledge;
    let stored = knowledge.summaries(selection)?.iter().map(|summary| summary.entries).sum();
    let cleared = if stored == 0 {
        0
    } else if confirmed || confirm(&format!("Clear {}? This cannot be undone.", entries(stored)))? {
        knowledge.clear(selection)?
    } else {
        return Err(Error::other("nothing was cleared: answer yes, or give --yes"));
    };
    context.output.print(format!("Cleared {}.", entries(cleared)), Json::Cleared { cleared })
}

fn entries(count: u64) -> String {
    format!("{count} {}", if count == 1 { "entry" } else { "entries" })
}

fn confirm(question: &str) -> io::Result<bool> {
    write!(io::stderr(), "{question} [y/N] ")?;
    let mut answer = String::new();
    io::stdin().read_line(&mut answer)?;
    Ok(matches!(answer.trim().to_lowercase().as_str(), "y" | "yes"))
}
