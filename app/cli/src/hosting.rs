//! The flags that say how any command runs its plugins.

use std::time::Duration;

use clap::value_parser;
use inarow_host::Launcher;
use inarow_host::sandbox::{self, Confines, USUAL_MEMORY_MIB};

use super::{Error, Result};

#[derive(clap::Args)]
pub struct Hosting {
    /// Milliseconds that a plugin may take to start; by default 5000, and 30000 for a script or a Gomocup engine
    #[arg(long, global = true, value_name = "MS", value_parser = value_parser!(u32).range(1..))]
    start_time: Option<u32>,
    /// Run every plugin in the sandbox, even the bundled and the trusted
    #[arg(long, global = true)]
    sandbox: bool,
    /// Run every plugin with your rights, even one that you have not trusted
    #[arg(long, global = true)]
    no_sandbox: bool,
    /// MiB of memory that a plugin may take in the sandbox; by default 512
    #[arg(long, global = true, value_name = "MIB", value_parser = value_parser!(u32).range(1..))]
    memory_limit: Option<u32>,
    /// Lift the time limits, for gdb, perf and pdb. A plugin named by its path gets your rights and the terminal
    #[arg(long, global = true)]
    debug: bool,
}

impl Hosting {
    pub fn check(&self, has_command: bool) -> Result {
        if !has_command && (self.sandbox || self.no_sandbox || self.debug) {
            Err(Error::bad_input(
                "--sandbox, --no-sandbox and --debug go with a command; the window sandboxes each plugin until you trust it",
            ))
        } else if self.sandbox && self.debug {
            Err(Error::bad_input("--debug opens what --sandbox closes: give one of them"))
        } else if self.sandbox && self.no_sandbox {
            Err(Error::bad_input("give --sandbox or --no-sandbox, not both"))
        } else if self.memory_limit.is_some() && self.no_sandbox {
            Err(Error::bad_input("--memory-limit is the sandbox's, which --no-sandbox lifts"))
        } else if self.sandbox && !sandbox::is_available() {
            Err(Error::other(
                "this system cannot enforce --sandbox: that needs Linux 5.13 or later, with Landlock and seccomp",
            ))
        } else {
            Ok(())
        }
    }

    pub fn apply(&self, launcher: &mut Launcher) {
        launcher.start_time = self.start_time.map(|ms| Duration::from_millis(ms.into()));
        launcher.debug = self.debug;
        launcher.sandbox.memory_mib = self.memory_limit.unwrap_or(USUAL_MEMORY_MIB);
        if self.sandbox {
            launcher.sandbox.confines = Confines::Everything;
        } else if self.no_sandbox {
            launcher.sandbox.confines = Confines::Nothing;
        }
    }
}

/// The flags that give another command the same sandbox as `launcher`'s, each after a space.
pub fn sandbox_flags(launcher: &Launcher) -> String {
    let mut flags = String::from(match launcher.sandbox.confines {
        Confines::Everything => " --sandbox",
        Confines::Nothing => " --no-sandbox",
        Confines::Untrusted => "",
    });
    if launcher.sandbox.memory_mib != USUAL_MEMORY_MIB {
        flags += &format!(" --memory-limit {}", launcher.sandbox.memory_mib);
    }
    flags
}
