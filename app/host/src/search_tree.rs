//! The tree of a search that was watched, and the steps by which it grew.

use ai_api::{Board, Cell, SearchStep, Worth};
use inarow_game::boards::take_back_to;
use serde::{Deserialize, Serialize};

/// A tree with more positions loses its deepest level, as often as needed. The visits of those that
/// stay still count the whole search.
pub const MOST_NODES: usize = 50_000;
/// Later steps still change the tree, but cannot be replayed one by one.
pub const MOST_STEPS: usize = 200_000;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SearchTree {
    /// The positions as the search left them. The root is first, and each comes after its parent.
    pub nodes: Vec<SearchNode>,
    pub steps: Vec<TreeStep>,
    /// Whether the search went on after the last of `steps`.
    pub has_more_steps: bool,
    /// The depth of the deepest positions that were kept, if deeper ones were not.
    pub depth_limit: Option<usize>,
    pub chosen: Cell,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct SearchNode {
    /// The index of the position before, and the move from there. The root has none.
    pub from: Option<(usize, Cell)>,
    pub worth: Worth,
    pub visits: u64,
}

/// What one step said of the node with this index.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct TreeStep {
    pub node: usize,
    pub worth: Worth,
    pub visits: u64,
}

impl SearchTree {
    pub const ROOT: usize = 0;

    /// The children of each node, in the order in which the search came to them.
    pub fn children(&self) -> Vec<Vec<usize>> {
        let mut children = vec![Vec::new(); self.nodes.len()];
        for (index, node) in self.nodes.iter().enumerate() {
            if let Some((parent, _)) = node.from {
                children[parent].push(index);
            }
        }
        children
    }

    /// The moves from the root to a node.
    pub fn line(&self, mut node: usize) -> Vec<Cell> {
        let mut line = Vec::new();
        while let Some((parent, cell)) = self.nodes[node].from {
            line.push(cell);
            node = parent;
        }
        line.reverse();
        line
    }

    /// Whether the indices hold together. A tree that comes from a child has not been checked.
    pub(crate) fn is_well_formed(&self) -> bool {
        let follows_parent = |(index, node): (usize, &SearchNode)| match node.from {
            Some((parent, _)) => parent < index,
            None => index == SearchTree::ROOT,
        };
        (1..=MOST_NODES).contains(&self.nodes.len())
            && self.nodes.iter().enumerate().all(follows_parent)
            && self.steps.iter().all(|step| step.node < self.nodes.len())
    }

    /// Checks that every move of a well-formed tree can be made, beginning on `board`.
    pub(crate) fn check_moves(&self, board: &Board) -> Result<(), ai_api::IllegalMove> {
        board.check(self.chosen)?;
        let children = self.children();
        let mut ahead = board.clone();
        let mut waiting = vec![(SearchTree::ROOT, board.moves().len())];
        while let Some((node, moves_before)) = waiting.pop() {
            take_back_to(&mut ahead, moves_before);
            if let Some((_, cell)) = self.nodes[node].from {
                ahead.try_play(cell)?;
            }
            waiting.extend(children[node].iter().map(|&child| (child, ahead.moves().len())));
        }
        Ok(())
    }
}

/// Builds a [`SearchTree`] from a plugin's steps, within the limits.
pub(crate) struct Recorder {
    tree: SearchTree,
    children: Vec<Vec<usize>>,
}

impl Recorder {
    pub fn new() -> Recorder {
        let tree = SearchTree {
            nodes: vec![SearchNode { from: None, worth: Worth::Unknown, visits: 0 }],
            steps: Vec::new(),
            has_more_steps: false,
            depth_limit: None,
            chosen: Cell::PASS,
        };
        Recorder { tree, children: vec![Vec::new()] }
    }

    pub fn record(&mut self, SearchStep { line, worth, visits }: SearchStep) {
        if line.is_empty() && worth == Worth::Unknown {
            *self = Recorder::new();
        }
        if self.tree.depth_limit.is_some_and(|limit| line.len() > limit) {
            return;
        }
        let mut node = SearchTree::ROOT;
        for &cell in line {
            node = self.child(node, cell);
        }
        self.tree.nodes[node].worth = worth;
        self.tree.nodes[node].visits = visits;
        self.tree.has_more_steps |= self.tree.steps.len() == MOST_STEPS;
        if !self.tree.has_more_steps {
            self.tree.steps.push(TreeStep { node, worth, visits });
        }
        while self.tree.nodes.len() > MOST_NODES {
            self.drop_deepest_level();
        }
    }

    pub fn finish(self, chosen: Cell) -> SearchTree {
        SearchTree { chosen, ..self.tree }
    }

    /// The node that `cell` leads to from `parent`, which is added if it is new.
    fn child(&mut self, parent: usize, cell: Cell) -> usize {
        let from = Some((parent, cell));
        let nodes = &mut self.tree.nodes;
        if let Some(&known) = self.children[parent].iter().rfind(|&&it| nodes[it].from == from) {
            return known;
        }
        self.children[parent].push(nodes.len());
        self.children.push(Vec::new());
        nodes.push(SearchNode { from, worth: Worth::Unknown, visits: 0 });
        nodes.len() - 1
    }

    fn drop_deepest_level(&mut self) {
        let old_nodes = std::mem::take(&mut self.tree.nodes);
        let mut depths: Vec<usize> = Vec::new();
        for node in &old_nodes {
            depths.push(node.from.map_or(0, |(parent, _)| depths[parent] + 1));
        }
        let deepest = depths.iter().copied().max().unwrap_or_default();

        // A dropped node has no children, so its new index is never looked up.
        let mut new_indices = Vec::new();
        for (node, &depth) in old_nodes.iter().zip(&depths) {
            new_indices.push(self.tree.nodes.len());
            if depth < deepest {
                let from = node.from.map(|(parent, cell)| (new_indices[parent], cell));
                self.tree.nodes.push(SearchNode { from, ..*node });
            }
        }
        self.tree.steps.retain(|step| depths[step.node] < deepest);
        for step in &mut self.tree.steps {
            step.node = new_indices[step.node];
        }
        self.tree.depth_limit = Some(deepest - 1);
        self.children = self.tree.children();
    }
}

#[cfg(test)]
mod tests {
    use ai_api::Rules;

    use super::*;

    /// Visits every line of four in a row to this depth, and returns how many positions that was.
    fn walk(board: &mut Board, depth: u32, recorder: &mut Recorder) -> u64 {
        let mut visits = 1;
        if depth > 0 {
            for cell in Vec::from_iter(board.legal_moves()) {
                board.play(cell);
                visits += walk(board, depth - 1, recorder);
                board.undo();
            }
        }
        recorder.record(SearchStep { line: board.moves(), worth: Worth::Value(0.0), visits });
        visits
    }

    #[test]
    fn a_large_search_keeps_its_top_whole_and_its_counts() {
        let mut board = Board::new(Rules::FOUR_IN_A_ROW);
        let mut recorder = Recorder::new();
        walk(&mut board, 6, &mut recorder);
        let tree = recorder.finish(Cell::new(3, 0));
        assert_eq!(tree.depth_limit, Some(5));
        assert_eq!(tree.nodes.len(), 1 + 7 + 49 + 343 + 2401 + 16_807);
        assert_eq!(tree.nodes[SearchTree::ROOT].visits, tree.nodes.len() as u64 + 117_649);
        assert_eq!(tree.steps.len(), tree.nodes.len());
        assert!(tree.steps.iter().all(|step| step.visits == tree.nodes[step.node].visits));
        assert!(tree.is_well_formed() && tree.check_moves(&board).is_ok());
    }

    #[test]
    fn steps_past_the_limit_still_change_the_tree() {
        let mut recorder = Recorder::new();
        for visits in 1..=MOST_STEPS as u64 + 5 {
            recorder.record(SearchStep { line: &[], worth: Worth::Value(0.5), visits });
        }
        let tree = recorder.finish(Cell::PASS);
        assert!(tree.has_more_steps && tree.steps.len() == MOST_STEPS);
        assert_eq!(tree.nodes[SearchTree::ROOT].visits, MOST_STEPS as u64 + 5);
    }

    #[test]
    fn a_move_that_cannot_be_made_is_found_at_any_depth() {
        let mut recorder = Recorder::new();
        let line = [Cell::new(0, 0), Cell::new(1, 1)];
        recorder.record(SearchStep { line: &line, worth: Worth::CutOff, visits: 0 });
        let tree = recorder.finish(line[0]);
        assert!(tree.check_moves(&Board::new(Rules::FOUR_IN_A_ROW)).is_err());
    }
}
