//! What the kernel enforces: Landlock for files, seccomp for the rest, and resource limits.

use std::error::Error;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use landlock::{
    ABI, Access, AccessFs, CompatLevel, Compatible, Ruleset, RulesetAttr, RulesetCreatedAttr,
    RulesetError, Scope, path_beneath_rules,
};
use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
use rustix::thread::{CapabilitySet, CapabilitySets, set_capabilities};
use serde::{Deserialize, Serialize};

use super::{Scratch, system_calls, system_files, usage};
use crate::limits::{MOST_FILE_MIB, MOST_TASKS};
use crate::{Fault, FileKind, python};

/// The version of Landlock that is used. Later ones add only signals, and what seccomp denies.
const WANTED: ABI = ABI::V5;
/// The address space allowed beyond the memory limit, since runtimes reserve far more than they
/// use.
const RESERVED_BYTES: u64 = 4 << 30;
const MOST_OPEN_FILES: u64 = 256;

/// The sandbox of one plugin, as its child is told of it.
#[derive(Debug, Serialize, Deserialize)]
pub struct Confinement {
    readable: Vec<OsString>,
    scratch: OsString,
    working_folder: OsString,
    pub memory_mib: u32,
}

/// Whether this kernel can enforce the sandbox.
pub fn is_available() -> bool {
    required().and_then(Ruleset::create).is_ok()
        && system_calls::can_filter()
        && usage::can_be_counted()
}

fn required() -> Result<Ruleset, RulesetError> {
    let strict = Ruleset::default().set_compatibility(CompatLevel::HardRequirement);
    strict.handle_access(AccessFs::from_all(ABI::V1))
}

impl Confinement {
    /// Lets a plugin read its `own` files, the system's, and those of its runtime.
    pub fn new(
        own: Vec<PathBuf>,
        kind: FileKind,
        interpreter: Option<&Path>,
        scratch: &Scratch,
        memory_mib: u32,
    ) -> Confinement {
        let mut readable = system_files::of_system();
        readable.extend(own);
        if let Some(interpreter) = interpreter {
            readable.extend(python::files_of(interpreter));
        }
        if kind == FileKind::Program {
            readable.extend(system_files::of_runtimes());
        }
        Confinement {
            readable: readable.into_iter().map(Into::into).collect(),
            scratch: scratch.path().into(),
            working_folder: scratch.working_folder().into(),
            memory_mib,
        }
    }

    /// Confines this thread for good, and all that it starts. The process must have no other.
    pub fn enter(&self) -> Result<(), Fault> {
        self.restrict().map_err(|error| Fault::CannotStart(error.to_string()))
    }

    fn restrict(&self) -> Result<(), Box<dyn Error>> {
        std::env::set_current_dir(&self.working_folder)?;
        usage::adopt_orphans()?;
        self.limit_resources()?;
        let none = CapabilitySet::empty();
        set_capabilities(
            None,
            CapabilitySets { effective: none, permitted: none, inheritable: none },
        )?;

        let scopes_signals = required()?.scope(Scope::Signal).is_ok();
        let devices = AccessFs::MakeChar | AccessFs::MakeBlock | AccessFs::IoctlDev;
        required()?
            .set_compatibility(CompatLevel::BestEffort)
            .handle_access(AccessFs::from_all(WANTED))?
            .scope(Scope::Signal)?
            .create()?
            .add_rules(path_beneath_rules(&self.readable, AccessFs::from_read(WANTED)))?
            .add_rules(path_beneath_rules(
                [self.scratch.as_os_str(), "/dev/null".as_ref()],
                AccessFs::from_all(WANTED) & !devices,
            ))?
            .restrict_self()?;
        system_calls::filter(scopes_signals)
    }

    /// Sets the kernel's limits. Those on memory and tasks hold between the monitor's looks.
    fn limit_resources(&self) -> std::io::Result<()> {
        let limits = [
            (Resource::Data, (u64::from(self.memory_mib) << 20) + RESERVED_BYTES),
            // The kernel counts all the user's tasks against this.
            (Resource::Nproc, usage::tasks_of_the_system()? + u64::from(4 * MOST_TASKS)),
            (Resource::Fsize, u64::from(MOST_FILE_MIB) << 20),
            (Resource::Nofile, MOST_OPEN_FILES),
            (Resource::Core, 0),
        ];
        for (resource, wanted) in limits {
            let limit = Some(getrlimit(resource).maximum.map_or(wanted, |most| most.min(wanted)));
            setrlimit(resource, Rlimit { current: limit, maximum: limit })?;
        }
        Ok(())
    }
}
