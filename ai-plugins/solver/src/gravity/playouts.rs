//! Estimates, for positions that cannot be solved in the time: a Monte Carlo tree search.
//!
//! The order in which the exact search would try the moves says which to look at first. A playout
//! makes only moves that do not lose at once, and spoils its own threats last, so the fight for the
//! last safe move, which decides most games, shows in the results.

use ai_api::{Board, Cell};
use inarow_vectors::Word;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::node::Node;
use super::ordering::{LineMap, promise};
use super::shape::Shape;
use super::weights::Weights;
use crate::goal::Effort;

/// Keeps the tree under 24 MiB. After that the playouts go on from its leaves.
const MOST_BRANCHES: usize = 1 << 20;
const VISITS_BEFORE_GROWTH: u32 = 2;
const PLAYOUTS_BETWEEN_POLLS: u32 = 8;
const PLAYOUTS_BEFORE_PROGRESS: u32 = 1 << 14;
/// How much a move's likelihood counts beside its results.
const CURIOSITY: f32 = 1.5;
/// The difference in [`promise`] that makes a move e times as likely.
const PROMISE_A_LOGIT: f32 = 250.0;

/// A move, and the share of the point that it gave the side that makes it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimate {
    pub cell: Cell,
    pub chance: f32,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Estimates {
    /// The moves that do not lose at once, the most trusted first.
    pub moves: Vec<Estimate>,
    /// The play that was tried most.
    pub line: Vec<Cell>,
}

/// A move of the tree. Its results are for the side that makes it.
#[derive(Clone, Copy, Default)]
struct Branch {
    visits: u32,
    /// Two for a win, and one for a draw.
    half_points: u32,
    likelihood: f32,
    first_child: u32,
    children: u8,
    column: u8,
    /// The half points that best play gives, once the tree shows that one side wins.
    certain: Option<u8>,
}

impl Branch {
    fn chance(&self) -> f32 {
        match self.certain {
            Some(half_points) => f32::from(half_points) / 2.0,
            None => (self.half_points + 1) as f32 / (2 * self.visits + 2) as f32,
        }
    }

    fn children(&self) -> std::ops::Range<usize> {
        self.first_child as usize..self.first_child as usize + usize::from(self.children)
    }
}

pub struct Tree<'a, W> {
    shape: &'a Shape<W>,
    map: &'a LineMap<W>,
    board: &'a Board,
    root: Node<W>,
    branches: Vec<Branch>,
    path: Vec<usize>,
    rng: Xoshiro256PlusPlus,
    /// The moves that have been made, in the tree and in playouts.
    plies: u64,
}

impl<'a, W: Word> Tree<'a, W> {
    pub fn new(shape: &'a Shape<W>, map: &'a LineMap<W>, board: &'a Board, seed: u64) -> Self {
        Tree {
            shape,
            map,
            board,
            root: Node::of(board, shape, map),
            branches: vec![Branch { visits: VISITS_BEFORE_GROWTH, ..Branch::default() }],
            path: Vec::new(),
            rng: Xoshiro256PlusPlus::seed_from_u64(seed),
            plies: 0,
        }
    }

    /// Plays games out until the effort stops or the result is certain.
    pub fn grow(mut self, effort: &mut Effort, progress: &mut dyn FnMut(&Estimates)) -> Estimates {
        let mut next_progress = PLAYOUTS_BEFORE_PROGRESS;
        loop {
            effort.instructions.compiled(
                #[inline(always)]
                || {
                    for _ in 0..PLAYOUTS_BETWEEN_POLLS {
                        self.descend(effort.weights);
                    }
                },
            );
            effort.nodes += std::mem::take(&mut self.plies);
            let root = self.branches[0];
            let is_full = root.visits > u32::MAX / 4;
            if root.certain.is_some()
                || is_full
                || effort.nodes >= effort.most_nodes
                || (effort.should_stop)()
            {
                return self.estimates();
            }
            if root.visits >= next_progress {
                next_progress = next_progress.saturating_mul(2);
                progress(&self.estimates());
            }
        }
    }

    /// Goes down to a leaf, plays the game out, and tells each move on the way of the result.
    #[inline(always)]
    fn descend(&mut self, weights: &Weights) {
        let mut node = self.root;
        let mut index = 0;
        self.path.clear();
        let mut half_points = loop {
            self.path.push(index);
            self.plies += 1;
            if node.moves == W::NONE {
                let is_full = node.ply == self.shape.cells();
                self.branches[index].certain = Some(if is_full { 1 } else { 2 });
            }
            let branch = self.branches[index];
            if let Some(half_points) = branch.certain {
                break half_points;
            }
            if branch.children == 0 {
                if branch.visits < VISITS_BEFORE_GROWTH
                    || self.branches.len() + super::shape::MAX_WIDTH > MOST_BRANCHES
                {
                    break self.play_out(&node);
                }
                self.add_children(index, &node, weights);
            }
            index = self.most_urgent(&self.branches[index]);
            let cell = node.moves & self.shape.columns[usize::from(self.branches[index].column)];
            let (threats, replies) = self.consequences(&node, cell);
            node = node.after(cell, threats, replies, self.map);
        };
        let mut is_certain = self.branches[index].certain.is_some();
        while let Some(index) = self.path.pop() {
            if is_certain && self.branches[index].certain.is_none() {
                self.branches[index].certain = self.verdict(&self.branches[index]);
                is_certain = self.branches[index].certain.is_some();
            }
            let branch = &mut self.branches[index];
            branch.visits += 1;
            branch.half_points += u32::from(half_points);
            half_points = 2 - half_points;
        }
    }

    /// The result of a move, if its replies leave no doubt.
    fn verdict(&self, branch: &Branch) -> Option<u8> {
        let replies = &self.branches[branch.children()];
        let best = replies.iter().filter_map(|reply| reply.certain).max()?;
        if best == 2 || replies.iter().all(|reply| reply.certain.is_some()) {
            Some(2 - best)
        } else {
            None
        }
    }

    /// The mover's threats after the move `cell`, and the replies that do not lose at once.
    #[inline(always)]
    fn consequences(&self, node: &Node<W>, cell: W) -> (W, W) {
        let threats = self.shape.threats(node.own | cell, node.taken | cell);
        (threats, self.shape.safe_moves(node.taken | cell, threats))
    }

    #[inline(always)]
    fn add_children(&mut self, parent: usize, node: &Node<W>, weights: &Weights) {
        let first = self.branches.len();
        for column in 0..self.shape.width as u8 {
            let cell = node.moves & self.shape.columns[usize::from(column)];
            if cell != W::NONE {
                let (threats, replies) = self.consequences(node, cell);
                let promise = promise(self.shape, self.map, weights, node, cell, threats, replies);
                let likelihood = (promise as f32 / PROMISE_A_LOGIT).clamp(-30.0, 30.0).exp();
                self.branches.push(Branch { column, likelihood, ..Branch::default() });
            }
        }
        let children = &mut self.branches[first..];
        let total: f32 = children.iter().map(|child| child.likelihood).sum();
        for child in children {
            child.likelihood /= total;
        }
        self.branches[parent].first_child = first as u32;
        self.branches[parent].children = (self.branches.len() - first) as u8;
    }

    #[inline(always)]
    fn most_urgent(&self, parent: &Branch) -> usize {
        let curiosity = CURIOSITY * (parent.visits as f32).sqrt();
        let mut best = (f32::MIN, 0);
        for index in parent.children() {
            let child = &self.branches[index];
            let urgency = match child.certain {
                Some(0) => -1.0,
                _ => child.chance() + curiosity * child.likelihood / (child.visits + 1) as f32,
            };
            if urgency > best.0 {
                best = (urgency, index);
            }
        }
        best.1
    }

    /// The half points of the side that has just moved, in one random game from `node`.
    #[inline(always)]
    fn play_out(&mut self, node: &Node<W>) -> u8 {
        let shape = self.shape;
        let Node {
            mut own, mut taken, mut own_threats, mut their_threats, mut moves, mut ply, ..
        } = *node;
        while moves != W::NONE {
            let thrifty = moves & !own_threats.down(1);
            let mut choices = if thrifty == W::NONE { moves } else { thrifty };
            for _ in 0..self.rng.random_range(0..choices.count()) {
                choices = choices.without_lowest();
            }
            let cell = choices ^ choices.without_lowest();
            let mover = own | cell;
            taken = taken | cell;
            own = mover ^ taken;
            own_threats = their_threats & !cell;
            their_threats = shape.threats(mover, taken);
            moves = shape.safe_moves(taken, their_threats);
            ply += 1;
        }
        self.plies += u64::from(ply - node.ply);
        if ply == shape.cells() {
            1
        } else if (ply - node.ply).is_multiple_of(2) {
            2
        } else {
            0
        }
    }

    /// The replies to a move, the most trusted first.
    fn ranked(&self, branch: &Branch) -> Vec<&Branch> {
        let mut replies = Vec::from_iter(&self.branches[branch.children()]);
        replies.sort_by_key(|reply| std::cmp::Reverse((reply.certain.unwrap_or(1), reply.visits)));
        replies
    }

    fn estimates(&self) -> Estimates {
        let root = &self.branches[0];
        let estimate = |branch: &Branch| {
            Some(Estimate { cell: self.board.landing(branch.column)?, chance: branch.chance() })
        };
        let moves = self.ranked(root).into_iter().filter_map(estimate).collect();
        let mut ahead = self.board.clone();
        let mut branch = root;
        while let Some(&best) = self.ranked(branch).first()
            && let Some(cell) = ahead.landing(best.column)
        {
            ahead.play(cell);
            branch = best;
        }
        Estimates { moves, line: ahead.moves()[self.board.moves().len()..].to_vec() }
    }
}
