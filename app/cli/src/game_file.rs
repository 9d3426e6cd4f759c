//! The argument of the commands that read a file of games.

use std::borrow::Cow;
use std::collections::HashMap;
use std::io;
use std::path::{Path, PathBuf};

use ai_api::Rules;
use inarow_game::Game;
use inarow_record::{self as record, Contents, Options, RulesHint, Warning};

use super::args::{GAME_HELP, Spelling};
use super::failure::Failure;
use super::output;

#[derive(clap::Args)]
pub struct GameFile {
    /// SGF, PSQ, RenLib, PlayOK, .rec, a move list or links; - is standard input
    #[arg(value_name = "FILE")]
    path: PathBuf,
    #[arg(long = "game", value_name = "GAME")]
    #[arg(help = format!("For a file that does not state its rules: {GAME_HELP}"))]
    rules: Option<Rules>,
    #[command(flatten)]
    spelling: Spelling,
    /// The lines of a move list are one game
    #[arg(long, conflicts_with = "scored")]
    join: bool,
}

impl GameFile {
    /// Every game, or none. The warnings are told.
    pub fn read(&self) -> Result<Vec<Game>, Failure> {
        let contents = self.open()?;
        self.refusals(&contents)?;
        self.tell(&contents, |_| true);
        Ok(contents.records.into_iter().map(|record| record.game).collect())
    }

    pub fn open(&self) -> Result<Contents, Failure> {
        let rules = self.rules.map_or(RulesHint::None, RulesHint::Given);
        let options = Options { rules, join: self.join, ..self.spelling.options() };
        let read = match self.is_standard_input() {
            true => record::read(io::stdin().lock(), options),
            false => record::read_file(&self.path, options),
        };
        read.map_err(|error| Failure::bad_input(format!("{}: {error}", self.name())))
    }

    /// Prints each `wanted` warning once, however many games have it.
    pub fn tell(&self, contents: &Contents, wanted: impl Fn(&Warning) -> bool) {
        let name = self.name();
        contents.warnings.iter().for_each(|warning| output::warn(format!("{name}: {warning}")));
        let mut games = HashMap::<String, Vec<usize>>::new();
        for record in contents.iter() {
            for warning in record.warnings.iter().filter(|warning| wanted(warning)) {
                games.entry(warning.to_string()).or_default().push(record.number);
            }
        }
        let mut games = Vec::from_iter(games.into_iter().map(|(text, numbers)| (numbers, text)));
        games.sort();
        for (numbers, warning) in games {
            let which = match numbers[..] {
                _ if numbers.len() == contents.len() + contents.refused.len() => String::new(),
                [number] => format!("game {number}: "),
                _ => format!("game {} and {} more: ", numbers[0], numbers.len() - 1),
            };
            output::warn(format!("{name}: {which}{warning}"));
        }
    }

    /// Fails if any game was refused, and names each.
    pub fn refusals(&self, contents: &Contents) -> Result<(), Failure> {
        let name = self.name();
        let lines = Vec::from_iter(contents.refused.iter().map(|error| format!("{name}: {error}")));
        if lines.is_empty() { Ok(()) } else { Err(Failure::bad_input(lines.join("\nerror: "))) }
    }

    fn is_standard_input(&self) -> bool {
        self.path == Path::new("-")
    }

    fn name(&self) -> Cow<'_, str> {
        if self.is_standard_input() { "standard input".into() } else { self.path.to_string_lossy() }
    }
}
