//! The argument of the commands that read a file of games.

use std::borrow::Cow;
use std::io;
use std::path::{Path, PathBuf};

use ai_api::Rules;
use inarow_game::Game;
use inarow_record::{self as record, Contents, Options, RulesHint, Warning};
use itertools::Itertools;

use super::args::{GAME_HELP, Spelling};
use super::{Error, Result, output};

#[derive(clap::Args)]
pub struct GameFile {
    /// SGF, PSQ, RenLib, RenjuNet, a move list or another format; - is standard input
    #[arg(value_name = "FILE")]
    path: PathBuf,
    #[command(flatten)]
    reading: Reading,
}

/// What the user can say about files that do not say it themselves.
#[derive(Clone, clap::Args)]
pub struct Reading {
    #[arg(long = "game", value_name = "GAME")]
    #[arg(help = format!("For a file that does not state its rules: {GAME_HELP}"))]
    rules: Option<Rules>,
    #[command(flatten)]
    spelling: Spelling,
    /// The lines of a move list are one game
    #[arg(long, conflicts_with = "scored")]
    join: bool,
}

impl Reading {
    pub fn options(&self) -> Options {
        let rules = self.rules.map_or(RulesHint::None, RulesHint::Given);
        Options { rules, join: self.join, ..self.spelling.options() }
    }

    pub fn of(&self, path: &Path) -> GameFile {
        GameFile { path: path.to_owned(), reading: self.clone() }
    }
}

impl GameFile {
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Reads every game, or fails if one is refused. The warnings are printed.
    pub fn read(&self) -> Result<Vec<Game>> {
        let contents = self.open()?;
        self.refusals(&contents)?;
        self.tell(&contents, |_| true);
        Ok(contents.records.into_iter().map(|record| record.game).collect())
    }

    pub fn open(&self) -> Result<Contents> {
        let options = self.reading.options();
        let read = if self.is_standard_input() {
            record::read(io::stdin().lock(), options)
        } else {
            record::read_file(&self.path, options)
        };
        read.map_err(|error| Error::bad_input(format!("{}: {error}", self.name())))
    }

    /// Prints each `wanted` warning once, however many games have it.
    pub fn tell(&self, contents: &Contents, wanted: impl Fn(&Warning) -> bool) {
        let name = self.name();
        for warning in &contents.warnings {
            output::warn(format!("{name}: {warning}"));
        }
        let numbered = contents.iter().flat_map(|record| {
            record.warnings.iter().filter(|it| wanted(it)).map(|it| (it.to_string(), record.number))
        });
        let games = numbered.into_group_map().into_iter().map(|(text, numbers)| (numbers, text));
        for (numbers, warning) in games.sorted() {
            let which = match numbers[..] {
                _ if numbers.len() == contents.len() + contents.refused.len() => String::new(),
                [number] => format!("game {number}: "),
                _ => format!("game {} and {} more: ", numbers[0], numbers.len() - 1),
            };
            output::warn(format!("{name}: {which}{warning}"));
        }
    }

    /// Fails if any game was refused, and names each.
    pub fn refusals(&self, contents: &Contents) -> Result {
        let name = self.name();
        let lines =
            contents.refused.iter().map(|error| format!("{name}: {error}")).join("\nerror: ");
        if lines.is_empty() { Ok(()) } else { Err(Error::bad_input(lines)) }
    }

    fn is_standard_input(&self) -> bool {
        self.path == Path::new("-")
    }

    pub fn name(&self) -> Cow<'_, str> {
        if self.is_standard_input() { "standard input".into() } else { self.path.to_string_lossy() }
    }
}
