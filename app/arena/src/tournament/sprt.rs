//! The sequential probability ratio test: stop as soon as the games tell two strengths apart.
//!
//! The two games of an opening are not independent, so each such pair is one sample, of 0 to 4
//! half-points. This is the pentanomial model.

use std::collections::VecDeque;
use std::str::FromStr;

use inarow_game::GameResult;
use serde::{Deserialize, Serialize};

/// The chance of each kind of wrong verdict.
const ERROR_RATE: f64 = 0.05;
/// One imagined pair, half lost and half won, so that the first few alike do not look certain.
const PRIOR: [f64; 5] = [0.5, 0.0, 0.0, 0.0, 0.5];

/// Tests whether the first engine leads by `elo0` (H0) or by `elo1` (H1).
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sprt {
    pub elo0: f64,
    pub elo1: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Verdict {
    H0,
    H1,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Pentanomial {
    /// The pairs of games, by the half-points that the first engine took from each.
    pub counts: [u32; 5],
}

/// Makes pairs of the games that count, each of one odd-numbered game and one even-numbered one,
/// in which the engines have changed sides. Those are an opening's two games, unless one of them
/// is missing or was a repeat. The other then waits for another game without a partner.
#[derive(Clone, Debug, Default)]
pub struct Pairer {
    /// The number and the half-points of an odd-numbered game whose partner may come next.
    latest: Option<(u64, usize)>,
    /// The half-points of games without a partner: the even-numbered, and the odd-numbered.
    single: [VecDeque<usize>; 2],
}

impl Pairer {
    /// Adds a game. Games must come in the order of their numbers.
    pub fn add(&mut self, number: u64, result: GameResult, pairs: &mut Pentanomial) {
        let points = match result {
            GameResult::Loss => 0,
            GameResult::Draw => 1,
            GameResult::Win => 2,
        };
        let [even, odd] = &mut self.single;
        match self.latest.take() {
            Some((before, earlier)) if before + 1 == number => {
                pairs.counts[earlier + points] += 1;
                return;
            }
            Some((_, earlier)) => odd.push_back(earlier),
            None => {}
        }
        if number.is_multiple_of(2) {
            even.push_back(points);
        } else {
            self.latest = Some((number, points));
        }
        while let (Some(first), Some(second)) = (odd.front(), even.front()) {
            pairs.counts[first + second] += 1;
            odd.pop_front();
            even.pop_front();
        }
    }
}

impl Pentanomial {
    /// The mean and the variance of a pair's share of the points.
    fn moments(self) -> (f64, f64) {
        let weight = |points: usize| f64::from(self.counts[points]) + PRIOR[points];
        let sum = |power| (0..5).map(|it| weight(it) * (it as f64 / 4.0).powi(power)).sum::<f64>();
        let mean = sum(1) / sum(0);
        (mean, sum(2) / sum(0) - mean * mean)
    }
}

impl Sprt {
    /// The test ends when the log-likelihood ratio is this far from 0.
    pub fn bound() -> f64 {
        ((1.0 - ERROR_RATE) / ERROR_RATE).ln()
    }

    /// The log-likelihood ratio of H1 to H0, by the normal approximation.
    pub fn llr(self, pairs: Pentanomial) -> f64 {
        let [score0, score1] = [self.elo0, self.elo1].map(expected_score);
        let (score, variance) = pairs.moments();
        let count: u32 = pairs.counts.iter().sum();
        f64::from(count) * (score1 - score0) * (2.0 * score - score0 - score1) / (2.0 * variance)
    }

    pub fn verdict(self, pairs: Pentanomial) -> Option<Verdict> {
        let llr = self.llr(pairs);
        if llr.abs() < Sprt::bound() || llr.is_nan() {
            return None;
        }
        Some(if llr > 0.0 { Verdict::H1 } else { Verdict::H0 })
    }
}

fn expected_score(elo: f64) -> f64 {
    1.0 / (1.0 + 10f64.powf(-elo / 400.0))
}

impl FromStr for Sprt {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Sprt, Self::Err> {
        let number = |text: &str| text.trim().parse().ok().filter(|elo: &f64| elo.is_finite());
        match text.split_once(',').and_then(|(low, high)| number(low).zip(number(high))) {
            Some((elo0, elo1)) if elo0 < elo1 => Ok(Sprt { elo0, elo1 }),
            _ => Err("write two Elo differences, the lower first, such as 0,10"),
        }
    }
}

#[cfg(test)]
mod tests {
    use rand::rngs::Xoshiro256PlusPlus;
    use rand::{RngExt, SeedableRng};

    use super::*;

    const MATCHES: usize = 1000;
    const DRAWS: f64 = 0.2;

    /// A share of the pairs, `tied`, has one roll for both games. If they are `opposed`, it favours
    /// a colour, as a lopsided opening does; otherwise an engine, as an opening that suits it does.
    fn wrong_verdicts(tied: f64, opposed: bool) -> [usize; 2] {
        let sprt = Sprt { elo0: 0.0, elo1: 35.0 };
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
        [(sprt.elo0, Verdict::H1), (sprt.elo1, Verdict::H0)].map(|(elo, wrong)| {
            let wins = expected_score(elo) - DRAWS / 2.0;
            let result = |roll| match roll {
                _ if roll < wins => GameResult::Win,
                _ if roll < wins + DRAWS => GameResult::Draw,
                _ => GameResult::Loss,
            };
            let mut play_out = || {
                let mut pairs = Pentanomial::default();
                let mut pairer = Pairer::default();
                (1..).step_by(2).find_map(|number| {
                    let roll: f64 = rng.random();
                    let echo = if opposed { 1.0 - roll } else { roll };
                    let next = if rng.random_bool(tied) { echo } else { rng.random() };
                    pairer.add(number, result(roll), &mut pairs);
                    pairer.add(number + 1, result(next), &mut pairs);
                    sprt.verdict(pairs)
                })
            };
            (0..MATCHES).filter(|_| play_out() == Some(wrong)).count()
        })
    }

    #[test]
    fn about_one_verdict_in_twenty_is_wrong_however_a_pairs_games_are_correlated() {
        for (tied, opposed) in [(0.0, false), (0.8, false), (0.6, true)] {
            let errors = wrong_verdicts(tied, opposed);
            println!("tied {tied}, opposed {opposed}: {errors:?} wrong in {MATCHES}");
            assert!(errors.iter().all(|it| (30..70).contains(it)), "{tied}: {errors:?}");
        }
    }

    #[test]
    fn a_game_without_its_partner_waits_for_one_with_the_sides_changed() {
        let mut pairs = Pentanomial::default();
        let mut pairer = Pairer::default();
        for number in [1, 3, 5, 6] {
            pairer.add(number, GameResult::Win, &mut pairs);
        }
        assert_eq!(pairs.counts, [0, 0, 0, 0, 1]);
        pairer.add(8, GameResult::Loss, &mut pairs);
        assert_eq!(pairs.counts, [0, 0, 1, 0, 1]);
    }
}
