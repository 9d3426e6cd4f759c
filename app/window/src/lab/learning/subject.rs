//! One level of one plugin at one game, and the slow work of reading and changing what it knows.

use std::time::Duration;

use ai_api::{Board, Budget, MoveValue, Rules, Syllabus};
use inarow_game::{EngineSpec, GameResult};
use inarow_host::{Engine, EngineError, Launcher, OptionInfo};
use inarow_store::{ExamResult, Namespace, Selection};

/// For the heat map, which is read again and again during training.
const ANALYSIS_TIME: Duration = Duration::from_millis(100);

#[derive(Clone, Debug)]
pub struct Subject {
    pub pupil: EngineSpec,
    pub rules: Rules,
    pub trains_itself: bool,
    /// Each with the value that the list of plugins gives it.
    pub options: Vec<(OptionInfo, f64)>,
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
    /// What it thinks of each move of the position that was asked about, if it analyses.
    pub opinion: Option<(Board, Vec<MoveValue>)>,
}

/// How it has fared since it knew nothing.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Record {
    /// All that it has learned from, self-training included.
    pub games: u64,
    /// Of the games that it was shown.
    pub results: Vec<GameResult>,
    /// Those by the examiners of the last, since only they compare.
    pub exams: Vec<ExamResult>,
}

impl Subject {
    pub fn start(&self, engine: &EngineSpec) -> Result<Engine, EngineError> {
        Engine::start(&self.launcher, engine, self.rules)
    }

    pub fn read(&self, position: Board) -> Result<Contents, EngineError> {
        let mut engine = self.start(&self.pupil)?;
        let opinion = match (engine.info().analyzes(), position.outcome()) {
            (false, _) => None,
            (true, Some(_)) => Some((position, Vec::new())),
            (true, None) => {
                let found = engine.analyze(
                    &position,
                    0,
                    Budget::of_time(ANALYSIS_TIME),
                    &|| false,
                    |_| {},
                )?;
                Some((position, found.moves))
            }
        };
        Ok(Contents { syllabus: engine.syllabus()?, record: self.record()?, opinion })
    }

    fn record(&self) -> Result<Record, EngineError> {
        let namespace = Namespace { plugin: self.pupil.plugin.to_string(), rules: self.rules };
        let (knowledge, level) =
            (&self.launcher.knowledge, self.pupil.level.as_deref().unwrap_or_default());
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
