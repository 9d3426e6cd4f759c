//! Waiting for another process, which may have been suspended while it held a lock.

use std::io::{self, ErrorKind};
use std::sync::Mutex;
use std::thread;
use std::time::{Duration, Instant};

use inarow_base::job::lock;
use tr::tr;

const LONGEST_WAIT: Duration = Duration::from_millis(if cfg!(test) { 1500 } else { 10_000 });
/// Soon after one wait was in vain, the next is short: a queue of writes must not wait in turn.
const REPEATED_WAIT: Duration = Duration::from_millis(300);
const SOON_AFTER: Duration = Duration::from_secs(30);
const LONGEST_PAUSE: Duration = Duration::from_millis(20);

#[derive(Debug, Default)]
pub struct LockWaiter {
    gave_up: Mutex<Option<Instant>>,
}

impl LockWaiter {
    /// Repeats `attempt` until it gives a value. The wait starts over whenever `progress` changes,
    /// since a process that is at work will finish.
    pub fn wait<T, P: PartialEq>(
        &self,
        mut attempt: impl FnMut() -> io::Result<Option<T>>,
        progress: impl Fn() -> P,
    ) -> io::Result<T> {
        if let Some(value) = attempt()? {
            return Ok(value);
        }
        let gave_up = || lock(&self.gave_up);
        let repeated = gave_up().is_some_and(|when| when.elapsed() < SOON_AFTER);
        let mut limit = if repeated { REPEATED_WAIT } else { LONGEST_WAIT };
        let mut seen = progress();
        let mut waited = Duration::ZERO;
        // Pauses are summed, not timed, so that being suspended here uses up none of the wait.
        while waited < limit {
            let pause = (waited / 8).clamp(Duration::from_micros(200), LONGEST_PAUSE);
            thread::sleep(pause);
            waited += pause;
            if let Some(value) = attempt()? {
                return Ok(value);
            }
            let now = progress();
            if now != seen {
                seen = now;
                waited = Duration::ZERO;
                limit = LONGEST_WAIT;
            }
        }
        *gave_up() = Some(Instant::now());
        let cause = tr!(
            "another program is using it and does not let go. If it was suspended with Ctrl+Z, resume it or end it"
        );
        Err(io::Error::new(ErrorKind::TimedOut, cause))
    }
}
