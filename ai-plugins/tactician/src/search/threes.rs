//! The search for a win by continuous threes and fours.
//!
//! The attacker plays only threats and the defender tries every answer, so a win is a proof. Unlike
//! the main search it ignores how good a position looks, and so finds wins that begin badly.

use std::collections::HashMap;

use super::picker::Picker;
use super::table::{Bound, Entry};
use super::{MOST_PLIES, Searcher};
use crate::pattern::Threat;
use crate::point::{Point, PointSet};
use crate::score;

/// The longest chain that is tried.
const MOST_THREATS: u32 = 20;
/// Bounds the memory of a long search, at about 2 MB a thread.
const MOST_FAILURES: usize = 100_000;

/// How far the search has come. It is done in instalments, between the main search's depths.
#[derive(Default)]
pub struct Hunt {
    /// How many threats are known not to be enough.
    threats: u32,
    /// The searcher's node count at which this instalment ends.
    last_node: u64,
    /// By a position's key, the most threats that were not enough there.
    failures: HashMap<u64, u32>,
}

/// The attacker's turn in a chain.
#[derive(Clone, Copy)]
struct Link {
    ply: usize,
    threats_left: u32,
    /// The attacker's latest threats.
    previous: [Option<Point>; 2],
}

impl Link {
    fn next(self) -> Link {
        Link { ply: self.ply + 1, ..self }
    }

    fn after_threat(self, point: Point) -> Link {
        let previous = [Some(point), self.previous[0]];
        Link { threats_left: self.threats_left - 1, previous, ..self.next() }
    }
}

impl Searcher<'_> {
    /// Looks for ever longer chains from the root, for about `nodes` more nodes. Returns the first
    /// move of one that wins, and its score.
    pub(super) fn win_by_threes(&mut self, nodes: u64) -> Option<(Point, i32)> {
        self.hunt.last_node = self.nodes + nodes;
        while self.hunt.threats < MOST_THREATS {
            let link = Link { ply: 0, threats_left: self.hunt.threats + 1, previous: [None; 2] };
            let win = self.try_threats(link);
            if win.is_some() || self.is_hunt_paused() {
                return win;
            }
            self.hunt.threats += 1;
        }
        None
    }

    fn is_hunt_paused(&self) -> bool {
        self.stopped
            || self.nodes >= self.hunt.last_node
            || self.hunt.failures.len() >= MOST_FAILURES
    }

    /// The attacker's proven win, on the attacker's turn.
    fn attack(&mut self, link: Link) -> Option<i32> {
        if let Some(verdict) = self.position.verdict(link.ply) {
            return if score::is_win(verdict) { Some(verdict) } else { None };
        }
        if let Some(block) = self.position.forced_block() {
            return self.threaten(block, link.next());
        }
        let key = self.position.key();
        if let Some(entry) = self.table.get(key, link.ply).filter(Entry::is_proof) {
            return if score::is_win(entry.score) { Some(entry.score) } else { None };
        }
        let failed = self.hunt.failures.get(&key).copied();
        if failed >= Some(link.threats_left) {
            return None;
        }
        if failed.is_none()
            && let Some(win) = self.win_by_fours(link.ply)
        {
            return Some(win);
        }
        let win = if link.threats_left > 0 { self.try_threats(link) } else { None };
        match win {
            Some((point, score)) => self.record(link.ply, point, score),
            None if self.is_hunt_paused() => {}
            None => {
                self.hunt.failures.insert(key, link.threats_left);
            }
        }
        win.map(|(_, score)| score)
    }

    fn try_threats(&mut self, link: Link) -> Option<(Point, i32)> {
        let threats = self.threats_after(link);
        let mut picker = Picker::among(self, threats);
        while let Some(pick) = picker.next(self, false) {
            if let Some(score) = self.threaten(pick.point, link.after_threat(pick.point)) {
                return Some((pick.point, score));
            }
        }
        None
    }

    /// The threats that build on the latest ones. Any other could have been played before them.
    fn threats_after(&self, link: Link) -> PointSet {
        let position = &self.position;
        let of = |threat| position.threats(position.to_move(), threat);
        let builds = |point: &Point| {
            link.previous[0].is_none()
                || link.previous.iter().flatten().any(|earlier| earlier.lines_up_with(*point))
        };
        let single = (of(Threat::Three) | of(Threat::FourAndMore)).iter().filter(builds).collect();
        let threats = position.fair(of(Threat::DoubleThree)) | of(Threat::FourThree) | single;
        if position.is_forcing() { threats & position.sensible_moves() } else { threats }
    }

    fn threaten(&mut self, point: Point, link: Link) -> Option<i32> {
        if self.is_hunt_paused() || link.ply >= MOST_PLIES {
            return None;
        }
        self.play(point);
        let loss = self.defend(link);
        self.position.undo();
        loss.map(|loss| -loss)
    }

    /// The defender's proven loss, on the defender's turn.
    fn defend(&mut self, link: Link) -> Option<i32> {
        if let Some(verdict) = self.position.verdict(link.ply) {
            return if score::is_loss(verdict) { Some(verdict) } else { None };
        }
        if !self.position.is_forcing() {
            return None;
        }
        let mut longest = None;
        let answers = self.position.sensible_moves();
        let mut picker = Picker::among(self, answers);
        while let Some(pick) = picker.next(self, false) {
            self.play(pick.point);
            let win = self.attack(link.next());
            self.position.undo();
            longest = longest.max(Some((-win?, pick.point)));
        }
        let (score, point) = longest?;
        self.record(link.ply, point, score);
        Some(score)
    }

    /// Shares a proof with the main search, and with the main line.
    fn record(&self, ply: usize, best: Point, score: i32) {
        let bound = if score > 0 { Bound::AtLeast } else { Bound::AtMost };
        let entry = Entry { score, bound, depth: 0, best: Some(best) };
        self.table.put(self.position.key(), ply, entry);
    }
}

#[cfg(test)]
mod tests;
