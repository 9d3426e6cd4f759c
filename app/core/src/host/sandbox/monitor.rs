//! Counts the memory and the tasks of a plugin and all that it started. The kernel's own limits are
//! for one process or one user, and a plugin that meets them fails in ways that name no cause.

use std::path::Path;
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::sync::{Arc, OnceLock};
use std::thread::{self, JoinHandle};
use std::time::Duration;
use std::{fs, io};

use rustix::process::{Pid, Signal, getpid, kill_process_group, set_child_subreaper};

use super::MOST_TASKS;
use crate::host::Fault;

const POLL_INTERVAL: Duration = Duration::from_millis(50);

/// It must be dropped before the child is reaped, after which the id may be another process's.
pub struct ResourceMonitor {
    watched: Arc<Watched>,
    watching: Option<(Sender<()>, JoinHandle<()>)>,
}

struct Watched {
    child: Pid,
    memory_mib: u32,
    excess: OnceLock<Fault>,
}

impl ResourceMonitor {
    pub fn watch(child: Pid, memory_mib: u32) -> ResourceMonitor {
        let watched = Arc::new(Watched { child, memory_mib, excess: OnceLock::new() });
        let ((alive, dropped), theirs) = (mpsc::channel(), Arc::clone(&watched));
        let thread = thread::spawn(move || {
            while dropped.recv_timeout(POLL_INTERVAL) == Err(RecvTimeoutError::Timeout)
                && theirs.look().is_none()
            {}
        });
        ResourceMonitor { watched, watching: Some((alive, thread)) }
    }

    /// The limit that the plugin has passed, now or earlier. It has then been killed.
    pub fn look(&self) -> Option<Fault> {
        self.watched.look().cloned()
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
    fn look(&self) -> Option<&Fault> {
        if let Some(fault) = self.count().err() {
            self.excess.get_or_init(|| fault);
            let _ = kill_process_group(self.child, Signal::KILL);
        }
        self.excess.get()
    }

    fn count(&self) -> Result<(), Fault> {
        let (mut waiting, mut tasks, mut kib) = (vec![self.child.to_string()], 0, 0);
        while let Some(process) = waiting.pop() {
            let mut peak = None;
            for task in
                fs::read_dir(format!("/proc/{process}/task")).into_iter().flatten().flatten()
            {
                let read = |file| {
                    String::from_utf8_lossy(&fs::read(task.path().join(file)).unwrap_or_default())
                        .into_owned()
                };
                waiting.extend(read("children").split_whitespace().map(str::to_owned));
                // Threads share their memory, but one that has ended no longer shows it.
                peak = peak.or_else(|| peak_kib(&read("status")));
                tasks += 1;
                if tasks > MOST_TASKS {
                    return Err(Fault::TooManyTasks);
                }
            }
            kib += peak.unwrap_or_default();
        }
        if kib >> 10 >= self.memory_mib.into() {
            Err(Fault::OutOfMemory(self.memory_mib))
        } else {
            Ok(())
        }
    }
}

/// The peak, so that memory which is freed between two looks counts too. Pages of files do not
/// count: most are the libraries of this program, and the kernel can drop them.
fn peak_kib(status: &str) -> Option<u64> {
    let field = |name| -> Option<u64> {
        status.lines().find_map(|it| it.strip_prefix(name))?.split_whitespace().next()?.parse().ok()
    };
    Some(field("VmHWM:")?.saturating_sub(field("RssFile:")?))
}

pub(super) fn can_watch() -> bool {
    Path::new("/proc/thread-self/children").exists()
}

/// Keeps every descendant of this process in its tree, where the monitor finds it.
pub(super) fn adopt_orphans() -> io::Result<()> {
    Ok(set_child_subreaper(Some(getpid()))?)
}

/// From a line such as `0.20 0.18 0.12 1/80 11206`.
pub(super) fn tasks_of_the_system() -> io::Result<u64> {
    let load = fs::read_to_string("/proc/loadavg")?;
    let count = load.split_once('/').and_then(|(_, rest)| rest.split(' ').next()?.parse().ok());
    count.ok_or_else(|| io::ErrorKind::InvalidData.into())
}
