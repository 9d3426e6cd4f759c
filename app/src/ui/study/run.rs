//! The analysis of a game, on a thread of its own.

use ai_api::{Board, Evaluation};
use inarow_core::coach::{Pace, examine};
use inarow_core::game::EngineSpec;
use inarow_core::host::{Engine, EngineError, Launcher};
use inarow_core::job::{Job, Token};

#[derive(Clone, Debug)]
pub struct Coach {
    pub spec: EngineSpec,
    pub launcher: Launcher,
}

#[derive(Debug)]
pub enum Found {
    Position(usize, Evaluation),
    Ended(Result<(), EngineError>),
}

impl Coach {
    pub fn review(self, game: Board, page: relm4::Sender<(Token, Found)>) -> Job {
        Job::spawn(move |token| {
            let tell = |found| drop(page.send((token.clone(), found)));
            let analyse = |mut engine| {
                let (pace, cancelled) = (Pace::brisk(&game), || token.is_cancelled());
                examine(&mut engine, game.clone(), pace, &cancelled, &mut |plies, evaluation| {
                    tell(Found::Position(plies, evaluation.clone()))
                })?;
                Ok(())
            };
            let engine = Engine::start(&self.launcher, &self.spec, game.rules());
            tell(Found::Ended(engine.and_then(analyse)));
        })
    }
}
