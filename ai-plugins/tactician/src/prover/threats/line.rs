//! The line of a win that has been proven, read from the table.

use ai_api::Cell;

use super::Win;
use super::walker::Walker;
use crate::point::Point;
use crate::prover::chains::{Effort, Outcome};
use crate::prover::table::Standing;

/// The nodes for proving again what the table has lost, however little time is left.
const SPARE_NODES: u64 = 50_000;

impl Walker<'_> {
    /// The win that takes at most `plies` from here. It uses the walker up.
    pub fn line(&mut self, plies: u32) -> Option<Win> {
        self.allowance.nodes = self.nodes() + SPARE_NODES;
        self.allowance.should_stop = &|| false;
        self.chains.should_stop = &|| false;
        self.stopped = false;
        let mut line = Vec::new();
        let is_whole = self.extend(&mut line).is_some();
        if line.is_empty() { None } else { Some(Win { plies, line, is_whole }) }
    }

    /// Plays on to the end of the game, unless the proof is not found again.
    fn extend(&mut self, line: &mut Vec<Cell>) -> Option<()> {
        loop {
            let Standing::Won { best, .. } = self.settle() else { return None };
            let mover = self.position.to_move();
            if best.is_none() && mover == self.attacker {
                line.extend(self.last_fours()?.into_iter().map(Cell::from));
                return Some(());
            }
            let Some(point) = best.or_else(|| self.futile_defence()) else {
                line.push(Cell::PASS);
                self.position.pass();
                continue;
            };
            line.push(point.into());
            if self.position.stones().is_foul(mover, point) {
                return Some(());
            }
            self.position.play(point);
        }
    }

    fn last_fours(&mut self) -> Option<Vec<Point>> {
        let demand = self.position.demand();
        let stones = self.position.stones_mut();
        if let Some(five) = stones.five(self.attacker) {
            return Some(vec![five]);
        }
        let effort =
            Effort { nodes: self.known.glance.nodes.max(SPARE_NODES), ..self.known.glance };
        let Outcome::Win(mut script) = self.chains.search(stones, self.attacker, demand, effort)
        else {
            return None;
        };
        script.trim(stones, demand);
        Some(script.line(stones))
    }

    /// A natural move for a defender whom nothing even delays, unless every cell is a foul.
    fn futile_defence(&mut self) -> Option<Point> {
        if let Some(five) = self.position.stones().five(self.attacker) {
            return Some(five);
        }
        let fair = self.position.fair(self.position.free());
        let in_the_way = self
            .threat()
            .and_then(|script| script.fours.into_iter().find(|&four| fair.contains(four)));
        in_the_way.or_else(|| fair.iter().next())
    }
}
