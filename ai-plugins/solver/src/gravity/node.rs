//! A position as the search sees it.

use ai_api::Board;
use inarow_vectors::Word;

use super::ordering::{LineMap, LineTally};
use super::shape::Shape;

#[derive(Clone, Copy)]
pub struct Node<W> {
    /// The pieces of the side to move.
    pub own: W,
    pub taken: W,
    /// The free cells that would win for the side to move.
    pub own_threats: W,
    pub their_threats: W,
    /// The moves that do not lose at once.
    pub moves: W,
    pub own_lines: LineTally<W>,
    pub their_lines: LineTally<W>,
    pub ply: u32,
}

impl<W: Word> Node<W> {
    pub fn of(board: &Board, shape: &Shape<W>, map: &LineMap<W>) -> Node<W> {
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
    pub fn after(&self, cell: W, threats: W, replies: W, map: &LineMap<W>) -> Node<W> {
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
    pub fn key(&self) -> W {
        self.own + self.taken
    }

    #[inline(always)]
    pub fn key_after(&self, cell: W) -> W {
        (self.own ^ self.taken) + (self.taken | cell)
    }
}

/// The pieces of the side to move, and all pieces.
pub fn bitboards<W: Word>(board: &Board, shape: &Shape<W>) -> (W, W) {
    let mut own = W::NONE;
    let mut taken = W::NONE;
    for (cell, side) in board.stones() {
        let bit = W::from(1) << shape.place(cell);
        taken = taken | bit;
        if side == board.to_move() {
            own = own | bit;
        }
    }
    (own, taken)
}
