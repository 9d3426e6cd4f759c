//! One thread's walk through the tree.
//!
//! A position has only a proof number. The attacker tries the move with the least, and the defender
//! the one with the greatest, which is the likeliest to refute. The walk stays below a position for as
//! long as its number is within a [`Range`].

use std::sync::atomic::Ordering::Relaxed;

use ai_api::{Side, scramble};

use super::Threats;
use super::family::{Child, Families, Family};
use crate::evaluator::Evaluator;
use crate::network::Network;

use crate::point::{Point, PointSet};
use crate::position::Position;
use crate::prover::Allowance;
use crate::prover::chains::{Chains, Outcome};
use crate::prover::script::Script;
use crate::prover::table::{Entry, Standing};
use crate::score::LOGIT;
use crate::stones::{Blocks, stone_key};

const VISITS_BETWEEN_POLLS: u64 = 32;
const NODES_A_FAMILY: u64 = 64;
const MOST_FAMILIES: u64 = 1 << 14;
/// What a proof number gains, from 1, in a position that the network calls even.
const NUMBER_WHEN_EVEN: f32 = 12.0;
/// That gain falls by e for every two logits that the attacker stands better.
const FALL_A_LOGIT: f32 = 0.5;
const MOST_GAIN: f32 = 1e5;

/// Keeps a number that is raised to a limit from being rounded to just under it.
const ROUNDING: f32 = 1.0001;

/// The proof numbers between which a position is worth more work.
#[derive(Clone, Copy)]
pub struct Range {
    /// Under this, another of the defender's moves is the likelier refutation.
    pub floor: f32,
    /// Over this, another of the attacker's moves is the likelier win.
    pub ceiling: f32,
}

impl Range {
    const ALL: Range = Range { floor: 0.0, ceiling: f32::MAX };
}

pub struct Walker<'a> {
    pub known: &'a Threats,
    pub position: Position,
    pub attacker: Side,
    pub evaluator: Evaluator<'a>,
    pub chains: Chains<'a>,

    pub allowance: Allowance<'a>,
    pub stopped: bool,
    families: Families,
    visits: u64,
}

impl<'a> Walker<'a> {
    pub fn new(
        known: &'a Threats,
        position: &Position,
        network: &'a Network,
        allowance: Allowance<'a>,
    ) -> Walker<'a> {
        let families = (allowance.nodes / NODES_A_FAMILY).min(MOST_FAMILIES);
        Walker {
            known,
            position: position.clone(),
            attacker: position.to_move(),
            evaluator: Evaluator::new(network),
            chains: Chains::new(&known.dead_ends, allowance.should_stop),

            allowance,
            stopped: false,
            families: Families::new(families as usize, allowance.memory),
            visits: 0,
        }
    }

    /// The positions visited, and the fours played.
    pub fn nodes(&self) -> u64 {
        self.visits + self.chains.nodes
    }

    /// Whether a win that takes so many plies from here counts.
    pub fn is_in_time(&self, plies: u32) -> bool {
        self.position.ply() + plies as usize <= self.known.last_ply
    }

    /// Searches until the position is settled, or the walk is stopped.
    pub fn settle(&mut self) -> Standing {
        self.visit(Range::ALL)
    }

    /// The key of the position, with `mover` to move.
    fn key_of(&self, stones: u64, mover: Side) -> u64 {
        stones ^ scramble(stone_key(mover, Point::NOWHERE) ^ self.attacker as u64)
    }

    fn key_after(&self, point: Point) -> u64 {
        let mover = self.position.to_move();
        self.key_of(self.position.stones().key() ^ stone_key(mover, point), !mover)
    }

    /// Whether another thread is searching this move.
    pub fn is_claimed(&self, child: &Child) -> bool {
        self.allowance.threads > 1 && self.known.claims.is_claimed(self.key_after(child.point))
    }

    fn visit(&mut self, range: Range) -> Standing {
        let key = self.key_of(self.position.stones().key(), self.position.to_move());
        let known = self.known.table.get(key, self.known.round);
        if let Some(Entry { standing, .. }) = known
            && (standing.number() > range.ceiling || matches!(standing, Standing::Won { .. }))
        {
            return standing;
        }
        let first_visit = self.visits;
        self.visits += 1;
        self.stopped |= self.nodes() >= self.allowance.nodes
            || self.visits.is_multiple_of(VISITS_BETWEEN_POLLS) && (self.allowance.should_stop)();
        let mut family = self.families.take(key);
        self.known.claims.claim(key);
        let standing = self.visit_family(&mut family, key, known, range);
        self.known.claims.release(key);
        if !matches!(standing, Standing::Open(_)) {
            family.key = None;
        }
        self.families.keep(key, family);
        let work =
            known.map_or(0, |entry| entry.work).max((self.visits - first_visit).ilog2() as u8);
        self.known.table.put(key, Entry { standing, work, round: self.known.round });
        standing
    }

    fn visit_family(
        &mut self,
        family: &mut Family,
        key: u64,
        known: Option<Entry>,
        range: Range,
    ) -> Standing {
        let attacks = self.position.to_move() == self.attacker;
        if family.key.is_none() {
            let verdict = if attacks {
                self.list_attacks(family, known.is_some(), range)
            } else {
                self.list_defences(family)
            };
            if let Some(verdict) = verdict {
                return verdict;
            }
            family.key = Some(key);
            if let Some(known) = known.filter(|known| known.work > 0) {
                self.recall(family, if attacks { 1.5 * known.standing.number() } else { f32::MAX });
            }
        }
        if attacks { self.attack(family, range) } else { self.defend(family, range) }
    }

    /// Reads again the numbers of the children that earlier visits reached, whose guesses are under `most`.
    fn recall(&self, family: &mut Family, most: f32) {
        for child in family.children.iter_mut().filter(|child| child.weighted() <= most) {
            let key = self.key_after(child.point);
            if let Some(Entry { standing: Standing::Open(number), .. }) =
                self.known.table.get(key, self.known.round)
            {
                child.number = number;
                child.is_pending = false;
            }
        }
    }

    /// Searches a move while its weighted number is within `range`.
    pub fn visit_child(&mut self, child: Child, range: Range) -> Standing {
        let ceiling =
            (range.ceiling / child.weight * ROUNDING).clamp(child.number.min(f32::MAX), f32::MAX);
        self.known.table.prefetch(self.key_after(child.point));
        self.position.play(child.point);
        let standing = self.visit(Range { floor: range.floor / child.weight, ceiling });
        self.position.undo();
        standing
    }

    /// Lists those of `blocks` that are no fouls of the side to move.
    pub fn list_blocks(&self, family: &mut Family, blocks: Blocks) {
        let fair =
            blocks.retain(|block| !self.position.stones().is_foul(self.position.to_move(), block));
        family.children.extend(fair.iter().map(Child::forced));
    }

    /// The attacker's win by fours, were it the attacker's turn. The defender must have no four.
    pub fn threat(&mut self) -> Option<Script> {
        match self.chains.search(self.position.stones_mut(), self.attacker, None, self.known.glance)
        {
            Outcome::Win(script) => Some(script),
            Outcome::NoWin => None,
            Outcome::Unknown => {
                self.known.has_doubts.store(true, Relaxed);
                None
            }
        }
    }

    /// A first proof number for the position, from how the network likes it for the attacker.
    pub fn guess(&mut self) -> f32 {
        let score = self.evaluator.evaluate(&self.position) as f32 / LOGIT;
        let lead = if self.position.to_move() == self.attacker { score } else { -score };
        1.0 + (NUMBER_WHEN_EVEN * (-lead * FALL_A_LOGIT).exp()).min(MOST_GAIN)
    }

    /// Lists `moves`. Each child's number is, for now, how many logits its appeal falls short of the greatest.
    pub fn list_by_appeal(&mut self, family: &mut Family, moves: PointSet) {
        let mut greatest = f32::MIN;

        self.evaluator.rate(&self.position, moves, |point, appeal| {
            let appeal = appeal as f32 / LOGIT;
            greatest = greatest.max(appeal);
            family.children.push(Child { point, number: appeal, weight: 1.0, is_pending: false });
        });
        for child in &mut family.children {
            child.number = greatest - child.number;
        }
    }
}
