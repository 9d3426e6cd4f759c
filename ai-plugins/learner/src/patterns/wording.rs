//! Lessons in plain sentences.

use std::collections::BTreeSet;

use ai_api::{Board, Cell, Diagram, Lesson, Mark, Rules};

use super::Pattern;
use super::choice::Purpose;
use super::index::Fit;
use super::shape::Need;
use super::symmetry::Point;

/// Beyond this many, a list of cells is no help.
const MOST_CELLS_NAMED: usize = 5;

/// To go with its diagram.
pub fn lesson(rules: Rules, pattern: &Pattern) -> String {
    format!("With {}, the starred move {}.", pieces(pattern), effect(rules, pattern))
}

/// As it came about in a game, naming the cells.
pub fn finding(rules: Rules, pattern: &Pattern, fit: &Fit) -> String {
    let held = fit
        .needs()
        .filter(|&(need, _)| need == Need::Held)
        .filter_map(|(_, point)| point.on(rules));
    let held: Vec<String> = BTreeSet::from_iter(held).iter().map(Cell::to_string).collect();
    let pieces = match &held[..] {
        [only] => only.clone(),
        [rest @ .., last] if held.len() <= MOST_CELLS_NAMED => {
            format!("{} and {last}", rest.join(", "))
        }
        _ => pieces(pattern),
    };
    format!("With {pieces}, playing {} {}.", fit.cell, effect(rules, pattern))
}

fn pieces(pattern: &Pattern) -> String {
    match pattern.shape.count(Need::Held) {
        0 => "these cells free".to_owned(),
        1 => "this piece".to_owned(),
        count => format!("these {} pieces", in_words(count)),
    }
}

fn effect(rules: Rules, pattern: &Pattern) -> String {
    match pattern.moves {
        1 => format!("completes {}", line_name(rules, pattern)),
        2 => "makes two threats, and only one can be blocked".to_owned(),
        moves => format!("wins in {} moves, if the other side only blocks", in_words(moves.into())),
    }
}

pub fn reason(purpose: Purpose, pattern: &Pattern) -> String {
    let win = format!("a win in {}", in_words(pattern.moves.into()));
    let deed = match purpose {
        Purpose::Attack => format!("Played for {win}"),
        Purpose::Block => format!("Blocked {win}"),
        Purpose::Avoid => format!("Avoided opening {win}"),
    };
    format!("{deed}, with a lesson from game {}.", pattern.record.game)
}

/// The move at `ply`, which exact memory has just banned.
pub fn mistake(game: &Board, ply: usize, number: u64) -> Lesson {
    let cell = game.moves()[ply];
    Lesson {
        text: format!(
            "Move {}, on {cell}, loses by force and will not be played there again.",
            ply + 1
        ),
        diagram: Diagram::on_board(game.rules(), [(cell, Mark::Move)]),
        game: number,
        ..Lesson::default()
    }
}

pub fn memory(lost_positions: usize) -> Option<String> {
    match lost_positions {
        0 => None,
        1 => Some("It also remembers one exact position as lost.".to_owned()),
        count => Some(format!("It also remembers {count} exact positions as lost.")),
    }
}

fn line_name(rules: Rules, pattern: &Pattern) -> &'static str {
    match pattern.shape.needs().first() {
        Some((_, Point { x: 0, .. } | Point { y: 0, .. })) if !rules.gravity() => "a straight line",
        Some((_, Point { x: 0, .. })) => "a column",
        Some((_, Point { y: 0, .. })) => "a row",
        _ => "a diagonal",
    }
}

fn in_words(count: usize) -> String {
    const WORDS: [&str; 10] =
        ["no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"];
    WORDS.get(count).map_or_else(|| count.to_string(), |&word| word.to_owned())
}
