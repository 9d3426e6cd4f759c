//! Null-window alpha-beta: does a position score at least some target?
//!
//! A result at or above the target is a lower bound on the score, and one below it an upper bound.
//! In every node the side to move cannot win at once, and has a move that does not lose at once.

use std::collections::VecDeque;

use inarow_vectors::{Lanes, Vectors, Word, ones};

use super::children::Children;
use super::follow_up::FollowUp;
use super::geometry::Geometry;
use super::memory::Memory;
use super::node::Node;
use super::ordering::{LineMap, promise};
use super::shape::MAX_WIDTH;
use super::team::Teammate;
use super::weights::Weights;
use crate::table::Bucket;
use crate::{Bounds, Score};

/// A poll comes after about 50 µs of search.
const NODES_BETWEEN_POLLS: u64 = 512;
/// The fewest free cells at which children are looked up before any is searched. With fewer,
/// searching a child is cheaper than waiting for its entry.
const FREE_CELLS_TO_RECALL_CHILDREN: u32 = 12;

const COLUMN_NUMBERS: usize = MAX_WIDTH.next_power_of_two();

/// What all the threads of a search have in common.
#[derive(Clone, Copy)]
pub struct Setting<'a, G: Geometry, V> {
    pub geometry: G,
    pub vectors: V,
    pub map: &'a LineMap<G::Word>,
    pub weights: &'a Weights,
    pub memory: &'a Memory<G::Word>,
}

/// One thread's search.
pub struct Search<'a, G: Geometry, V> {
    setting: Setting<'a, G, V>,
    /// Says whether to stop, given the nodes so far.
    should_stop: &'a dyn Fn(u64) -> bool,
    teammate: Option<Teammate<'a, G::Word>>,
    nodes: u64,
    /// Whether the search is only returning. Results mean nothing meanwhile.
    unwinding: bool,
}

impl<'a, G: Geometry, V: Vectors> Search<'a, G, V> {
    /// Returns the result, unless it was stopped, and the number of nodes.
    pub fn run(
        setting: Setting<'a, G, V>,
        root: &Node<G::Word>,
        target: Score,
        teammate: Option<Teammate<'a, G::Word>>,
        should_stop: &'a dyn Fn(u64) -> bool,
    ) -> (Option<Score>, u64) {
        let mut search = Search { setting, should_stop, teammate, nodes: 0, unwinding: false };
        let result = search.visit(root, target);
        (if search.unwinding { None } else { Some(result) }, search.nodes)
    }

    /// Searches a node. All that it calls is inlined, and so compiled for the vector instructions.
    fn visit(&mut self, node: &Node<G::Word>, target: Score) -> Score {
        self.setting.vectors.compiled(
            #[inline(always)]
            move || self.settle(node, target),
        )
    }

    #[inline(always)]
    fn settle(&mut self, node: &Node<G::Word>, target: Score) -> Score {
        self.nodes += 1;
        if self.nodes.is_multiple_of(NODES_BETWEEN_POLLS) {
            self.poll();
        }
        let geometry = self.setting.geometry;
        let shape = geometry.shape();
        let by_ply =
            Bounds { at_least: -shape.win_at(node.ply + 3), at_most: shape.win_at(node.ply + 2) };
        if let Some(result) = by_ply.answer(target) {
            return result;
        }
        if node.moves.without_lowest() == Word::NONE {
            return self.play_only_move(node, target);
        }
        let mut children = Children::<G>::none();
        children.examine::<G::Lanes<V>>(shape, node);
        if children.decisive != 0 {
            return by_ply.at_most;
        }
        let known = Bounds { at_most: shape.win_at(node.ply + 4), ..by_ply };
        if known.at_most < target {
            return known.at_most;
        }
        match children.secured(shape, node, target) {
            Some(result) => result,
            None => self.recall_or_search(node, &children, known, target),
        }
    }

    /// Plays a forced move, which needs neither ordering nor an entry in the table.
    #[inline(always)]
    fn play_only_move(&mut self, node: &Node<G::Word>, target: Score) -> Score {
        let Setting { geometry, map, .. } = self.setting;
        let shape = geometry.shape();
        let cell = node.moves;
        self.bucket(node.key_after(cell), node.ply + 1).prefetch();
        let pieces = node.own | cell;
        let taken = node.taken | cell;
        let threats = shape.threats(pieces, taken);
        let replies = shape.safe_moves(taken, threats);
        if replies == Word::NONE {
            return shape.win_at(node.ply + 2);
        }
        let plan = FollowUp::plan(shape, node.ply + 1, pieces ^ taken, taken, threats);
        if plan.flaws == Word::NONE {
            let secured = plan.score(shape, node.ply + 1, pieces);
            if secured >= target {
                return secured;
            }
        }
        -self.visit(&node.after(cell, threats, replies, map), 1 - target)
    }

    #[inline(always)]
    fn recall_or_search(
        &mut self,
        node: &Node<G::Word>,
        children: &Children<G>,
        known: Bounds,
        target: Score,
    ) -> Score {
        let bucket = self.bucket(node.key(), node.ply);
        let known = bucket.get().map_or(known, |recalled| known.and(recalled));
        if let Some(result) = known.answer(target) {
            return result;
        }
        let nodes_before = self.nodes;
        let mut queue = Queue::<G>(Default::default());
        self.rank(node, children, &mut queue);
        let result = match self.recall_children(node, children, target) {
            Some(found) => found,
            None if self.teammate.as_ref().is_some_and(|teammate| teammate.shares(node)) => {
                self.search_with_team(node, children, &mut queue, bucket, target)
            }
            None => self.search_in_turn(node, children, &mut queue, target),
        };
        if !self.unwinding {
            bucket.put(known.with_result(target, result), self.nodes - nodes_before);
        }
        result
    }

    /// Queues the moves, and meanwhile has their buckets fetched.
    #[inline(always)]
    fn rank(&self, node: &Node<G::Word>, children: &Children<G>, queue: &mut Queue<G>) {
        let Setting { geometry, map, weights, .. } = self.setting;
        let shape = geometry.shape();
        for column in ones(children.open.into()) {
            let cell = node.moves & shape.columns[column];
            self.bucket(node.key_after(cell), node.ply + 1).prefetch();
            let threats = children.threats.as_ref()[column];
            let replies = children.replies.as_ref()[column];
            queue.add(column, promise(shape, map, weights, node, cell, threats, replies));
        }
    }

    /// The result of a move that the table already shows to reach the target.
    #[inline(always)]
    fn recall_children(
        &self,
        node: &Node<G::Word>,
        children: &Children<G>,
        target: Score,
    ) -> Option<Score> {
        let shape = self.setting.geometry.shape();
        if shape.cells() - node.ply < FREE_CELLS_TO_RECALL_CHILDREN {
            return None;
        }
        for column in ones(children.open.into()) {
            let key = node.key_after(node.moves & shape.columns[column]);
            if let Some(child) = self.bucket(key, node.ply + 1).get()
                && -child.at_most >= target
            {
                return Some(-child.at_most);
            }
        }
        None
    }

    #[inline(always)]
    fn bucket(&self, key: G::Word, ply: u32) -> Bucket<'a, G::Word> {
        self.setting.memory.bucket(self.setting.geometry.shape(), key, ply)
    }

    #[inline(always)]
    fn child(&self, node: &Node<G::Word>, children: &Children<G>, column: usize) -> Node<G::Word> {
        let cell = node.moves & self.setting.geometry.shape().columns[column];
        let threats = children.threats.as_ref();
        let replies = children.replies.as_ref();
        node.after(cell, threats[column], replies[column], self.setting.map)
    }

    #[inline(always)]
    fn search_in_turn(
        &mut self,
        node: &Node<G::Word>,
        children: &Children<G>,
        queue: &mut Queue<G>,
        target: Score,
    ) -> Score {
        let mut best = Score::MIN;
        while let Some(column) = queue.take_best() {
            let result = -self.visit(&self.child(node, children, column), 1 - target);
            best = best.max(result);
            if result >= target || self.unwinding {
                break;
            }
        }
        best
    }

    /// Like `search_in_turn`, but a move that another thread is searching waits until last.
    /// The first move never waits: most often it is the only one that is needed.
    #[inline(never)]
    fn search_with_team(
        &mut self,
        node: &Node<G::Word>,
        children: &Children<G>,
        queue: &mut Queue<G>,
        bucket: Bucket<'a, G::Word>,
        target: Score,
    ) -> Score {
        let mut columns: VecDeque<(usize, bool)> =
            std::iter::from_fn(|| queue.take_best()).map(|column| (column, true)).collect();
        let mut best = Score::MIN;
        self.teammate().enter(bucket, target);
        while let Some((column, may_wait)) = columns.pop_front() {
            let child = self.child(node, children, column);
            let team = self.teammate().team();
            if may_wait && best != Score::MIN && team.is_searching(&child) {
                columns.push_back((column, false));
                continue;
            }
            let _claim = team.claim(&child);
            let result = -self.visit(&child, 1 - target);
            best = best.max(result);
            if result >= target || self.unwinding {
                break;
            }
        }
        if let Some(found_by_another) = self.teammate().leave() {
            self.unwinding = false;
            return found_by_another;
        }
        best
    }

    fn teammate(&mut self) -> &mut Teammate<'a, G::Word> {
        self.teammate.as_mut().expect("only a search in a team shares nodes")
    }

    #[cold]
    fn poll(&mut self) {
        self.unwinding = self.unwinding
            || (self.should_stop)(self.nodes)
            || self.teammate.as_mut().is_some_and(Teammate::is_overtaken);
    }
}

/// The moves that are still to be tried: for each column its rank above its number, or 0.
struct Queue<G: Geometry>(G::ByColumn<u64>);

impl<G: Geometry> Queue<G> {
    #[inline(always)]
    fn add(&mut self, column: usize, promise: i32) {
        let rank = promise.abs_diff(i32::MIN);
        self.0.as_mut()[column] = u64::from(rank) * COLUMN_NUMBERS as u64 + column as u64;
    }

    /// Takes the move of the highest rank. Most nodes need only one, so this beats sorting.
    #[inline(always)]
    fn take_best(&mut self) -> Option<usize> {
        let best = self.0.as_ref().iter().fold(0, |best, &item| best.max(item));
        let column = best as usize % COLUMN_NUMBERS;
        self.0.as_mut()[column] = 0;
        if best == 0 { None } else { Some(column) }
    }
}
