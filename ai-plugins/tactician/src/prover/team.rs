//! One search on several threads, which share its table.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::thread;

use super::{Allowance, ShouldStop};
use crate::helpers;

/// A shorter search is not worth starting threads for.
const FEWEST_NODES: u64 = 2000;

/// Runs `search` on each thread, with the thread's number, until one of them has an answer or the first
/// has ended. Returns the answer, and the nodes of all.
pub fn race<T: Send>(
    allowance: Allowance,
    search: impl Fn(u32, ShouldStop) -> (Option<T>, u64) + Sync,
) -> (Option<T>, u64) {
    if allowance.threads <= 1 || allowance.nodes < FEWEST_NODES {
        return search(0, allowance.should_stop);
    }
    let finished = AtomicBool::new(false);
    let work = |number| {
        let (answer, nodes) =
            search(number, &|| finished.load(Relaxed) || (allowance.should_stop)());
        if answer.is_some() || number == 0 {
            finished.store(true, Relaxed);
        }
        (answer, nodes)
    };
    thread::scope(|scope| {
        let results = helpers::spawn(scope, allowance.threads, work);
        let (mut answer, mut nodes) = work(0);
        for (found, more) in results {
            answer = answer.or(found);
            nodes += more;
        }
        (answer, nodes)
    })
}
