use ai_api::Side;
use tr::tr;

use super::{Entrant, Field, Pentanomial, Plan, Sprt, TournamentGame, Verdict};
use crate::arena::MoveTimes;
use crate::game::Tally;

/// Each two of `count` entrants, once.
pub(super) fn pairs(count: usize) -> impl Iterator<Item = (usize, usize)> {
    (0..count).flat_map(move |a| (a + 1..count).map(move |b| (a, b)))
}

/// The games between two entrants, counted for `a`.
#[derive(Clone, Copy, Debug)]
pub struct Pairing {
    pub a: usize,
    pub b: usize,
    pub tally: Tally,
    /// Games that either lost by a fault.
    pub forfeits: u32,
}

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
}

impl Standings {
    pub(super) fn new(field: Field, plan: &Plan) -> Standings {
        let (count, pairing) =
            (field.entrants.len(), |(a, b)| Pairing { a, b, tally: Tally::default(), forfeits: 0 });
        Standings {
            field,
            planned: plan.games(count),
            pairings: pairs(count).map(pairing).collect(),
            faults: vec![0; count],
            paces: vec![MoveTimes::default(); count],
            sprt: plan.sprt.map(|sprt| (sprt, Pentanomial::default())),
        }
    }

    pub(super) fn add(&mut self, played: &TournamentGame) {
        let TournamentGame { number, entrants, game, fault, paces } = played;
        let side_of_a = if entrants.first < entrants.second { Side::First } else { Side::Second };
        let pair = (entrants[side_of_a], entrants[!side_of_a]);
        let forfeits = u32::from(fault.is_some());
        played.culprit().into_iter().for_each(|entrant| self.faults[entrant] += 1);
        Side::BOTH.into_iter().for_each(|side| self.paces[entrants[side]].add(paces[side]));
        if let Some(((_, pairs), result)) = self.sprt.as_mut().zip(game.result_for(side_of_a)) {
            pairs.add(*number, result);
        }
        if let Some(pairing) =
            self.pairings.iter_mut().find(|pairing| (pairing.a, pairing.b) == pair)
        {
            game.result_for(side_of_a).into_iter().for_each(|result| pairing.tally.add(result));
            pairing.forfeits += forfeits;
        }
    }

    pub fn games(&self) -> u64 {
        self.pairings.iter().map(|pairing| u64::from(pairing.tally.games())).sum()
    }

    /// The games of `entrant` against `other`, or against all.
    pub fn tally(&self, entrant: usize, other: Option<usize>) -> Tally {
        let mut total = Tally::default();
        for &Pairing { a, b, tally: Tally { wins, losses, draws }, .. } in &self.pairings {
            for (own, opponent, wins, losses) in [(a, b, wins, losses), (b, a, losses, wins)] {
                if own == entrant && other.is_none_or(|other| other == opponent) {
                    total = Tally {
                        wins: total.wins + wins,
                        losses: total.losses + losses,
                        draws: total.draws + draws,
                    };
                }
            }
        }
        total
    }

    /// Each entrant's place and index, the best score first. Equal scores share a place.
    pub fn places(&self) -> Vec<(usize, usize)> {
        let scores = Vec::from_iter((0..self.faults.len()).map(|it| self.tally(it, None).score()));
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

    /// A header, and a row for each entrant: its place, name, score, Elo against the rest, and its
    /// wins, draws and losses against each place.
    pub fn cross_table(&self, name: impl Fn(&Entrant) -> String) -> Vec<Vec<String>> {
        let ranking = Vec::from_iter(self.places().into_iter().map(|(_, entrant)| entrant));
        let titles = [String::new(), tr!("Engine"), tr!("Score"), tr!("Elo")].into_iter();
        let header =
            titles.chain((1..=ranking.len()).map(|place| tr!("v {place}", place))).collect();
        let row = |(place, &entrant): (usize, &usize)| {
            let total = self.tally(entrant, None);
            let own = [
                place.to_string(),
                name(&self.field.entrants[entrant]),
                format!("{:.1}%", 100.0 * total.score()),
                total.elo().to_string(),
            ];
            let against = ranking.iter().map(|&other| match self.tally(entrant, Some(other)) {
                _ if other == entrant => "·".to_owned(),
                Tally { wins, losses, draws } => format!("+{wins} ={draws} −{losses}"),
            });
            own.into_iter().chain(against).collect()
        };
        std::iter::once(header).chain((1..).zip(&ranking).map(row)).collect()
    }
}
