//! Runs a session's engines on a thread of their own, so that the window never waits for one.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::SeqCst};
use std::sync::mpsc::{self, Sender};
use std::thread::{self, JoinHandle};

use ai_api::{Board, Budget, BySide, Cell, Lesson, Rules, Side};

use crate::game::EngineSpec;
use crate::host::{Engine, EngineError, Launcher, Learned};
use crate::play::session::Ticket;

#[derive(Debug)]
pub enum Report {
    /// With the lesson that decided the move, if one did.
    Moved(Ticket, Result<(Cell, Option<Lesson>), EngineError>),
    /// What the engine that played this side of this game learned.
    Taught(Board, Side, Result<Learned, EngineError>),
}

type Job = Box<dyn FnOnce(&mut Seats) -> Option<Report> + Send>;

/// Jobs run in order, so an engine has learned from one game before it moves in the next.
/// Dropping the worker abandons a search, but waits for learning to be stored.
pub struct EngineWorker {
    jobs: Option<Sender<Job>>,
    /// Counts requests and cancellations. A search is wanted until this changes.
    epoch: Arc<AtomicU64>,
    thread: Option<JoinHandle<()>>,
}

impl EngineWorker {
    pub fn spawn(launcher: Launcher, report: impl Fn(Report) + Send + 'static) -> EngineWorker {
        let (jobs, queue) = mpsc::channel::<Job>();
        let thread = thread::spawn(move || {
            let mut seats = Seats { launcher, engines: BySide::new(None, None) };
            queue.into_iter().filter_map(|job| job(&mut seats)).for_each(report);
        });
        EngineWorker { jobs: Some(jobs), epoch: Arc::default(), thread: Some(thread) }
    }

    /// Asks for a move, in place of any earlier request.
    pub fn ask(&self, ticket: Ticket, engine: EngineSpec, mut board: Board, budget: Budget) {
        let epoch = Arc::clone(&self.epoch);
        let asked_in = epoch.fetch_add(1, SeqCst) + 1;
        self.submit(move |seats| {
            let cancelled = || epoch.load(SeqCst) != asked_in;
            if cancelled() {
                return None;
            }
            let engine = seats.engine(board.to_move(), &engine, board.rules());
            let chosen = engine.and_then(|engine| {
                let cell = engine.choose(&board, rand::random(), budget, &cancelled)?;
                board.play(cell);
                Ok((cell, engine.explain(&board)?))
            });
            (!cancelled()).then_some(Report::Moved(ticket, chosen))
        });
    }

    /// Ends the engines, so that the next request finds the plugins as they are now.
    pub fn dismiss(&self) {
        self.submit(|seats| {
            seats.engines = BySide::new(None, None);
            None
        });
    }

    pub fn cancel(&self) {
        self.epoch.fetch_add(1, SeqCst);
    }

    pub fn teach(&self, engine: EngineSpec, board: Board, side: Side) {
        self.submit(move |seats| {
            let engine = seats.engine(side, &engine, board.rules());
            let learned = engine.and_then(|engine| engine.learn(&board, side));
            Some(Report::Taught(board, side, learned))
        });
    }

    fn submit(&self, job: impl FnOnce(&mut Seats) -> Option<Report> + Send + 'static) {
        if let Some(jobs) = &self.jobs {
            let _ = jobs.send(Box::new(job));
        }
    }
}

impl Drop for EngineWorker {
    fn drop(&mut self) {
        self.cancel();
        self.jobs = None;
        let _ = self.thread.take().map(JoinHandle::join);
    }
}

struct Seats {
    launcher: Launcher,
    engines: BySide<Option<(EngineSpec, Engine)>>,
}

impl Seats {
    fn engine(
        &mut self,
        side: Side,
        spec: &EngineSpec,
        rules: Rules,
    ) -> Result<&mut Engine, EngineError> {
        Engine::seated(&mut self.engines[side], &self.launcher, spec, rules)
    }
}
