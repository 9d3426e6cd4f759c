//! Every move of a node, examined together before any of them is searched.

use inarow_vectors::{Lanes, ones};

use super::follow_up::FollowUp;
use super::geometry::Geometry;
use super::node::Node;
use super::shape::Shape;
use crate::Score;

/// What each column's move leads to. The sets of columns have a bit for each.
pub struct Children<G: Geometry> {
    /// The mover's threats after the move.
    pub threats: G::ByColumn<G::Word>,
    /// The replies that do not lose at once.
    pub replies: G::ByColumn<G::Word>,
    /// The columns that have a safe move.
    pub open: u32,
    /// The columns whose move leaves the opponent no safe reply.
    pub decisive: u32,
    /// The columns after whose move following up cannot lose.
    secure: u32,
}

impl<G: Geometry> Children<G> {
    #[inline(always)]
    pub fn none() -> Children<G> {
        Children {
            threats: Default::default(),
            replies: Default::default(),
            open: 0,
            decisive: 0,
            secure: 0,
        }
    }

    #[inline(always)]
    pub fn examine<L: Lanes<Word = G::Word>>(
        &mut self,
        shape: &Shape<G::Word>,
        node: &Node<G::Word>,
    ) {
        let opponent = L::splat(node.own ^ node.taken);
        for group in 0..(shape.width as usize).div_ceil(L::COUNT) {
            let first = group * L::COUNT;
            let cell = L::splat(node.moves) & L::load(&shape.columns[first..]);
            let open = cell.empty_lanes() ^ ((1 << L::COUNT) - 1);
            if L::COUNT == 1 && open == 0 {
                continue;
            }
            let taken = L::splat(node.taken) | cell;
            let threats = shape.threats(L::splat(node.own) | cell, taken);
            let replies = shape.safe_moves(taken, threats);
            let plan = FollowUp::plan(shape, node.ply + 1, opponent, taken, threats);
            threats.store(&mut self.threats.as_mut()[first..]);
            replies.store(&mut self.replies.as_mut()[first..]);
            self.open |= open << first;
            self.decisive |= (open & replies.empty_lanes()) << first;
            self.secure |= (open & plan.flaws.empty_lanes()) << first;
        }
    }

    /// A score of at least `target` that some move secures by following up.
    #[inline(always)]
    pub fn secured(
        &self,
        shape: &Shape<G::Word>,
        node: &Node<G::Word>,
        target: Score,
    ) -> Option<Score> {
        for column in ones(self.secure.into()) {
            let cell = node.moves & shape.columns[column];
            let ply = node.ply + 1;
            let threats = self.threats.as_ref()[column];
            let plan =
                FollowUp::plan(shape, ply, node.own ^ node.taken, node.taken | cell, threats);
            let score = plan.score(shape, ply, node.own | cell);
            if score >= target {
                return Some(score);
            }
        }
        None
    }
}
