use std::time::Duration;

use ai_api::Budget;

/// The time kept back from each move for the pipes and the scheduler, besides 3%.
const RESERVE: Duration = Duration::from_millis(20);
/// The time that is left is spread as if this many moves remained. Early moves decide a game, and
/// forced ones take no time.
const MOVES_TO_COME: u32 = 15;
/// The memory that this program and a plugin take before any table.
const BASE_MEMORY: u64 = 48 << 20;

/// The limits that the manager has sent.
pub struct Clock {
    budget: Budget,
    left: Option<Duration>,
    match_is_limited: bool,
}

impl Clock {
    pub fn new(budget: Budget) -> Clock {
        Clock { budget, left: None, match_is_limited: true }
    }

    pub fn note(&mut self, key: &str, value: i64) {
        let value = value.max(0) as u64;
        let time = Duration::from_millis(value.min(u32::MAX.into()));
        match key {
            "TIMEOUT_TURN" => self.budget.time = time,
            "TIMEOUT_MATCH" => {
                self.left = Some(time);
                self.match_is_limited = value > 0;
            }
            "TIME_LEFT" => self.left = Some(time),
            "MAX_MEMORY" if value == 0 => self.budget.memory = Budget::default().memory,
            "MAX_MEMORY" => self.budget.memory = value.saturating_sub(BASE_MEMORY).max(1 << 20),
            "THREAD_NUM" => self.budget.threads = value.clamp(1, 1024) as u32,
            _ => {}
        }
    }

    /// The budget for a move of which `spent` has gone.
    pub fn budget(&self, spent: Duration) -> Budget {
        let mut budget = self.budget;
        if let Some(left) = self.left
            && self.match_is_limited
        {
            budget.time = budget.time.min(left / MOVES_TO_COME);
        }
        budget.time = budget.time.mul_f64(0.97).saturating_sub(RESERVE + spent);
        budget
    }
}
