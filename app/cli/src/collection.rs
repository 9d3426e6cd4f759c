//! `inarow collection`: other people's games, kept for the explorer.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use ai_api::Rules;
use inarow_base::Folders;
use inarow_record::Format;
use inarow_store::collections::{Collections, Progress};
use indicatif::{ProgressBar, ProgressStyle};
use itertools::Itertools;
use serde::Serialize;

use super::game_file::Reading;
use super::interrupt::Interrupt;
use super::output::{table, warn};
use super::{Error, Output, Result};

#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Add the games of files to a collection, which is begun if need be
    Import {
        /// Files of games, or folders of them
        #[arg(value_name = "FILE", required = true)]
        files: Vec<PathBuf>,
        /// The collection
        #[arg(long)]
        name: String,
        #[command(flatten)]
        reading: Reading,
    },
    /// List the collections
    List,
    /// Write a collection's games as SGF
    Export {
        name: String,
        /// The file to write; by default standard output
        file: Option<PathBuf>,
    },
    /// Delete a collection; the files that it was imported from stay
    Remove { name: String },
}

#[derive(Serialize)]
struct Listed {
    name: String,
    games: usize,
    by_game: BTreeMap<Rules, u32>,
}

#[derive(Serialize)]
struct Exported {
    exported: usize,
}

#[derive(Serialize)]
struct Removed<'a> {
    removed: &'a str,
}

pub fn run(output: Output, args: &Args) -> Result {
    let collections = Collections::new(&Folders::from_environment());
    match &args.command {
        Command::Import { files, name, reading } => {
            import(output, &collections, name, files, reading)
        }
        Command::List => list(output, &collections),
        Command::Export { name, file } => export(output, &collections, name, file.as_deref()),
        Command::Remove { name } => {
            collections.remove(name)?;
            output.print(format!("Removed {name}"), Removed { removed: name })
        }
    }
}

fn import(
    output: Output,
    collections: &Collections,
    name: &str,
    files: &[PathBuf],
    reading: &Reading,
) -> Result {
    let interrupt = Arc::new(Interrupt::catch()?);
    let style = ProgressStyle::with_template("{spinner} {human_pos} games read");
    let bar = ProgressBar::no_length()
        .with_style(style.unwrap_or_else(|_| ProgressStyle::default_spinner()));
    let watching = (bar.clone(), interrupt.clone());
    let goes_on = move |progress: Progress| {
        watching.0.set_position(progress.games as u64);
        !watching.1.happened()
    };
    let report = collections.import(name, files, reading.options(), Arc::new(goes_on));
    bar.finish_and_clear();
    if let Err(error) = &report
        && interrupt.happened()
    {
        warn(error);
        return interrupt.status();
    }
    let report = report?;
    if report.imported + report.duplicates == 0 {
        let reasons = report.skipped.iter().map(|reason| format!("\n{reason}")).join("");
        return Err(Error::bad_input(format!("no game was imported{reasons}")));
    }
    for warning in &report.warnings {
        warn(warning);
    }
    for reason in &report.skipped {
        warn(format!("skipped: {reason}"));
    }
    let text = format!(
        "Imported: {}, duplicates: {}, skipped: {}",
        report.imported,
        report.duplicates,
        report.skipped.len()
    );
    output.print(text, report)
}

fn list(output: Output, collections: &Collections) -> Result {
    let mut listed = Vec::new();
    for name in collections.names() {
        match collections.open(&name) {
            Ok(it) => listed.push(Listed { name, games: it.len(), by_game: it.games().clone() }),
            Err(error) => warn(error),
        }
    }
    let row =
        |it: &Listed| vec![it.name.clone(), it.games.to_string(), it.by_game.keys().join(" ")];
    output.print(table(&["NAME", "GAMES", "GAME"], listed.iter().map(row)), &listed)
}

fn export(output: Output, collections: &Collections, name: &str, file: Option<&Path>) -> Result {
    let Some(file) = file.filter(|&file| file != "-") else {
        let mut out = io::stdout().lock();
        out.write_all(&collections.open(name)?.sgf()?)?;
        return Ok(out.flush()?);
    };
    if !matches!(Format::named_by(file), Ok(None | Some(Format::Sgf))) {
        return Err(Error::bad_input("a collection is written as SGF: end the name in .sgf"));
    }
    let exported = collections.export(name, file)?;
    output
        .print(format!("Games exported: {exported}, to {}", file.display()), Exported { exported })
}
