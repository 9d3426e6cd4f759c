//! Where a drawing of the tree has each move: a column for each ply, and a lane for each variation.

use ai_api::Cell;
use inarow_game::{NodeId, Tree};

/// Of a larger tree only the line in view is laid out, with the first move of each alternative. So
/// no change or step costs more than this, and a library's lanes stay few enough to find one's way.
const MOST_MOVES_UNFOLDED: usize = 20_000;

#[derive(Clone, Copy, Debug)]
pub struct Spot {
    pub node: NodeId,
    pub lane: u32,
    pub parents_lane: u32,
    pub has_notes: bool,
    /// Moves follow it that are not laid out.
    pub is_folded: bool,
}

#[derive(Debug)]
pub struct Layout {
    /// The start is column 0. Each column is in the order of its lanes, so a drawing can find the
    /// few that it shows.
    pub columns: Vec<Vec<Spot>>,
    tree: Tree,
}

impl Layout {
    /// Each variation takes the highest lane that is free along all its length.
    pub fn of(tree: &Tree, line_in_view: &[NodeId]) -> Layout {
        let mut moves: Vec<_> = tree.walk().take(MOST_MOVES_UNFOLDED + 1).collect();
        let is_folded = moves.len() > MOST_MOVES_UNFOLDED;
        if is_folded {
            moves = walk_along(tree, line_in_view);
        }
        let mut layout = Layout { columns: vec![Vec::new()], tree: tree.clone() };
        layout.columns[0].push(spot(tree, NodeId::ROOT, 0, 0));
        let goes_on = |&(ply, node): &(usize, NodeId), &(next_ply, _): &(usize, NodeId)| {
            next_ply == ply + 1 && node != tree.main_line_end()
        };
        for variation in moves.chunk_by(goes_on) {
            let (first_ply, first_node) = variation[0];
            let is_main_line = tree.main_line().next() == Some(first_node);
            let lane = if is_main_line { 0 } else { layout.free_lane(first_ply, variation.len()) };
            for &(ply, node) in variation {
                let mut spot = spot(tree, node, lane, layout.lowest_lane(ply).unwrap_or(0));
                spot.is_folded = is_folded
                    && tree.first_child(node).is_some()
                    && line_in_view.get(ply) != Some(&node);
                layout.columns.resize_with(layout.columns.len().max(ply + 2), Vec::new);
                layout.columns[ply + 1].push(spot);
            }
        }
        layout
    }

    /// The first lane below a variation's parent that is free for so many moves after `ply` others.
    fn free_lane(&self, ply: usize, length: usize) -> u32 {
        let taken = (ply..=ply + length).filter_map(|column| self.lowest_lane(column));
        taken.max().map_or(0, |lane| lane + 1)
    }

    fn lowest_lane(&self, column: usize) -> Option<u32> {
        Some(self.columns.get(column)?.last()?.lane)
    }

    pub fn lanes(&self) -> u32 {
        self.columns.iter().filter_map(|column| Some(column.last()?.lane + 1)).max().unwrap_or(0)
    }

    pub fn lane_of(&self, plies: usize, node: NodeId) -> Option<u32> {
        Some(self.columns.get(plies)?.iter().find(|spot| spot.node == node)?.lane)
    }

    pub fn moves_to(&self, spot: &Spot) -> Vec<Cell> {
        self.tree.moves_to(spot.node)
    }
}

fn spot(tree: &Tree, node: NodeId, lane: u32, parents_lane: u32) -> Spot {
    let notes = tree.notes(node);
    let has_notes = !notes.comment.is_empty() || !notes.marks.is_empty();
    Spot { node, lane, parents_lane, has_notes, is_folded: false }
}

/// Like [`Tree::walk`], but it goes on only from the moves of `line`.
fn walk_along(tree: &Tree, line: &[NodeId]) -> Vec<(usize, NodeId)> {
    let mut moves = Vec::new();
    let mut waiting: Vec<_> = tree.children(NodeId::ROOT).map(|child| (0, child)).collect();
    waiting.reverse();
    while let Some((ply, node)) = waiting.pop() {
        moves.push((ply, node));
        if line.get(ply) == Some(&node) {
            let start = waiting.len();
            waiting.extend(tree.children(node).map(|child| (ply + 1, child)));
            waiting[start..].reverse();
        }
    }
    moves
}
