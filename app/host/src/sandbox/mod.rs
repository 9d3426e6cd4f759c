//! The sandbox, which `docs/sandbox.md` describes. The application decides who goes in and what may
//! be read there, the child [enters](Confinement::enter) it, and a [`ResourceMonitor`] watches what it uses.

mod confinement;
mod environment;
mod monitor;
mod own_files;
mod scratch;
mod system_calls;
mod system_files;
mod trust;
mod usage;

use std::path::PathBuf;

pub(super) use confinement::Confinement;
pub use confinement::is_available;
pub(super) use environment::variables;
pub(super) use monitor::ResourceMonitor;
pub(super) use scratch::Scratch;
pub use trust::Trust;

use super::Source;

pub const USUAL_MEMORY_MIB: u32 = 512;
/// The most processes and threads, together.
pub const MOST_TASKS: u32 = 128;
/// The size of one file in the scratch folder.
pub const MOST_FILE_MIB: u32 = 64;
/// The size of all files in the scratch folder.
pub const MOST_SCRATCH_MIB: u32 = 256;
pub const MOST_SCRATCH_FILES: u32 = 4096;

#[derive(Clone, Debug)]
pub struct Sandbox {
    pub confines: Confines,
    pub trust: Trust,
    /// Files that the user named to a debugger. They run outside, as trusted ones do.
    pub debugged: Vec<PathBuf>,
    pub memory_mib: u32,
    /// Folders that hold a tournament's entrants side by side. None is any entrant's own.
    pub entrant_folders: Vec<PathBuf>,
    /// The files of a tournament's entrants. None may read another.
    pub entrants: Vec<PathBuf>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Confines {
    Nothing,
    /// Every plugin that is neither bundled nor trusted.
    Untrusted,
    Everything,
}

impl Sandbox {
    /// A sandbox for every plugin that is neither bundled nor trusted.
    pub fn new(trust: Trust) -> Sandbox {
        Sandbox {
            confines: Confines::Untrusted,
            trust,
            debugged: Vec::new(),
            memory_mib: USUAL_MEMORY_MIB,
            entrant_folders: Vec::new(),
            entrants: Vec::new(),
        }
    }

    pub fn holds(&self, source: &Source) -> bool {
        match (self.confines, source) {
            (Confines::Everything, _) => true,
            (Confines::Nothing, _) | (Confines::Untrusted, Source::Bundled(_)) => false,
            (Confines::Untrusted, Source::File(file)) => {
                !self.debugged.contains(file) && !self.trust.covers(file)
            }
        }
    }
}
