//! A plugin at one level, playing one game's rules: moves checked, knowledge kept in step.

mod learning;
mod search;
mod self_training;
mod set_ups;

use std::collections::BTreeMap;
use std::sync::OnceLock;
use std::time::Duration;

use ai_api::{Board, Budget, Cell, Rules};
pub use learning::Learned;
use learning::Studied;
pub(super) use search::GRACE;
pub use search::usual_reserve;
use tr::tr;

use super::process::{CALL_TIMEOUT, Process};
use super::protocol::{Call, GameClock};
use super::{Fault, FileKind, Launcher, OptionError, PluginError, PluginInfo, Source};
use inarow_game::EngineSpec;
use inarow_store::{Namespace, Revision, StoreError};

#[derive(Debug, thiserror::Error)]
pub enum EngineError {
    #[error("{}", tr!("there is no plugin {id}", id = format!("{:?}", .0)))]
    NoPlugin(String),
    #[error("{}", tr!("{plugin} has no level {level}: it has {levels}", plugin = .plugin, level = format!("{:?}", .level), levels = .levels))]
    NoLevel { plugin: String, level: String, levels: String },
    #[error("{}", tr!("{plugin} does not play {rules}", plugin = .plugin, rules = .rules))]
    Unsupported { plugin: String, rules: Rules },
    #[error(transparent)]
    Option(#[from] OptionError),
    #[error(transparent)]
    Plugin(PluginError),
    /// The plugin cannot be shown the position. That is bad input, and no fault of its own.
    #[error(transparent)]
    Refused(PluginError),
    #[error(transparent)]
    Store(#[from] StoreError),
}

impl From<PluginError> for EngineError {
    fn from(error: PluginError) -> EngineError {
        match error.fault {
            Fault::TakesNoSetUps { .. } => EngineError::Refused(error),
            _ => EngineError::Plugin(error),
        }
    }
}

/// After a fault the child is gone, and the next call starts another.
pub struct Engine {
    launcher: Launcher,
    source: Source,
    info: PluginInfo,
    level: u32,
    /// The value of each option that was set, by its index.
    options: BTreeMap<usize, f64>,
    /// How late the next move may be, if a referee enforces that.
    overage: Option<Duration>,
    clock: Option<GameClock>,
    process: Option<Process>,
    namespace: Namespace,
    /// The stored knowledge that the child's copy started from.
    loaded: Option<Revision>,
    /// What the child has learned since then.
    uncommitted: Vec<Studied>,
    /// The plugin to name when this one is refused a set-up.
    stand_in: OnceLock<Option<String>>,
}

impl Engine {
    pub fn start(
        launcher: &Launcher,
        spec: &EngineSpec,
        rules: Rules,
    ) -> Result<Engine, EngineError> {
        let (source, process, info) = launcher.locate(spec)?;
        let level =
            info.level_index(spec.level.as_deref()).ok_or_else(|| EngineError::NoLevel {
                plugin: info.id.clone(),
                level: spec.level.clone().unwrap_or_default(),
                levels: info.level_ids().join(", "),
            })?;
        let options = spec.options.iter().map(|(name, value)| info.setting(name, value));
        let default_options = launcher.default_options.of(&info).into_iter().map(Ok);
        let mut engine = Engine {
            options: default_options.chain(options).collect::<Result<_, _>>()?,
            overage: None,
            clock: None,
            launcher: launcher.clone(),
            source,
            level: level as u32,
            process: Some(process),
            namespace: Namespace { plugin: info.id.clone(), rules },
            loaded: None,
            uncommitted: Vec::new(),
            stand_in: OnceLock::new(),
            info,
        };
        let options = engine.options.clone();
        engine.with_process(|process| set_options(process, &options))?;
        if engine.with_process(|process| process.supports(rules))? {
            Ok(engine)
        } else {
            Err(EngineError::Unsupported { plugin: engine.info.id, rules })
        }
    }

    /// The engine in `seat`, started there unless it is the one that is wanted.
    pub fn seated<'a>(
        seat: &'a mut Option<(EngineSpec, Engine)>,
        launcher: &Launcher,
        spec: &EngineSpec,
        rules: Rules,
    ) -> Result<&'a mut Engine, EngineError> {
        let seated = match seat.take().filter(|(seated, it)| seated == spec && it.rules() == rules)
        {
            Some(seated) => seated,
            None => (spec.clone(), Engine::start(launcher, spec, rules)?),
        };
        Ok(&mut seat.insert(seated).1)
    }

    pub fn info(&self) -> &PluginInfo {
        &self.info
    }

    pub fn source(&self) -> &Source {
        &self.source
    }

    /// With the level spelled out, and the options that were set.
    pub fn spec(&self) -> EngineSpec {
        let options = self.options.iter().map(|(&index, &value)| {
            let option = &self.info.options[index];
            (option.id.clone(), option.spell(value))
        });
        let options = options.collect();
        EngineSpec { options, ..EngineSpec::new(&self.info.id, Some(self.level_id())) }
    }

    /// Does before a game what is no part of a move's time: starting again after a fault, loading
    /// knowledge, and clearing a Gomocup engine's board.
    pub fn get_ready(&mut self, budget: Budget, opens_with_swap2: bool) -> Result<(), PluginError> {
        self.refresh()?;
        let call = Call::get_ready(self.rules(), budget, opens_with_swap2);
        let kind = self.info.kind;
        self.with_process(|process| match kind {
            FileKind::Program | FileKind::Script => process.call(call, CALL_TIMEOUT, &|| false),
            FileKind::Library => Ok(()),
        })
    }

    /// Whether a move on `board` takes a new game for this engine, and so a
    /// [`get_ready`](Self::get_ready): Gomocup can tell of a pass only by setting the board anew.
    pub fn must_begin_anew(&self, board: &Board) -> bool {
        self.info.kind == FileKind::Program
            && !self.info.analyzes()
            && board.last_move() == Some(Cell::PASS)
    }

    /// Whether its time limits are lifted, for a debugger.
    pub fn is_debugged(&self) -> bool {
        self.launcher.debug
    }

    /// Says how late the coming moves may be. The caller then cancels one that is later. With `None`,
    /// a move that is a little late counts, and a later one is a hang.
    pub fn set_overage(&mut self, overage: Option<Duration>) {
        self.overage = overage;
    }

    /// Sets the clock that a Gomocup engine is told of with the coming moves.
    pub fn set_clock(&mut self, clock: Option<GameClock>) {
        self.clock = clock;
    }

    /// For a fault that only the caller can see.
    pub fn blamed_for(&self, fault: Fault) -> PluginError {
        let has_log = self.launcher.has_log(&self.source);
        self.launcher.blame(&self.source, self.info.name.clone(), fault, has_log)
    }

    fn level_id(&self) -> &str {
        &self.info.levels[self.level as usize].id
    }

    pub fn rules(&self) -> Rules {
        self.namespace.rules
    }

    fn with_process<T>(
        &mut self,
        call: impl FnOnce(&mut Process) -> Result<T, Fault>,
    ) -> Result<T, PluginError> {
        let blame = |fault, has_log| {
            self.launcher.blame(&self.source, self.info.name.clone(), fault, has_log)
        };
        let mut process = match self.process.take() {
            Some(process) => process,
            None => match self.launcher.start(&self.source) {
                Ok((mut process, info)) if info == self.info => {
                    set_options(&mut process, &self.options).map_err(|it| blame(it, false))?;
                    process
                }
                Ok(_) => {
                    return Err(blame(Fault::CannotLoad(tr!("its file was replaced")), false));
                }
                Err(fault) => return Err(blame(fault, false)),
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
                Err(blame(fault, process.wrote_output()))
            }
        }
    }
}

fn set_options(process: &mut Process, options: &BTreeMap<usize, f64>) -> Result<(), Fault> {
    let mut calls = options.iter().map(|(&index, &value)| Call::set_option(index as u32, value));
    calls.try_for_each(|call| process.call(call, CALL_TIMEOUT, &|| false))
}
