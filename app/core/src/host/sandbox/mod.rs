//! The sandbox, which `docs/sandbox.md` describes. The application decides who goes in and what may
//! be read there, the child [enters](Confinement::enter) it, and a [`ResourceMonitor`] watches what it uses.

mod confinement;
mod monitor;
mod readable;
mod system_calls;
mod trust;

use std::path::PathBuf;

pub(super) use confinement::Confinement;
pub use confinement::is_available;
pub(super) use monitor::ResourceMonitor;
pub use trust::Trust;

use super::Source;

pub const USUAL_MEMORY_MIB: u32 = 512;
/// Processes and threads together.
pub const MOST_TASKS: u32 = 128;
/// The size of one file in the scratch folder.
pub const MOST_FILE_MIB: u32 = 64;

#[derive(Clone, Debug)]
pub struct Sandbox {
    pub confines: Confines,
    pub memory_mib: u32,
    /// Folders that hold plugins side by side, as the plugin folders do.
    pub entrant_folders: Vec<PathBuf>,
}

#[derive(Clone, Debug)]
pub enum Confines {
    Nothing,
    Everything,
    /// Every file but those that the user trusts.
    Untrusted(Trust),
}

impl Default for Sandbox {
    fn default() -> Sandbox {
        let (confines, entrant_folders) = (Confines::Nothing, Vec::new());
        Sandbox { confines, memory_mib: USUAL_MEMORY_MIB, entrant_folders }
    }
}

impl Sandbox {
    pub fn holds(&self, source: &Source) -> bool {
        match (&self.confines, source) {
            (Confines::Everything, _) => true,
            (Confines::Untrusted(trust), Source::File(file)) => !trust.covers(file),
            _ => false,
        }
    }
}
