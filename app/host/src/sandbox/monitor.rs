//! Ends a plugin that passes a limit. The kernel's own limits are for one process, one file or one
//! user, and a plugin that meets them fails in ways that name no cause.

use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::sync::{Arc, OnceLock};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use rustix::process::{Pid, Signal, kill_process_group};

use super::usage::{self, Files, Member};
use crate::Fault;

const POLL_INTERVAL: Duration = Duration::from_millis(50);
/// How long a process that is being started may go on sharing its parent's memory.
const SPAWNING_TIME: Duration = Duration::from_millis(5);

/// Watches one child. Drop it before the child is reaped, after which the id may be another
/// process's.
pub struct ResourceMonitor {
    watched: Arc<Watched>,
    watching: Option<(Sender<()>, JoinHandle<()>)>,
}

struct Watched {
    child: Pid,
    memory_mib: u32,
    scratch: PathBuf,
    is_running: AtomicBool,
    /// Whether the plugin has run since the monitor's thread last looked.
    has_run: AtomicBool,
    excess: OnceLock<Fault>,
}

impl ResourceMonitor {
    pub fn watch(child: Pid, memory_mib: u32, scratch: &Path) -> ResourceMonitor {
        let watched = Arc::new(Watched {
            child,
            memory_mib,
            scratch: scratch.to_owned(),
            is_running: AtomicBool::new(true),
            has_run: AtomicBool::new(true),
            excess: OnceLock::new(),
        });
        let (alive, dropped) = mpsc::channel();
        let theirs = Arc::clone(&watched);
        let thread = thread::spawn(move || {
            while theirs.excess.get().is_none()
                && dropped.recv_timeout(POLL_INTERVAL) == Err(RecvTimeoutError::Timeout)
            {
                if theirs.has_run.swap(false, Relaxed) || theirs.is_running.load(Relaxed) {
                    theirs.enforce(theirs.check_all());
                }
            }
        });
        ResourceMonitor { watched, watching: Some((alive, thread)) }
    }

    /// Says whether the plugin runs. A stopped one cannot take more, and is not watched.
    pub fn set_running(&self, is_running: bool) {
        self.watched.is_running.store(is_running, Relaxed);
        self.watched.has_run.store(true, Relaxed);
    }

    /// Checks the limits now. If one has ever been passed, the plugin is killed and this says
    /// which.
    pub fn look(&self) -> Option<Fault> {
        self.watched.enforce(self.watched.check().map(drop));
        self.excess()
    }

    pub fn excess(&self) -> Option<Fault> {
        self.watched.excess.get().cloned()
    }
}

impl Drop for ResourceMonitor {
    fn drop(&mut self) {
        if let Some((alive, thread)) = self.watching.take() {
            drop(alive);
            let _ = thread.join();
        }
    }
}

impl Watched {
    fn enforce(&self, checked: Result<(), Fault>) {
        if let Err(fault) = checked {
            self.excess.get_or_init(|| fault);
            let _ = kill_process_group(self.child, Signal::KILL);
        }
    }

    /// The checks that are quick enough for the end of a move.
    fn check(&self) -> Result<(Vec<Member>, Files), Fault> {
        let members = usage::members(self.child)?;
        if usage::exceeds_memory(&members, self.memory_mib) {
            // Between `vfork` and `exec`, two processes each show all of one's memory.
            thread::sleep(SPAWNING_TIME);
            let now = usage::members(self.child)?;
            if now.is_empty() || usage::exceeds_memory(&now, self.memory_mib) {
                return Err(Fault::OutOfMemory(self.memory_mib));
            }
        }
        let mut files = Files::default();
        files.add_folder(&self.scratch)?;
        Ok((members, files))
    }

    fn check_all(&self) -> Result<(), Fault> {
        let (members, mut files) = self.check()?;
        for member in &members {
            files.add_deleted(member, &self.scratch)?;
        }
        Ok(())
    }
}
