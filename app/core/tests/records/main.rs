//! Game files, through the public functions of `record`.

mod encodings;
mod fuzz;
mod limits;
mod many;
mod move_lists;
mod psq;
mod published;
mod random_game;
mod round_trip;
mod sgf;

use ai_api::notation;
use inarow_core::record::{self, Record, RulesHint};

/// `rules: moves`, for each game.
fn spell(games: &[Record]) -> String {
    let spell = |game: &Record| {
        let board = game.board();
        format!("{}: {}", board.rules(), notation::format_position(board))
    };
    games.iter().map(spell).collect::<Vec<_>>().join(" | ")
}

/// The games that were read, or the error.
fn outcome(text: &str, hint: RulesHint) -> String {
    record::read_text(text, hint).map_or_else(|error| error.to_string(), |games| spell(&games))
}

#[track_caller]
fn check(cases: &[(&str, &str)]) {
    let wrong: Vec<String> = cases
        .iter()
        .map(|&(text, expected)| (text, expected, outcome(text, RulesHint::None)))
        .filter(|(_, expected, found)| found != expected)
        .map(|(text, expected, found)| {
            format!("{text:?}\n  expected {expected}\n  found    {found}")
        })
        .collect();
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[track_caller]
fn all_read_as(expected: &str, texts: &[&str]) {
    check(&texts.iter().map(|&text| (text, expected)).collect::<Vec<_>>());
}

#[track_caller]
fn names(text: &str) -> [Option<String>; 2] {
    let names = record::read_text(text, RulesHint::None).unwrap().remove(0).names;
    [names.first, names.second]
}

fn named(first: &str, second: &str) -> [Option<String>; 2] {
    [Some(first.to_owned()), Some(second.to_owned())]
}
