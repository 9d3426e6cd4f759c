use std::collections::HashSet;

use ai_api::{Side, notation};
use inarow_game::Tally;
use sha2::{Digest, Sha256};
use tr::tr;

use super::plan::pairs;
use super::sprt::Pairer;
use super::{Entrant, Field, Pentanomial, Plan, Sprt, TournamentGame, Verdict};
use crate::MoveTimes;
use crate::elo::{Elo, Pairing};

#[derive(Clone, Debug, Default)]
pub struct Standings {
    pub field: Field,
    /// The games that there are to play in all.
    pub planned: u64,
    pub pairings: Vec<Pairing>,
    /// For each entrant, the games that it lost by a fault.
    pub faults: Vec<u32>,
    pub paces: Vec<MoveTimes>,
    pub sprt: Option<(Sprt, Pentanomial)>,
    /// In a class, where not all play as many games, these decide the places.
    pub half_points: Option<Vec<u32>>,
    pub is_gauntlet: bool,
}

/// What the count must remember of the games so far. It grows with them, so it is kept apart from
/// the standings, which are copied after every game.
#[derive(Default)]
pub(super) struct Seen {
    digests: HashSet<[u8; 32]>,
    pairer: Pairer,
}

impl Seen {
    /// Notes a game, and says whether it is the first with these players, moves and result.
    fn insert(&mut self, TournamentGame { entrants, game, .. }: &TournamentGame) -> bool {
        let position = notation::format_position(game.board());
        let result = game.result_for(Side::First);
        let text = format!("{} {} {result:?} {position}", entrants.first, entrants.second);
        self.digests.insert(Sha256::digest(text).into())
    }
}

fn unplayed((a, b): (usize, usize)) -> Pairing {
    Pairing { a, b, ..Pairing::default() }
}

impl Standings {
    pub(super) fn new(field: Field, plan: &Plan) -> Standings {
        Standings {
            planned: plan.games(field.entrants.len()),
            sprt: plan.sprt.map(|sprt| (sprt, Pentanomial::default())),
            pairings: plan.pairs(field.entrants.len()).map(unplayed).collect(),
            is_gauntlet: plan.gauntlet,
            ..Standings::blank(field)
        }
    }

    pub(super) fn blank(field: Field) -> Standings {
        let count = field.entrants.len();
        Standings {
            field,
            pairings: pairs(count).map(unplayed).collect(),
            faults: vec![0; count],
            paces: vec![MoveTimes::default(); count],
            ..Standings::default()
        }
    }

    pub(super) fn add(&mut self, played: &TournamentGame, seen: &mut Seen) {
        let TournamentGame { number, entrants, game, fault, paces, .. } = played;
        if let Some(entrant) = played.culprit() {
            self.faults[entrant] += 1;
        }
        for side in Side::BOTH {
            self.paces[entrants[side]].add(paces[side]);
        }
        let side_of_a = if entrants.first < entrants.second { Side::First } else { Side::Second };
        let pair = (entrants[side_of_a], entrants[!side_of_a]);
        let pairing = self.pairings.iter_mut().find(|pairing| (pairing.a, pairing.b) == pair);
        let (Some(pairing), Some(result)) = (pairing, game.result_for(side_of_a)) else { return };
        pairing.tally.add(result);
        pairing.forfeits += u32::from(fault.is_some());
        if seen.insert(played) {
            pairing.distinct.add(result);
            if let Some((_, pairs)) = &mut self.sprt {
                seen.pairer.add(*number, result, pairs);
            }
        }
    }

    pub fn games(&self) -> u64 {
        self.pairings.iter().map(|pairing| u64::from(pairing.tally.games())).sum()
    }

    /// The games that repeat an earlier one, move for move.
    pub fn repeats(&self) -> u64 {
        let distinct: u64 = self.pairings.iter().map(|it| u64::from(it.distinct.games())).sum();
        self.games() - distinct
    }

    /// The games of `entrant` against `other`, or against all.
    pub fn tally(&self, entrant: usize, other: Option<usize>) -> Tally {
        self.sum(entrant, other, |pairing| pairing.tally)
    }

    /// The games of `entrant` against all, with identical ones counted once.
    pub fn distinct(&self, entrant: usize) -> Tally {
        self.sum(entrant, None, |pairing| pairing.distinct)
    }

    /// The lead of `entrant` over the rest.
    pub fn elo(&self, entrant: usize) -> Elo {
        Elo::of(self.distinct(entrant))
    }

    fn sum(&self, entrant: usize, other: Option<usize>, games: fn(&Pairing) -> Tally) -> Tally {
        let is_opponent = |opponent| other.is_none_or(|other| other == opponent);
        let own = self.pairings.iter().filter_map(|pairing| {
            let Tally { wins, losses, draws } = games(pairing);
            if pairing.a == entrant && is_opponent(pairing.b) {
                Some(Tally { wins, losses, draws })
            } else if pairing.b == entrant && is_opponent(pairing.a) {
                Some(Tally { wins: losses, losses: wins, draws })
            } else {
                None
            }
        });
        own.sum()
    }

    /// A sentence on the repeated games, if there are any.
    pub fn repeats_summary(&self) -> Option<String> {
        let repeats = self.repeats();
        if repeats == 0 {
            return None;
        }
        Some(tr!("Repeated games, which Elo leaves out: {repeats}", repeats))
    }

    /// Each entrant's place and index, the best score first. Equal scores share a place.
    pub fn places(&self) -> Vec<(usize, usize)> {
        let score = |entrant: usize| match &self.half_points {
            Some(all) => f64::from(all[entrant]),
            None => self.tally(entrant, None).score(),
        };
        let scores = Vec::from_iter((0..self.faults.len()).map(score));
        let place = |own: f64| 1 + scores.iter().filter(|&&other| other > own).count();
        let mut places = Vec::from_iter(scores.iter().map(|&score| place(score)).zip(0..));
        places.sort_unstable();
        places
    }

    pub fn verdict(&self) -> Option<Verdict> {
        self.sprt.and_then(|(sprt, pairs)| sprt.verdict(pairs))
    }

    pub fn sprt_summary(&self) -> Option<String> {
        let (sprt @ Sprt { elo0, elo1 }, pairs) = self.sprt?;
        let verdict = match sprt.verdict(pairs) {
            Some(Verdict::H1) => format!("H1 accepted: the lead is {elo1} Elo rather than {elo0}"),
            Some(Verdict::H0) => format!("H0 accepted: the lead is {elo0} Elo rather than {elo1}"),
            None => "undecided".to_owned(),
        };
        Some(format!("SPRT: LLR {:.2} of ±{:.2}, {verdict}", sprt.llr(pairs), Sprt::bound()))
    }

    /// The columns of a cross-table: a rank from 1, and that entrant. A gauntlet has only one.
    pub(super) fn opponents(&self) -> Vec<(usize, usize)> {
        let ranked = (1..).zip(self.places().into_iter().map(|(_, entrant)| entrant));
        ranked.filter(|&(_, entrant)| !self.is_gauntlet || entrant == 0).collect()
    }

    /// A header, and a row for each entrant: its place, name, score, Elo against the rest, and its
    /// wins, draws and losses against each place.
    pub fn cross_table(&self, name: impl Fn(&Entrant) -> String) -> Vec<Vec<String>> {
        let ranking = Vec::from_iter(self.places().into_iter().map(|(_, entrant)| entrant));
        let titles = [String::new(), tr!("Engine"), tr!("Score"), tr!("Elo")].into_iter();
        let opponents = self.opponents();
        let header =
            titles.chain(opponents.iter().map(|(place, _)| tr!("v {place}", place))).collect();
        let row = |(place, &entrant): (usize, &usize)| {
            let total = self.tally(entrant, None);
            let own = [
                place.to_string(),
                name(&self.field.entrants[entrant]),
                format!("{:.1}%", 100.0 * total.score()),
                self.elo(entrant).to_string(),
            ];
            let against =
                opponents.iter().map(|&(_, other)| match self.tally(entrant, Some(other)) {
                    _ if other == entrant => "·".to_owned(),
                    Tally { wins, losses, draws } => format!("+{wins} ={draws} −{losses}"),
                });
            own.into_iter().chain(against).collect()
        };
        std::iter::once(header).chain((1..).zip(&ranking).map(row)).collect()
    }
}
