//! Where the search spends its effort: every margin, reduction and limit.

use super::node::Node;
use crate::pattern::Threat;
use crate::score::MOST_ESTIMATE;
use crate::tactics::Danger;

/// The unit of depth.
pub const PLY: i32 = 16;

// The depth that a move uses up.
const THREE_COST: i32 = 18;
const FOUR_COST: i32 = 16;
const FOUR_THREE_DEFENCE_COST: i32 = 7;
const THREE_DEFENCE_COST: i32 = 4;
const COUNTER_FOUR_COST: i32 = 7;

// Margins, in units of score.
const FUTILITY_BASE: i32 = -20;
const FUTILITY_A_PLY: i32 = 58;
const RAZOR_BASE: i32 = 150;
const RAZOR_A_SQUARED_PLY: i32 = 45;

// How many moves are searched, in sixteenths, and how far their appeal may fall short.
const MOVES_BASE: i32 = 38;
const MOVES_A_PLY: i32 = 14;
const SHORTFALL_BASE: i32 = 330;
const SHORTFALL_A_PLY: i32 = 88;

// Reductions, in units of depth.
const REDUCTION_BY_RANK: i32 = 6;
const REDUCTION_A_THOUSAND_SHORT: i32 = 68;
const REDUCTION_OF_THREAT: i32 = 10;
const REDUCTION_BY_DEFICIT: i32 = 16;
/// The distance from alpha at which the reduction by deficit is whole.
const FULL_DEFICIT: i32 = 300;
const REDUCTION_BEFORE_CUTOFF: i32 = 5;
const PRINCIPAL_RELIEF: i32 = 6;

/// Before each depth, the search for continuous threes gets one node for this many so far.
const THREES_SHARE: u64 = 100;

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

/// Whether an estimate is so far above beta that it can stand for the search.
pub fn is_futile(node: Node, estimate: i32) -> bool {
    let margin = FUTILITY_BASE + FUTILITY_A_PLY * node.depth / PLY;
    may_guess(node) && estimate - margin.max(0) >= node.beta
}

/// Whether an estimate is so far below alpha that it can stand for the search.
pub fn is_hopeless(node: Node, estimate: i32) -> bool {
    let margin = RAZOR_BASE + RAZOR_A_SQUARED_PLY * node.depth * node.depth / (PLY * PLY);
    may_guess(node) && estimate + margin <= node.alpha
}

fn may_guess(node: Node) -> bool {
    !node.is_principal() && node.beta.abs() <= MOST_ESTIMATE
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

/// What a move adds to its reduction: for its lack of appeal, for a position that looks too poor to
/// reach alpha, and for being a threat, whose cheap answer would otherwise keep it deep.
pub fn doubt(node: Node, estimate: i32, threat: Threat, shortfall: i32) -> i32 {
    let deficit = (node.alpha - estimate).clamp(-FULL_DEFICIT, FULL_DEFICIT);
    REDUCTION_A_THOUSAND_SHORT * shortfall / 1000
        + REDUCTION_BY_DEFICIT * deficit / FULL_DEFICIT
        + REDUCTION_OF_THREAT * i32::from(threat >= Threat::Three)
}

/// How much less deeply to look at a move at first, for its rank and the [`doubt`] about it.
pub fn reduction(node: Node, tried: usize, doubt: i32) -> i32 {
    let rank = (node.depth / PLY + 1).ilog2() * (tried + 1).ilog2();
    let by_node = if node.is_principal() {
        -PRINCIPAL_RELIEF
    } else {
        REDUCTION_BEFORE_CUTOFF * i32::from(node.expects_cutoff)
    };
    (REDUCTION_BY_RANK * rank as i32 + doubt + by_node).max(0)
}

/// How many nodes the search for continuous threes gets before a depth, when `nodes` are spent.
pub fn nodes_for_threes(nodes: u64) -> u64 {
    nodes / THREES_SHARE
}
