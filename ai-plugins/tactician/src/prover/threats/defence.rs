//! The defender's turn: every defence must lose.

use super::family::{Child, Family};
use super::walker::{Range, Walker};
use crate::threat::Threat;

use crate::prover::chains::{Effort, Outcome};
use crate::prover::defences::Defences;
use crate::prover::table::Standing;

/// How far the defender's own win by fours is looked for. The search would find it too, but slowly.
const COUNTER_ATTACK: Effort = Effort { detours: 0, nodes: 50 };
/// A defence's first number falls by e for so many logits that its appeal falls short, down to a share.
const LOGITS_A_FALL: f32 = 1.8;
const LEAST_SHARE: f32 = 0.12;
/// A four outside the zone is taken for a mere delay if its appeal falls short by this many logits.
const SHORTFALL_OF_DELAY: f32 = 0.6;
const NUMBER_OF_DELAY: f32 = 0.01;
/// How much the other defences' numbers count beside the greatest. Their proofs share much.
const SHARE_OF_OTHERS: f32 = 0.67;
/// A defence is left for another once its number is this small a share of the other's.
const LEAST_LEAD: f32 = 0.04;
/// How much a delay counts when one is chosen, or a defence that another thread is in.
const URGENCY_OF_WAITING: f32 = 1e-6;

impl Walker<'_> {
    /// Fills `family`, unless there is a verdict without it.
    pub fn list_defences(&mut self, family: &mut Family) -> Option<Standing> {
        let defender = !self.attacker;
        if self.position.can_make(defender, Threat::Five) {
            return Some(Standing::Failed);
        }
        if let Some(blocks) = self.position.demand() {
            family.plies = 2;
            self.list_blocks(family, blocks);
            return None;
        }
        let Some(script) = self.threat() else { return Some(Standing::Failed) };
        if let Outcome::Win(_) =
            self.chains.search(self.position.stones_mut(), defender, None, COUNTER_ATTACK)
        {
            return Some(Standing::Failed);
        }
        let Defences { moves, zone, plies } = Defences::against(script, &mut self.position);
        if !self.is_in_time(plies) {
            return Some(Standing::Failed);
        }
        family.plies = plies;
        self.list_by_appeal(family, moves);
        let guess = self.guess();
        for child in &mut family.children {
            let shortfall = child.number;
            child.is_pending = shortfall > SHORTFALL_OF_DELAY && !zone.contains(child.point);
            child.number = if child.is_pending {
                NUMBER_OF_DELAY
            } else {
                guess * (-shortfall / LOGITS_A_FALL).exp().max(LEAST_SHARE)
            };
        }
        None
    }

    pub fn defend(&mut self, family: &mut Family, range: Range) -> Standing {
        let mut floor = 0.0;
        loop {
            let (best, sum, second) =
                toughest(&family.children, |child| child.is_pending || self.is_claimed(child));
            let Some(child) = family.children.get_mut(best) else {
                return Standing::Won {
                    plies: family.plies,
                    best: family.toughest.map(|(_, _, point)| point),
                };
            };
            let others = (sum - child.number).max(0.0) * SHARE_OF_OTHERS;
            let number = child.number + others;
            if number > range.ceiling || number < floor || self.stopped {
                return Standing::Open(number);
            }
            // Each visit does some work before it may leave for being too easy.
            floor = range.floor;
            child.is_pending = false;
            let share = Range {
                floor: (floor - others).max(second * LEAST_LEAD),
                ceiling: range.ceiling - others,
            };
            match self.visit_child(*child, share) {
                Standing::Won { plies, .. } => {
                    let is_plain = self.position.threat(!self.attacker, child.point) < Threat::Four;
                    family.plies = family.plies.max(plies + 1);
                    family.toughest = family.toughest.max(Some((is_plain, plies, child.point)));
                    family.children.swap_remove(best);
                }
                Standing::Open(number) => child.number = number,
                Standing::Failed => return Standing::Failed,
            }
        }
    }
}

/// The index of the child to search, the sum of all numbers, and the number of its rival. Those that wait come last.
fn toughest(children: &[Child], waits: impl Fn(&Child) -> bool) -> (usize, f32, f32) {
    let mut best = 0;
    let mut sum = 0.0;
    let mut greatest = -1.0_f32;
    let mut second = 0.0_f32;
    for (index, child) in children.iter().enumerate() {
        sum += child.number;
        let urgency = if waits(child) { child.number * URGENCY_OF_WAITING } else { child.number };
        second = second.max(urgency.min(greatest));
        if urgency > greatest {
            greatest = urgency;
            best = index;
        }
    }
    (best, sum, second)
}
