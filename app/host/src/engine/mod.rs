//! A plugin at one level, playing one game's rules: moves checked, knowledge kept in step.

mod learning;
mod search;
mod self_training;
mod set_ups;

use std::collections::BTreeMap;
use std::sync::OnceLock;
use std::time::Duration;

use ai_api::{Board, Budget, Cell, Rules};
use inarow_game::EngineSpec;
use inarow_store::{Change, Namespace, Revision};
use tr::tr;

use super::limits::time_without_nodes;
use super::lookup::{self, Started};
use super::process::Process;
use super::protocol::{Call, GameClock, Learned, Played};
use super::{Abilities, EngineError, Fault, FileKind, Launcher, PluginError, PluginInfo, Source};

/// A game that the child has learned from, and that is not stored yet.
struct Studied {
    game: Played,
    learned: Learned,
    changes: Vec<Change>,
}

/// A running plugin. After a fault its child is gone, and the next call starts another.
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
        let Started { source, process, info } = lookup::find(launcher, &spec.plugin)?;
        let Some(level) = info.level_index(spec.level.as_deref()) else {
            let levels = info.level_ids().join(", ");
            let level = spec.level.clone().unwrap_or_default();
            return Err(EngineError::NoLevel { plugin: info.id, level, levels });
        };
        let mut options = launcher.default_options.of(&info);
        for (name, value) in &spec.options {
            options.extend([info.setting(name, value)?]);
        }
        let mut engine = Engine {
            options: options.clone(),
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
        engine.with_process(|process| set_options(process, &options))?;
        if engine.with_process(|process| process.supports(rules))? {
            Ok(engine)
        } else {
            Err(EngineError::Unsupported { plugin: engine.info.id, rules })
        }
    }

    /// The engine in `seat`, which is replaced unless it is the one that is wanted.
    pub fn seated<'a>(
        seat: &'a mut Option<(EngineSpec, Engine)>,
        launcher: &Launcher,
        spec: &EngineSpec,
        rules: Rules,
    ) -> Result<&'a mut Engine, EngineError> {
        seat.take_if(|(seated, engine)| seated != spec || engine.rules() != rules);
        let seated = match seat.take() {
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

    /// The engine's id, level, and the options that were set.
    pub fn spec(&self) -> EngineSpec {
        let options = self.options.iter().map(|(&index, &value)| {
            let option = &self.info.options[index];
            (option.id.clone(), option.spell(value))
        });
        let options = options.collect();
        EngineSpec { options, ..EngineSpec::new(&self.info.id, Some(self.level_id())) }
    }

    /// `budget` as it applies to this plugin. One that cannot count nodes keeps a limit on its
    /// time.
    pub fn fit(&self, mut budget: Budget) -> Budget {
        if !self.info.abilities.contains(Abilities::NODES) {
            budget.time = time_without_nodes(budget);
        }
        budget
    }

    /// Does the work before a game that is on nobody's clock: starting again after a fault, loading
    /// knowledge, and clearing a Gomocup engine's board.
    pub fn get_ready(&mut self, budget: Budget, opens_with_swap2: bool) -> Result<(), PluginError> {
        self.refresh()?;
        let call = Call::get_ready(self.rules(), self.fit(budget), opens_with_swap2);
        let is_library = self.info.kind == FileKind::Library;
        self.with_process(|process| if is_library { Ok(()) } else { process.ask(call) })
    }

    /// Whether the engine needs [`get_ready`](Self::get_ready) before a move on `board`. Gomocup
    /// can tell of a pass only by setting the board anew.
    pub fn must_begin_anew(&self, board: &Board) -> bool {
        self.info.kind == FileKind::Program
            && !self.info.analyzes()
            && board.last_move() == Some(Cell::PASS)
    }

    pub fn is_debugged(&self) -> bool {
        self.launcher.debug
    }

    /// Sets how late the coming moves may be. The caller must cancel one that is later. With
    /// `None`, a move that is a little late counts, and a later one is a hang.
    pub fn set_overage(&mut self, overage: Option<Duration>) {
        self.overage = overage;
    }

    /// Sets the clock that a Gomocup engine is told of with the coming moves.
    pub fn set_clock(&mut self, clock: Option<GameClock>) {
        self.clock = clock;
    }

    /// Makes an error of a fault that only the caller can see.
    pub fn blamed_for(&self, fault: Fault) -> PluginError {
        self.launcher.blame(&self.source, &self.info.name, fault)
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
        let without_log = |error| PluginError { log: None, ..error };
        let mut process = match self.process.take() {
            Some(process) => process,
            None => self.restart().map_err(|fault| without_log(self.blamed_for(fault)))?,
        };
        match call(&mut process) {
            Ok(value) => {
                self.process = Some(process);
                Ok(value)
            }
            Err(fault) => {
                process.end();
                self.loaded = None;
                let error = self.blamed_for(fault);
                Err(if process.wrote_output() { error } else { without_log(error) })
            }
        }
    }

    fn restart(&self) -> Result<Process, Fault> {
        let Started { mut process, info, .. } = lookup::start(&self.launcher, &self.source)?;
        if info != self.info {
            return Err(Fault::CannotLoad(tr!("its file was replaced")));
        }
        set_options(&mut process, &self.options)?;
        Ok(process)
    }
}

fn set_options(process: &mut Process, options: &BTreeMap<usize, f64>) -> Result<(), Fault> {
    for (&index, &value) in options {
        process.ask(Call::set_option(index as u32, value))?;
    }
    Ok(())
}
