//! Asks every plugin what it is and which games it plays.

use std::path::PathBuf;
use std::sync::Mutex;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use ai_api::Rules;
use inarow_base::job::lock;
use inarow_game::EngineSpec;

use super::lookup::{self, Started};
use super::user_folder::is_disabled;
use super::{EngineError, Fault, FileKind, Launcher, PluginInfo, Source};

/// The most plugins that are started at once.
const AT_ONCE: usize = 16;
/// After this long without an answer, the plugins that have answered are offered.
const PARTIAL_LIST_AFTER: Duration = Duration::from_secs(1);

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Catalog {
    pub plugins: Vec<Listing>,
    pub unusable: Vec<Unusable>,
    pub disabled: Vec<PathBuf>,
    /// The plugin files that run in the sandbox.
    pub sandboxed: Vec<PathBuf>,
    /// The games that each plugin was asked about.
    pub games: Vec<Rules>,
    /// Some plugins have not answered yet.
    pub is_partial: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Listing {
    pub info: PluginInfo,
    pub source: Source,
    /// The catalog's games that the plugin plays.
    pub supported: Vec<Rules>,
}

/// A file in a plugin folder that cannot be used.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Unusable {
    pub source: Source,
    pub fault: Fault,
}

impl Catalog {
    /// Starts every plugin, asks it about `games`, and ends it.
    pub fn survey(launcher: &Launcher, games: &[Rules]) -> Catalog {
        Catalog::survey_showing(launcher, games, |_| {})
    }

    /// Surveys only the bundled plugins, and so starts no file.
    pub fn of_bundled_ids(launcher: &Launcher, games: &[Rules]) -> Catalog {
        let sources: Vec<_> = launcher.bundled.iter().cloned().map(Source::Bundled).collect();
        Catalog { games: games.to_vec(), ..Catalog::default() }.ask(launcher, &sources, |_| {})
    }

    /// Like [`survey`](Self::survey), but shows `meanwhile` a partial catalog while some plugins
    /// are slow to answer.
    pub fn survey_showing(
        launcher: &Launcher,
        games: &[Rules],
        meanwhile: impl FnMut(Catalog),
    ) -> Catalog {
        let mut catalog = Catalog { games: games.to_vec(), ..Catalog::default() };
        let mut sources = Vec::new();
        for file in launcher.files() {
            if is_disabled(&file) {
                catalog.disabled.push(file);
                continue;
            }
            let source = Source::File(file.clone());
            if launcher.sandbox.holds(&source) && FileKind::of(&file).is_ok() {
                catalog.sandboxed.push(file);
            }
            sources.push(source);
        }
        sources.extend(launcher.bundled.iter().cloned().map(Source::Bundled));
        catalog.ask(launcher, &sources, meanwhile)
    }

    /// A copy of this catalog, with the answers of `sources` added in their order.
    fn ask(
        &self,
        launcher: &Launcher,
        sources: &[Source],
        mut meanwhile: impl FnMut(Catalog),
    ) -> Catalog {
        let gather = |answers: &[Option<Result<Listing, Fault>>]| {
            let mut catalog = self.clone();
            for (source, answer) in sources.iter().cloned().zip(answers.iter().cloned()) {
                match answer {
                    Some(Ok(listing)) => catalog.plugins.push(listing),
                    Some(Err(fault)) => catalog.unusable.push(Unusable { source, fault }),
                    None => catalog.is_partial = true,
                }
            }
            catalog
        };
        let waiting = Mutex::new(sources.iter().enumerate());
        // The bundled plugins come last, and are asked first.
        let next = || lock(&waiting).next_back();
        let (sender, arriving) = mpsc::channel();
        let mut answers = vec![None; sources.len()];
        thread::scope(|scope| {
            for sender in std::iter::repeat_n(sender, AT_ONCE.min(sources.len())) {
                scope.spawn(move || {
                    while let Some((index, source)) = next() {
                        let started = lookup::start(launcher, source);
                        let answer = started.and_then(|it| Listing::ask(it, &self.games));
                        let _ = sender.send((index, answer));
                    }
                });
            }
            let mut has_news = false;
            loop {
                match arriving.recv_timeout(PARTIAL_LIST_AFTER) {
                    Ok((index, answer)) => {
                        answers[index] = Some(answer);
                        has_news = true;
                    }
                    Err(RecvTimeoutError::Timeout) if has_news => {
                        meanwhile(gather(&answers));
                        has_news = false;
                    }
                    Err(RecvTimeoutError::Timeout) => {}
                    Err(RecvTimeoutError::Disconnected) => break,
                }
            }
        });
        gather(&answers)
    }

    pub fn is_sandboxed(&self, source: &Source) -> bool {
        source.file().is_some_and(|file| self.sandboxed.iter().any(|it| it == file))
    }

    pub fn find(&self, id: &(impl PartialEq<str> + ?Sized)) -> Option<&Listing> {
        self.plugins.iter().find(|listing| *id == *listing.info.id)
    }

    /// The plugins that play `rules`, which must be one of the catalog's games.
    pub fn supporting(&self, rules: Rules) -> impl Iterator<Item = &Listing> {
        self.plugins.iter().filter(move |listing| listing.supported.contains(&rules))
    }
}

impl Listing {
    /// Starts the plugin that `spec` names, and asks it about the games that `games_for` chooses.
    pub fn of(
        launcher: &Launcher,
        spec: &EngineSpec,
        games_for: impl FnOnce(&PluginInfo) -> Vec<Rules>,
    ) -> Result<Listing, EngineError> {
        let started = lookup::find(launcher, &spec.plugin)?;
        let games = games_for(&started.info);
        let source = started.source.clone();
        let name = started.info.name.clone();
        Listing::ask(started, &games).map_err(|fault| launcher.blame(&source, &name, fault).into())
    }

    fn ask(mut started: Started, games: &[Rules]) -> Result<Listing, Fault> {
        let mut supported = Vec::new();
        for &rules in games {
            if started.process.supports(rules)? {
                supported.push(rules);
            }
        }
        Ok(Listing { info: started.info, source: started.source, supported })
    }
}
