//! Renju's pass. The search never plays one for gain, but no loss is proven until it loses too.

use ai_api::Cell;

use super::node::Node;
use super::{Line, Report, Searcher};
use crate::position::Position;
use crate::score;

impl Searcher<'_> {
    /// The score of a position in which all stones lose, the best of them by `loss`.
    pub(super) fn allow_for_pass(&mut self, node: Node, loss: i32) -> i32 {
        if !self.position.rules().allows_passes() {
            return loss;
        } else if self.position.follows_pass() {
            // At the root, `Report::or_pass` offers this draw.
            return if node.ply == 0 { loss } else { 0 };
        } else if self.position.is_forcing() && loss > -score::INFINITE {
            return loss;
        }
        self.position.pass();
        let alpha = score::MOST_ESTIMATE;
        let beta = score::MOST_ESTIMATE + 1;
        let reply = self.search(Node { alpha, beta, ply: node.ply + 1, ..node });
        self.position.undo();
        if score::is_win(reply) && !self.stopped { loss.max(-reply) } else { -score::MOST_ESTIMATE }
    }
}

impl Report {
    /// Puts a pass first, if every cell is a foul or a second pass saves a lost game.
    pub(super) fn or_pass(mut self, position: &Position) -> Report {
        let is_needed = match self.lines.first() {
            Some(best) => score::is_loss(best.score) && position.follows_pass(),
            None => position.rules().allows_passes(),
        };
        if is_needed {
            self.lines.insert(0, Line { score: 0, moves: vec![Cell::PASS] });
        }
        self
    }
}
