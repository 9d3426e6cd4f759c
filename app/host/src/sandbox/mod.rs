//! The sandbox, which `docs/sandbox.md` describes. The application decides who goes in and what may
//! be read there, the child [enters](Confinement::enter) it, and a [`ResourceMonitor`] watches what
//! it uses.

mod confinement;
mod environment;
mod monitor;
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

#[derive(Clone, Debug)]
pub struct Sandbox {
    pub confines: Confines,
    pub trust: Trust,
    /// Files that the user named to a debugger. They run outside, as trusted ones do.
    pub debugged: Vec<PathBuf>,
    pub memory_mib: u32,
    /// The folders that hold a tournament's entrants side by side. No entrant may read one whole.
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
