//! Which move to try first. It changes how long a search takes, never its result.
//!
//! Counting only the threats that can be of use is an idea from ChristopheSteininger/c4.

use ai_api::{Cell, Rules};
use inarow_vectors::Word;

use super::node::Node;
use super::shape::Shape;
use super::weights::{Weight, Weights};

/// Gives the most central lines of the board a bit each, so that a set of lines is one word.
pub struct LineMap<W> {
    /// The lines through each place of a bitboard, and none for the place of no bit.
    by_place: [W; 129],
}

impl<W: Word> LineMap<W> {
    pub fn new(rules: Rules, shape: &Shape<W>) -> LineMap<W> {
        let mut lines: Vec<Vec<Cell>> =
            rules.windows().into_iter().map(|window| window.cells).collect();
        lines.sort_by_key(|cells| {
            cells.iter().map(|&cell| rules.distance_from_centre(cell)).sum::<u32>()
        });
        let mut by_place = [W::NONE; _];
        for (index, cells) in (0..W::BITS).zip(lines) {
            for cell in cells {
                let lines = &mut by_place[shape.place(cell) as usize];
                *lines = *lines | W::from(1) << index;
            }
        }
        LineMap { by_place }
    }

    #[inline(always)]
    pub fn through(&self, cell: W) -> W {
        self.by_place[cell.lowest_place() as usize]
    }

    pub fn tally(&self, mut pieces: W) -> LineTally<W> {
        let mut tally = LineTally::default();
        while pieces != W::NONE {
            tally = tally.with(self.through(pieces));
            pieces = pieces.without_lowest();
        }
        tally
    }
}

/// The lines on which one side has at least one piece, and at least two.
#[derive(Clone, Copy, Default)]
pub struct LineTally<W> {
    once: W,
    twice: W,
}

impl<W: Word> LineTally<W> {
    /// Counts one more piece on each of `lines`.
    #[inline(always)]
    pub fn with(self, lines: W) -> LineTally<W> {
        LineTally { once: self.once | lines, twice: self.twice | (self.once & lines) }
    }
}

/// A rank that is higher for a move that is likely to settle the node quickly. The move `cell`
/// leaves the mover with `threats` and the opponent with the safe `replies`.
#[inline(always)]
pub fn promise<W: Word>(
    shape: &Shape<W>,
    map: &LineMap<W>,
    weights: &Weights,
    node: &Node<W>,
    cell: W,
    threats: W,
    replies: W,
) -> i32 {
    let moves_last = (shape.cells() - node.ply) % 2 == 1;
    let worth = |weight: &Weight, set: W| weight[usize::from(moves_last)] * set.count() as i32;

    let own_rows = if moves_last { shape.upper_rows } else { !shape.upper_rows };
    let playable = shape.playable(node.taken | cell);
    // The game ends before a cell just above a threat of the opponent's can be played.
    let useful = threats & !(node.their_threats << 1);
    let for_later = useful & !playable;
    let by_threats = worth(&weights.threat_for_later, for_later)
        + worth(&weights.threat_on_own_row, for_later & own_rows)
        + worth(&weights.threat_under_own_threat, useful & threats >> 1)
        + worth(&weights.threat_to_answer_now, useful & playable)
        + worth(&weights.threat_one_cell_up, for_later & playable << 1)
        + worth(&weights.opens_own_threat, node.own_threats & cell << 1)
        + worth(&weights.safe_reply, replies)
        + worth(&weights.on_upper_row, cell & shape.upper_rows);

    let own = node.own_lines;
    let their = node.their_lines;
    let extended = map.through(cell) & !their.once;
    let spoiled = map.through(cell) & !own.once;
    let by_lines = worth(&weights.own_line, extended)
        + worth(&weights.own_line_begun, extended & own.once)
        + worth(&weights.own_line_half_made, extended & own.twice)
        + worth(&weights.their_line, spoiled)
        + worth(&weights.their_line_begun, spoiled & their.once)
        + worth(&weights.their_line_half_made, spoiled & their.twice);

    by_threats + by_lines
}
