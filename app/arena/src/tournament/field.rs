//! Who takes part: from the engines and folders that were named to started engines.

use std::path::Path;
use std::time::SystemTime;

use ai_api::Rules;
use inarow_base::plain_text;
use inarow_game::{EngineSpec, PluginRef};
use inarow_host::{Engine, EngineError, Launcher, Source, finding};
use serde::{Deserialize, Serialize};

use super::{Entries, Plan};
use crate::without_paths;

const MOST_NAME_CHARACTERS: usize = 400;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Entrant {
    /// What the results call the entrant: its id, level and options, and never a path. Entrants
    /// that share an id go by their files' names, and those of a download by their students'.
    #[serde(with = "parts")]
    pub label: EngineSpec,
    /// The plugin's own name for itself.
    pub name: String,
    /// The engine to start, with any path made absolute.
    #[serde(with = "parts")]
    pub engine: EngineSpec,
    /// A digest of its file when the tournament began. A journal of 0.2.0 lacks it. So does a
    /// bundled plugin, whose tournament must still go on after an upgrade.
    fingerprint: Option<String>,
}

impl Entrant {
    pub(crate) fn of(given: &EngineSpec, engine: &Engine) -> Entrant {
        Entrant {
            label: engine.spec(),
            name: without_paths(&engine.info().name),
            engine: EngineSpec { plugin: absolute(given), ..engine.spec() },
            fingerprint: engine.source().fingerprint(),
        }
    }

    /// A member of a class, who goes by a name and is started by nobody.
    pub(super) fn named(name: String) -> Entrant {
        let label = EngineSpec { plugin: PluginRef::Id(name), level: None, options: Vec::new() };
        Entrant { engine: label.clone(), label, name: String::new(), fingerprint: None }
    }

    /// Whether `engine`, which was started for this entrant, is no longer the one that played when
    /// the tournament had `begun`.
    pub(super) fn has_changed(&self, engine: &Engine, begun: SystemTime) -> bool {
        if self.fingerprint.is_some() {
            return self.fingerprint != engine.source().fingerprint();
        }
        let modified = engine.source().file().and_then(|it| it.metadata().ok()?.modified().ok());
        modified.is_some_and(|modified| modified > begun)
    }
}

/// An engine that was left out. Its name and its error hold no path.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Skipped {
    pub engine: String,
    pub error: String,
    /// The engine's file, if the sandbox may have caused the error.
    #[serde(skip)]
    pub untrusted: Option<Box<Path>>,
}

impl Skipped {
    pub(crate) fn new(launcher: &Launcher, given: &EngineSpec, error: EngineError) -> Skipped {
        let mut named = given.clone();
        if let PluginRef::Path(file) = absolute(given) {
            named.plugin = PluginRef::Id(launcher.title(&Source::File(file)));
        }
        let (error, untrusted) = match error {
            EngineError::Plugin(it) => (format!("{} {}", it.plugin, it.fault), it.untrusted),
            EngineError::NoPlugin(_) => {
                (EngineError::NoPlugin(named.plugin.to_string()).to_string(), None)
            }
            error => (error.to_string(), None),
        };
        Skipped {
            engine: plain(&named.to_string()),
            error: without_paths(&plain(&error)),
            untrusted,
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Field {
    pub entrants: Vec<Entrant>,
    pub skipped: Vec<Skipped>,
}

impl Field {
    /// Starts the engines, and returns those that can play with the field that they make.
    pub(super) fn admit(
        launcher: &Launcher,
        entries: &Entries,
        plan: &Plan,
    ) -> Result<(Field, Vec<Engine>), EngineError> {
        let mut field = Field::default();
        let mut engines = Vec::new();
        for (index, given) in entries.engines.iter().enumerate() {
            // Without its first engine, a gauntlet would be another's.
            let may_be_skipped = entries.skip_broken && !(plan.gauntlet && index == 0);
            match Engine::start(launcher, given, plan.rules) {
                Ok(engine) => {
                    let mut entrant = Entrant::of(given, &engine);
                    if let Some(student) = entries.student_of(given) {
                        entrant.label =
                            EngineSpec { plugin: PluginRef::Id(student.into()), ..given.clone() };
                        entrant.name = student.into();
                    }
                    field.entrants.push(entrant);
                    engines.push(engine);
                }
                Err(error) if may_be_skipped => {
                    let mut skipped = Skipped::new(launcher, given, error);
                    if let Some(student) = entries.student_of(given) {
                        skipped.engine = student.into();
                    }
                    field.skipped.push(skipped);
                }
                Err(error) => return Err(error),
            }
        }
        field.tell_namesakes_apart();
        Ok((field, engines))
    }

    /// Renames each file whose id another entrant has too: after the file, if that is not enough
    /// after its folder as well, and at last with a number.
    fn tell_namesakes_apart(&mut self) {
        for attempt in 0..3 {
            let before = self.entrants.clone();
            for entrant in &mut self.entrants {
                let Some(file) = entrant.engine.path() else { continue };
                let is_same = |other: &Entrant| other.engine.plugin == entrant.engine.plugin;
                let is_namesake =
                    |other: &Entrant| other.label.plugin == entrant.label.plugin && !is_same(other);
                if before.iter().any(is_namesake) {
                    let label = entrant.label.plugin.to_string();
                    let folder = finding::id_of_name(file.parent().unwrap_or(file));
                    let number = 1 + before.iter().position(is_same).unwrap_or_default();
                    entrant.label.plugin = PluginRef::Id(match attempt {
                        0 => finding::id_of_name(file),
                        1 if folder == label => label,
                        1 => format!("{folder}-{label}"),
                        _ => format!("{label}-{number}"),
                    });
                }
            }
        }
    }

    /// Names by their files the entrants that were named by their paths.
    pub(super) fn take_out_paths(&mut self) {
        for entrant in &mut self.entrants {
            if let Some(file) = entrant.label.path() {
                entrant.label.plugin = PluginRef::Id(finding::id_of_name(file));
            }
        }
        self.tell_namesakes_apart();
        for skipped in &mut self.skipped {
            skipped.engine = skipped.engine.rsplit('/').next().unwrap_or_default().to_owned();
            skipped.error = without_paths(&skipped.error);
        }
    }

    pub(super) fn start(
        &self,
        launcher: &Launcher,
        rules: Rules,
    ) -> Result<Vec<Engine>, EngineError> {
        self.entrants.iter().map(|it| Engine::start(launcher, &it.engine, rules)).collect()
    }

    /// Whether the field was made from these entries.
    pub fn is_of(&self, entries: &Entries) -> bool {
        let fits = |given: &EngineSpec, Entrant { engine, .. }: &Entrant| {
            absolute(given) == engine.plugin
                && (given.level.is_none() || given.level == engine.level)
        };
        let mut entrants = self.entrants.iter().peekable();
        let mut others = 0;
        for given in &entries.engines {
            if entrants.next_if(|entrant| fits(given, entrant)).is_none() {
                others += 1;
            }
        }
        entrants.next().is_none() && others == self.skipped.len()
    }
}

fn absolute(spec: &EngineSpec) -> PluginRef {
    match spec.path().map(std::path::absolute) {
        Some(Ok(path)) => PluginRef::Path(path),
        _ => spec.plugin.clone(),
    }
}

fn plain(text: &str) -> String {
    plain_text::one_line(text, MOST_NAME_CHARACTERS)
}

/// Stores an engine as its three parts, since its usual stored form refuses a path.
mod parts {
    use inarow_game::EngineSpec;
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    pub fn serialize<S: Serializer>(spec: &EngineSpec, to: S) -> Result<S::Ok, S::Error> {
        (spec.plugin.to_string(), &spec.level, &spec.options).serialize(to)
    }

    pub fn deserialize<'a, D: Deserializer<'a>>(from: D) -> Result<EngineSpec, D::Error> {
        let (plugin, level, options): (String, _, _) = Deserialize::deserialize(from)?;
        Ok(EngineSpec { plugin: plugin.as_str().into(), level, options })
    }
}
