use ai_api::Side;
use tr::tr;

use super::TournamentGame;
use crate::game::EngineSpec;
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
    pub entrants: Vec<EngineSpec>,
    pub pairings: Vec<Pairing>,
    /// For each entrant, the games that it lost by a fault.
    pub faults: Vec<u32>,
}

impl Standings {
    pub(super) fn new(entrants: Vec<EngineSpec>) -> Standings {
        let pairing = |(a, b)| Pairing { a, b, tally: Tally::default(), forfeits: 0 };
        Standings {
            pairings: pairs(entrants.len()).map(pairing).collect(),
            faults: vec![0; entrants.len()],
            entrants,
        }
    }

    pub fn add(&mut self, TournamentGame { entrants, game, fault, .. }: &TournamentGame) {
        let side_of_a = if entrants.first < entrants.second { Side::First } else { Side::Second };
        let pair = (entrants[side_of_a], entrants[!side_of_a]);
        let forfeits = u32::from(fault.is_some());
        self.faults[entrants[game.turn().player]] += forfeits;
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

    /// The entrants, the best score first.
    pub fn ranking(&self) -> Vec<usize> {
        let mut order: Vec<usize> = (0..self.entrants.len()).collect();
        order.sort_by(|&a, &b| self.tally(b, None).score().total_cmp(&self.tally(a, None).score()));
        order
    }

    /// A header, and a row for each entrant: its place, name, score, Elo against the rest, and its
    /// wins, draws and losses against each place.
    pub fn cross_table(&self, name: impl Fn(&EngineSpec) -> String) -> Vec<Vec<String>> {
        let ranking = self.ranking();
        let titles = [String::new(), tr!("Engine"), tr!("Score"), tr!("Elo")].into_iter();
        let header =
            titles.chain((1..=ranking.len()).map(|place| tr!("v {place}", place))).collect();
        let row = |(place, &entrant): (usize, &usize)| {
            let total = self.tally(entrant, None);
            let own = [
                place.to_string(),
                name(&self.entrants[entrant]),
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
