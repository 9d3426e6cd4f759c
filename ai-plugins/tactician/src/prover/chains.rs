//! The search for a win by continuous fours: depth first, with a table of dead ends.
//!
//! A four carries a chain on if it uses the attacker's last stone, or makes a three with it. Any other is a
//! detour. Most wins need few detours, and a search that allows few does not try unrelated fours in every order.

use ai_api::{Side, scramble};

use super::ShouldStop;
use super::dead_ends::DeadEnds;
use super::script::{Script, Thrust};
use crate::point::{Point, PointSet};
use crate::stones::{Blocks, Four, Stones, stone_key};

const NODES_BETWEEN_POLLS: u64 = 2048;
/// The most fours of one turn that are put in order.
const MOST_ORDERED: usize = 32;

/// How far one search goes.
#[derive(Clone, Copy, Debug)]
pub struct Effort {
    pub detours: u8,
    /// The most fours that are played.
    pub nodes: u64,
}

impl Effort {
    pub const ANY_DETOURS: u8 = u8::MAX;
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outcome {
    Win(Script),
    NoWin,
    /// Some fours were not tried.
    Unknown,
}

/// The attacker's turn in a chain. Its fours lie at the top of the stack, from `start` on.
#[derive(Clone, Copy)]
struct Turn {
    start: usize,
    /// Where the detours begin.
    first_detour: usize,
    /// What stops the defender's four, if there is one.
    demand: Option<Blocks>,
    detours: u8,
}

pub struct Chains<'a> {
    dead_ends: &'a DeadEnds,
    pub should_stop: ShouldStop<'a>,
    /// The fours that have been played, in all searches.
    pub nodes: u64,
    /// Makes a helper thread try the fours in an order of its own, unless it is zero.
    pub seed: u64,
    last_node: u64,
    attacker: Side,
    /// What tells this search's dead ends from those of other kinds.
    salt: u64,
    stack: Vec<Four>,
    played: Vec<Point>,
    /// How often a four was left untried.
    cuts: u64,
    /// During a [`survey`](Self::survey), the cells found so far.
    useful: Option<PointSet>,
}

impl<'a> Chains<'a> {
    pub fn new(dead_ends: &'a DeadEnds, should_stop: ShouldStop<'a>) -> Chains<'a> {
        Chains {
            dead_ends,
            should_stop,
            nodes: 0,
            seed: 0,
            last_node: 0,
            attacker: Side::First,
            salt: 0,
            stack: Vec::new(),
            played: Vec::new(),
            cuts: 0,
            useful: None,
        }
    }

    /// Searches for `attacker`, who is to move and cannot make a five. `demand` is what stops the
    /// defender's four.
    pub fn search(
        &mut self,
        stones: &mut Stones,
        attacker: Side,
        demand: Option<Blocks>,
        effort: Effort,
    ) -> Outcome {
        self.attacker = attacker;
        self.last_node = self.nodes.saturating_add(effort.nodes);
        self.cuts = 0;
        self.salt = stone_key(attacker, Point::NOWHERE);
        if self.useful.is_some() {
            // A survey must see again what earlier searches have seen.
            self.salt ^= scramble(stones.key() ^ self.nodes);
        }
        self.played.clear();
        self.stack.clear();
        stones.list_fours(attacker, &mut self.stack);
        if self.seed != 0 {
            self.stack.sort_by_key(|four| scramble(self.seed ^ four.stone.index() as u64));
        }
        let turn =
            Turn { start: 0, first_detour: self.stack.len(), demand, detours: effort.detours };
        if !self.stack.is_empty() && self.attack(stones, turn) {
            Outcome::Win(Script { attacker, fours: self.played.clone() })
        } else if self.cuts == 0 {
            Outcome::NoWin
        } else {
            Outcome::Unknown
        }
    }

    /// Where fours do not win, the cells on which one more stone would add to the attacker's fours at
    /// some point of a chain, or stop one of the defender's. Nearly every threat is among them.
    pub fn survey(&mut self, stones: &mut Stones, attacker: Side, effort: Effort) -> PointSet {
        self.useful = Some(stones.building_cells(attacker));
        self.search(stones, attacker, None, effort);
        self.useful.take().unwrap_or_default()
    }

    fn attack(&mut self, stones: &mut Stones, turn: Turn) -> bool {
        stones.instructions.compiled(
            #[inline(always)]
            move || self.try_fours(stones, turn),
        )
    }

    #[inline(always)]
    fn try_fours(&mut self, stones: &mut Stones, turn: Turn) -> bool {
        if turn.demand.is_none() && turn.first_detour > turn.start {
            self.order(stones, turn);
        }
        if self.dead_ends.is_slow() && turn.demand.is_none() {
            for four in &self.stack[turn.start..] {
                let pair =
                    stone_key(self.attacker, four.stone) ^ stone_key(!self.attacker, four.gap);
                self.dead_ends.prefetch(stones.key() ^ pair ^ self.salt);
            }
        }
        for index in turn.start..self.stack.len() {
            let mut turn = turn;
            if index >= turn.first_detour
                && turn.demand.is_none()
                && turn.detours != Effort::ANY_DETOURS
            {
                turn.detours -= 1;
            }
            let point = self.stack[index].stone;
            let Some(thrust) = Thrust::at(stones, self.attacker, point, turn.demand) else {
                continue;
            };
            if !self.count_node() {
                break;
            }
            let depth = self.played.len();
            self.played.push(point);
            stones.flip(self.attacker, point);
            let mut wins = true;
            for block in thrust.fair_blocks(stones, !self.attacker).iter() {
                wins = wins && self.defend(stones, turn, point, &thrust, block);
            }
            stones.flip(self.attacker, point);
            if wins {
                return true;
            }
            self.played.truncate(depth);
        }
        false
    }

    /// Of the fours that are no detours, puts first those that leave the most fours to follow.
    #[inline(always)]
    fn order(&mut self, stones: &Stones, turn: Turn) {
        let fours = &mut self.stack[turn.start..turn.first_detour];
        let mut merits = [0; MOST_ORDERED];
        for index in 0..fours.len().min(MOST_ORDERED) {
            let around = stones.around(self.attacker, fours[index].stone);
            merits[index] =
                if around.fours.count() > 1 { u8::MAX } else { around.threes.count() as u8 };
            let mut place = index;
            while place > 0 && merits[place - 1] < merits[place] {
                merits.swap(place - 1, place);
                fours.swap(place - 1, place);
                place -= 1;
            }
        }
    }

    /// Whether the attacker wins after this block of the four on `point`.
    #[inline(always)]
    fn defend(
        &mut self,
        stones: &mut Stones,
        turn: Turn,
        point: Point,
        thrust: &Thrust,
        block: Point,
    ) -> bool {
        let defender = !self.attacker;
        let around = &thrust.around;
        if let Some(useful) = &mut self.useful {
            useful.extend(around.gaps(around.twos).chain(around.gaps(around.threes)));
        }
        let start = self.stack.len();
        let is_left = |four: Four| {
            (four.stone != point)
                & (four.stone != block)
                & (four.gap != point)
                & (four.gap != block)
        };
        let joins = |four: Four| around.holds(around.twos, four.stone);
        for [stone, gap] in around.pairs().filter(|pair| !pair.contains(&block)) {
            self.stack.extend([Four { stone, gap }, Four { stone: gap, gap: stone }]);
        }
        if turn.detours != Effort::ANY_DETOURS {
            self.carry_over(turn.start..start, |four| is_left(four) & joins(four));
        }
        let first_detour = self.stack.len();
        if first_detour == start && turn.detours == 0 {
            self.cuts += 1;
            return false;
        }
        let key = stones.key() ^ stone_key(defender, block) ^ self.salt;
        if let Some(failed) = self.dead_ends.get(key)
            && failed >= turn.detours
        {
            self.cuts += u64::from(failed != Effort::ANY_DETOURS);
            self.stack.truncate(start);
            return false;
        }
        let reply = stones.around(defender, block);
        if let Some(useful) = &mut self.useful {
            useful.extend(reply.gaps(reply.fours));
        }
        let next = Turn { start, first_detour, demand: reply.blocks(), detours: turn.detours };
        let cuts = self.cuts;
        if turn.detours > 0 || next.demand.is_some() {
            self.carry_over(turn.start..start, |four| {
                is_left(four) & (turn.detours == Effort::ANY_DETOURS || !joins(four))
            });
        } else {
            self.cuts += 1;
        }
        stones.flip(defender, block);
        let wins = self.attack(stones, next);
        stones.flip(defender, block);
        self.stack.truncate(start);
        if !wins && self.nodes < self.last_node {
            self.dead_ends
                .put(key, if self.cuts == cuts { Effort::ANY_DETOURS } else { turn.detours });
        }
        wins
    }

    /// Copies to the top of the stack those of its `fours` that are wanted. It does not branch on each.
    #[inline(always)]
    fn carry_over(&mut self, fours: std::ops::Range<usize>, is_wanted: impl Fn(Four) -> bool) {
        let mut end = self.stack.len();
        let copies = end..end + fours.len();
        self.stack.extend_from_within(fours);
        for index in copies {
            let four = self.stack[index];
            self.stack[end] = four;
            end += usize::from(is_wanted(four));
        }
        self.stack.truncate(end);
    }

    /// Counts a four, unless the search must end.
    #[inline(always)]
    fn count_node(&mut self) -> bool {
        if self.nodes >= self.last_node {
            self.cuts += 1;
            return false;
        }
        self.nodes += 1;
        if self.nodes.is_multiple_of(NODES_BETWEEN_POLLS) && (self.should_stop)() {
            self.last_node = self.nodes;
        }
        true
    }
}
