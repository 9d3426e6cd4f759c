//! The selective alpha-beta search of one position.
//!
//! It keeps one invariant: a winning or losing score is a proof. A shortcut that guesses returns
//! an estimate, and no move is passed over while all those tried so far lose.

use super::history::Tried;
use super::picker::{Pick, Picker};
use super::selectivity::PLY;
use super::table::{Bound, Entry};
use super::{MOST_PLIES, Searcher};
use crate::point::Point;
use crate::score::{self, INFINITE};
use crate::tactics::Danger;

/// What is asked of the search at one position.
#[derive(Clone, Copy, Debug)]
pub struct Node {
    pub alpha: i32,
    pub beta: i32,
    /// The depth that is left, in fractions of a [`PLY`].
    pub depth: i32,
    pub ply: usize,
    /// Whether some move is expected to reach `beta`.
    pub expects_cutoff: bool,
}

impl Node {
    pub fn root(alpha: i32, beta: i32, depth: i32) -> Node {
        Node { alpha, beta, depth, ply: 0, expects_cutoff: false }
    }

    /// Whether the exact score is wanted, rather than a bound.
    pub fn is_principal(self) -> bool {
        self.beta - self.alpha > 1
    }

    fn child(self, depth: i32) -> Node {
        let expects_cutoff = !self.is_principal() && !self.expects_cutoff;
        Node { alpha: -self.beta, beta: -self.alpha, depth, ply: self.ply + 1, expects_cutoff }
    }

    /// A child that only asks whether its move beats `alpha`.
    fn scout(self, depth: i32) -> Node {
        Node { alpha: -self.alpha - 1, expects_cutoff: !self.expects_cutoff, ..self.child(depth) }
    }
}

impl Searcher<'_> {
    /// The score, or a bound on it outside the window. Meaningless once the search has stopped.
    pub(super) fn search(&mut self, node: Node) -> i32 {
        if let Some(verdict) = self.position.verdict(node.ply) {
            return verdict;
        }
        if self.stopped || node.ply >= MOST_PLIES {
            return 0;
        }
        if let Some(block) = self.position.forced_block() {
            if self.position.rules().caro() {
                return self.search_blocks(node);
            }
            return self.search_move(node, block, node.depth, None);
        }
        // No win from here is as short as one already found.
        if score::win_in(node.ply + 5) <= node.alpha {
            return node.alpha;
        }
        if node.depth <= 0 {
            return self.search_leaf(node);
        }

        let known = self.table.get(self.position.key(), node.ply);
        if let Some(entry) = known
            && entry.settles(node.alpha, node.beta)
            && (entry.is_proof() || entry.depth >= node.depth && !node.is_principal())
        {
            return entry.score;
        }
        let estimate = self.estimate();
        let believed = known.map_or(estimate, |entry| entry.corrects(estimate));
        if self.limits.selectivity.is_futile(node, believed, self.position.danger()) {
            return believed;
        }
        if known.is_none()
            && let Some(win) = self.win_by_fours(node.ply)
        {
            return win;
        }
        if self.limits.selectivity.is_hopeless(node, believed) {
            return believed;
        }
        let mut node = node;
        if known.is_none() && node.depth > 2 * PLY {
            node.depth -= self.limits.selectivity.reduction_when_unknown;
        }
        self.search_moves(node, estimate, known.and_then(|entry| entry.best))
    }

    /// Searches each block of a four. In Caro a four can also be stopped by shutting in its five.
    fn search_blocks(&mut self, mut node: Node) -> i32 {
        let mut best = -INFINITE;
        for (tried, block) in self.position.blocks().iter().enumerate() {
            let reduction = if tried > 0 { Some(PLY) } else { None };
            best = best.max(self.search_move(node, block, node.depth, reduction));
            node.alpha = node.alpha.max(best);
            if best >= node.beta {
                break;
            }
        }
        best
    }

    fn search_leaf(&mut self, node: Node) -> i32 {
        let estimate = self.estimate();
        if estimate >= node.beta {
            return estimate;
        }
        self.win_by_fours(node.ply).unwrap_or(estimate)
    }

    fn search_moves(&mut self, mut node: Node, estimate: i32, known_best: Option<Point>) -> i32 {
        let danger = self.position.danger();
        let mut found =
            Entry { score: -INFINITE, bound: Bound::AtMost, depth: node.depth, best: known_best };
        let mut picker = Picker::new(known_best, std::mem::take(&mut self.buffers[node.ply]));
        let mut tried = Tried::default();
        while let Some(pick) = picker.next(self, score::is_loss(found.score)) {
            if !score::is_loss(found.score)
                && tried.count > 0
                && self.limits.selectivity.is_too_late(node, tried.count, pick.shortfall)
            {
                break;
            }
            let score = self.search_pick(node, danger, estimate, &pick, tried.count);
            found.score = found.score.max(score);
            if score > node.alpha {
                found.best = Some(pick.point);
                found.bound = if score >= node.beta { Bound::AtLeast } else { Bound::Exact };
                node.alpha = score;
            }
            // Where an answer to a three lies says nothing of other positions.
            if score >= node.beta && danger != Danger::OpenFour {
                self.history.reward(self.position.to_move(), node.depth, pick.point, &tried);
            }
            if score >= node.beta || self.stopped {
                break;
            }
            tried.push(pick.point);
        }
        self.buffers[node.ply] = picker.into_buffer();
        if score::is_loss(found.score) && found.score < node.beta && !self.stopped {
            found.score = self.allow_for_pass(node, found.score);
        }
        if !self.stopped {
            self.table.put(self.position.key(), node.ply, found);
        }
        found.score
    }

    fn search_pick(
        &mut self,
        node: Node,
        danger: Danger,
        estimate: i32,
        pick: &Pick,
        tried: usize,
    ) -> i32 {
        let threat = self.position.pattern(self.position.to_move(), pick.point).threat();
        let selectivity = &self.limits.selectivity;
        let cost = selectivity.cost(danger, threat);
        let depth = node.depth - cost + selectivity.extension(cost, pick.lead);
        if tried == 0 {
            return self.search_move(node, pick.point, depth, None);
        }
        let doubt = selectivity.doubt(node, estimate, threat, pick.shortfall);
        self.search_move(node, pick.point, depth, Some(selectivity.reduction(node, tried, doubt)))
    }

    /// The score of a move. With a `reduction` it must first beat `alpha` in a cheaper search.
    pub(super) fn search_move(
        &mut self,
        node: Node,
        point: Point,
        depth: i32,
        reduction: Option<i32>,
    ) -> i32 {
        self.table.prefetch(self.position.key_after(point));
        self.play(point);
        let score = match reduction {
            Some(reduction) => self.scout_then_search(node, depth, reduction),
            None => -self.search(node.child(depth)),
        };
        self.position.undo();
        score
    }

    fn scout_then_search(&mut self, node: Node, depth: i32, reduction: i32) -> i32 {
        // One ply is always left, or a threat would be judged before it is answered.
        let reduced = (depth - reduction).max(depth.min(PLY));
        if reduced < depth {
            let score = -self.search(Node { expects_cutoff: true, ..node.scout(reduced) });
            if score <= node.alpha {
                return score;
            }
        }
        let score = -self.search(node.scout(depth));
        if node.alpha < score && score < node.beta {
            -self.search(node.child(depth))
        } else {
            score
        }
    }
}
