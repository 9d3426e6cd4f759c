use std::path::PathBuf;
use std::thread;

use ai_api::Rules;

use super::process::Process;
use super::user_folder::is_disabled;
use super::{Fault, FileKind, Launcher, PluginInfo, Source};

/// The plugins that there are.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Catalog {
    pub plugins: Vec<Listing>,
    pub unusable: Vec<Unusable>,
    pub disabled: Vec<PathBuf>,
    /// The games that each plugin was asked about.
    pub games: Vec<Rules>,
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
        let sources = launcher.sources();
        let disabled = launcher.files().into_iter().filter(|file| is_disabled(file)).collect();
        let mut catalog = Catalog { games: games.to_vec(), disabled, ..Catalog::default() };
        // Together, so that one that hangs delays the rest only once; in batches, so that a
        // crowded folder does not start hundreds of processes.
        for batch in sources.chunks(16) {
            thread::scope(|scope| {
                let start = |source| scope.spawn(move || interview(launcher, source, games));
                let interviews: Vec<_> = batch.iter().map(start).collect();
                for (source, interview) in batch.iter().zip(interviews) {
                    let listing =
                        interview.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
                    catalog.add(source, listing);
                }
            });
        }
        catalog
    }

    fn add(&mut self, source: &Source, listing: Result<Listing, Fault>) {
        let fault = match listing {
            Err(fault) => fault,
            Ok(listing) => match (self.find(&listing.info.id), source) {
                (None, _) => return self.plugins.push(listing),
                // Replacing a bundled plugin is what the order of the folders is for.
                (Some(_), Source::Bundled(_)) => return,
                (Some(earlier), Source::File(_)) => Fault::Hidden(earlier.source.to_string()),
            },
        };
        self.unusable.push(Unusable { source: source.clone(), fault });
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
    if let Source::File(path) = source {
        // No process is needed to see that an engine's data file is no plugin.
        FileKind::of(path)?;
    }
    let (process, info) = Process::start(launcher, source)?;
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
