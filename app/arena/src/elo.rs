//! The difference in strength that results show.

use std::fmt;

use inarow_game::Tally;

/// The games between two entrants, counted for `a`.
#[derive(Clone, Copy, Debug, Default)]
pub struct Pairing {
    pub a: usize,
    pub b: usize,
    pub tally: Tally,
    /// The tally with identical games counted once, since a repeat is no new evidence.
    pub distinct: Tally,
    /// The games that either lost by a fault.
    pub forfeits: u32,
}

/// An Elo difference, and half the width of its 95% interval.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Elo {
    pub difference: f64,
    pub margin: f64,
}

/// The mean and the variance of one game's score. Half a win and half a loss are added first, so
/// that a clean sweep or a run of draws gives finite figures that still tighten with more games.
fn smoothed(tally: Tally) -> (f64, f64) {
    let wins = f64::from(tally.wins) + 0.5;
    let draws = f64::from(tally.draws);
    let games = f64::from(tally.games()) + 1.0;
    let score = (wins + draws / 2.0) / games;
    (score, (wins + draws / 4.0) / games - score * score)
}

impl Elo {
    pub fn of(tally: Tally) -> Elo {
        let (score, variance) = smoothed(tally);
        let elo_per_score = 400.0 / (std::f64::consts::LN_10 * score * (1.0 - score));
        Elo {
            difference: 400.0 * (score / (1.0 - score)).log10(),
            margin: 1.96 * (variance / (f64::from(tally.games()) + 1.0)).sqrt() * elo_per_score,
        }
    }
}

impl fmt::Display for Elo {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:+} ± {:.0}", self.difference.round() as i32, self.margin)
    }
}

/// Each entrant's Elo above the weakest: the Bradley–Terry fit, by Zermelo's iteration. Each pair
/// is given one draw more, so that an entrant who never lost has a finite rating.
pub fn ratings(entrants: usize, pairings: &[Pairing]) -> Vec<f64> {
    const ROUNDS: usize = 10_000;
    let mut strengths = vec![1.0_f64; entrants];
    for entrant in (0..entrants).cycle().take(ROUNDS * entrants) {
        let mut points = 0.0;
        let mut exposure = 0.0;
        let own = pairings.iter().filter(|it| it.a == entrant || it.b == entrant);
        for &Pairing { a, b, tally, .. } in own {
            let games = f64::from(tally.games()) + 1.0;
            let (score, _) = smoothed(tally);
            points += games * if entrant == a { score } else { 1.0 - score };
            exposure += games / (strengths[a] + strengths[b]);
        }
        strengths[entrant] = points / exposure;
    }
    let weakest = strengths.iter().copied().fold(f64::INFINITY, f64::min);
    strengths.iter().map(|strength| 400.0 * (strength / weakest).log10()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ratings_add_up_along_a_chain() {
        let tally = Tally { wins: 7500, losses: 2500, draws: 0 };
        let pairings = [(2, 0), (0, 1)].map(|(a, b)| Pairing { a, b, tally, ..Pairing::default() });
        let rounded = Vec::from_iter(ratings(3, &pairings).into_iter().map(f64::round));
        assert_eq!(rounded, [191.0, 0.0, 382.0]);
    }

    #[test]
    fn three_to_one_is_191_elo() {
        let elo = Elo::of(Tally { wins: 7500, losses: 2500, draws: 0 });
        assert_eq!((elo.difference.round(), elo.margin.round()), (191.0, 8.0));
    }

    #[test]
    fn a_clean_sweep_and_all_draws_are_finite() {
        let sweep = Elo::of(Tally { wins: 0, losses: 20, draws: 0 });
        assert!((-700.0..-600.0).contains(&sweep.difference) && sweep.margin.is_finite());
        let level = Elo::of(Tally { wins: 0, losses: 0, draws: 20 });
        assert!(level.difference == 0.0 && level.margin > 0.0);
    }
}
