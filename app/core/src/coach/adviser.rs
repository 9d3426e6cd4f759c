//! Analyses the position on the board on a thread of its own, for a hint or to show live.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::SeqCst};
use std::sync::mpsc::{self, Sender};
use std::thread;
use std::time::Duration;

use ai_api::{Board, Budget, Evaluation, Value};

use super::Advice;
use super::inquiry::analyse_until;
use crate::game::EngineSpec;
use crate::host::{Engine, EngineError, Launcher};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    Hint,
    Analysis,
}

impl Purpose {
    /// Analysis ends too, so that a window left open does not keep a core busy.
    fn time(self) -> Duration {
        match self {
            Purpose::Hint => Duration::from_secs(1),
            Purpose::Analysis => Duration::from_secs(10),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Consultation {
    pub coach: EngineSpec,
    /// Not over.
    pub board: Board,
    pub purpose: Purpose,
}

#[derive(Debug)]
pub enum Finding {
    /// Each replaces the one before.
    Values(Evaluation, Option<Advice>),
    Hint(Advice),
    Failure(EngineError),
}

/// Dropping it ends the search and the plugin.
pub struct Adviser {
    /// `None` asks for the plugin to be ended.
    requests: Sender<(u64, Option<Consultation>)>,
    /// Counts requests. A search is wanted until this changes.
    epoch: Arc<AtomicU64>,
}

impl Adviser {
    pub fn spawn(
        launcher: Launcher,
        report: impl Fn((Consultation, Finding)) + Send + 'static,
    ) -> Adviser {
        let (requests, queue) = mpsc::channel::<(u64, Option<Consultation>)>();
        let adviser = Adviser { requests, epoch: Arc::default() };
        let epoch = Arc::clone(&adviser.epoch);
        thread::spawn(move || {
            let mut seat = None;
            for (asked_in, request) in queue {
                let cancelled = || epoch.load(SeqCst) != asked_in;
                match request {
                    None => seat = None,
                    Some(_) if cancelled() => {}
                    Some(asked) => {
                        let tell = |finding| report((asked.clone(), finding));
                        let rules = asked.board.rules();
                        Engine::seated(&mut seat, &launcher, &asked.coach, rules)
                            .and_then(|engine| consult(engine, &asked, &cancelled, &tell))
                            .unwrap_or_else(|error| tell(Finding::Failure(error)));
                    }
                }
            }
        });
        adviser
    }

    /// In place of any earlier request.
    pub fn ask(&self, consultation: Consultation) {
        let _ = self.requests.send((self.epoch.fetch_add(1, SeqCst) + 1, Some(consultation)));
    }

    pub fn cancel(&self) {
        self.epoch.fetch_add(1, SeqCst);
    }

    /// Ends the plugin once it is idle, so that the next request finds it as it is now.
    pub fn dismiss(&self) {
        let _ = self.requests.send((0, None));
    }
}

impl Drop for Adviser {
    fn drop(&mut self) {
        self.cancel();
    }
}

fn consult(
    engine: &mut Engine,
    Consultation { board, purpose, .. }: &Consultation,
    cancelled: &dyn Fn() -> bool,
    tell: &dyn Fn(Finding),
) -> Result<(), EngineError> {
    let is_enough = |evaluation: &Evaluation| match purpose {
        // A hint need not wait once it has a win with its whole line.
        Purpose::Hint => evaluation.value == Value::Win(evaluation.line.len() as u32),
        Purpose::Analysis => {
            tell(Finding::Values(evaluation.clone(), Advice::best(board, evaluation)));
            false
        }
    };
    let last =
        analyse_until(engine, board, (0, Budget::of_time(purpose.time())), cancelled, is_enough)?;
    let hint =
        last.filter(|_| *purpose == Purpose::Hint).and_then(|last| Advice::best(board, &last));
    hint.into_iter().map(Finding::Hint).for_each(tell);
    Ok(())
}
