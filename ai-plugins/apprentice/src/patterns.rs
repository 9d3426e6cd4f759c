//! What the network has learned, found by asking it about a few pieces on an empty board.

use std::collections::BTreeMap;

use ai_api::{
    Board, BySide, Cell, Diagram, Direction, Host, Lesson, Mark, Rules, SetUp, Side, Syllabus,
    translate,
};

use crate::memory::has_learned;
use crate::network::{Network, Scratch, chance, value};
use crate::position::Position;

/// How many patterns are shown that the network likes, and how many that it fears.
const SHOWN: usize = 6;
/// The most cells of a line that a pattern covers.
const LONGEST: u8 = 6;
/// The largest board that is drawn whole. Of a larger one, only the pattern's part is drawn.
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
    let mut lessons = Vec::new();
    for is_own in [true, false] {
        for (board, score) in strongest(network, &boards, is_own) {
            let percent = (100.0 * chance(value(score))).round();
            let text = if is_own {
                translate!(
                    host,
                    "Having just made this, it expects {percent}% of the point.",
                    percent = percent
                )
            } else {
                translate!(
                    host,
                    "If the other side has this and is to move, it expects {percent}%.",
                    percent = percent
                )
            };
            lessons.push(Lesson { text, diagram: diagram(board), ..Lesson::default() });
        }
    }
    Syllabus { summary: vec![summary], lessons }
}

/// The patterns that are best for their holder, with their scores for the side that has just
/// moved. Of one shape in many places, only the best counts.
fn strongest<'a>(network: &Network, boards: &'a [Board], is_own: bool) -> Vec<(&'a Board, f32)> {
    let (viewer, sign) = if is_own { (Side::First, 1.0) } else { (Side::Second, -1.0) };
    let mut by_shape = BTreeMap::new();
    let scratch = &mut Scratch::default();
    for board in boards.iter().filter(|board| is_own || board.outcome().is_none()) {
        let position = Position::new(&network.layout, board.clone());
        let score = network.score(position.rows(viewer), scratch);
        let best = by_shape.entry(shape(board)).or_insert((board, score));
        if sign * score > sign * best.1 {
            *best = (board, score);
        }
    }
    let mut found: Vec<_> =
        by_shape.into_values().filter(|(_, score)| sign * score > 0.0).collect();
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
    for start in starts {
        for direction in Direction::ALL {
            for held in (3..1_u32 << length).step_by(2) {
                let steps = (0..length.into()).filter(|step| held >> step & 1 == 1);
                let cells = steps.map(|step| rules.step(start, direction, step)).collect();
                let Some(cells) = cells else { continue };
                let set_up = SetUp::new(BySide::new(cells, Vec::new()), Side::Second);
                boards.extend(Board::from_set_up(rules, set_up));
            }
        }
    }
    boards
}

/// The gaps between the pieces, the same either way round, and whether they stand on each other.
fn shape(board: &Board) -> (Vec<u8>, bool) {
    let cells: Vec<_> = board.stones().map(|(cell, _)| cell).collect();
    let gaps: Vec<_> = cells.windows(2).map(|pair| pair[0].distance(pair[1])).collect();
    let is_stack = board.rules().gravity() && cells[0].column == cells[1].column;
    let reversed = gaps.iter().copied().rev().collect();
    (gaps.min(reversed), is_stack)
}

fn is_drawn_whole(rules: Rules) -> bool {
    rules.width().max(rules.height()) <= LARGEST_DRAWN
}

fn diagram(board: &Board) -> Diagram {
    let rules = board.rules();
    let cells = board.stones().map(|(cell, _)| cell);
    // The first row or column to draw, and how many.
    let span = |side: u8, along: fn(Cell) -> u8| {
        if is_drawn_whole(rules) {
            return (0, side);
        }
        let least = cells.clone().map(along).min().unwrap_or(0);
        let most = cells.clone().map(along).max().unwrap_or(0);
        let size = side.min(LARGEST_DRAWN - 1);
        let start = (least + most).div_ceil(2).saturating_sub(size / 2);
        (start.min(side - size), size)
    };
    let (left, width) = span(rules.width(), |cell| cell.column);
    let (bottom, height) = span(rules.height(), |cell| cell.row);
    let marks = cells.map(|cell| (Cell::new(cell.column - left, cell.row - bottom), Mark::Winner));
    Diagram { width, height, marks: marks.collect() }
}
