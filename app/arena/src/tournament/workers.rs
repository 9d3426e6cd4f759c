//! Plays several games at once, each on a thread with engines of its own.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::sync::mpsc::{self, Receiver};
use std::thread;

use inarow_host::{Engine, EngineError};

use super::{Plan, Spectator, TournamentGame};

pub type Arrivals = Receiver<Result<TournamentGame, EngineError>>;

/// Plays each game whose number `is_due`, until `collect`, which gets them as they end, returns.
pub fn play<T>(
    plan: &Plan,
    workers: Vec<Vec<Engine>>,
    is_due: &(dyn Fn(u64) -> bool + Sync),
    cancelled: &(dyn Fn() -> bool + Sync),
    spectator: Spectator,
    collect: impl FnOnce(Arrivals) -> T,
) -> T {
    let next = &AtomicU64::new(0);
    let stopped = AtomicBool::new(false);
    let cancelled = &|| stopped.load(Relaxed) || cancelled();
    let (sender, arrivals) = mpsc::sync_channel(workers.len());
    thread::scope(|scope| {
        for (number, mut engines) in workers.into_iter().enumerate() {
            let sender = sender.clone();
            let spectator: Spectator = if number == 0 { spectator } else { &|_, _| {} };
            scope.spawn(move || {
                let count = plan.games(engines.len());
                while let index = next.fetch_add(1, Relaxed)
                    && index < count
                    && !cancelled()
                {
                    if !is_due(index + 1) {
                        continue;
                    }
                    let Some(game) = plan.play(index, &mut engines, cancelled, spectator) else {
                        break;
                    };
                    if sender.send(game).is_err() {
                        break;
                    }
                }
            });
        }
        drop(sender);
        let collected = collect(arrivals);
        stopped.store(true, Relaxed);
        collected
    })
}
