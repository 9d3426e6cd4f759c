//! The solver for boards with gravity.

#[cfg(target_arch = "x86_64")]
mod avx2;
mod children;
mod follow_up;
mod lanes;
mod memory;
mod node;
mod ordering;
mod search;
mod shape;
mod team;
mod weights;

use ai_api::{Board, Rules};

use self::memory::Memory;
use self::node::Node;
use self::ordering::LineMap;
use self::search::{Kernel, Portable, Setting};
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
        let (shape, root) = (&self.shape, Node::of(board, &self.shape, &self.map));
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
            self.probe(&root, target, effort)
        })
    }

    fn probe(&self, root: &Node, target: Score, effort: &mut Effort) -> Option<Score> {
        #[cfg(target_arch = "x86_64")]
        if let Some(kernel) = avx2::Avx2::detect().filter(|_| effort.vectors) {
            return self.probe_with(kernel, root, target, effort);
        }
        self.probe_with(Portable, root, target, effort)
    }

    fn probe_with(
        &self,
        kernel: impl Kernel,
        root: &Node,
        target: Score,
        effort: &mut Effort,
    ) -> Option<Score> {
        let Effort { threads, should_stop, weights, .. } = *effort;
        let nodes_left = effort.most_nodes - effort.nodes;
        let stop = &|nodes| nodes >= nodes_left || should_stop();
        let (result, nodes) = if self.rules == Rules::FOUR_IN_A_ROW {
            team::search(self.setting(Standard, kernel, weights), root, target, threads, stop)
        } else {
            team::search(self.setting(&self.shape, kernel, weights), root, target, threads, stop)
        };
        effort.nodes += nodes;
        result
    }

    fn setting<'a, G: Geometry, K: Kernel>(
        &'a self,
        geometry: G,
        kernel: K,
        weights: &'a Weights,
    ) -> Setting<'a, G, K> {
        Setting { geometry, kernel, map: &self.map, weights, memory: &self.memory }
    }
}
