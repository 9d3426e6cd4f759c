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
        let key = self.position.key();
        let known = self.tables.positions.get(key, node.ply);
        let mut entry =
            known.unwrap_or_else(|| Entry::unsearched(self.estimate(), self.position.danger()));
        let mut score = self.answer(node, &entry);
        if score.is_none() && !entry.has_tried_fours {
            entry.has_tried_fours = true;
            if self.has_promising_fours(self.position.to_move())
                && let Some((script, plies)) =
                    self.win_by_fours(self.limits.selectivity.effort_for_fours(node.depth / PLY))
            {
                entry.score = score::win_in(node.ply + plies as usize);
                entry.bound = Bound::Exact;
                entry.best = Some(script.fours[0]);
            }
            score = self.answer(node, &entry);
        }
        if let Some(score) = score {
            if known != Some(entry) {
                self.tables.positions.put(key, node.ply, entry);
            }
            return score;
        }
        let mut node = node;
        if entry.bound == Bound::Unsearched
            && entry.danger == Danger::None
            && self.threatened_fours().is_some()
        {
            entry.danger = Danger::FourThree;
        }
        if entry.bound == Bound::Unsearched && node.depth > 2 * PLY {
            node.depth -= self.limits.selectivity.reduction_when_unknown;
        }
        self.search_moves(node, entry)
    }

    /// The node's score, if what is known of its position makes a search needless.
    #[inline(always)]
    fn answer(&self, node: Node, entry: &Entry) -> Option<i32> {
        // No win from here is as short as one already found.
        if score::win_in(node.ply + 5) <= node.alpha {
            return Some(node.alpha);
        }
        let is_deep_enough = entry.depth >= node.depth && !node.is_principal();
        if entry.settles(node.alpha, node.beta) && (entry.is_proof() || is_deep_enough) {
            return Some(entry.score);
        }
        let belief = entry.belief();
        let selectivity = &self.limits.selectivity;
        let is_enough = if node.depth <= 0 {
            belief >= node.beta || entry.has_tried_fours
        } else {
            selectivity.is_futile(node, belief, entry.danger)
                || entry.has_tried_fours && selectivity.is_hopeless(node, belief)
        };
        if is_enough { Some(belief) } else { None }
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

    fn search_moves(&mut self, mut node: Node, known: Entry) -> i32 {
        let Entry { estimate, danger, .. } = known;
        self.tables.shortlists.prefetch(self.position.key());
        let mut found =
            Entry { score: -INFINITE, bound: Bound::AtMost, depth: node.depth, ..known };
        let mut picker =
            Picker::new(known.best, danger, std::mem::take(&mut self.buffers[node.ply]));
        let mut tried = Tried::default();
        loop {
            let mut most_shortfall = None;
            if !score::is_loss(found.score) {
                let Some(most) = self.limits.selectivity.most_shortfall(node, tried.count) else {
                    break;
                };
                most_shortfall = Some(most);
            }
            let Some(pick) = picker.next(self, most_shortfall) else { break };
            let score = self.search_pick(node, danger, estimate, &pick, tried.count);
            found.score = found.score.max(score);
            if score > node.alpha {
                found.best = Some(pick.point);
                found.bound = if score >= node.beta { Bound::AtLeast } else { Bound::Exact };
                node.alpha = score;
            }
            if score >= node.beta {
                self.history.reward(&self.position, node.depth, pick.point, &tried);
            }
            if score >= node.beta || self.stopped {
                break;
            }
            tried.push(pick.point);
        }
        let plies_of_others = picker.plies_of_others();
        self.buffers[node.ply] = picker.into_buffer();
        if score::is_loss(found.score) && found.score < node.beta && !self.stopped {
            found.score = match plies_of_others {
                Some(plies) if !self.position.follows_pass() => {
                    found.score.max(-score::win_in(node.ply + plies as usize))
                }
                _ => self.allow_for_pass(node, found.score),
            };
        }
        if !self.stopped {
            self.tables.positions.put(self.position.key(), node.ply, found);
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
        let threat = self.position.threat(self.position.to_move(), pick.point);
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
        let Some(reduction) = reduction else { return self.search_child(point, node.child(depth)) };
        // One ply is always left, or a threat would be judged before it is answered.
        let reduced = (depth - reduction).max(depth.min(PLY));
        if reduced < depth {
            let score =
                self.search_child(point, Node { expects_cutoff: true, ..node.scout(reduced) });
            if score <= node.alpha {
                return score;
            }
        }
        let score = self.search_child(point, node.scout(depth));
        if node.alpha < score && score < node.beta {
            self.search_child(point, node.child(depth))
        } else {
            score
        }
    }

    /// The score of a move, for the side that makes it. It is played only if the table cannot answer.
    fn search_child(&mut self, point: Point, child: Node) -> i32 {
        self.count_node();
        if let Some(entry) = self.tables.positions.get(self.position.key_after(point), child.ply)
            && let Some(score) = self.answer(child, &entry)
        {
            return -score;
        }
        self.position.play(point);
        let score = self.search(child);
        self.position.undo();
        -score
    }
}
