//! `inarow merge`: the games and libraries of several files, as one tree.

use std::io::{self, Write};
use std::path::PathBuf;

use inarow_game::Game;
use inarow_record::{self as record, FileFormat, Format};

use super::game_file::Reading;
use super::{Error, Output, Result, output};

#[derive(clap::Args)]
pub struct Args {
    /// Files of games or libraries; the first gives the rules and the main line
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// The format to print
    #[arg(long, value_name = "FORMAT", ignore_case = true)]
    to: Target,
    #[command(flatten)]
    reading: Reading,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Target {
    Sgf,
    Lib,
}

pub fn run(output: Output, args: &Args) -> Result {
    let format = match args.to {
        Target::Sgf => FileFormat::Text(Format::Sgf),
        Target::Lib => {
            output::require_redirection(output, "a library", "merged.lib")?;
            FileFormat::Library
        }
    };
    let mut trees: Vec<Game> = Vec::new();
    for path in &args.files {
        let file = args.reading.of(path);
        let games = file.read()?;
        let start = trees.first().unwrap_or(&games[0]).board_at(0);
        trees.push(
            record::merge(&start, &games)
                .map_err(|error| Error::bad_input(format!("{}: {error}", file.name())))?,
        );
    }
    let merged = record::merge(&trees[0].board_at(0), &trees).map_err(Error::bad_input)?;
    let mut out = io::stdout().lock();
    out.write_all(&format.write(&merged).map_err(Error::bad_input)?)?;
    Ok(out.flush()?)
}
