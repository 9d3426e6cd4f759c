use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use ai_api::Rules;

use super::process::Process;
use super::user_folder::is_disabled;
use super::{Fault, FileKind, Launcher, PluginInfo, Source};
use inarow_game::EngineSpec;

/// So that a crowded folder does not start hundreds of processes.
const AT_ONCE: usize = 16;
/// After so long without an answer, those that have answered are offered.
const PARTIAL_LIST_AFTER: Duration = Duration::from_secs(1);

/// The plugins that there are.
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
    /// Those of the catalog's games that it plays.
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

    /// Only the bundled plugins. No file is started.
    pub fn of_bundled_ids(launcher: &Launcher, games: &[Rules]) -> Catalog {
        let ask = |id: &String| launcher.interview(&EngineSpec::new(id, None), games).ok();
        let plugins = thread::scope(|scope| {
            let asked = Vec::from_iter(launcher.bundled.iter().map(|id| scope.spawn(|| ask(id))));
            asked.into_iter().filter_map(|thread| thread.join().ok()?).collect()
        });
        Catalog { plugins, games: games.to_vec(), ..Catalog::default() }
    }

    /// Like [`survey`](Self::survey), but `meanwhile` is shown the others while some are slow to answer.
    pub fn survey_showing(
        launcher: &Launcher,
        games: &[Rules],
        mut meanwhile: impl FnMut(Catalog),
    ) -> Catalog {
        let sources = launcher.sources();
        let disabled =
            Vec::from_iter(launcher.files().into_iter().filter(|file| is_disabled(file)));
        let held = sources.iter().filter(|source| launcher.sandbox.holds(source));
        let runnable = held.filter_map(Source::file).filter(|file| FileKind::of(file).is_ok());
        let sandboxed = Vec::from_iter(runnable.map(Path::to_owned));
        let gather = |answers: &[Option<Result<Listing, Fault>>]| {
            let (games, disabled, sandboxed) =
                (games.to_vec(), disabled.clone(), sandboxed.clone());
            let mut catalog = Catalog { games, disabled, sandboxed, ..Catalog::default() };
            for (source, answer) in sources.iter().zip(answers) {
                match answer {
                    Some(listing) => catalog.add(source, listing.clone()),
                    None => catalog.is_partial = true,
                }
            }
            catalog
        };
        let waiting = std::sync::Mutex::new(sources.iter().enumerate());
        let ((sender, arriving), mut answers) = (mpsc::channel(), vec![None; sources.len()]);
        thread::scope(|scope| {
            for sender in std::iter::repeat_n(sender, AT_ONCE.min(sources.len())) {
                // The bundled ones come last, and are asked first.
                let next = || waiting.lock().ok()?.next_back();
                scope.spawn(move || {
                    std::iter::from_fn(next).try_for_each(|(index, source)| {
                        sender.send((index, interview(launcher, source, games))).ok()
                    })
                });
            }
            let mut has_news = false;
            loop {
                match arriving.recv_timeout(PARTIAL_LIST_AFTER) {
                    Ok((index, answer)) => (answers[index], has_news) = (Some(answer), true),
                    Err(RecvTimeoutError::Disconnected) => break,
                    Err(_) if std::mem::take(&mut has_news) => meanwhile(gather(&answers)),
                    Err(_) => {}
                }
            }
        });
        gather(&answers)
    }

    fn add(&mut self, source: &Source, listing: Result<Listing, Fault>) {
        match listing {
            Ok(listing) => self.plugins.push(listing),
            Err(fault) => self.unusable.push(Unusable { source: source.clone(), fault }),
        }
    }

    pub fn is_sandboxed(&self, source: &Source) -> bool {
        source.file().is_some_and(|file| self.sandboxed.iter().any(|it| it == file))
    }

    pub fn find(&self, id: &str) -> Option<&Listing> {
        self.plugins.iter().find(|listing| listing.info.id == id)
    }

    /// The plugins that play one of the catalog's games.
    pub fn supporting(&self, rules: Rules) -> impl Iterator<Item = &Listing> {
        self.plugins.iter().filter(move |listing| listing.supported.contains(&rules))
    }
}

fn interview(launcher: &Launcher, source: &Source, games: &[Rules]) -> Result<Listing, Fault> {
    let (process, info) = launcher.start(source)?;
    Listing::ask(source.clone(), process, info, games)
}

impl Listing {
    pub(super) fn ask(
        source: Source,
        mut process: Process,
        info: PluginInfo,
        games: &[Rules],
    ) -> Result<Listing, Fault> {
        let mut supported = Vec::new();
        for &rules in games {
            if process.supports(rules)? {
                supported.push(rules);
            }
        }
        Ok(Listing { info, source, supported })
    }
}
