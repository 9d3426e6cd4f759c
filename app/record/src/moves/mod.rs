//! Move lists: `h8 i9 j7` or `4453`, perhaps under `# key: value` lines.
//!
//! `tokens` and `line` are the grammar of one line. `survey` and `lookalikes` look at the whole
//! text, `reader` goes through it, and `games` decides which lines make up which game.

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

use ai_api::notation;
use inarow_game::Game;
pub use line::has_moves;
use lookalikes::Table;
pub use position::{PositionError, read_opening, read_position};
use reader::Reader;
use survey::Survey;
pub use tokens::split_cell_or_pass;

use super::{Contents, FileError, Options, RecordError, Result, Warning, find_line, quote};

/// Where the first `# game:` line is, which is a move list's only signature.
pub fn start(text: &str) -> Option<usize> {
    find_line(text, &['#'], |line| header::stated_rules(line).is_some_and(|rules| rules.is_ok()))
}

pub fn write(game: &Game) -> String {
    header::write(game) + &notation::format_position(game.board()) + "\n"
}

/// A move list that reads back with the same rules, position and result, and says nothing else.
pub fn write_brief(game: &Game) -> String {
    header::write_brief(game) + &notation::format_position(game.board()) + "\n"
}

pub fn read(text: &str, options: Options, blank: Contents) -> Result<Contents> {
    if text.trim_end_matches('\0').contains('\0') {
        return Err(RecordError::ZeroBytes);
    }
    let survey = Survey::of(text, options);
    let diagram = lookalikes::find_diagram(text);
    if let Some(line) = diagram {
        // Moves under a diagram may go on from the position that it shows.
        let follows_moves = survey.first_cells.is_some_and(|first| first < line);
        if !follows_moves && !survey.has_labelled_moves {
            return Err(FileError::Diagram.at(line));
        }
    }
    let reading = read_under_likely_rules(text, options, &survey, diagram.is_some(), &blank);
    if survey.has_cells() || survey.has_labelled_moves {
        return reading;
    }
    match Table::find(text, survey.has_wide_board || options.join) {
        Some(table) => read_table(text, &table, reading, options, &survey),
        None => reading,
    }
}

/// Reads under the first rules that play every game, or else under those that play the most.
fn read_under_likely_rules(
    text: &str,
    options: Options,
    survey: &Survey,
    has_diagram: bool,
    blank: &Contents,
) -> Result<Contents> {
    let mut best: Option<Result<Contents>> = None;
    for rules in survey.likely_rules(options)? {
        let reading = Reader::new(rules, options, survey, has_diagram, blank.blank()).read(text);
        match &reading {
            Ok(read) if read.good_games() > 0 && read.refused.is_empty() => return reading,
            Err(RecordError::TooManyGames | RecordError::Cancelled) => return reading,
            _ => {}
        }
        let games =
            |reading: &Result<Contents, _>| reading.as_ref().map_or(0, Contents::good_games);
        // Where none is played, the last rules are the most lenient, and their refusal says most.
        if best.as_ref().is_none_or(|best| games(best) == 0 || games(best) < games(&reading)) {
            best = Some(reading);
        }
    }
    best.unwrap_or(Err(RecordError::NoGame))
}

/// Refuses a table, unless its rows are what an option reads: scores, coordinates or offsets.
fn read_table(
    text: &str,
    table: &Table,
    reading: Result<Contents>,
    options: Options,
    survey: &Survey,
) -> Result<Contents> {
    if table.is_board() {
        return Err(FileError::Diagram.at(table.line));
    }
    let is_named = options.scored || survey.has_pairs;
    if table.columns == 2 && is_named {
        return reading;
    }
    if table.may_be_readable() {
        if is_named || survey.has_offsets {
            return reading;
        }
        match &reading {
            Err(error) if table.columns == 2 && error.doubt().is_some() => return reading,
            Ok(read) if read.warnings.contains(&Warning::MayBeScored) => {
                let row = text.lines().nth(table.line - 1).and_then(numbers::split_score);
                let text = quote(row.unwrap_or_default().1);
                return Err(FileError::Scored { text }.at(table.line));
            }
            _ => {}
        }
    }
    Err(FileError::Table.at(table.line))
}
