//! A win by fours that has been found: playing it again, and the cells that it rests on.

use std::slice;

use ai_api::Side;

use crate::point::{Point, PointSet};
use crate::stones::{Blocks, Stones, Surroundings};

/// A four that the attacker may play now.
pub(super) struct Thrust {
    pub around: Surroundings,
    /// The moves that stop it, fouls included.
    pub blocks: Blocks,
}

impl Thrust {
    /// Reads a stone on the free `point`. It must be among the `demand`, if the defender has a four.
    #[inline(always)]
    pub fn at(
        stones: &Stones,
        attacker: Side,
        point: Point,
        demand: Option<Blocks>,
    ) -> Option<Thrust> {
        if demand.is_some_and(|demand| !demand.contains(point)) {
            return None;
        }
        let around = stones.around(attacker, point);
        let blocks = around.blocks()?;
        let is_foul = stones.is_bound(attacker) && stones.is_black_foul(point, &around);
        if is_foul { None } else { Some(Thrust { around, blocks }) }
    }

    /// The blocks that are no fouls, once the four is on the board.
    #[inline(always)]
    pub fn fair_blocks(&self, stones: &Stones, defender: Side) -> Blocks {
        if stones.is_bound(defender) {
            self.blocks.retain(|block| !stones.is_foul(defender, block))
        } else {
            self.blocks
        }
    }
}

/// The attacker's fours, in order. Where Caro allows two blocks, the fours against the first are
/// followed by those against the second.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Script {
    pub attacker: Side,
    pub fours: Vec<Point>,
}

impl Script {
    /// The plies up to the five, if the fours win here. `demand` is what stops the defender's four.
    pub fn replay(&self, stones: &mut Stones, demand: Option<Blocks>) -> Option<u32> {
        self.follow(stones, &mut self.fours.iter(), demand, &mut None)
    }

    /// The plies up to the five, where the fours were found to win.
    pub fn plies(&self, stones: &mut Stones, demand: Option<Blocks>) -> u32 {
        self.replay(stones, demand).expect("the search and the replay read fours alike")
    }

    /// The cells on which one more stone of the defender's might spoil the win, unless it makes a
    /// four. The fours must win here, and the defender must have none.
    pub fn zone(&self, stones: &mut Stones) -> PointSet {
        let mut zone = Some(PointSet::default());
        self.follow(stones, &mut self.fours.iter(), None, &mut zone);
        zone.unwrap_or_default()
    }

    /// Leaves out the fours that the win does not need.
    pub fn trim(&mut self, stones: &mut Stones, demand: Option<Blocks>) {
        for index in (0..self.fours.len().saturating_sub(1)).rev() {
            let four = self.fours.remove(index);
            if self.replay(stones, demand).is_none() {
                self.fours.insert(index, four);
            }
        }
    }

    /// Both sides' moves, up to the five or the foul that ends the game.
    pub fn line(&self, stones: &Stones) -> Vec<Point> {
        let mut stones = stones.clone();
        let mut line = Vec::new();
        let attacker = self.attacker;
        for &four in &self.fours {
            let Some(thrust) = Thrust::at(&stones, attacker, four, None) else { break };
            stones.flip(attacker, four);
            line.push(four);
            let fair = thrust.fair_blocks(&stones, !attacker).iter().next();
            let Some(block) = fair.or_else(|| stones.five(attacker)) else { break };
            line.push(block);
            if stones.is_foul(!attacker, block) {
                return line;
            }
            stones.flip(!attacker, block);
            if fair.is_none() {
                break;
            }
        }
        line.extend(stones.five(attacker));
        line
    }

    fn follow(
        &self,
        stones: &mut Stones,
        fours: &mut slice::Iter<Point>,
        demand: Option<Blocks>,
        zone: &mut Option<PointSet>,
    ) -> Option<u32> {
        let defender = !self.attacker;
        let point = *fours.next().filter(|&&point| stones.is_free(point))?;
        let thrust = Thrust::at(stones, self.attacker, point, demand)?;
        if let Some(zone) = zone {
            zone.insert(point);
            zone.extend(thrust.around.gaps(thrust.around.fours));
            zone.extend(thrust.around.ends(thrust.around.fours));
            // A white stone can make a false three real.
            if stones.is_bound(self.attacker) && thrust.around.looks_like_double_three() {
                *zone = *zone | stones.foul_zone(point);
            }
        }
        stones.with(self.attacker, point, |stones| {
            let fair = thrust.fair_blocks(stones, defender);
            if let Some(zone) = zone {
                for foul in thrust.blocks.iter().filter(|&block| !fair.contains(block)) {
                    *zone = *zone | stones.foul_zone(foul);
                }
            }
            let mut plies = 3;
            for block in fair.iter() {
                let reply = stones.around(defender, block);
                if let Some(zone) = zone {
                    // With one more stone, the block would be a four or a five.
                    zone.extend(reply.gaps(reply.threes).chain(reply.gaps(reply.fours)));
                }
                let rest = stones.with(defender, block, |stones| {
                    self.follow(stones, fours, reply.blocks(), zone)
                })?;
                plies = plies.max(2 + rest);
            }
            Some(plies)
        })
    }
}
