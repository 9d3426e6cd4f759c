//! What the commands that run plugins work with.

use ai_api::Rules;
use inarow_coach as coach;
use inarow_game::EngineSpec;
use inarow_host::{Catalog, Engine, FileKind, Launcher, PluginInfo, finding};

use super::{Error, Output, Result};

pub struct Context {
    pub launcher: Launcher,
    pub output: Output,
}

impl Context {
    pub fn engine(&self, spec: &EngineSpec, rules: Rules) -> Result<Engine> {
        let spec = finding::typed(spec);
        let mut launcher = self.launcher_for([&spec]);
        // Whoever names a script by its path is working on it, and wants to see what it prints.
        launcher.echoes_output =
            spec.path().is_some_and(|it| FileKind::of(it) == Ok(FileKind::Script));
        Ok(Engine::start(&launcher, &spec, rules)?)
    }

    /// The launcher for engines that the user has typed. `--debug` lets those that are named by
    /// their paths out of the sandbox, and no others.
    pub fn launcher_for<'a>(&self, typed: impl IntoIterator<Item = &'a EngineSpec>) -> Launcher {
        let mut launcher = self.launcher.clone();
        if launcher.debug {
            let paths = typed.into_iter().filter_map(EngineSpec::path);
            launcher.sandbox.debugged.extend(paths.flat_map(std::path::absolute));
        }
        launcher
    }

    /// Starts an engine that `is_able` to do what `verb` says, and refuses any other.
    pub fn engine_to(
        &self,
        verb: &str,
        is_able: fn(&PluginInfo) -> bool,
        spec: &EngineSpec,
        rules: Rules,
    ) -> Result<Engine> {
        let engine = self.engine(spec, rules)?;
        if !is_able(engine.info()) {
            return Err(Error::bad_input(format!("{} does not {verb}", engine.info().id)));
        }
        Ok(engine)
    }

    /// The engine that `choose` picks. It is shown the files only if no bundled plugin will do, so
    /// that no stranger's word is shown as proof in the solver's place.
    pub fn usual(
        &self,
        rules: Rules,
        choose: impl Fn(&Catalog) -> Option<EngineSpec>,
    ) -> Option<EngineSpec> {
        choose(&Catalog::of_bundled_ids(&self.launcher, &[rules]))
            .or_else(|| choose(&Catalog::survey(&self.launcher, &[rules])))
    }

    /// Starts the analyst that is named, or else the usual one for the game.
    pub fn coach(&self, named: Option<&EngineSpec>, rules: Rules) -> Result<Engine> {
        let usual = || self.usual(rules, |catalog| coach::choose(catalog, rules, None));
        let Some(spec) = named.cloned().or_else(usual) else {
            return Err(Error::other(format!("no plugin analyses {rules}")));
        };
        self.engine_to("analyse", PluginInfo::analyzes, &spec, rules)
    }

    pub fn pupil(&self, spec: &EngineSpec, rules: Rules) -> Result<Engine> {
        self.engine_to("learn", PluginInfo::learns, spec, rules)
    }
}
