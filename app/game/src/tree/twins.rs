//! Finding a position in a tree, in any order of moves and under any symmetry.

use ai_api::{Board, Cell, Symmetry};

use super::{NodeId, Tree};

/// A place in a tree that has a given position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Twin {
    pub node: NodeId,
    /// What takes the given position to the one at `node`.
    pub symmetry: Symmetry,
}

impl Tree {
    /// Every place that has the position of `board`, which begins as the tree's game does. Those that
    /// need no turning come first. It needs no index, since it follows only moves that the position has.
    pub fn twins(&self, board: &Board) -> Vec<Twin> {
        let rules = board.rules();
        let plies = board.moves().len();
        let mut twins = Vec::new();
        for symmetry in Symmetry::of_board(rules) {
            let mut set_up = board.set_up().into_iter().flat_map(|set_up| set_up.iter());
            let is_given =
                |stone| board.set_up().is_some_and(|it| it.iter().any(|given| given == stone));
            if !set_up.all(|(cell, side)| is_given((symmetry.apply(rules, cell), side))) {
                continue;
            }
            let image =
                Vec::from_iter(board.moves().iter().map(|&cell| symmetry.apply(rules, cell)));
            let passes = |moves: &[Cell]| moves.iter().filter(|&&cell| cell == Cell::PASS).count();
            let mut waiting = vec![(0, NodeId::ROOT)];
            while let Some((ply, node)) = waiting.pop() {
                if ply == plies {
                    if passes(&self.moves_to(node)) == passes(&image) {
                        twins.push(Twin { node, symmetry });
                    }
                    continue;
                }
                let is_movers = |cell| image.iter().skip(ply % 2).step_by(2).any(|&it| it == cell);
                let fitting = self.children(node).filter(|&child| is_movers(self.cell(child)));
                waiting.extend(fitting.map(|child| (ply + 1, child)));
            }
        }
        twins
    }
}
