//! A position as the search sees it.

use ai_api::Board;

use super::ordering::{LineMap, LineTally};
use super::shape::Shape;

#[derive(Clone, Copy)]
pub struct Node {
    /// The pieces of the side to move.
    pub own: u64,
    pub taken: u64,
    /// The free cells that would win for the side to move.
    pub own_threats: u64,
    pub their_threats: u64,
    /// The moves that do not lose at once.
    pub moves: u64,
    pub own_lines: LineTally,
    pub their_lines: LineTally,
    pub ply: u32,
}

impl Node {
    pub fn of(board: &Board, shape: &Shape, map: &LineMap) -> Node {
        let (own, taken) = bitboards(board, shape);
        let their_threats = shape.threats(own ^ taken, taken);
        Node {
            own,
            taken,
            own_threats: shape.threats(own, taken),
            their_threats,
            moves: shape.safe_moves(taken, their_threats),
            own_lines: map.tally(own),
            their_lines: map.tally(own ^ taken),
            ply: board.stone_count() as u32,
        }
    }

    /// The position after the move `cell`, which makes `threats` and leaves the safe `replies`.
    #[inline(always)]
    pub fn after(&self, cell: u64, threats: u64, replies: u64, map: &LineMap) -> Node {
        Node {
            own: self.own ^ self.taken,
            taken: self.taken | cell,
            own_threats: self.their_threats & !cell,
            their_threats: threats,
            moves: replies,
            own_lines: self.their_lines,
            their_lines: self.own_lines.with(map.through(cell)),
            ply: self.ply + 1,
        }
    }

    /// A number that no other position has: in each column the sum tells the height and the pieces.
    #[inline(always)]
    pub fn key(&self) -> u64 {
        self.own + self.taken
    }

    #[inline(always)]
    pub fn key_after(&self, cell: u64) -> u64 {
        (self.own ^ self.taken) + (self.taken | cell)
    }
}

/// The pieces of the side to move, and all pieces.
pub fn bitboards(board: &Board, shape: &Shape) -> (u64, u64) {
    let mut own = 0;
    let mut taken = 0;
    for (cell, side) in board.stones() {
        let bit = 1 << shape.place(cell);
        taken |= bit;
        if side == board.to_move() {
            own |= bit;
        }
    }
    (own, taken)
}
