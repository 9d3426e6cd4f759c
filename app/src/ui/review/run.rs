//! The analysis of a game, on a thread of its own.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use ai_api::{Board, Evaluation};
use inarow_core::EngineSpec;
use inarow_core::coach::{Pace, examine};
use inarow_core::host::{Engine, EngineError, Launcher};
use inarow_core::store::Knowledge;
use relm4::ComponentSender;

use super::ReviewPage;

#[derive(Clone, Debug)]
pub struct Coach {
    pub spec: EngineSpec,
    pub name: String,
    pub launcher: Launcher,
    pub knowledge: Knowledge,
}

#[derive(Debug)]
pub enum Found {
    Position(usize, Evaluation),
    Ended(Result<(), EngineError>),
}

/// Dropping it cancels the analysis.
pub struct Run {
    /// Goes with all that it finds, so that what comes late from an earlier run can be dropped.
    pub number: u64,
    cancelled: Arc<AtomicBool>,
}

impl Run {
    pub fn start(coach: Coach, game: Board, page: &ComponentSender<ReviewPage>) -> Run {
        static RUNS: AtomicU64 = AtomicU64::new(0);
        let run = Run { number: RUNS.fetch_add(1, Relaxed), cancelled: Arc::default() };
        let (number, cancelled) = (run.number, Arc::clone(&run.cancelled));
        page.spawn_command(move |page| {
            let tell = |found| drop(page.send((number, found)));
            let Coach { spec, launcher, knowledge, .. } = coach;
            let analyse = |mut engine| {
                let (pace, cancelled) = (Pace::brisk(&game), || cancelled.load(Relaxed));
                examine(&mut engine, game.clone(), pace, &cancelled, &mut |plies, evaluation| {
                    tell(Found::Position(plies, evaluation.clone()))
                })?;
                Ok(())
            };
            let engine = Engine::start(&launcher, &knowledge, &spec, game.rules());
            tell(Found::Ended(engine.and_then(analyse)));
        });
        run
    }
}

impl Drop for Run {
    fn drop(&mut self) {
        self.cancelled.store(true, Relaxed);
    }
}
