//! Game files, through the public functions of `record`.

mod encodings;
mod fuzz;
mod kinds;
mod limits;
mod many;
mod move_lists;
mod mutation;
mod numbers;
mod other_programs;
mod playok;
mod psq;
mod published;
mod random_game;
mod renlib;
mod round_trip;
mod sgf;

use ai_api::notation;
use inarow_record::{self as record, Contents, Options, Record, RecordError, RulesHint, Warning};
use itertools::Itertools;

/// Spells each game as `rules: moves`.
fn spell(games: &[Record]) -> String {
    let spell = |game: &Record| {
        let board = game.board();
        format!("{}: {}", board.rules(), notation::format_position(board))
    };
    games.iter().map(spell).join(" | ")
}

/// The games that were read and those that were refused, or the error.
fn spell_reading(reading: Result<Contents, RecordError>) -> String {
    match reading {
        Ok(read) => {
            read.refused.iter().fold(spell(&read), |text, error| format!("{text} | {error}"))
        }
        Err(error) => error.to_string(),
    }
}

fn outcome(text: &str, options: impl Into<Options>) -> String {
    spell_reading(record::read_text(text, options))
}

fn read_as(text: &str) -> String {
    outcome(text, RulesHint::None)
}

#[track_caller]
fn games(text: &str) -> Contents {
    record::read_text(text, RulesHint::None).unwrap()
}

#[track_caller]
fn first(text: &str) -> Record {
    games(text).remove(0)
}

/// The warnings of a file and of its games, but for the assumption of rules.
#[track_caller]
fn warnings(text: &str) -> Vec<Warning> {
    let read = games(text);
    let all = read.warnings.iter().chain(read.iter().flat_map(|record| &record.warnings));
    all.filter(|warning| !matches!(warning, Warning::RulesAssumed(_))).cloned().collect()
}

/// Spells an ending, such as `second by foul`.
fn ending(record: &Record) -> String {
    record.ending().map_or("unfinished".to_owned(), |ending| match ending.reason {
        Some(reason) => format!("{} by {}", ending.result_name(), reason.name()),
        None => ending.result_name().to_owned(),
    })
}

#[track_caller]
fn check(cases: &[(&str, &str)]) {
    for (text, expected) in cases {
        assert_eq!(read_as(text), *expected, "{text:?}");
    }
}

#[track_caller]
fn all_read_as(expected: &str, texts: &[&str]) {
    for text in texts {
        check(&[(text, expected)]);
    }
}

#[track_caller]
fn names(text: &str) -> [String; 2] {
    let names = first(text).names();
    [names.first, names.second].map(|name| name.unwrap_or("nobody".into()))
}
