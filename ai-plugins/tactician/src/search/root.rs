//! Iterative deepening over the moves of the position that was asked about.

use std::cmp::Reverse;

use ai_api::scramble;

use super::node::Node;
use super::selectivity::PLY;
use super::table::Entry;
use super::{Line, Report, Searcher};
use crate::point::{Point, PointSet};
use crate::score::{self, INFINITE, MOST_ESTIMATE};
use crate::threat::Threat;

/// How many more depths are searched once the result is proven, for a shorter win.
const DEPTHS_AFTER_PROOF: u32 = 2;

#[derive(Clone, Copy)]
struct RootMove {
    point: Point,
    /// The move's score in the latest search in which it was the best of the moves left.
    score: i32,
    /// How much less appeal it has than the most appealing, or zero once it has been the best.
    shortfall: i32,
}

impl Searcher<'_> {
    /// Searches ever deeper, and reports after each depth. It skips those under `least_depth`.
    pub(super) fn deepen(
        &mut self,
        least_depth: &dyn Fn() -> u32,
        progress: &mut dyn FnMut(&Report),
    ) -> Report {
        let mut moves = self.root_moves();
        self.promote_known_win(&mut moves);
        self.promote_proof(&mut moves);
        let lines = self.limits.lines.min(moves.len());
        let mut report = self.report(0, &moves[..lines]);
        let mut proven_depths = 0;
        for depth in 1..=self.limits.depth {
            if depth < least_depth() {
                continue;
            }
            self.promote_proof(&mut moves);
            let mut found = Vec::new();
            for rank in 0..lines {
                self.find_best(&mut moves[rank..], depth as i32 * PLY);
                if rank == 0 && score::is_loss(moves[0].score) {
                    let node = Node::root(-INFINITE, INFINITE, depth as i32 * PLY);
                    moves[0].score = self.allow_for_pass(node, moves[0].score);
                }
                // The line is read before the next move's search overwrites it in the table.
                found.push(self.line(moves[rank]));
            }
            if self.stopped {
                // A move that overtook the best one before the stop is better founded than it.
                let is_lost = report.lines.iter().all(|line| score::is_loss(line.score));
                if lines == 1 && !is_lost {
                    report = self.report(report.depth, &moves[..lines]);
                }
                return Report { nodes: self.nodes, was_stopped: true, ..report };
            }
            moves[..lines].sort_by_key(|root| Reverse(root.score));
            found.sort_by_key(|line| Reverse(line.score));
            report = Report { depth, nodes: self.nodes, lines: found, was_stopped: false };
            progress(&report);
            let is_proven = |line: &Line| score::plies_to_end(line.score).is_some();
            proven_depths += u32::from(report.lines.iter().all(is_proven));
            if proven_depths > DEPTHS_AFTER_PROOF {
                break;
            }
        }
        report
    }

    /// A win that an earlier move's search proved is carried on, however short the time is now.
    fn promote_known_win(&self, moves: &mut [RootMove]) {
        if let Some(entry) =
            self.tables.positions.get(self.position.key(), 0).filter(Entry::is_proof)
            && score::is_win(entry.score)
            && let Some(point) = entry.best
        {
            promote(moves, point, entry.score);
        }
    }

    /// Gives the prover its share of the nodes, and puts its win first unless a shorter one is.
    fn promote_proof(&mut self, moves: &mut [RootMove]) {
        let Some(best) = moves.first() else { return };
        if self.proof.is_none()
            && score::plies_to_end(best.score).is_none()
            && let Some(hunt) = &mut self.hunt
        {
            self.proof = hunt.advance(&self.position, self.limits, self.nodes, self.should_stop);
        }
        if let Some(proof) = &self.proof
            && proof.score > best.score
        {
            promote(moves, proof.moves[0].into(), proof.score);
        }
    }

    /// The moves by falling appeal, with ties broken by the seed. Remote cells are among them
    /// unless they are known to lose, so that a loss at the root is a proof too.
    fn root_moves(&mut self) -> Vec<RootMove> {
        let score = self.estimate();
        let position = &self.position;
        let sensible = position.sensible_moves();
        let remote = if position.is_forcing() {
            PointSet::default()
        } else {
            position.fair(position.free() - sensible)
        };
        let mut rated = self.evaluator.appeals(position, sensible | remote);
        // Appeal is not fitted to moves that win on sight.
        let winning = position.winning_threat().map(|(threat, _)| threat);
        let wins = |point| Some(position.threat(position.to_move(), point)) == winning;
        rated.sort_by_cached_key(|&(point, appeal)| {
            let lot = scramble(self.limits.seed ^ point.index() as u64);
            (!wins(point), remote.contains(point), Reverse(appeal), lot)
        });
        let greatest = rated.first().map_or(0, |&(_, appeal)| appeal);
        rated
            .into_iter()
            .map(|(point, appeal)| RootMove { point, score, shortfall: greatest - appeal })
            .collect()
    }

    /// Brings the best of `moves` to the front, trying a narrow window round its last score first.
    fn find_best(&mut self, moves: &mut [RootMove], depth: i32) {
        if score::is_win(moves[0].score) {
            // A proof stands, even if the table has lost it. Only a shorter win replaces it.
            let node = Node::root(moves[0].score, INFINITE, depth);
            self.search_root(moves, node);
            return;
        }
        let mut margin =
            if depth > 3 * PLY { self.limits.selectivity.aspiration.max(1) } else { 2 * INFINITE };
        let bound = |score: i32, open| if score.abs() > MOST_ESTIMATE { open } else { score };
        let mut alpha = bound(moves[0].score - margin, -INFINITE);
        let mut beta = bound(moves[0].score + margin, INFINITE);
        while !self.stopped {
            let score = self.search_root(moves, Node::root(alpha, beta, depth));
            margin = (2 * margin).min(2 * INFINITE);
            if score <= alpha {
                alpha = bound(score - margin, -INFINITE);
            } else if score >= beta {
                beta = bound(score + margin, INFINITE);
            } else {
                break;
            }
        }
    }

    fn search_root(&mut self, moves: &mut [RootMove], mut node: Node) -> i32 {
        let selectivity = self.limits.selectivity;
        let depth = node.depth - selectivity.cost(self.position.danger(), Threat::Quiet);
        let sensible = self.position.sensible_moves();
        let mut best = -INFINITE;
        for rank in 0..moves.len() {
            let RootMove { point, shortfall, .. } = moves[rank];
            let is_late =
                !sensible.contains(point) || selectivity.is_too_late_at_root(node, rank, shortfall);
            if is_late && !score::is_loss(best) {
                continue;
            }
            let score = if self.position.threat(self.position.to_move(), point) == Threat::Five {
                score::win_in(1)
            } else if rank == 0 {
                self.search_move(node, point, depth, None)
            } else {
                let doubt = selectivity.doubt_at_root(shortfall);
                self.search_move(node, point, depth, Some(selectivity.reduction(node, rank, doubt)))
            };
            if self.stopped {
                break;
            }
            best = best.max(score);
            if score > node.alpha {
                moves[..=rank].rotate_right(1);
                // The position is not lost until the other moves have lost too.
                moves[0].score = score.max(-MOST_ESTIMATE);
                moves[0].shortfall = 0;
                node.alpha = score;
            }
            if score >= node.beta {
                break;
            }
        }
        if !self.stopped && best == node.alpha && score::is_loss(best) {
            moves[0].score = best;
        }
        best
    }

    fn report(&mut self, depth: u32, moves: &[RootMove]) -> Report {
        let lines = moves.iter().map(|&root| self.line(root)).collect();
        Report { depth, nodes: self.nodes, lines, was_stopped: self.stopped }
    }

    fn line(&mut self, RootMove { point, score, .. }: RootMove) -> Line {
        if let Some(proof) = &self.proof
            && proof.score == score
            && proof.moves[0] == point.into()
        {
            return proof.clone();
        }
        Line { score, moves: self.main_line(point, score::plies_to_end(score).is_some()) }
    }
}

fn promote(moves: &mut [RootMove], point: Point, score: i32) {
    if let Some(rank) = moves.iter().position(|root| root.point == point) {
        moves[..=rank].rotate_right(1);
        moves[0] = RootMove { point, score, shortfall: 0 };
    }
}
