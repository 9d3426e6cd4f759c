//! The prover's search for continuous fours, as the main search uses it at its nodes: for the side to
//! move, and to see what the other side threatens.

use ai_api::Side;

use super::Searcher;
use crate::prover::chains::{Effort, Outcome};
use crate::prover::defences::Defences;
use crate::prover::script::Script;
use crate::threat::Threat;

impl Searcher<'_> {
    /// A win by fours for the side to move, who can make no five, and its plies.
    pub(super) fn win_by_fours(&mut self, effort: Effort) -> Option<(Script, u32)> {
        let demand = self.position.demand();
        let mut script = self.search_fours(self.position.to_move(), effort)?;
        let stones = self.position.stones_mut();
        script.trim(stones, demand);
        let plies = script.plies(stones, demand);
        Some((script, plies))
    }

    /// The win by fours that the opponent threatens, in a position where neither side can make a five.
    pub(super) fn threatened_fours(&mut self) -> Option<Script> {
        let waiter = !self.position.to_move();
        if self.has_promising_fours(waiter) {
            self.search_fours(waiter, self.limits.selectivity.effort_for_fours(0))
        } else {
            None
        }
    }

    pub(super) fn defences(&mut self) -> Option<Defences> {
        Some(Defences::against(self.threatened_fours()?, &mut self.position))
    }

    /// Whether some four of `side` builds on another line, or may have a foul for its block. Other fours
    /// hardly ever begin a win.
    pub(super) fn has_promising_fours(&self, side: Side) -> bool {
        let position = &self.position;
        position.can_make(side, Threat::FourAndMore)
            || position.can_make(side, Threat::FourThree)
            || position.is_bound(!side)
                && position.can_make(!side, Threat::SUSPECT)
                && position.can_make(side, Threat::Four)
            || position.suspect_fours(side).is_some()
    }

    fn search_fours(&mut self, attacker: Side, effort: Effort) -> Option<Script> {
        let demand = self.position.demand();
        let before = self.chains.nodes;
        let outcome = self.chains.search(self.position.stones_mut(), attacker, demand, effort);
        self.nodes += self.chains.nodes - before;
        if let Outcome::Win(script) = outcome { Some(script) } else { None }
    }
}
