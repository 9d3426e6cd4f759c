//! Telling when the program has stood still, because the machine slept or the process was stopped.

use std::time::{Duration, Instant, SystemTime};

/// A running clock wakes the page every second, so a longer silence than this is a standstill.
const LONGEST_SILENCE: Duration = Duration::from_secs(3);

/// The last moment at which the program was seen to run.
#[derive(Clone, Copy, Debug)]
pub struct Pulse {
    pub instant: Instant,
    /// Unlike an [`Instant`], the time of day goes on while the machine sleeps.
    time_of_day: SystemTime,
}

impl Pulse {
    pub fn now() -> Pulse {
        Pulse { instant: Instant::now(), time_of_day: SystemTime::now() }
    }

    pub fn stood_still_since(self, earlier: Pulse) -> bool {
        let slept = self.time_of_day.duration_since(earlier.time_of_day).unwrap_or_default();
        slept.max(self.instant - earlier.instant) > LONGEST_SILENCE
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sleep_and_suspension_are_standstills_and_a_tick_or_a_date_set_back_is_not() {
        let earlier = Pulse::now();
        let second = Duration::from_secs(1);
        let hour = Duration::from_secs(3600);
        let after = |running, time_of_day| {
            Pulse { instant: earlier.instant + running, time_of_day }.stood_still_since(earlier)
        };
        assert!(after(second, earlier.time_of_day + hour));
        assert!(after(hour, earlier.time_of_day + hour));
        assert!(!after(second, earlier.time_of_day + second));
        assert!(!after(second, earlier.time_of_day - hour));
    }
}
