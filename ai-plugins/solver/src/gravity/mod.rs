//! The solver for boards with gravity.

mod children;
mod follow_up;
mod memory;
mod node;
mod ordering;
mod search;
mod shape;
mod team;
mod weights;

use ai_api::{Board, Rules};
use inarow_vectors::{Vectors, Work};

use self::memory::Memory;
use self::node::Node;
use self::ordering::LineMap;
use self::search::Setting;
use self::shape::{Geometry, Shape, Standard};
pub use self::weights::Weights;
use crate::goal::{Effort, Goal};
use crate::{Bounds, Error, Score};

pub fn fits(rules: Rules) -> bool {
    Shape::of(rules).is_some()
}

/// The same number for a 7×6 position and its mirror image, and another for any other position.
pub fn symmetric_key(board: &Board) -> u64 {
    let (own, taken) = node::bitboards(board, &Shape::STANDARD);
    Shape::STANDARD.either_way(own + taken)
}

pub struct GravitySolver {
    rules: Rules,
    shape: Shape,
    map: LineMap,
    memory: Memory,
}

impl GravitySolver {
    pub fn new(rules: Rules, memory: u64) -> Result<GravitySolver, Error> {
        let shape = Shape::of(rules).ok_or(Error::Unsupported(rules))?;
        let memory = Memory::new(&shape, memory)?;
        Ok(GravitySolver { rules, shape, map: LineMap::new(rules, &shape), memory })
    }

    pub fn clear(&mut self) {
        self.memory.clear();
    }

    /// Narrows what is `known` of an unfinished game until the goal is met or the effort stops.
    pub fn narrow(&self, board: &Board, known: Bounds, goal: Goal, effort: &mut Effort) -> Bounds {
        let shape = &self.shape;
        let root = Node::of(board, &self.shape, &self.map);
        if root.own_threats & shape.playable(root.taken) != 0 {
            return Bounds::exactly(shape.win_at(root.ply));
        }
        if root.moves == 0 {
            return Bounds::exactly(-shape.win_at(root.ply + 1));
        }
        let known = known.and(Bounds {
            at_least: -shape.win_at(root.ply + 3),
            at_most: shape.win_at(root.ply + 2),
        });
        goal.pursue(known, shape.win_at(root.ply), effort, |target, effort| {
            effort.instructions.run(Probe { solver: self, root: &root, target, effort })
        })
    }
}

/// One null-window search. Its output is `None` if it was stopped.
struct Probe<'a, 'e> {
    solver: &'a GravitySolver,
    root: &'a Node,
    target: Score,
    effort: &'a mut Effort<'e>,
}

impl Work for Probe<'_, '_> {
    type Output = Option<Score>;

    fn run<V: Vectors>(self, vectors: V) -> Option<Score> {
        if self.solver.rules == Rules::FOUR_IN_A_ROW {
            self.search(Standard, vectors)
        } else {
            let shape = &self.solver.shape;
            self.search(shape, vectors)
        }
    }
}

impl Probe<'_, '_> {
    fn search(self, geometry: impl Geometry, vectors: impl Vectors) -> Option<Score> {
        let Effort { threads, should_stop, weights, .. } = *self.effort;
        let GravitySolver { map, memory, .. } = self.solver;
        let setting = Setting { geometry, vectors, map, weights, memory };
        let nodes_left = self.effort.most_nodes - self.effort.nodes;
        let stop = |nodes| nodes >= nodes_left || should_stop();
        let (result, nodes) = team::search(setting, self.root, self.target, threads, &stop);
        self.effort.nodes += nodes;
        result
    }
}
