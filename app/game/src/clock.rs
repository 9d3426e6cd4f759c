use std::str::FromStr;
use std::time::Duration;

use serde::{Deserialize, Serialize};

/// The time that the players have. Like all times in a game, it is in whole milliseconds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum TimeControl {
    Clock(Clock),
    /// What engines were given for each move. Nobody loses by it.
    MoveMs(u32),
}

/// Time for the whole game, and more after each move. Whoever runs out loses.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Clock {
    pub base_ms: u32,
    pub increment_ms: u32,
}

/// An engine plans as if it had this many moves to make.
const MOVES_TO_GO: u32 = 20;

impl Clock {
    pub const fn of_seconds(base: u32, increment: u32) -> Clock {
        Clock { base_ms: base * 1000, increment_ms: increment * 1000 }
    }

    pub fn base(self) -> Duration {
        Duration::from_millis(self.base_ms.into())
    }

    pub fn increment(self) -> Duration {
        Duration::from_millis(self.increment_ms.into())
    }

    /// What an engine with `left` on this clock can spend on one move.
    pub fn allowance(self, left: Duration) -> Duration {
        (left / MOVES_TO_GO + self.increment()).min(left / 2)
    }
}

/// A clock is written `SECONDS+INCREMENT`, or as the seconds alone.
impl FromStr for Clock {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Clock, Self::Err> {
        let (base, increment) = text.split_once('+').unwrap_or((text, "0"));
        let ms = |seconds: &str| {
            let ms = (seconds.trim().parse::<f64>().ok()? * 1000.0).round();
            if (0.0..=f64::from(u32::MAX)).contains(&ms) { Some(ms as u32) } else { None }
        };
        match (ms(base), ms(increment)) {
            (Some(base_ms @ 1..), Some(increment_ms)) => Ok(Clock { base_ms, increment_ms }),
            _ => Err("write the seconds for the game and those added each move, such as 10+0.1"),
        }
    }
}

/// A duration in milliseconds. One of more than 49 days is cut to that.
pub fn whole_ms(time: Duration) -> u32 {
    time.as_millis().try_into().unwrap_or(u32::MAX)
}
