//! Lessons in plain sentences.

use std::collections::BTreeSet;

use ai_api::{Board, Cell, Diagram, Host, Lesson, Mark, Rules, translate};

use super::Pattern;
use super::choice::Purpose;
use super::index::Fit;
use super::point::Point;
use super::shape::Need;

/// The most cells that a sentence lists.
const MOST_CELLS_NAMED: usize = 5;

/// A lesson's sentence, to go with its diagram.
pub fn lesson(host: &dyn Host, rules: Rules, pattern: &Pattern) -> String {
    let pieces = pieces(host, pattern);
    let effect = effect(host, rules, pattern);
    translate!(host, "With {pieces}, the starred move {effect}.", pieces = pieces, effect = effect)
}

/// A lesson's sentence as it came about in a game, naming the cells.
pub fn finding(host: &dyn Host, rules: Rules, pattern: &Pattern, fit: &Fit) -> String {
    let held = fit
        .needs()
        .filter(|&(need, _)| need == Need::Held)
        .filter_map(|(_, point)| point.on(rules));
    let held: Vec<String> = BTreeSet::from_iter(held).iter().map(Cell::to_string).collect();
    let pieces = match &held[..] {
        [only] => translate!(host, "{one_cell}", one_cell = only),
        [rest @ .., last] if held.len() <= MOST_CELLS_NAMED => {
            translate!(host, "{cells} and {last}", cells = rest.join(", "), last = last)
        }
        _ => pieces(host, pattern),
    };
    let cell = fit.cell;
    let effect = effect(host, rules, pattern);
    translate!(
        host,
        "With {pieces}, playing {cell} {effect}.",
        pieces = pieces,
        cell = cell,
        effect = effect
    )
}

fn pieces(host: &dyn Host, pattern: &Pattern) -> String {
    match pattern.shape.count(Need::Held) {
        0 => translate!(host, "these cells free"),
        1 => translate!(host, "this piece"),
        count => translate!(
            host,
            "this {count} piece" | "these {count} pieces" % count,
            count = in_words(count)
        ),
    }
}

fn effect(host: &dyn Host, rules: Rules, pattern: &Pattern) -> String {
    match (pattern.moves, pattern.shape.needs().first()) {
        (1, Some((_, Point { x: 0, .. } | Point { y: 0, .. }))) if !rules.gravity() => {
            translate!(host, "completes a straight line")
        }
        (1, Some((_, Point { x: 0, .. }))) => translate!(host, "completes a column"),
        (1, Some((_, Point { y: 0, .. }))) => translate!(host, "completes a row"),
        (1, _) => translate!(host, "completes a diagonal"),
        (2, _) => translate!(host, "makes two threats, and only one can be blocked"),
        (moves, _) => translate!(
            host,
            "wins in {count} move, if the other side only blocks"
                | "wins in {count} moves, if the other side only blocks" % moves,
            count = in_words(moves.into())
        ),
    }
}

pub fn reason(host: &dyn Host, purpose: Purpose, pattern: &Pattern) -> String {
    let moves = pattern.moves;
    let game = pattern.record.game;
    let win = translate!(
        host,
        "a win in {count}" | "a win in {count}" % moves,
        count = in_words(moves.into())
    );
    let deed = match purpose {
        Purpose::Attack => translate!(host, "Played for {win}", win = win),
        Purpose::Block => translate!(host, "Blocked {win}", win = win),
        Purpose::Avoid => translate!(host, "Avoided opening {win}", win = win),
    };
    translate!(host, "{deed}, with a lesson from game {game}.", deed = deed, game = game)
}

/// A lesson about the move at `ply`, which exact memory has just banned.
pub fn mistake(host: &dyn Host, game: &Board, ply: usize, number: u64) -> Lesson {
    let cell = game.moves()[ply];
    Lesson {
        text: translate!(
            host,
            "Move {number}, on {cell}, loses by force and will not be played there again.",
            number = ply + 1,
            cell = cell
        ),
        diagram: Diagram::on_board(game.rules(), [(cell, Mark::Move)]),
        game: number,
        ..Lesson::default()
    }
}

pub fn memory(host: &dyn Host, lost_positions: usize) -> Option<String> {
    if lost_positions == 0 {
        return None;
    }
    Some(translate!(
        host,
        "It also remembers one exact position as lost."
            | "It also remembers {n} exact positions as lost." % lost_positions
    ))
}

/// A small number as an English word. A translation uses the figure.
fn in_words(count: usize) -> String {
    const WORDS: [&str; 10] =
        ["no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"];
    WORDS.get(count).map_or_else(|| count.to_string(), |&word| word.to_owned())
}
