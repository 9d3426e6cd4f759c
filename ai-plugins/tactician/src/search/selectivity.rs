//! Where the search spends its effort: every margin, reduction and limit.

use super::node::Node;
use crate::pattern::Threat;
use crate::tactics::Danger;

/// The unit of depth.
pub const PLY: i32 = 16;

// The depth that a move uses up.
const THREE_COST: i32 = 16;
const FOUR_COST: i32 = 16;
const FOUR_THREE_DEFENCE_COST: i32 = 12;
const THREE_DEFENCE_COST: i32 = 4;
const COUNTER_FOUR_COST: i32 = 6;

// Margins, in units of score.
const FUTILITY_A_PLY: i32 = 70;
const RAZOR_BASE: i32 = 150;
const RAZOR_A_SQUARED_PLY: i32 = 60;

// How many moves are searched, in sixteenths, and how far their appeal may fall short.
const MOVES_BASE: i32 = 48;
const MOVES_A_PLY: i32 = 32;
const SHORTFALL_BASE: i32 = 450;
const SHORTFALL_A_PLY: i32 = 80;

// Reductions, in units of depth.
const REDUCTION_BY_RANK: i32 = 4;
const REDUCTION_A_THOUSAND_SHORT: i32 = 53;
const REDUCTION_BEFORE_CUTOFF: i32 = 16;
const PRINCIPAL_RELIEF: i32 = 8;

/// The depth used up by a move that makes `threat`. Answers to threats are few, so they are cheap,
/// and chains of threes are followed far beyond the nominal depth. The block of a four is free.
pub fn cost(danger: Danger, threat: Threat) -> i32 {
    match danger {
        Danger::OpenFour if threat >= Threat::Four => COUNTER_FOUR_COST,
        Danger::OpenFour => THREE_DEFENCE_COST,
        _ if threat >= Threat::Four => FOUR_COST,
        Danger::FourThree => FOUR_THREE_DEFENCE_COST,
        Danger::None if threat >= Threat::Three => THREE_COST,
        Danger::None => PLY,
    }
}

/// How far above beta an estimate must be to stand for a search of this depth.
pub fn futility_margin(depth: i32) -> i32 {
    FUTILITY_A_PLY * depth / PLY
}

/// How far below alpha an estimate must be to stand for a search of this depth.
pub fn razor_margin(depth: i32) -> i32 {
    RAZOR_BASE + RAZOR_A_SQUARED_PLY * depth * depth / (PLY * PLY)
}

/// Whether to pass over a move, and all after it, when `tried` have been searched.
pub fn is_too_late(node: Node, tried: usize, shortfall: i32) -> bool {
    let depth = node.depth + if node.is_principal() { 2 * PLY } else { 0 };
    16 * tried as i32 >= MOVES_BASE + MOVES_A_PLY * depth / PLY
        || shortfall > SHORTFALL_BASE + SHORTFALL_A_PLY * depth / PLY
}

/// Whether to pass over the root's move of this rank.
pub fn is_too_late_at_root(node: Node, rank: usize) -> bool {
    rank as i32 >= 12 + 3 * node.depth / PLY
}

/// How much less deeply to look at a move at first, for its rank and its lack of appeal.
pub fn reduction(node: Node, tried: usize, shortfall: i32) -> i32 {
    let rank = (node.depth / PLY + 1).ilog2() * (tried + 1).ilog2();
    let by_node = if node.is_principal() {
        -PRINCIPAL_RELIEF
    } else {
        REDUCTION_BEFORE_CUTOFF * i32::from(node.expects_cutoff)
    };
    let by_appeal = REDUCTION_A_THOUSAND_SHORT * shortfall / 1000;
    (REDUCTION_BY_RANK * rank as i32 + by_appeal + by_node).max(0)
}
