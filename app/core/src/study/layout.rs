//! Where a drawing of the tree has each move: a column for each ply, and a lane for each variation.

use crate::game::{NodeId, Tree};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Spot {
    pub node: NodeId,
    pub lane: u32,
    pub parents_lane: u32,
    pub has_notes: bool,
}

/// The start is column 0. Each column is in the order of its lanes, so a drawing can find the few
/// that it shows.
#[derive(Debug, Default)]
pub struct Layout(pub Vec<Vec<Spot>>);

impl Layout {
    /// Each variation takes the highest lane that is free along all its length.
    pub fn of(tree: &Tree) -> Layout {
        let spot = |node, lane, parents_lane| {
            let notes = tree.notes(node);
            Spot {
                node,
                lane,
                parents_lane,
                has_notes: !notes.comment.is_empty() || !notes.marks.is_empty(),
            }
        };
        let mut columns = vec![vec![spot(NodeId::ROOT, 0, 0)]];
        let moves = Vec::from_iter(tree.walk());
        for variation in moves.chunk_by(|(ply, _), (next, _)| *next == ply + 1) {
            let first = variation[0].0 + 1;
            columns.resize_with(columns.len().max(first + variation.len()), Vec::new);
            let lowest = |column: &Vec<Spot>| column.last().map(|spot| spot.lane);
            let taken = columns[first..][..variation.len()].iter().filter_map(lowest).max();
            let lane = taken.map_or(0, |taken| taken + 1);
            for &(ply, node) in variation {
                let parents_lane = lowest(&columns[ply]).unwrap_or(0);
                columns[ply + 1].push(spot(node, lane, parents_lane));
            }
        }
        Layout(columns)
    }

    pub fn lanes(&self) -> u32 {
        self.0.iter().filter_map(|column| Some(column.last()?.lane + 1)).max().unwrap_or(0)
    }

    pub fn lane_of(&self, plies: usize, node: NodeId) -> Option<u32> {
        Some(self.0.get(plies)?.iter().find(|spot| spot.node == node)?.lane)
    }
}
