//! Where the search spends its effort: every margin, reduction and limit.

use super::node::Node;
use crate::tactics::Danger;

/// The depth that one free move uses up.
pub const PLY: i32 = 16;

/// The depth that a move uses up. Answers to threats are few, so they are cheap, and chains of
/// threes are followed far beyond the nominal depth. The block of a four is free.
pub fn cost(danger: Danger) -> i32 {
    match danger {
        Danger::None => PLY,
        Danger::FourThree => PLY * 3 / 4,
        Danger::OpenFour => PLY / 4,
    }
}

/// How far above beta an estimate must be to stand for a search of this depth.
pub fn futility_margin(depth: i32) -> i32 {
    70 * depth / PLY
}

/// How far below alpha an estimate must be to stand for a search of this depth.
pub fn razor_margin(depth: i32) -> i32 {
    150 + 60 * depth * depth / (PLY * PLY)
}

/// Whether to pass over a move, and all after it, when `tried` have been searched.
pub fn is_too_late(node: Node, tried: usize, shortfall: i32) -> bool {
    let depth = node.depth + if node.is_principal() { 2 * PLY } else { 0 };
    tried as i32 >= 3 + 2 * depth / PLY || shortfall > 450 + 80 * depth / PLY
}

/// How much less deeply to look at a move at first, for its rank and its lack of appeal.
pub fn reduction(node: Node, tried: usize, shortfall: i32) -> i32 {
    let by_rank = (node.depth / PLY + 1).ilog2() * (tried + 1).ilog2();
    let by_node = if node.is_principal() { -PLY / 2 } else { PLY * i32::from(node.expects_cutoff) };
    (by_rank as i32 * PLY / 4 + shortfall * PLY / 300 + by_node).max(0)
}

/// Whether to pass over the root's move of this rank.
pub fn is_too_late_at_root(node: Node, rank: usize) -> bool {
    rank as i32 >= 12 + 3 * node.depth / PLY
}
