//! The attacker's turn: one threat that wins is enough.
//!
//! Every fair move is a child in the end, so a failure is a proof too. Whether a move is a threat at
//! all is found out only when its turn comes.

use super::family::{Child, Family};
use super::walker::{Range, Walker};
use crate::point::Point;
use crate::prover::chains::{Effort, Outcome};
use crate::prover::table::Standing;
use crate::threat::Threat;

/// The plies of a four that cannot be blocked, the futile answer, and the five.
const SHORTEST_WIN: u32 = 3;
const SURVEY: Effort = Effort { detours: 0, nodes: 100 };
/// How far a move's number may pass the second best before the other is tried. It saves going to and fro.
const PERSISTENCE: f32 = 1.33;
/// The weight of the most appealing move. Being over 1, it makes a shorter win look easier.
const LEAST_WEIGHT: f32 = 1.33;
/// The network is not believed beyond this shortfall of appeal, in logits.
const MOST_SHORTFALL: f32 = 12.0;
/// What is added to the shortfall of a four, which spends a threat, and of a move that is not even a three.
const SHORTFALL_OF_FOUR: f32 = 0.5;
const SHORTFALL_OF_QUIET: f32 = 1.0;
/// How many times the position's first number it takes before the moves outside the survey are tried.
const WIDENING: f32 = 150.0;
const WEIGHT_OUTSIDE_SURVEY: f32 = 3.5;
/// How many times as hard a move may look, for a thread to take it when another is in the best.
const MOST_SIDESTEP: f32 = 1.5;
/// Keeps an open position's number finite, since infinity is a failure.
const MOST_NUMBER: f32 = 1e30;

impl Walker<'_> {
    /// Fills `family`, unless there is a verdict without it. A position that `is_known` has been seen to
    /// have no win by fours.
    pub fn list_attacks(
        &mut self,
        family: &mut Family,
        is_known: bool,
        range: Range,
    ) -> Option<Standing> {
        let attacker = self.attacker;
        if self.position.can_make(attacker, Threat::Five) {
            return Some(Standing::Won { plies: 1, best: None });
        }
        let demand = self.position.demand();
        let stones = self.position.stones_mut();
        if !is_known
            && let Outcome::Win(mut script) =
                self.chains.search(stones, attacker, demand, self.known.glance)
        {
            script.trim(stones, demand);
            let plies = script.plies(stones, demand);
            if self.is_in_time(plies) {
                return Some(Standing::Won { plies, best: None });
            }
        }
        if !self.is_in_time(SHORTEST_WIN) {
            return Some(Standing::Failed);
        }
        if let Some(blocks) = demand {
            self.list_blocks(family, blocks);
            return None;
        }
        let guess = self.guess();
        if guess > range.ceiling {
            return Some(Standing::Open(guess));
        }
        let moves = if self.position.is_forcing() {
            self.position.sensible_moves()
        } else {
            family.widens_at = Some(guess * WIDENING);
            let useful = self.chains.survey(self.position.stones_mut(), attacker, SURVEY);
            self.position.fair(useful & self.position.free())
        };
        self.list_by_appeal(family, moves);
        for child in &mut family.children {
            let threat = self.position.threat(attacker, child.point);
            let shortfall = child.number.min(MOST_SHORTFALL)
                + match threat {
                    Threat::Quiet => SHORTFALL_OF_QUIET,
                    Threat::Three | Threat::DoubleThree => 0.0,
                    _ => SHORTFALL_OF_FOUR,
                };
            child.number = guess * (1.0 + 0.9 * shortfall);
            child.weight = LEAST_WEIGHT * (1.0 + 0.25 * shortfall + 0.04 * shortfall * shortfall);
            child.is_pending = true;
        }
        None
    }

    pub fn attack(&mut self, family: &mut Family, range: Range) -> Standing {
        let mut floor = 0.0;
        loop {
            let (mut best, least, mut second) = two_least(&family.children, |_| true);
            if let Some(widens_at) = family.widens_at.take_if(|&mut widens_at| least > widens_at) {
                self.widen(family, widens_at);
                continue;
            }
            if family.children.is_empty() {
                return Standing::Failed;
            }
            if least > range.ceiling || least < floor || self.stopped {
                return Standing::Open(least);
            }
            if self.is_claimed(&family.children[best]) {
                let (other, number, next) =
                    two_least(&family.children, |child| !self.is_claimed(child));
                if number <= range.ceiling.min(least * MOST_SIDESTEP) {
                    best = other;
                    second = next.min(least * MOST_SIDESTEP);
                }
            }
            let child = &mut family.children[best];
            if std::mem::take(&mut child.is_pending) && !self.is_threat(child.point) {
                family.children.swap_remove(best);
                continue;
            }
            // Each visit does some work before it may leave for being too easy.
            floor = range.floor;
            let ceiling = range.ceiling.min(second * PERSISTENCE);
            match self.visit_child(*child, Range { floor, ceiling }) {
                Standing::Won { plies, .. } => {
                    return Standing::Won { plies: plies + 1, best: Some(child.point) };
                }
                Standing::Open(number) => child.number = number,
                Standing::Failed => {
                    family.children.swap_remove(best);
                }
            }
        }
    }

    /// Adds every other fair move.
    fn widen(&self, family: &mut Family, number: f32) {
        let listed = family.children.iter().map(|child| child.point).collect();
        let weight = WEIGHT_OUTSIDE_SURVEY;
        for point in self.position.fair(self.position.free() - listed).iter() {
            family.children.push(Child {
                point,
                number: number / weight,
                weight,
                is_pending: true,
            });
        }
    }

    /// Most moves are no threats, which the stones alone show.
    fn is_threat(&mut self, point: Point) -> bool {
        if !self.position.stones().around(self.attacker, point).fours.is_empty() {
            return true;
        }
        self.position.stones_mut().flip(self.attacker, point);
        let threat = self.threat();
        self.position.stones_mut().flip(self.attacker, point);
        threat.is_some()
    }
}

/// The index of the child with the least weighted number, that number, and the next.
fn two_least(children: &[Child], is_wanted: impl Fn(&Child) -> bool) -> (usize, f32, f32) {
    let mut best = 0;
    let mut least = f32::INFINITY;
    let mut second = f32::INFINITY;
    for (index, child) in children.iter().enumerate().filter(|(_, child)| is_wanted(child)) {
        let number = child.weighted().min(MOST_NUMBER);
        second = second.min(number.max(least));
        if number < least {
            least = number;
            best = index;
        }
    }
    (best, least, second)
}
