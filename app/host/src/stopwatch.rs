//! Time that does not pass while this process is suspended.

use std::cell::Cell;
use std::time::{Duration, Instant};

/// A longer gap between two readings means that this process was not running.
const LONGEST_GAP: Duration = Duration::from_millis(250);

/// Times a wait for a plugin, which is not to blame for Ctrl+Z or a frozen machine. The wait must
/// read it every few milliseconds, since a long gap is how a suspension shows.
pub struct Stopwatch {
    read_at: Cell<Instant>,
    elapsed: Cell<Duration>,
}

impl Stopwatch {
    pub fn start() -> Stopwatch {
        Stopwatch { read_at: Cell::new(Instant::now()), elapsed: Cell::default() }
    }

    pub fn elapsed(&self) -> Duration {
        let now = Instant::now();
        let gap = now - self.read_at.replace(now);
        if gap <= LONGEST_GAP {
            self.elapsed.set(self.elapsed.get() + gap);
        }
        self.elapsed.get()
    }
}
