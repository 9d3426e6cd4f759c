//! Which move to try first. It changes how long a search takes, never its result.

use ai_api::{Cell, Rules};

use super::lanes::ones;
use super::node::Node;
use super::shape::Shape;
use crate::lines;

/// Gives the 64 most central lines of the board a bit each, so that a set of lines is one word.
pub struct LineMap {
    /// The lines through each place of a bitboard, and none for the place of no bit.
    by_place: [u64; 65],
}

impl LineMap {
    pub fn new(rules: Rules, shape: &Shape) -> LineMap {
        let mut lines: Vec<Vec<Cell>> = lines::all(rules).map(|(_, cells)| cells).collect();
        lines.sort_by_key(|cells| {
            cells.iter().map(|&cell| rules.distance_from_centre(cell)).sum::<u32>()
        });
        let mut by_place = [0; _];
        for (index, cells) in (0..u64::BITS).zip(lines) {
            for cell in cells {
                by_place[shape.place(cell) as usize] |= 1 << index;
            }
        }
        LineMap { by_place }
    }

    #[inline(always)]
    pub fn through(&self, cell: u64) -> u64 {
        self.by_place[cell.trailing_zeros() as usize]
    }

    pub fn tally(&self, pieces: u64) -> LineTally {
        ones(pieces).fold(LineTally::default(), |tally, place| tally.with(self.by_place[place]))
    }
}

/// The lines on which one side has at least one piece, and at least two.
#[derive(Clone, Copy, Default)]
pub struct LineTally {
    once: u64,
    twice: u64,
}

impl LineTally {
    /// Counts one more piece on each of `lines`.
    #[inline(always)]
    pub fn with(self, lines: u64) -> LineTally {
        LineTally { once: self.once | lines, twice: self.twice | (self.once & lines) }
    }
}

/// What a feature of a move is worth to the side that does not get the board's last cell, and to
/// the side that does. The numbers were fitted to the node counts of random 7×6 positions.
type Weight = [i32; 2];

const THREAT_FOR_LATER: Weight = [85, 92];
/// On the rows that fall to this side when the columns fill up evenly.
const THREAT_ON_OWN_ROW: Weight = [60, 50];
const THREAT_UNDER_OWN_THREAT: Weight = [144, 95];
const THREAT_TO_ANSWER_NOW: Weight = [110, 120];
const THREAT_ONE_CELL_UP: Weight = [117, 129];
/// The opponent then blocks it for nothing.
const OPENS_OWN_THREAT: Weight = [-438, -284];
const SAFE_REPLY: Weight = [-58, -46];
const ON_UPPER_ROW: Weight = [-5, 75];
const OWN_LINE: Weight = [20, 11];
const OWN_LINE_BEGUN: Weight = [20, 32];
const OWN_LINE_HALF_MADE: Weight = [-19, -36];
const THEIR_LINE: Weight = [-10, 10];
const THEIR_LINE_BEGUN: Weight = [34, 12];
const THEIR_LINE_HALF_MADE: Weight = [15, 8];

/// Higher for a move that is likely to settle the node in few nodes. The move `cell` leaves the
/// mover with `threats` and the opponent with the safe `replies`.
#[inline(always)]
pub fn promise(
    shape: &Shape,
    map: &LineMap,
    node: &Node,
    cell: u64,
    threats: u64,
    replies: u64,
) -> i32 {
    let moves_last = (shape.cells() - node.ply) % 2 == 1;
    let worth =
        |weight: &Weight, set: u64| weight[usize::from(moves_last)] * set.count_ones() as i32;

    let own_rows = if moves_last { shape.upper_rows } else { !shape.upper_rows };
    let playable = shape.playable(node.taken | cell);
    // The game ends before a cell just above a threat of the opponent's can be played.
    let useful = threats & !(node.their_threats << 1);
    let for_later = useful & !playable;
    let by_threats = worth(&THREAT_FOR_LATER, for_later)
        + worth(&THREAT_ON_OWN_ROW, for_later & own_rows)
        + worth(&THREAT_UNDER_OWN_THREAT, useful & threats >> 1)
        + worth(&THREAT_TO_ANSWER_NOW, useful & playable)
        + worth(&THREAT_ONE_CELL_UP, for_later & playable << 1)
        + worth(&OPENS_OWN_THREAT, node.own_threats & cell << 1)
        + worth(&SAFE_REPLY, replies)
        + worth(&ON_UPPER_ROW, cell & shape.upper_rows);

    let (own, their) = (node.own_lines, node.their_lines);
    let (extended, spoiled) = (map.through(cell) & !their.once, map.through(cell) & !own.once);
    let by_lines = worth(&OWN_LINE, extended)
        + worth(&OWN_LINE_BEGUN, extended & own.once)
        + worth(&OWN_LINE_HALF_MADE, extended & own.twice)
        + worth(&THEIR_LINE, spoiled)
        + worth(&THEIR_LINE_BEGUN, spoiled & their.once)
        + worth(&THEIR_LINE_HALF_MADE, spoiled & their.twice);

    by_threats + by_lines
}
