//! The sequential probability ratio test: stop as soon as the games tell two strengths apart.

use std::str::FromStr;

use crate::game::Tally;

/// The chance of each kind of wrong verdict.
const ERROR_RATE: f64 = 0.05;

/// Tests whether the first engine leads by `elo0` (H0) or by `elo1` (H1).
#[derive(Clone, Copy, Debug)]
pub struct Sprt {
    pub elo0: f64,
    pub elo1: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
pub enum Verdict {
    H0,
    H1,
}

impl Sprt {
    /// The test ends when the log-likelihood ratio is this far from 0.
    pub fn bound() -> f64 {
        ((1.0 - ERROR_RATE) / ERROR_RATE).ln()
    }

    /// The log-likelihood ratio of H1 to H0, by the normal approximation.
    pub fn llr(self, tally: Tally) -> f64 {
        let expected = |elo: f64| 1.0 / (1.0 + 10f64.powf(-elo / 400.0));
        let (score0, score1) = (expected(self.elo0), expected(self.elo1));
        let (score, variance) = tally.smoothed();
        f64::from(tally.games()) * (score1 - score0) * (2.0 * score - score0 - score1)
            / (2.0 * variance)
    }

    pub fn verdict(self, tally: Tally) -> Option<Verdict> {
        let llr = self.llr(tally);
        (llr.abs() >= Sprt::bound()).then_some(if llr > 0.0 { Verdict::H1 } else { Verdict::H0 })
    }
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
    use crate::game::GameResult;

    #[test]
    fn simulated_matches_get_the_wrong_verdict_about_one_time_in_twenty() {
        let (sprt, mut rng) =
            (Sprt { elo0: 0.0, elo1: 35.0 }, Xoshiro256PlusPlus::seed_from_u64(1));
        // With 30% draws, these chances of a win make 0 and 35 Elo.
        for (wins, wrong) in [(0.35, Verdict::H1), (0.40, Verdict::H0)] {
            let mut play_out = || {
                let mut tally = Tally::default();
                while sprt.verdict(tally).is_none() {
                    tally.add(match rng.random::<f64>() {
                        chance if chance < wins => GameResult::Win,
                        chance if chance < wins + 0.3 => GameResult::Draw,
                        _ => GameResult::Loss,
                    });
                }
                sprt.verdict(tally)
            };
            let errors = (0..1000).filter(|_| play_out() == Some(wrong)).count();
            assert!((25..75).contains(&errors), "{errors} in 1,000");
        }
    }
}
