//! The play that is expected after a move, read from the threats and the table.

use ai_api::Cell;

use super::Searcher;
use crate::point::Point;
use crate::prover::chains::Effort;
use crate::threat::Threat;

/// More than any node of the search spends on fours.
const EFFORT: Effort = Effort { detours: 2, nodes: 2000 };

impl Searcher<'_> {
    /// The expected moves from `first` on. The line of a proof goes on through the fours that end
    /// it, which the table does not hold.
    pub(super) fn main_line(&mut self, first: Point, is_proven: bool) -> Vec<Cell> {
        // Finding those fours again is not part of the search, and must not end it.
        let Searcher { nodes, stopped, .. } = *self;
        let mut line = Vec::new();
        let mut next = Some(first);
        while let Some(point) = next {
            let wins = self.position.threat(self.position.to_move(), point) == Threat::Five;
            self.position.play(point);
            line.push(point.into());
            next = if wins { None } else { self.expected_move(is_proven) };
        }
        for _ in &line {
            self.position.undo();
        }
        self.nodes = nodes;
        self.stopped = stopped;
        line
    }

    fn expected_move(&mut self, is_proven: bool) -> Option<Point> {
        let position = &self.position;
        if let Some(point) = position.winning_move() {
            return Some(point);
        }
        let known = self.tables.positions.get(position.key(), 0);
        let best = known.and_then(|entry| entry.best);
        match position.forced_block() {
            // The line of a foul trap ends with the four that cannot be blocked.
            Some(block) if !position.sensible_moves().contains(block) => None,
            Some(block) => Some(block),
            None if position.can_make(!position.to_move(), Threat::Five) => self.any_defence(),
            None if !is_proven => best,
            None if best.is_some() && known.is_some_and(|entry| entry.is_proof()) => best,
            None => self.winning_four().or(best).or_else(|| self.any_defence()),
        }
    }

    fn winning_four(&mut self) -> Option<Point> {
        let (script, _) = self.win_by_fours(EFFORT)?;
        Some(script.fours[0])
    }

    fn any_defence(&self) -> Option<Point> {
        if self.position.is_forcing() { self.position.sensible_moves().iter().next() } else { None }
    }
}
