//! The solver for boards with gravity.

mod children;
mod follow_up;
mod geometry;
mod memory;
mod node;
mod ordering;
mod playouts;
mod search;
mod shape;
mod team;
mod weights;

use ai_api::{Board, Rules};
use inarow_vectors::{Vectors, Word, Work};

use self::geometry::{Geometry, Narrow, Standard, Wide, Widest};
use self::memory::Memory;
use self::node::Node;
use self::ordering::LineMap;
pub use self::playouts::Estimates;
use self::playouts::Tree;
use self::search::Setting;
use self::shape::Shape;
pub use self::weights::Weights;
use crate::goal::{Effort, Goal};
use crate::{Bounds, Error, Score};

pub fn fits(rules: Rules) -> bool {
    Shape::of(rules).is_some()
}

/// The least memory that a board which [`fits`] can be solved in.
pub fn fewest_bytes(rules: Rules) -> u64 {
    let Some(wide) = Shape::of(rules) else { return 0 };
    wide.narrowed().map_or(Memory::fewest_bytes(&wide), |narrow| Memory::fewest_bytes(&narrow))
}

/// The same number for a 7×6 position and its mirror image, and another for any other position.
pub fn symmetric_key(board: &Board) -> u64 {
    let (own, taken) = node::bitboards(board, &Shape::STANDARD);
    Shape::STANDARD.either_way(own + taken)
}

pub enum GravitySolver {
    Narrow(Box<InWords<u64>>),
    Wide(Box<InWords<u128>>),
}

impl GravitySolver {
    pub fn new(rules: Rules, memory: u64) -> Result<GravitySolver, Error> {
        let wide = Shape::of(rules).ok_or(Error::Unsupported(rules))?;
        Ok(match wide.narrowed() {
            Some(narrow) => GravitySolver::Narrow(InWords::new(rules, narrow, memory)?),
            None => GravitySolver::Wide(InWords::new(rules, wide, memory)?),
        })
    }

    pub fn clear(&mut self) {
        match self {
            GravitySolver::Narrow(solver) => solver.memory.clear(),
            GravitySolver::Wide(solver) => solver.memory.clear(),
        }
    }

    /// Narrows what is `known` of an unfinished game until the goal is met or the effort stops.
    pub fn narrow(&self, board: &Board, known: Bounds, goal: Goal, effort: &mut Effort) -> Bounds {
        match self {
            GravitySolver::Narrow(solver) if board.rules() == Rules::FOUR_IN_A_ROW => {
                solver.narrow(Standard, board, known, goal, effort)
            }
            GravitySolver::Narrow(solver) => {
                solver.narrow(Narrow(&solver.shape), board, known, goal, effort)
            }
            GravitySolver::Wide(solver) if solver.shape.width <= Wide::COLUMNS => {
                solver.narrow(Wide(&solver.shape), board, known, goal, effort)
            }
            GravitySolver::Wide(solver) => {
                solver.narrow(Widest(&solver.shape), board, known, goal, effort)
            }
        }
    }

    /// Guesses at the worth of the moves until the effort stops, and tells `progress` now and then.
    /// The side to move must not have a win in one.
    pub fn estimate(
        &self,
        board: &Board,
        seed: u64,
        effort: &mut Effort,
        progress: &mut dyn FnMut(&Estimates),
    ) -> Estimates {
        match self {
            GravitySolver::Narrow(solver) => {
                Tree::new(&solver.shape, &solver.map, board, seed).grow(effort, progress)
            }
            GravitySolver::Wide(solver) => {
                Tree::new(&solver.shape, &solver.map, board, seed).grow(effort, progress)
            }
        }
    }
}

/// The solver for a board that lies in a `W`.
pub struct InWords<W> {
    shape: Shape<W>,
    map: LineMap<W>,
    memory: Memory<W>,
}

impl<W: Word> InWords<W> {
    fn new(rules: Rules, shape: Shape<W>, memory: u64) -> Result<Box<InWords<W>>, Error> {
        let memory = Memory::new(&shape, memory)?;
        Ok(Box::new(InWords { shape, map: LineMap::new(rules, &shape), memory }))
    }

    fn narrow(
        &self,
        geometry: impl Geometry<Word = W>,
        board: &Board,
        known: Bounds,
        goal: Goal,
        effort: &mut Effort,
    ) -> Bounds {
        let shape = &self.shape;
        let root = Node::of(board, shape, &self.map);
        if root.own_threats & shape.playable(root.taken) != W::NONE {
            return Bounds::exactly(shape.win_at(root.ply));
        }
        if root.moves == W::NONE {
            return Bounds::exactly(-shape.win_at(root.ply + 1));
        }
        let known = known.and(Bounds {
            at_least: -shape.win_at(root.ply + 3),
            at_most: shape.win_at(root.ply + 2),
        });
        goal.pursue(known, shape.win_at(root.ply), effort, |target, effort| {
            effort.instructions.run(Probe { solver: self, geometry, root: &root, target, effort })
        })
    }
}

/// One null-window search. Its output is `None` if it was stopped.
struct Probe<'a, 'e, G: Geometry> {
    solver: &'a InWords<G::Word>,
    geometry: G,
    root: &'a Node<G::Word>,
    target: Score,
    effort: &'a mut Effort<'e>,
}

impl<G: Geometry> Work for Probe<'_, '_, G> {
    type Output = Option<Score>;

    fn run<V: Vectors>(self, vectors: V) -> Option<Score> {
        let Effort { threads, should_stop, weights, .. } = *self.effort;
        let InWords { map, memory, .. } = self.solver;
        let setting = Setting { geometry: self.geometry, vectors, map, weights, memory };
        let nodes_left = self.effort.most_nodes - self.effort.nodes;
        let stop = |nodes| nodes >= nodes_left || should_stop();
        let (result, nodes) = team::search(setting, self.root, self.target, threads, &stop);
        self.effort.nodes += nodes;
        result
    }
}

#[cfg(test)]
mod tests;
