//! Results, as one player counts them.

use ai_api::Side;
use serde::Serialize;

/// How a game ended for one player.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GameResult {
    Win,
    Loss,
    Draw,
}

impl GameResult {
    pub fn of(winner: Option<Side>, player: Side) -> GameResult {
        match winner {
            Some(winner) if winner == player => GameResult::Win,
            Some(_) => GameResult::Loss,
            None => GameResult::Draw,
        }
    }

    pub fn letter(self) -> char {
        match self {
            GameResult::Win => 'W',
            GameResult::Loss => 'L',
            GameResult::Draw => 'D',
        }
    }

    pub fn from_letter(letter: char) -> Option<GameResult> {
        [GameResult::Win, GameResult::Loss, GameResult::Draw]
            .into_iter()
            .find(|result| result.letter() == letter)
    }
}

/// Games counted for one player.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Tally {
    pub wins: u32,
    pub losses: u32,
    pub draws: u32,
}

impl FromIterator<GameResult> for Tally {
    fn from_iter<I: IntoIterator<Item = GameResult>>(results: I) -> Tally {
        let mut tally = Tally::default();
        for result in results {
            tally.add(result);
        }
        tally
    }
}

impl std::iter::Sum for Tally {
    fn sum<I: Iterator<Item = Tally>>(tallies: I) -> Tally {
        tallies.fold(Tally::default(), |sum, it| Tally {
            wins: sum.wins + it.wins,
            losses: sum.losses + it.losses,
            draws: sum.draws + it.draws,
        })
    }
}

impl Tally {
    pub fn add(&mut self, result: GameResult) {
        match result {
            GameResult::Win => self.wins += 1,
            GameResult::Loss => self.losses += 1,
            GameResult::Draw => self.draws += 1,
        }
    }

    pub fn games(self) -> u32 {
        self.wins + self.losses + self.draws
    }

    /// The share of the points, from 0 to 1. A draw is half a point.
    pub fn score(self) -> f64 {
        (f64::from(self.wins) + f64::from(self.draws) / 2.0) / f64::from(self.games().max(1))
    }
}
