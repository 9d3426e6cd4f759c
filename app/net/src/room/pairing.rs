//! Who meets whom in a round. Nobody meets anyone twice.

use std::collections::{HashMap, HashSet};

use itertools::Itertools;
use mwmatching::{Matching, SENTINEL};

use super::{MemberId, Room, System};

/// The cost of a pair whose scores differ by half a point, beside 1 for two who are due the same colour.
const SCORE_COST: i32 = 16;
/// More than any pair costs, since the matching wants weights above zero.
const BASE_WEIGHT: i32 = 1 << 24;

/// The pairs, each with the one who begins first, and the one who gets a point as the odd one out.
pub fn of_round(room: &Room, round: u32) -> (Vec<[MemberId; 2]>, Option<MemberId>) {
    let history = History::of(room);
    let mut free = room.playing();
    let mut pairs = Vec::new();
    let is_swiss = matches!(room.roll.system, Some(System::Swiss(_)));
    if let Some(System::RoundRobin(circle)) = &room.roll.system {
        pairs = circle_pairs(circle, round);
        pairs.retain(|&[a, b]| free.contains(&a) && free.contains(&b) && !history.have_met(a, b));
        // Latecomers play whoever is left without an opponent.
        free.retain(|id| !pairs.as_flattened().contains(id));
    }
    let (matched, bye) = history.best_matching(&free, is_swiss);
    pairs.extend(matched.into_iter().map(|pair| history.in_order(pair)));
    (pairs, bye)
}

/// A round of the circle method: the last place stays, and the others turn about it.
fn circle_pairs(circle: &[MemberId], round: u32) -> Vec<[MemberId; 2]> {
    let turning = circle.len().next_multiple_of(2) - 1;
    let turn = round as usize - 1;
    let with_last = if turn.is_multiple_of(2) { [turn, turning] } else { [turning, turn] };
    let others = (1..=turning / 2).map(|distance| {
        let pair = [(turn + distance) % turning, (turn + turning - distance) % turning];
        if distance.is_multiple_of(2) { pair } else { [pair[1], pair[0]] }
    });
    let places = [with_last].into_iter().chain(others);
    places.filter_map(|[a, b]| Some([*circle.get(a)?, *circle.get(b)?])).collect()
}

struct History<'a> {
    met: HashSet<[MemberId; 2]>,
    /// How many more games each has begun than not.
    begun: HashMap<MemberId, i32>,
    half_points: HashMap<MemberId, i32>,
    byes: &'a [MemberId],
}

impl History<'_> {
    fn of(room: &Room) -> History<'_> {
        let met: HashSet<_> = room.roll.meetings.iter().map(|meeting| meeting.members).collect();
        let begun = met.iter().flat_map(|&[a, b]| [(a, 1), (b, -1)]).into_grouping_map().sum();
        let half_points =
            room.standings().iter().map(|it| (it.id, it.half_points as i32)).collect();
        History { met, begun, half_points, byes: &room.roll.byes }
    }

    fn have_met(&self, a: MemberId, b: MemberId) -> bool {
        self.met.contains(&[a, b]) || self.met.contains(&[b, a])
    }

    fn begun(&self, id: MemberId) -> i32 {
        self.begun.get(&id).copied().unwrap_or_default()
    }

    fn in_order(&self, [a, b]: [MemberId; 2]) -> [MemberId; 2] {
        if self.begun(a) <= self.begun(b) { [a, b] } else { [b, a] }
    }

    /// As many pairs as there can be, of scores as near as they can be.
    fn best_matching(
        &self,
        free: &[MemberId],
        has_bye: bool,
    ) -> (Vec<[MemberId; 2]>, Option<MemberId>) {
        let score = |place: usize| self.half_points[&free[place]];
        let mut edges = Vec::new();
        for (a, b) in (0..free.len()).tuple_combinations() {
            if !self.have_met(free[a], free[b]) {
                let clash = (self.begun(free[a]) + self.begun(free[b])).abs();
                edges.push((a, b, BASE_WEIGHT - SCORE_COST * (score(a) - score(b)).pow(2) - clash));
            }
        }
        // The odd one out is paired with a place past the last, which has no points.
        let nobody = free.len();
        if has_bye && !free.len().is_multiple_of(2) {
            let due = (0..nobody).filter(|&place| !self.byes.contains(&free[place]));
            edges.extend(
                due.map(|it| (it, nobody, BASE_WEIGHT / 2 - SCORE_COST * score(it).pow(2))),
            );
        }
        if edges.is_empty() {
            return (Vec::new(), None);
        }
        let mates = Matching::new(edges).max_cardinality().solve();
        let pairs =
            mates.iter().enumerate().filter(|&(place, &mate)| place < mate && mate < nobody);
        let bye = mates.get(nobody).filter(|&&mate| mate != SENTINEL);
        (
            pairs.map(|(place, &mate)| [free[place], free[mate]]).collect(),
            bye.map(|&mate| free[mate]),
        )
    }
}
