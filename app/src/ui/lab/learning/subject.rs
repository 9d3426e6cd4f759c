//! One level of one plugin at one game, and the slow work of reading and changing what it knows.

use ai_api::{Budget, Rules, Syllabus};
use inarow_core::game::EngineSpec;
use inarow_core::game::GameResult;
use inarow_core::host::{Engine, EngineError, Launcher};
use inarow_core::store::{Namespace, Selection};

#[derive(Clone, Debug)]
pub struct Subject {
    pub pupil: EngineSpec,
    pub rules: Rules,
    pub budget: Budget,
    pub launcher: Launcher,
}

#[derive(Debug)]
pub enum Forget {
    Lessons(Vec<Vec<u8>>),
    ThisGame,
    AllGames,
}

#[derive(Debug, Default)]
pub struct Contents {
    pub syllabus: Syllabus,
    pub results: Vec<GameResult>,
}

impl Subject {
    pub fn start(&self, engine: &EngineSpec) -> Result<Engine, EngineError> {
        Engine::start(&self.launcher, engine, self.rules)
    }

    pub fn read(&self) -> Result<Contents, EngineError> {
        let syllabus = self.start(&self.pupil)?.syllabus()?;
        let mut results = self
            .launcher
            .knowledge
            .results(&Namespace { plugin: self.pupil.plugin.clone(), rules: self.rules })?;
        let results = self.pupil.level.as_ref().and_then(|level| results.remove(level));
        Ok(Contents { syllabus, results: results.unwrap_or_default() })
    }

    pub fn forget(&self, what: &Forget) -> Result<(), EngineError> {
        let rules = match what {
            Forget::Lessons(ids) => return self.start(&self.pupil)?.forget(ids),
            Forget::ThisGame => Some(self.rules),
            Forget::AllGames => None,
        };
        self.launcher
            .knowledge
            .clear(&Selection { plugin: Some(self.pupil.plugin.clone()), rules })?;
        Ok(())
    }
}
