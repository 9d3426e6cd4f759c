//! The time that engines have in a match, and the time that they took.

use std::time::Duration;

use ai_api::Budget;
use inarow_game::{Clock, TimeControl, whole_ms};
use inarow_host::usual_reserve;
use serde::{Deserialize, Serialize};

/// How late a move may be without counting as an overrun. A search that is told to stop answers a
/// moment later.
const TOLERANCE: Duration = Duration::from_millis(20);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Timing {
    /// Under a clock, the budget's time is the most that a move is given.
    pub budget: Budget,
    pub clock: Option<Clock>,
    /// How far past its time, or its clock's end, a move may come. A later one loses.
    pub margin: Option<Duration>,
    /// How far past their time all of one engine's moves in a game may come, together.
    pub reserve: Option<Duration>,
}

/// Makes a timing under which nobody loses on time.
impl From<Budget> for Timing {
    fn from(budget: Budget) -> Timing {
        Timing { budget, clock: None, margin: None, reserve: None }
    }
}

impl Timing {
    /// Adds the usual reserve, unless something else already says when a late move loses.
    pub fn or_usual_reserve(self) -> Timing {
        if self.clock.is_some() || self.margin.is_some() || self.reserve.is_some() {
            return self;
        }
        Timing { reserve: Some(usual_reserve(self.budget)), ..self }
    }

    pub fn control(self) -> TimeControl {
        self.clock.map_or(TimeControl::MoveMs(whole_ms(self.budget.time)), TimeControl::Clock)
    }

    /// How long past its time, or its clock's end, any one move is waited for.
    pub(super) fn patience(self) -> Option<Duration> {
        self.margin.or(self.clock.map(|_| Duration::ZERO))
    }

    /// A move that is later than this is an overrun.
    pub(super) fn tolerance(self) -> Duration {
        self.patience().map_or(TOLERANCE, |patience| patience.min(TOLERANCE))
    }
}

/// The times of one engine's moves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct MoveTimes {
    moves: u64,
    total_micros: u64,
    longest_micros: u64,
    pub overruns: u64,
}

impl MoveTimes {
    pub(super) fn of_move(took: Duration, is_overrun: bool) -> MoveTimes {
        let micros = took.as_micros() as u64;
        let overruns = is_overrun.into();
        MoveTimes { moves: 1, total_micros: micros, longest_micros: micros, overruns }
    }

    pub(super) fn add(&mut self, other: MoveTimes) {
        self.moves = self.moves.saturating_add(other.moves);
        self.total_micros = self.total_micros.saturating_add(other.total_micros);
        self.longest_micros = self.longest_micros.max(other.longest_micros);
        self.overruns = self.overruns.saturating_add(other.overruns);
    }

    pub fn mean_ms(self) -> f64 {
        (self.total_micros / self.moves.max(1)) as f64 / 1000.0
    }

    pub fn longest_ms(self) -> f64 {
        self.longest_micros as f64 / 1000.0
    }
}
