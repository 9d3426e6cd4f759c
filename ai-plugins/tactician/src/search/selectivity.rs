//! Where the search spends its effort: every margin, reduction and limit.

use super::node::Node;
use crate::prover::chains::Effort;
use crate::score::MOST_ESTIMATE;
use crate::tactics::Danger;
use crate::threat::Threat;

/// The unit of depth.
pub const PLY: i32 = 64;

/// The distance from alpha at which the reduction by deficit is whole.
const FULL_DEFICIT: i32 = 300;

/// One number of a [`Selectivity`].
pub struct Margin<'a> {
    pub name: &'static str,
    pub value: &'a mut i32,
    /// A change that is just large enough to matter.
    pub step: i32,
}

macro_rules! selectivity {
    ($($name:ident: $value:literal by $step:literal,)*) => {
        /// The numbers that `selfplay tune` fits.
        #[derive(Clone, Copy, Debug)]
        pub struct Selectivity {
            $(pub(super) $name: i32,)*
        }

        impl Selectivity {
            pub const TUNED: Selectivity = Selectivity { $($name: $value,)* };

            pub fn margins(&mut self) -> Vec<Margin<'_>> {
                vec![$(Margin { name: stringify!($name), value: &mut self.$name, step: $step },)*]
            }
        }
    };
}

selectivity! {
    // The depth that a move uses up.
    three_cost: 41 by 14,
    four_cost: 39 by 16,
    four_three_defence_cost: 19 by 12,
    three_defence_cost: 26 by 10,
    counter_four_cost: 24 by 14,
    // Margins, in units of score.
    futility_base: -79 by 30,
    futility_a_ply: 77 by 16,
    futility_in_danger: 197 by 60,
    razor_base: 194 by 50,
    razor_a_squared_ply: 86 by 14,
    aspiration: 20 by 12,
    // How many moves are searched, in sixteenths, and how far their appeal may fall short.
    moves_base: 43 by 14,
    moves_a_ply: 24 by 6,
    shortfall_base: 191 by 80,
    shortfall_a_ply: 134 by 28,
    principal_width: 55 by 50,
    root_shortfall_base: 413 by 150,
    // The appeal that the best history adds: of the cell, and of the cell as an answer to the last move.
    history_appeal: 279 by 60,
    answer_appeal: 311 by 80,
    // Reductions and extensions, in units of depth.
    reduction_by_rank: 9 by 9,
    reduction_a_thousand_short: 209 by 70,
    root_reduction_a_thousand_short: 169 by 50,
    reduction_of_threat: 36 by 20,
    reduction_by_deficit: 76 by 28,
    reduction_before_cutoff: 2 by 16,
    principal_relief: 22 by 20,
    reduction_when_unknown: 25 by 14,
    extension_a_thousand_ahead: 20 by 30,

}

impl Selectivity {
    /// The depth used up by a move that makes `threat`. Answers to threats are few, so they are
    /// cheap, and chains of threes are followed far beyond the nominal depth. The block of a four
    /// is free.
    pub(super) fn cost(&self, danger: Danger, threat: Threat) -> i32 {
        match danger {
            Danger::OpenFour if threat >= Threat::Four => self.counter_four_cost,
            Danger::OpenFour => self.three_defence_cost,
            _ if threat >= Threat::Four => self.four_cost,
            Danger::FourThree => self.four_three_defence_cost,
            Danger::None if threat >= Threat::Three => self.three_cost,
            Danger::None => PLY,
        }
    }

    /// What a move gets back of its `cost` when its appeal leads all others' by `lead`.
    pub(super) fn extension(&self, cost: i32, lead: i32) -> i32 {
        cost * (self.extension_a_thousand_ahead * lead / 1000).min(PLY * 3 / 4) / PLY
    }

    /// Whether an estimate is so far above beta that it can stand for the search.
    pub(super) fn is_futile(&self, node: Node, estimate: i32, danger: Danger) -> bool {
        let caution = if danger == Danger::None { 0 } else { self.futility_in_danger };
        let margin = self.futility_base + self.futility_a_ply * node.depth / PLY + caution;
        may_guess(node) && estimate - margin.max(0) >= node.beta
    }

    /// Whether an estimate is so far below alpha that it can stand for the search.
    pub(super) fn is_hopeless(&self, node: Node, estimate: i32) -> bool {
        let margin =
            self.razor_base + self.razor_a_squared_ply * (node.depth * node.depth / PLY) / PLY;
        may_guess(node) && estimate + margin.max(0) <= node.alpha
    }

    /// How far the next move's appeal may fall short, when `tried` have been searched, unless that is enough.
    pub(super) fn most_shortfall(&self, node: Node, tried: usize) -> Option<i32> {
        let depth = node.depth + if node.is_principal() { self.principal_width } else { 0 };
        if 16 * tried as i32 >= self.moves_base + self.moves_a_ply * depth / PLY {
            return None;
        }
        Some(self.shortfall_base + self.shortfall_a_ply * depth / PLY)
    }

    /// How far a node with so many plies of depth looks for a win by fours.
    pub(super) fn effort_for_fours(&self, plies: i32) -> Effort {
        Effort { detours: u8::from(plies >= 3), nodes: 40 << plies.clamp(0, 4) }
    }

    /// Whether to pass over the root's move of this rank.
    pub(super) fn is_too_late_at_root(&self, node: Node, rank: usize, shortfall: i32) -> bool {
        rank as i32 >= 12 + 3 * node.depth / PLY
            || shortfall > self.root_shortfall_base + self.shortfall_a_ply * node.depth / PLY
    }

    /// What a move adds to its reduction: for its lack of appeal, for a position that looks too
    /// poor to reach alpha, and for being a threat, whose cheap answer would otherwise keep it
    /// deep.
    pub(super) fn doubt(&self, node: Node, estimate: i32, threat: Threat, shortfall: i32) -> i32 {
        let deficit = (node.alpha - estimate).clamp(-FULL_DEFICIT, FULL_DEFICIT);
        self.reduction_a_thousand_short * shortfall / 1000
            + self.reduction_by_deficit * deficit / FULL_DEFICIT
            + self.reduction_of_threat * i32::from(threat >= Threat::Three)
    }

    pub(super) fn doubt_at_root(&self, shortfall: i32) -> i32 {
        self.root_reduction_a_thousand_short * shortfall / 1000
    }

    /// How much less deeply to look at a move at first, for its rank and the doubt about it.
    pub(super) fn reduction(&self, node: Node, tried: usize, doubt: i32) -> i32 {
        let rank = (node.depth / PLY + 1).ilog2() * (tried + 1).ilog2();
        let by_node = if node.is_principal() {
            -self.principal_relief
        } else {
            self.reduction_before_cutoff * i32::from(node.expects_cutoff)
        };
        (self.reduction_by_rank * rank as i32 + doubt + by_node).max(0)
    }
}

fn may_guess(node: Node) -> bool {
    !node.is_principal() && node.beta.abs() <= MOST_ESTIMATE
}
