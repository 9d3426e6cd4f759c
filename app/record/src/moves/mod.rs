//! Move lists: `h8 i9 j7` or `4453`, perhaps under `# key: value` lines.
//!
//! `tokens` and `line` are the grammar of one line. `survey` and `lookalikes` look at the whole text,
//! `reader` goes through it, and `games` decides which lines make up which game.

mod colours;
mod fields;
mod games;
mod header;
mod line;
mod links;
mod lookalikes;
mod numbers;
mod position;
mod reader;
mod survey;
mod tokens;
mod words;
mod written;

use std::borrow::Cow;

use ai_api::notation;
use line::Line;
use lookalikes::Table;
pub use position::{PositionError, read_opening, read_position};
use reader::Reader;
use survey::Survey;
pub use tokens::split_cell;

use super::error::quote;
use super::{Contents, FileProblem, Options, RecordError, Warning, find_line};
use inarow_game::Game;

/// East Asian keyboards type these in place of ASCII's `!` to `~`.
const FULL_WIDTH: std::ops::RangeInclusive<char> = '！'..='～';

/// Only a list that states its rules has a mark to be known by.
pub fn start(text: &str) -> Option<usize> {
    find_line(text, &['#'], |line| header::stated_rules(line).is_some_and(|rules| rules.is_ok()))
}

pub fn has_moves(line: &str) -> bool {
    matches!(Line::parse(line), Line::Moves(_))
}

pub fn write(game: &Game) -> String {
    header::write(game) + &notation::format_position(game.board()) + "\n"
}

pub fn read(text: &str, options: Options) -> Result<Contents, RecordError> {
    if text.trim_end_matches('\0').contains('\0') {
        return Err(RecordError::ZeroBytes);
    }
    let survey = Survey::of(text, options);
    let diagram = lookalikes::find_diagram(text);
    if let Some(line) = diagram {
        // Moves under a diagram may go on from the position that it shows.
        let follows_moves = survey.first_cells.is_some_and(|first| first < line);
        if !follows_moves && !survey.has_labelled_moves {
            return Err(FileProblem::Diagram.at(line));
        }
    }
    let reading = read_under_likely_rules(text, options, &survey, diagram.is_some());
    if survey.has_cells() || survey.has_labelled_moves {
        return reading;
    }
    match Table::find(text, survey.has_wide_board || options.join) {
        Some(table) => read_table(text, &table, reading, options, &survey),
        None => reading,
    }
}

/// Under the first rules that play every game, or else those that play the most.
fn read_under_likely_rules(
    text: &str,
    options: Options,
    survey: &Survey,
    has_diagram: bool,
) -> Result<Contents, RecordError> {
    let mut best: Option<Result<Contents, RecordError>> = None;
    for rules in survey.likely_rules(options)? {
        let reading = Reader::new(rules, options, survey, has_diagram).read(text);
        match &reading {
            Ok(read) if !read.is_empty() && read.refused.is_empty() => return reading,
            Err(RecordError::TooManyGames) => return reading,
            _ => {}
        }
        let games = |reading: &Result<Contents, _>| reading.as_ref().map_or(0, |read| read.len());
        // Where none is played, the last rules are the most lenient, and their refusal says most.
        if best.as_ref().is_none_or(|best| games(best) == 0 || games(best) < games(&reading)) {
            best = Some(reading);
        }
    }
    best.unwrap_or(Err(RecordError::NoGame))
}

/// A table is refused, unless its rows are what an option reads: scores, coordinates or offsets.
fn read_table(
    text: &str,
    table: &Table,
    reading: Result<Contents, RecordError>,
    options: Options,
    survey: &Survey,
) -> Result<Contents, RecordError> {
    if table.is_board() {
        return Err(FileProblem::Diagram.at(table.line));
    }
    let is_named = options.scored || survey.has_pairs;
    if table.columns == 2 && is_named {
        return reading;
    }
    if table.may_be_readable() {
        match &reading {
            _ if is_named || survey.has_offsets => return reading,
            Err(error) if table.columns == 2 && error.doubt().is_some() => return reading,
            Ok(read) if read.warnings.contains(&Warning::MayBeScored) => {
                let row = text.lines().nth(table.line - 1).and_then(numbers::split_score);
                let text = quote(row.unwrap_or_default().1);
                return Err(FileProblem::Scored { text }.at(table.line));
            }
            _ => {}
        }
    }
    Err(FileProblem::Table.at(table.line))
}

/// Each line that is not blank, with its number. Full-width characters become ASCII, except in `#`
/// lines, which hold names.
fn lines(text: &str) -> impl Iterator<Item = (usize, Cow<'_, str>)> {
    let narrow = |c: char| {
        if FULL_WIDTH.contains(&c) {
            char::from(b'!' + (u32::from(c) - u32::from(*FULL_WIDTH.start())) as u8)
        } else {
            c
        }
    };
    let lines = (1..).zip(text.lines()).filter(|(_, line)| !line.trim().is_empty());
    lines.map(move |(number, line)| {
        if line.is_ascii() || line.trim_start().starts_with('#') {
            (number, Cow::Borrowed(line))
        } else {
            (number, Cow::Owned(line.chars().map(narrow).collect()))
        }
    })
}
