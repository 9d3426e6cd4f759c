//! What the search and the prover share: when they must answer, and their further threads.

use std::panic::resume_unwind;
use std::thread::{self, Scope};
use std::time::{Duration, Instant};

const MOST_THREADS: u32 = 64;

/// When to stop, so that a fiftieth of `time` is left for answering. `None` is never.
pub fn deadline(start: Instant, time: Duration) -> Option<Instant> {
    start.checked_add(time - time / 50)
}

/// Starts `work` on the threads after the first, with each one's number, as far as there are threads
/// to be had. Each step of the iterator waits for one result.
pub fn spawn<'scope, T: Send + 'scope>(
    scope: &'scope Scope<'scope, '_>,
    threads: u32,
    work: impl Fn(u32) -> T + Copy + Send + 'scope,
) -> impl Iterator<Item = T> {
    let start = |number| thread::Builder::new().spawn_scoped(scope, move || work(number)).ok();
    let helpers: Vec<_> = (1..threads.min(MOST_THREADS)).map_while(start).collect();
    helpers.into_iter().map(|helper| helper.join().unwrap_or_else(|panic| resume_unwind(panic)))
}
