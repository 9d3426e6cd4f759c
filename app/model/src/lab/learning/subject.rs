//! One level of one plugin at one game, and the slow work of reading and changing what it knows.

use std::time::Duration;

use ai_api::{Board, Budget, MoveValue, Rules, Syllabus};
use inarow_game::{EngineSpec, GameResult};
use inarow_host::{Engine, EngineError, Launcher};
use inarow_store::{ExamResult, Namespace, Selection};

/// The time for the heat map, which is read again and again during training.
const ANALYSIS_TIME: Duration = Duration::from_millis(100);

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
    pub record: Record,
    /// What the pupil thinks of each move of the position that was asked about, if it analyses.
    pub opinion: Option<(Board, Vec<MoveValue>)>,
}

/// How the pupil has fared since it knew nothing.
#[derive(Debug, Default)]
pub struct Record {
    /// The games that it has learned from, self-training included.
    pub games: u64,
    /// The results of the games that it was shown.
    pub results: Vec<GameResult>,
    /// The exams that had the same examiners as the last, since only those compare.
    pub exams: Vec<ExamResult>,
}

impl Subject {
    pub fn start(&self, engine: &EngineSpec) -> Result<Engine, EngineError> {
        Engine::start(&self.launcher, engine, self.rules)
    }

    pub fn read(&self, position: Board) -> Result<Contents, EngineError> {
        let mut engine = self.start(&self.pupil)?;
        let opinion = if !engine.info().analyzes() {
            None
        } else if position.outcome().is_some() {
            Some((position, Vec::new()))
        } else {
            let budget = Budget::of_time(ANALYSIS_TIME);
            let found = engine.analyze(&position, 0, budget, &|| false, |_| {})?;
            Some((position, found.moves))
        };
        Ok(Contents { syllabus: engine.syllabus()?, record: self.record()?, opinion })
    }

    fn record(&self) -> Result<Record, EngineError> {
        let namespace = Namespace { plugin: self.pupil.plugin.to_string(), rules: self.rules };
        let knowledge = &self.launcher.knowledge;
        let level = self.pupil.level.as_deref().unwrap_or_default();
        let mut exams = knowledge.exams(&namespace, level)?;
        let examiners = exams.last().map(|last| last.examiners.clone());
        exams.retain(|it| Some(&it.examiners) == examiners.as_ref());
        let results = knowledge.results(&namespace)?.remove(level).unwrap_or_default();
        Ok(Record { games: knowledge.experience(&namespace, level)?, results, exams })
    }

    pub fn forget(&self, what: &Forget) -> Result<(), EngineError> {
        let rules = match what {
            Forget::Lessons(ids) => return self.start(&self.pupil)?.forget(ids),
            Forget::ThisGame => Some(self.rules),
            Forget::AllGames => None,
        };
        self.launcher
            .knowledge
            .clear(&Selection { plugin: Some(self.pupil.plugin.to_string()), rules })?;
        Ok(())
    }
}
