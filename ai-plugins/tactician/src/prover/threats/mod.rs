//! Settles whether threats win, in instalments: depth-first proof-number search with a table.

mod attack;
mod defence;
mod family;
mod line;
mod walker;

use std::sync::atomic::AtomicBool;

use ai_api::Cell;

use self::walker::Walker;
use super::chains::Effort;
use super::claims::Claims;
use super::dead_ends::{CACHED_BYTES, DeadEnds};
use super::table::{Standing, Table};
use super::{Allowance, team};
use crate::network::Network;
use crate::position::Position;

/// How far each chain of fours is followed in the first round.
const FIRST_GLANCE: Effort = Effort { detours: 1, nodes: 400 };
const GLANCE_GROWTH: u64 = 16;
/// A position costs about twenty nodes, most of them fours, and its entry 16 bytes.
const TABLE_BYTES_A_NODE: u64 = 2;
const TABLE_GROWTH: u64 = 4;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Win {
    /// The most plies that any defence lasts.
    pub plies: u32,
    /// The play against one defence. It has at least the first move.
    pub line: Vec<Cell>,
    /// Whether the line reaches the end of the game. It may not if the table has lost a part of it.
    pub is_whole: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    Win(Win),
    NoWin,
    /// Every threat that was seen fails, but some chains of fours were not followed to their end.
    NoneInSight,
    Unknown,
}

/// What has been found so far. It serves any positions of one game's rules.
pub struct Threats {
    table: Table,
    dead_ends: DeadEnds,
    /// Each round follows the chains of fours further, and believes only the wins of earlier ones.
    round: u8,
    glance: Effort,
    /// The length of the history by which a win must be complete.
    last_ply: usize,
    /// Whether some move of this round may have been wrongly taken for no threat.
    has_doubts: AtomicBool,
    claims: Claims,
    pub nodes: u64,
}

impl Default for Threats {
    fn default() -> Threats {
        Threats {
            table: Table::new(0),
            dead_ends: DeadEnds::new(0),
            round: 0,
            glance: FIRST_GLANCE,
            last_ply: usize::MAX,
            has_doubts: false.into(),
            claims: Claims::for_threads(1),
            nodes: 0,
        }
    }
}

impl Threats {
    /// A search that counts only the wins from `position` that take at most so many plies.
    pub fn within(position: &Position, plies: u32) -> Threats {
        Threats { last_ply: position.ply() + plies as usize, ..Threats::default() }
    }

    /// Searches on for the side to move, until it knows or the allowance is used up.
    pub fn advance(
        &mut self,
        position: &Position,
        network: &Network,
        allowance: Allowance,
    ) -> Verdict {
        self.make_room(allowance);
        let threads = u64::from(allowance.threads.max(1));
        let allowance = Allowance { memory: allowance.memory / 8 / threads, ..allowance };
        self.claims = Claims::for_threads(allowance.threads);
        let (found, nodes) = team::race(allowance, |_, should_stop| {
            let mut walker =
                Walker::new(self, position, network, Allowance { should_stop, ..allowance });
            let found = match walker.settle() {
                Standing::Won { plies, .. } => walker.line(plies).map(Verdict::Win),
                Standing::Failed => Some(Verdict::NoWin),
                Standing::Open(_) => None,
            };
            (found, walker.nodes())
        });
        self.nodes += nodes;

        match found {
            Some(Verdict::NoWin) if *self.has_doubts.get_mut() => Verdict::NoneInSight,
            found => found.unwrap_or(Verdict::Unknown),
        }
    }

    /// Begins the next round.
    pub fn look_closer(&mut self) {
        self.round = self.round.wrapping_add(1);
        self.glance = Effort {
            detours: Effort::ANY_DETOURS,
            nodes: self.glance.nodes.saturating_mul(GLANCE_GROWTH),
        };
        self.has_doubts = false.into();
    }

    /// Grows the tables to what the search may fill. Small ones are quicker to make and to read.
    ///
    /// The table gets at most half the memory, so that the old one fits beside it while it is copied.
    fn make_room(&mut self, allowance: Allowance) {
        let nodes =
            self.nodes.saturating_add(allowance.nodes.saturating_mul(allowance.threads.into()));
        let wanted = nodes.saturating_mul(TABLE_BYTES_A_NODE);
        let most = allowance.memory / 2;
        if self.table.bytes() < wanted.min(most / 2) {
            self.table =
                self.table.resized(wanted.max(self.table.bytes() * TABLE_GROWTH).min(most));
        }
        let wanted = nodes.min(CACHED_BYTES).min(allowance.memory / 8);
        if self.dead_ends.bytes() * 2 <= wanted {
            self.dead_ends = DeadEnds::new(wanted);
        }
    }
}
