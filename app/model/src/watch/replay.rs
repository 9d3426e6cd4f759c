//! A search's tree as it stood after some of its steps, and the part of it that is in view.

use ai_api::Worth;
use inarow_host::{SearchTree, TreeStep};

/// How many children of one position are in view.
pub const MOST_IN_A_ROW: usize = 9;
/// How far the best line is unfolded when the search has ended.
const UNFOLDED_MOVES: usize = 3;

pub struct Replay {
    pub tree: SearchTree,
    children: Vec<Vec<usize>>,
    /// How many steps have been taken. One more than there are is the end, with the choice made.
    taken: usize,
    /// What is known of each node that the search has come to.
    known: Vec<Option<(Worth, u64)>>,
    /// The deepest node on the line that is unfolded.
    focus: usize,
}

/// Some children of one node, side by side.
#[derive(Debug, PartialEq)]
pub struct Row {
    pub nodes: Vec<usize>,
    /// The one of them that the next row hangs from.
    pub unfolded: Option<usize>,
    /// The children that are out of view on each side, the nearest first.
    pub hidden: [Vec<usize>; 2],
}

impl Replay {
    /// Begins at the end.
    pub fn new(tree: SearchTree) -> Replay {
        let known = vec![None; tree.nodes.len()];
        let children = tree.children();
        let mut replay = Replay { tree, children, taken: 0, known, focus: SearchTree::ROOT };
        replay.seek(replay.end());
        replay
    }

    pub fn end(&self) -> usize {
        self.tree.steps.len() + 1
    }

    pub fn taken(&self) -> usize {
        self.taken
    }

    /// The step that was taken last. The start and the end have none.
    pub fn step(&self) -> Option<TreeStep> {
        self.tree.steps.get(self.taken.checked_sub(1)?).copied()
    }

    pub fn known(&self, node: usize) -> (Worth, u64) {
        self.known[node].unwrap_or((Worth::Unknown, 0))
    }

    pub fn seek(&mut self, wanted: usize) {
        if wanted >= self.end() {
            self.taken = self.end();
            self.known = self.tree.nodes.iter().map(|it| Some((it.worth, it.visits))).collect();
            self.focus = self.end_of_best_line();
            return;
        }
        if wanted < self.taken {
            self.taken = 0;
            self.known.fill(None);
            self.focus = SearchTree::ROOT;
        }
        while self.taken < wanted {
            let TreeStep { node, worth, visits } = self.tree.steps[self.taken];
            for above in self.path_to(node) {
                self.known[above].get_or_insert((Worth::Unknown, 0));
            }
            self.known[node] = Some((worth, visits));
            // While a value backs up, the line that it came from stays in view.
            if !self.path_to(self.focus).contains(&node) {
                self.focus = node;
            }
            self.taken += 1;
        }
    }

    pub fn unfold(&mut self, node: usize) {
        if self.known.get(node).is_some_and(Option::is_some) {
            self.focus = node;
        }
    }

    /// The root, and below it the children of each node on the unfolded line.
    pub fn rows(&self) -> Vec<Row> {
        let root = SearchTree::ROOT;
        let mut rows =
            vec![Row { nodes: vec![root], unfolded: Some(root), hidden: Default::default() }];
        let path = self.path_to(self.focus);
        for (depth, &parent) in path.iter().enumerate() {
            let mut nodes = self.children[parent].clone();
            nodes.retain(|&child| self.known[child].is_some());
            if nodes.is_empty() {
                break;
            }
            let unfolded = path.get(depth + 1).copied();
            let place = nodes.iter().position(|&node| Some(node) == unfolded).unwrap_or(0);
            let last_start = nodes.len().saturating_sub(MOST_IN_A_ROW);
            let start = place.saturating_sub(MOST_IN_A_ROW / 2).min(last_start);
            let before = nodes.drain(..start).rev().collect();
            let after = nodes.split_off(MOST_IN_A_ROW.min(nodes.len()));
            rows.push(Row { nodes, unfolded, hidden: [before, after] });
        }
        rows
    }

    /// The nodes from the root to `node`.
    fn path_to(&self, node: usize) -> Vec<usize> {
        let parent = |&node: &usize| Some(self.tree.nodes[node].from?.0);
        let mut path = Vec::from_iter(std::iter::successors(Some(node), parent));
        path.reverse();
        path
    }

    /// Follows the chosen move, and then the child that gave its parent's value, or else the one
    /// that was visited most.
    fn end_of_best_line(&self) -> usize {
        let nodes = &self.tree.nodes;
        let mut node = SearchTree::ROOT;
        for _ in 1..UNFOLDED_MOVES {
            let fit = |&&child: &&usize| {
                let is_chosen = nodes[child].from == Some((SearchTree::ROOT, self.tree.chosen));
                (is_chosen, nodes[child].worth == nodes[node].worth, nodes[child].visits)
            };
            let Some(&best) = self.children[node].iter().max_by_key(fit) else { break };
            node = best;
        }
        node
    }
}
