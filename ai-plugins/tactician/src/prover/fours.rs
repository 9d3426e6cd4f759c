//! Settles whether fours win, in instalments.
//!
//! Each instalment searches with few detours, which finds short wins however many idle fours there
//! are, and with any number, which finds long wins and is the only way to show that there is none.

use ai_api::Side;

use super::chains::{Chains, Effort, Outcome};
use super::dead_ends::DeadEnds;
use super::{Allowance, team};
use crate::stones::Stones;

/// The nodes of the first instalment. Each further one has [`GROWTH`] times as many.
const FIRST_NODES: u64 = 8000;
const GROWTH: u64 = 4;
/// The searches with few detours get as many nodes as all earlier instalments had, and at first these.
const FIRST_NODES_WITH_FEW_DETOURS: u64 = 120;
const TABLE_BYTES_A_NODE: u64 = 4;
/// The table grows in few steps, since each loses what it held.
const TABLE_GROWTH: u64 = 8;

pub struct Fours {
    stones: Stones,
    attacker: Side,
    dead_ends: DeadEnds,
    /// The fewest detours that are not known to fail.
    detours: u8,
    instalment: u64,
    pub nodes: u64,
}

impl Fours {
    /// The search for `attacker`, who is to move and cannot make a five.
    pub fn new(stones: Stones, attacker: Side) -> Fours {
        Fours {
            stones,
            attacker,
            dead_ends: DeadEnds::new(0),
            detours: 0,
            instalment: FIRST_NODES,
            nodes: 0,
        }
    }

    /// Searches until it knows, or the allowance is used up.
    pub fn settle(&mut self, allowance: Allowance) -> Outcome {
        let last_node = self.nodes.saturating_add(allowance.nodes);
        while self.nodes < last_node {
            let nodes = self.instalment.min(last_node - self.nodes);
            let mut outcome = self.advance(Allowance { nodes, ..allowance });
            if let Outcome::Win(script) = &mut outcome {
                let demand = self.stones.blocks_against(!self.attacker);
                script.trim(&mut self.stones, demand);
            }
            if outcome != Outcome::Unknown || (allowance.should_stop)() {
                return outcome;
            }
            if nodes == self.instalment {
                self.instalment = nodes.saturating_mul(GROWTH);
            }
        }
        Outcome::Unknown
    }

    fn advance(&mut self, allowance: Allowance) -> Outcome {
        let wanted = allowance.nodes.saturating_mul(TABLE_BYTES_A_NODE);
        if self.dead_ends.bytes() < wanted.min(allowance.memory / 2) {
            let bytes = wanted.max(self.dead_ends.bytes() * TABLE_GROWTH).min(allowance.memory);
            // The old table is freed before the new one is made.
            self.dead_ends = DeadEnds::new(0);
            self.dead_ends = DeadEnds::new(bytes);
        }
        let attacker = self.attacker;
        let demand = self.stones.blocks_against(!attacker);
        let mut chains = Chains::new(&self.dead_ends, allowance.should_stop);
        let share = self.nodes.max(FIRST_NODES_WITH_FEW_DETOURS).min(allowance.nodes / 3);
        let mut outcome = Outcome::Unknown;
        while outcome == Outcome::Unknown && chains.nodes < share && !(allowance.should_stop)() {
            let effort = Effort { detours: self.detours, nodes: share - chains.nodes };
            outcome = chains.search(&mut self.stones, attacker, demand, effort);
            if chains.nodes < share {
                self.detours = self.detours.saturating_add(1);
            }
        }
        self.nodes += chains.nodes;
        if outcome != Outcome::Unknown {
            return outcome;
        }
        let effort = Effort { detours: Effort::ANY_DETOURS, nodes: allowance.nodes - chains.nodes };
        let (outcome, nodes) = team::race(allowance, |number, should_stop| {
            let mut chains = Chains::new(&self.dead_ends, should_stop);
            chains.seed = number.into();
            let outcome = chains.search(&mut self.stones.clone(), attacker, demand, effort);
            (if outcome == Outcome::Unknown { None } else { Some(outcome) }, chains.nodes)
        });
        self.nodes += nodes;
        outcome.unwrap_or(Outcome::Unknown)
    }
}
