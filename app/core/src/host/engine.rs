//! A plugin at one level, playing one game's rules: moves checked, knowledge kept in step.

use std::time::Duration;

use ai_api::{Board, Budget, Cell, Rules, Side};

use super::process::{PROMPT, Process};
use super::protocol::{Call, Played, Reply};
use super::{Fault, Launcher, PluginError, PluginInfo, Source};
use crate::EngineSpec;
use crate::store::{Change, Knowledge, Namespace, Revision, Snapshot, StoreError};

/// How long past its budget a plugin may think before it counts as hung.
const GRACE: Duration = Duration::from_secs(2);
const LEARNING_TIME: Duration = Duration::from_secs(10);
/// Knowledge goes to the child in parts of about this size, well inside a frame.
const PART_BYTES: usize = 4 << 20;

#[derive(Debug, thiserror::Error)]
pub enum EngineError {
    #[error("there is no plugin {0:?}")]
    NoPlugin(String),
    #[error("{plugin} has no level {level:?}: it has {levels}")]
    NoLevel { plugin: String, level: String, levels: String },
    #[error("{plugin} does not play {rules}")]
    Unsupported { plugin: String, rules: Rules },
    #[error(transparent)]
    Plugin(#[from] PluginError),
    #[error(transparent)]
    Store(#[from] StoreError),
}

/// After a fault the child is gone, and the next call starts another.
pub struct Engine {
    launcher: Launcher,
    source: Source,
    info: PluginInfo,
    level: u32,
    process: Option<Process>,
    knowledge: Knowledge,
    namespace: Namespace,
    /// The stored knowledge that the child's copy started from.
    loaded: Option<Revision>,
    /// What the child has learned since then.
    uncommitted: Vec<Studied>,
}

struct Studied {
    game: Played,
    report: Vec<String>,
    changes: Vec<Change>,
}

impl Engine {
    pub fn start(
        launcher: &Launcher,
        knowledge: &Knowledge,
        spec: &EngineSpec,
        rules: Rules,
    ) -> Result<Engine, EngineError> {
        let (source, process, info) = locate(launcher, spec)?;
        let level =
            info.level_index(spec.level.as_deref()).ok_or_else(|| EngineError::NoLevel {
                plugin: info.id.clone(),
                level: spec.level.clone().unwrap_or_default(),
                levels: info.level_ids().join(", "),
            })?;
        let mut engine = Engine {
            launcher: launcher.clone(),
            source,
            level: level as u32,
            process: Some(process),
            knowledge: knowledge.clone(),
            namespace: Namespace { plugin: info.id.clone(), rules },
            loaded: None,
            uncommitted: Vec::new(),
            info,
        };
        if engine.with_process(|process| process.supports(rules))? {
            Ok(engine)
        } else {
            Err(EngineError::Unsupported { plugin: engine.info.id, rules })
        }
    }

    pub fn info(&self) -> &PluginInfo {
        &self.info
    }

    /// `ID:LEVEL`, with the level spelled out.
    pub fn spec(&self) -> EngineSpec {
        EngineSpec::new(&self.info.id, Some(&self.info.levels[self.level as usize].id))
    }

    pub fn rules(&self) -> Rules {
        self.namespace.rules
    }

    /// A legal move on `board`, which is not over. Once `cancelled` says so this returns soon,
    /// with an answer that is not worth having.
    pub fn choose(
        &mut self,
        board: &Board,
        seed: u64,
        budget: Budget,
        cancelled: &dyn Fn() -> bool,
    ) -> Result<Cell, PluginError> {
        self.refresh()?;
        let call = Call::Choose { position: board.into(), level: self.level, seed, budget };
        self.with_process(|process| match process.call(&call, budget.time + GRACE, cancelled)? {
            Reply::Moved(cell) => match board.check(cell) {
                Ok(()) => Ok(cell),
                Err(reason) => Err(Fault::IllegalMove(reason.to_string())),
            },
            _ => Err(Fault::unexpected_reply()),
        })
    }

    /// Learns from a finished game and stores the result. Returns what was learned, in sentences.
    pub fn learn(&mut self, board: &Board, side: Side) -> Result<Vec<String>, EngineError> {
        self.study(board, side)?;
        self.commit()
    }

    /// Learns from a finished game, for this engine's next moves. [`commit`](Self::commit) stores it.
    pub fn study(&mut self, board: &Board, side: Side) -> Result<(), PluginError> {
        if !self.info.learns {
            return Ok(());
        }
        self.refresh()?;
        let studied = self.study_game(Played::new(board, side, self.level))?;
        if !studied.changes.is_empty() {
            self.uncommitted.push(studied);
        }
        Ok(())
    }

    /// Stores all that was studied, or none of it. Returns what was learned, in sentences.
    ///
    /// If the knowledge was changed from elsewhere meanwhile, the games are studied again on top
    /// of that, under the write lock, so that neither side's learning is lost.
    pub fn commit(&mut self) -> Result<Vec<String>, EngineError> {
        if self.uncommitted.is_empty() {
            return Ok(Vec::new());
        }
        let (knowledge, namespace) = (self.knowledge.clone(), self.namespace.clone());
        let revision = knowledge.update(&namespace, self.loaded, |newer| {
            if let Some(snapshot) = newer {
                self.load(snapshot)?;
            }
            let changes = self.uncommitted.iter().flat_map(|studied| &studied.changes);
            Ok::<_, EngineError>(changes.cloned().collect())
        })?;
        self.loaded = Some(revision);
        Ok(self.uncommitted.drain(..).flat_map(|studied| studied.report).collect())
    }

    fn study_game(&mut self, game: Played) -> Result<Studied, PluginError> {
        let call = Call::Learn(game.clone());
        self.with_process(|process| match process.call(&call, LEARNING_TIME, &|| false)? {
            Reply::Learned { report, changes } => Ok(Studied { game, report, changes }),
            _ => Err(Fault::unexpected_reply()),
        })
    }

    /// Brings the child's copy of its knowledge up to date.
    fn refresh(&mut self) -> Result<(), PluginError> {
        if self.info.learns
            && let Some(snapshot) = self.knowledge.newer_than(&self.namespace, self.loaded)
        {
            self.load(snapshot)?;
        }
        Ok(())
    }

    fn load(&mut self, Snapshot { revision, entries }: Snapshot) -> Result<(), PluginError> {
        let mut entries = entries.into_iter().peekable();
        let mut first = true;
        while first || entries.peek().is_some() {
            let (mut part, mut bytes) = (Vec::new(), 0);
            while let Some((key, value)) = entries.next_if(|_| bytes < PART_BYTES) {
                bytes += size_of::<u64>() + key.len() + value.len();
                part.push((key, value));
            }
            let call = Call::Load { first, entries: part };
            self.with_process(|process| process.call(&call, PROMPT, &|| false))?;
            first = false;
        }
        for studied in std::mem::take(&mut self.uncommitted) {
            let again = self.study_game(studied.game)?;
            self.uncommitted.push(again);
        }
        self.loaded = Some(revision);
        Ok(())
    }

    fn with_process<T>(
        &mut self,
        call: impl FnOnce(&mut Process) -> Result<T, Fault>,
    ) -> Result<T, PluginError> {
        let blame = |fault, log| PluginError { plugin: self.info.name.clone(), fault, log };
        let mut process = match self.process.take() {
            Some(process) => process,
            None => match Process::start(&self.launcher, &self.source) {
                Ok((process, _)) => process,
                Err(fault) => return Err(blame(fault, None)),
            },
        };
        match call(&mut process) {
            Ok(value) => {
                self.process = Some(process);
                Ok(value)
            }
            Err(fault) => {
                process.end();
                self.loaded = None;
                Err(blame(
                    fault,
                    process.wrote_output().then(|| self.launcher.log_path(&self.source)),
                ))
            }
        }
    }
}

/// Starts the plugin that `spec` names: the file at its path, or the first with its id.
fn locate(
    launcher: &Launcher,
    spec: &EngineSpec,
) -> Result<(Source, Process, PluginInfo), EngineError> {
    let missing = || EngineError::NoPlugin(spec.plugin.clone());
    let start = |source: Source| match Process::start(launcher, &source) {
        Ok((process, info)) => Ok((source, process, info)),
        Err(fault) => Err(PluginError { plugin: source.short_name(), fault, log: None }),
    };
    if let Some(path) = spec.path() {
        let path = std::path::absolute(path).ok().filter(|path| path.exists());
        return Ok(start(Source::File(path.ok_or_else(missing)?))?);
    }
    for source in launcher.sources() {
        match &source {
            Source::Bundled(id) if *id == spec.plugin => return Ok(start(source)?),
            Source::Bundled(_) => {}
            // A file that does not load has no id, and the catalog lists it with its reason.
            Source::File(_) => match start(source) {
                Ok(found) if found.2.id == spec.plugin => return Ok(found),
                _ => {}
            },
        }
    }
    Err(missing())
}
