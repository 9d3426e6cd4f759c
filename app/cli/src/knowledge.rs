//! `knowledge`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use inarow_store::{Export, Namespace, OwnNetwork, Selection, Summary};
use serde_json::json;

use super::Context;
use super::args::AnyGame;
use super::failure::Failure;
use super::output::{table, warn};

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

fn plugin_id(text: &str) -> Result<String, &'static str> {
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

pub fn run(context: &Context, args: Args) -> Result<(), Failure> {
    match args.action {
        Action::Show(filter) => show(context, &filter.into()),
        Action::Export { file, filter } => export(context, &file, &filter.into()),
        Action::Import { file, filter, replace } => import(context, &file, &filter.into(), replace),
        Action::Clear { filter, yes } => clear(context, &filter.into(), yes),
    }
}

fn show(context: &Context, selection: &Selection) -> Result<(), Failure> {
    let summaries = context.launcher.knowledge.summaries(selection)?;
    let rows = summaries.iter().map(|Summary { namespace, entries, bytes, games }| {
        vec![
            namespace.plugin.clone(),
            namespace.rules.to_string(),
            entries.to_string(),
            bytes.to_string(),
            games.to_string(),
        ]
    });
    let text = if summaries.is_empty() {
        "Nothing has been learned.".to_owned()
    } else {
        table(&["ENGINE", "GAME", "ENTRIES", "BYTES", "GAMES"], rows)
    };
    let values = summaries.iter().map(|Summary { namespace, entries, bytes, games }| {
        json!({ "engine": namespace.plugin, "game": namespace.rules, "entries": entries, "bytes": bytes, "games": games })
    });
    Ok(context.output.print(text, values.collect())?)
}

fn export(context: &Context, file: &Path, selection: &Selection) -> Result<(), Failure> {
    let export = context.launcher.knowledge.export(selection)?;
    if file == "-" {
        return Ok(io::stdout().write_all(export.to_json()?.as_bytes())?);
    }
    export.save(file)?;
    let count = export.entries();
    Ok(context
        .output
        .print(format!("Exported {}.", entries(count)), json!({ "exported": count }))?)
}

fn import(
    context: &Context,
    file: &Path,
    selection: &Selection,
    replace: bool,
) -> Result<(), Failure> {
    let read = if file == "-" { Export::read(io::stdin()) } else { Export::open(file) };
    let export = read.map_err(|error| {
        Failure::bad_input(format!("{} was not imported: {error}", file.display()))
    })?;
    let own = if replace { OwnNetwork::Replace } else { OwnNetwork::Keep };
    let imported = context.launcher.knowledge.import(&export, selection, own)?;
    let mut text = format!("Added {}.", entries(imported.entries));
    let mut value = json!({ "imported": imported.entries, "kept": [], "replaced": [] });
    let mut clashes = Vec::new();
    for Namespace { plugin, rules } in &imported.clashes {
        clashes.push(json!({ "engine": plugin, "game": rules }));
        if replace {
            text += &format!("\nThe network of {plugin} at {rules} is replaced.");
        } else {
            warn(format!(
                "your own network of {plugin} at {rules} is kept: to take the file's in its place, give --replace"
            ));
        }
    }
    value[if replace { "replaced" } else { "kept" }] = clashes.into();
    Ok(context.output.print(text, value)?)
}

fn clear(context: &Context, selection: &Selection, confirmed: bool) -> Result<(), Failure> {
    let stored: u64 = context
        .launcher
        .knowledge
        .summaries(selection)?
        .iter()
        .map(|summary| summary.entries)
        .sum();
    let cleared = if stored == 0 {
        0
    } else if confirmed || confirm(&format!("Clear {}? This cannot be undone.", entries(stored)))? {
        context.launcher.knowledge.clear(selection)?
    } else {
        return Err(Failure::other("nothing was cleared: answer yes, or give --yes"));
    };
    Ok(context
        .output
        .print(format!("Cleared {}.", entries(cleared)), json!({ "cleared": cleared }))?)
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
