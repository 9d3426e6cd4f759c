//! Who takes part: from the engines and folders that were named to started engines.

use std::path::{Path, PathBuf};

use ai_api::Rules;
use serde::{Deserialize, Serialize};
use tr::tr;

use crate::game::EngineSpec;
use crate::host::{Engine, EngineError, Launcher, Source, finding};
use crate::plain_text;

const MOST_NAME_CHARACTERS: usize = 400;

/// The engines that were entered, before any is started.
#[derive(Clone, Debug, Default)]
pub struct Entries {
    pub engines: Vec<EngineSpec>,
    /// Those that were given as lists of entrants.
    pub folders: Vec<PathBuf>,
    /// What those folders hold that is no plugin.
    pub passed_over: Vec<PathBuf>,
    /// An engine that cannot play is left out, and does not stop the tournament.
    pub skip_broken: bool,
}

impl Entries {
    /// Enters each plugin in `folder`, with the level and the options of `like`.
    pub fn add_folder(&mut self, folder: &Path, like: &EngineSpec) {
        // A path has a slash.
        let folder = if folder.as_os_str().as_encoded_bytes().contains(&b'/') {
            folder.to_owned()
        } else {
            Path::new(".").join(folder)
        };
        let (plugins, others) = finding::plugins_and_others(&folder);
        let entered =
            |file: PathBuf| EngineSpec { plugin: file.display().to_string(), ..like.clone() };
        self.engines.extend(plugins.into_iter().map(entered));
        self.passed_over.extend(others);
        self.folders.push(folder);
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Entrant {
    /// What results call it: its id, level and options, with its path if another has the same.
    #[serde(with = "parts")]
    pub label: EngineSpec,
    /// The plugin's own name for itself.
    pub name: String,
    /// What starts it, from any folder.
    #[serde(with = "parts")]
    pub engine: EngineSpec,
    /// The name of its file in the folder of logs.
    pub(super) log: String,
}

/// An engine that was left out.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Skipped {
    pub engine: String,
    pub error: String,
    pub(super) log: Option<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Field {
    pub entrants: Vec<Entrant>,
    pub skipped: Vec<Skipped>,
}

impl Field {
    /// Also returns an engine for each entrant.
    pub(super) fn admit(
        launcher: &Launcher,
        entries: &Entries,
        rules: Rules,
    ) -> Result<(Field, Vec<Engine>), EngineError> {
        let (mut started, mut skipped) = (Vec::new(), Vec::new());
        let log_name = |source: &Source| {
            launcher.log_path(source).file_name().unwrap_or_default().display().to_string()
        };
        for given in &entries.engines {
            match Engine::start(launcher, given, rules) {
                Ok(engine) => started.push((given, engine)),
                Err(error) if entries.skip_broken => skipped.push(Skipped {
                    engine: plain(&given.to_string()),
                    log: absolute(given).path().map(|it| log_name(&Source::File(it.to_owned()))),
                    error: plain(&match error {
                        EngineError::Plugin(error) => format!("{} {}", error.plugin, error.fault),
                        error => error.to_string(),
                    }),
                }),
                Err(error) => return Err(error),
            }
        }
        let entrant = |(given, engine): &(&EngineSpec, Engine)| {
            let mut label = engine.spec();
            if started.iter().filter(|(_, other)| other.spec() == label).count() > 1 {
                label.plugin = plain(&given.plugin);
            }
            let (name, log) = (engine.info().name.clone(), log_name(engine.source()));
            let engine = EngineSpec { plugin: absolute(given).plugin, ..engine.spec() };
            Entrant { label, name, engine, log }
        };
        let entrants = started.iter().map(entrant).collect();
        Ok((Field { entrants, skipped }, started.into_iter().map(|(_, engine)| engine).collect()))
    }

    pub(super) fn start(
        &self,
        launcher: &Launcher,
        rules: Rules,
    ) -> Result<Vec<Engine>, EngineError> {
        self.entrants.iter().map(|it| Engine::start(launcher, &it.engine, rules)).collect()
    }

    /// Whether these are the engines that it was made from.
    pub fn is_of(&self, entries: &Entries) -> bool {
        let is_skipped = |spec: &&EngineSpec| {
            self.skipped.iter().any(|skipped| skipped.engine == plain(&spec.to_string()))
        };
        let given = Vec::from_iter(entries.engines.iter().filter(|it| !is_skipped(it)));
        let fits = |(given, Entrant { engine, .. }): (&&EngineSpec, &Entrant)| {
            absolute(given).plugin == engine.plugin
                && (given.level.is_none() || given.level == engine.level)
        };
        given.len() == self.entrants.len() && given.iter().zip(&self.entrants).all(fits)
    }
}

/// A warning for each id under which several files would learn.
pub(super) fn sharing_knowledge(engines: &[Engine]) -> Vec<String> {
    let learners = || engines.iter().filter(|engine| engine.info().learns());
    let has_namesake = |engine: &&Engine| {
        learners().any(|it| it.info().id == engine.info().id && it.source() != engine.source())
    };
    let ids = learners().filter(has_namesake).map(|engine| &engine.info().id);
    let warning = |id| tr!("several entrants have the id {id}, so they share what they learn", id);
    std::collections::BTreeSet::from_iter(ids).into_iter().map(warning).collect()
}

fn absolute(spec: &EngineSpec) -> EngineSpec {
    let path = spec.path().and_then(|path| std::path::absolute(path).ok());
    let plugin = path.map_or_else(|| spec.plugin.clone(), |path| path.display().to_string());
    EngineSpec { plugin, ..spec.clone() }
}

fn plain(text: &str) -> String {
    plain_text::one_line(text, MOST_NAME_CHARACTERS)
}

/// An engine's usual stored form refuses a path.
mod parts {
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    use crate::game::EngineSpec;

    pub fn serialize<S: Serializer>(spec: &EngineSpec, to: S) -> Result<S::Ok, S::Error> {
        (&spec.plugin, &spec.level, &spec.options).serialize(to)
    }

    pub fn deserialize<'a, D: Deserializer<'a>>(from: D) -> Result<EngineSpec, D::Error> {
        let (plugin, level, options) = Deserialize::deserialize(from)?;
        Ok(EngineSpec { plugin, level, options })
    }
}
