//! What the network has learned, found by asking it about a few pieces on an empty board.

use std::collections::BTreeMap;

use ai_api::{
    Board, BySide, Cell, Diagram, Direction, Host, Lesson, Mark, Rules, SetUp, Side, Syllabus,
    translate,
};

use crate::memory::has_learned;
use crate::network::{Network, Scratch, chance, value};
use crate::position::Position;

/// Of those that it likes, and as many of those that it fears.
const SHOWN: usize = 6;
/// The most cells of a line that a pattern covers.
const LONGEST: u8 = 6;
/// A larger board is too small to see on a card, so only the pattern's part of it is drawn.
const LARGEST_DRAWN: u8 = 8;

pub fn syllabus(network: &Network, host: &dyn Host) -> Syllabus {
    if network.games == 0 {
        let summary =
            translate!(host, "It knows only the rules, and every move looks alike to it.");
        return Syllabus { summary: vec![summary], lessons: Vec::new() };
    }
    let summary = translate!(
        host,
        "From {n} game it has learned values for {lines} of the lines that it can tell apart."
            | "From {n} games it has learned values for {lines} of the lines that it can tell apart."
                % network.games,
        lines = network.squared_errors[..network.layout.rows()]
            .iter()
            .filter(|&&squared_errors| has_learned(squared_errors))
            .count()
    );
    let boards = patterns(network.layout.rules);
    let lessons = [true, false].into_iter().flat_map(|is_own| {
        strongest(network, &boards, is_own).into_iter().map(move |(board, score)| {
            let percent = (100.0 * chance(value(score))).round();
            let text = match is_own {
                true => translate!(
                    host,
                    "Having just made this, it expects {percent}% of the point.",
                    percent = percent
                ),
                false => translate!(
                    host,
                    "If the other side has this and is to move, it expects {percent}%.",
                    percent = percent
                ),
            };
            Lesson { text, diagram: diagram(board), ..Lesson::default() }
        })
    });
    Syllabus { summary: vec![summary], lessons: lessons.collect() }
}

/// The patterns that are best for their holder, with their scores for the side that has just
/// moved. Of one shape in many places, only the best counts.
fn strongest<'a>(network: &Network, boards: &'a [Board], is_own: bool) -> Vec<(&'a Board, f32)> {
    let (viewer, sign) = if is_own { (Side::First, 1.0) } else { (Side::Second, -1.0) };
    let (mut by_shape, scratch) = (BTreeMap::new(), &mut Scratch::default());
    for board in boards.iter().filter(|board| is_own || board.outcome().is_none()) {
        let position = Position::new(&network.layout, board.clone());
        let score = network.score(position.rows(viewer), scratch);
        let best = by_shape.entry(shape(board)).or_insert((board, score));
        if sign * score > sign * best.1 {
            *best = (board, score);
        }
    }
    let mut found = Vec::from_iter(by_shape.into_values().filter(|(_, score)| sign * score > 0.0));
    found.sort_by(|a, b| (sign * b.1).total_cmp(&(sign * a.1)));
    found.truncate(SHOWN);
    found
}

/// Every way to put two or more of the first side's pieces in a short line, with none floating.
fn patterns(rules: Rules) -> Vec<Board> {
    let length = rules.line().min(LONGEST);
    let middle = Cell::new(rules.width().saturating_sub(length) / 2, rules.height() / 2);
    let is_alike_everywhere = !rules.gravity() && !is_drawn_whole(rules);
    let starts = rules.cells().filter(|&cell| !is_alike_everywhere || cell == middle);
    let mut boards = Vec::new();
    for (start, direction) in starts.flat_map(|start| Direction::ALL.map(|it| (start, it))) {
        for held in (3..1_u32 << length).step_by(2) {
            let steps = (0..length.into()).filter(|step| held >> step & 1 == 1);
            let cells: Option<_> = steps.map(|step| rules.step(start, direction, step)).collect();
            let set_up = cells.map(|it| SetUp::new(BySide::new(it, Vec::new()), Side::Second));
            boards.extend(set_up.and_then(|set_up| Board::from_set_up(rules, set_up).ok()));
        }
    }
    boards
}

/// The gaps between the pieces, the same either way round, and whether they stand on each other.
fn shape(board: &Board) -> (Vec<u8>, bool) {
    let cells = Vec::from_iter(board.stones().map(|(cell, _)| cell));
    let gaps = Vec::from_iter(cells.windows(2).map(|pair| pair[0].distance(pair[1])));
    let is_stack = board.rules().gravity() && cells[0].column == cells[1].column;
    (gaps.iter().copied().rev().collect::<Vec<_>>().min(gaps), is_stack)
}

fn is_drawn_whole(rules: Rules) -> bool {
    rules.width().max(rules.height()) <= LARGEST_DRAWN
}

fn diagram(board: &Board) -> Diagram {
    let (rules, cells) = (board.rules(), board.stones().map(|(cell, _)| cell));
    let span = |side: u8, along: fn(Cell) -> u8| {
        let (least, most) = (cells.clone().map(along).min(), cells.clone().map(along).max());
        let (size, middle) =
            (side.min(LARGEST_DRAWN - 1), (least.unwrap_or(0) + most.unwrap_or(0)).div_ceil(2));
        if is_drawn_whole(rules) {
            (0, side)
        } else {
            (middle.saturating_sub(size / 2).min(side - size), size)
        }
    };
    let ((left, width), (bottom, height)) =
        (span(rules.width(), |it| it.column), span(rules.height(), |it| it.row));
    let marks = cells.map(|it| (Cell::new(it.column - left, it.row - bottom), Mark::Winner));
    Diagram { width, height, marks: marks.collect() }
}
