//! Lessons in plain sentences.

use ai_api::{Board, Diagram, Lesson, Mark, Rules};

use super::Pattern;
use super::choice::Purpose;
use super::shape::Need;
use super::symmetry::Point;

pub fn lesson(rules: Rules, pattern: &Pattern) -> String {
    let pieces = match pattern.shape.count(Need::Held) {
        0 => "With these cells free".to_owned(),
        1 => "With this piece".to_owned(),
        count => format!("With these {} pieces", in_words(count)),
    };
    match pattern.moves {
        1 => format!("{pieces}, the starred move completes {}.", line_name(rules, pattern)),
        2 => format!("{pieces}, the starred move makes a threat that no block can answer."),
        moves => {
            format!("{pieces}, the starred move forces a win in {} moves.", in_words(moves.into()))
        }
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
