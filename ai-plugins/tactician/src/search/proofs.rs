//! The prover's share of a search: it looks for a forced win at the root, however bad that looks at first.

use std::time::Instant;

use ai_api::Cell;

use super::{Limits, Line};
use crate::network::Network;
use crate::position::Position;
use crate::prover::chains::Outcome;
use crate::prover::{Allowance, Fours, ShouldStop, Threats, Verdict};
use crate::score;

/// The share of the budget that fours may take, before anything else is searched. They seldom need a
/// thousandth.
const SHARE_OF_FOURS: f64 = 0.4;
/// Threats get a node for this many of the main search, in instalments of at least so many.
const NODES_A_NODE_FOR_THREATS: u64 = 16;
const FEWEST_NODES_FOR_THREATS: u64 = 100;

/// A win by fours, in a position where the side to move cannot win on sight, and the nodes spent.
pub fn by_fours(
    position: &Position,
    limits: Limits,
    start: Instant,
    should_stop: ShouldStop,
) -> (Option<Line>, u64) {
    let seconds = limits.budget.time.as_secs_f64() * SHARE_OF_FOURS;
    let is_timed = limits.budget.nodes.is_none();
    let allowance = Allowance {
        nodes: (limits.nodes as f64 * SHARE_OF_FOURS) as u64,
        threads: limits.budget.threads,
        memory: limits.provers_bytes(),
        should_stop: &|| should_stop() || is_timed && start.elapsed().as_secs_f64() > seconds,
    };
    let mut stones = position.stones().clone();
    let mut fours = Fours::new(stones.clone(), position.to_move());
    let Outcome::Win(script) = fours.settle(allowance) else { return (None, fours.nodes) };
    let plies = script.plies(&mut stones, position.demand());
    let moves = script.line(&stones).into_iter().map(Cell::from).collect();
    (Some(Line { score: score::win_in(plies as usize), moves }), fours.nodes)
}

/// The search for threats during one search.
pub struct Hunt<'a> {
    threats: &'a mut Threats,
    network: &'a Network,
    /// The nodes that it has spent in this search.
    nodes: u64,
    is_over: bool,
}

impl<'a> Hunt<'a> {
    pub fn new(threats: &'a mut Threats, network: &'a Network) -> Hunt<'a> {
        Hunt { threats, network, nodes: 0, is_over: false }
    }

    /// Spends what is due to it, once the main search has spent `nodes`.
    pub fn advance(
        &mut self,
        position: &Position,
        limits: Limits,
        nodes: u64,
        should_stop: ShouldStop,
    ) -> Option<Line> {
        let due = (nodes / NODES_A_NODE_FOR_THREATS).saturating_sub(self.nodes);
        // The first instalment finds a win that an earlier move has proven.
        if self.is_over || due < FEWEST_NODES_FOR_THREATS && self.nodes > 0 {
            return None;
        }
        let allowance = Allowance {
            nodes: due.max(1),
            threads: 1,
            memory: limits.provers_bytes(),
            should_stop,
        };
        let before = self.threats.nodes;
        let verdict = self.threats.advance(position, self.network, allowance);
        self.nodes += (self.threats.nodes - before).max(1);
        self.is_over = verdict != Verdict::Unknown;
        let Verdict::Win(win) = verdict else { return None };
        Some(Line { score: score::win_in(win.plies as usize), moves: win.line })
    }
}
