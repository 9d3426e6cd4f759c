//! Counts the tasks, the memory and the disk space of a plugin and all that it started, from
//! `/proc`.

use std::collections::BTreeMap;
use std::fs::{self, Metadata};
use std::io::{self, ErrorKind};
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

use rustix::process::{Pid, getpid, set_child_subreaper};

use crate::Fault;
use crate::limits::{MOST_FILE_MIB, MOST_SCRATCH_FILES, MOST_SCRATCH_MIB, MOST_TASKS};

/// A living process of the plugin.
pub struct Member {
    /// The `/proc` folder of one of its living threads. An ended thread no longer shows their
    /// memory.
    thread: PathBuf,
    status: String,
}

/// The processes under `child`, and `child` itself.
pub fn members(child: Pid) -> Result<Vec<Member>, Fault> {
    let mut members = Vec::new();
    let mut waiting = vec![child.to_string()];
    let mut tasks = 0;
    while let Some(process) = waiting.pop() {
        let mut member = None;
        for task in fs::read_dir(format!("/proc/{process}/task")).into_iter().flatten().flatten() {
            tasks += 1;
            if tasks > MOST_TASKS {
                return Err(Fault::TooManyTasks);
            }
            let thread = task.path();
            waiting.extend(read(&thread, "children").split_whitespace().map(str::to_owned));
            if member.is_none() {
                member = Member::of(thread);
            }
        }
        members.extend(member);
    }
    Ok(members)
}

impl Member {
    fn of(thread: PathBuf) -> Option<Member> {
        let status = read(&thread, "status");
        status.contains("VmHWM:").then_some(Member { thread, status })
    }

    /// The most memory that the process has held. Pages of files do not count, since the kernel can
    /// drop them.
    fn peak_kib(&self) -> u64 {
        kib(&self.status, &["VmHWM:"]).saturating_sub(kib(&self.status, &["RssFile:"]))
    }

    fn resident_kib(&self) -> u64 {
        kib(&self.status, &["RssAnon:", "RssShmem:"])
    }

    /// The process's memory, with each page divided among the processes that share it.
    fn share_kib(&self) -> u64 {
        match fs::read_to_string(self.thread.join("smaps_rollup")) {
            Ok(shares) => kib(&shares, &["Pss_Anon:", "Pss_Shmem:"]),
            Err(_) => Member::of(self.thread.clone()).map_or(0, |now| now.resident_kib()),
        }
    }
}

/// Whether one of `members` has ever held `limit_mib`, or all hold that much now. A page that
/// several share counts once.
pub fn exceeds_memory(members: &[Member], limit_mib: u32) -> bool {
    let limit = u64::from(limit_mib) << 10;
    if members.iter().any(|member| member.peak_kib() >= limit) {
        return true;
    }
    // The shares take the kernel a walk over every page, so the quick sum comes first.
    members.iter().map(Member::resident_kib).sum::<u64>() >= limit
        && members.iter().map(Member::share_kib).sum::<u64>() >= limit
}

/// The sizes of a plugin's files, by their inodes.
#[derive(Default)]
pub struct Files(BTreeMap<u64, u64>);

impl Files {
    /// Adds every file in `scratch`. A tree that is too deep to count is over the limit.
    pub fn add_folder(&mut self, scratch: &Path) -> Result<(), Fault> {
        let mut waiting = vec![scratch.to_owned()];
        while let Some(folder) = waiting.pop() {
            let entries = match fs::read_dir(folder) {
                Ok(entries) => entries,
                Err(error) if error.kind() == ErrorKind::InvalidFilename => {
                    return Err(Fault::FilledScratch);
                }
                Err(_) => continue,
            };
            for entry in entries.flatten() {
                let Ok(metadata) = entry.metadata() else { continue };
                self.add(&metadata);
                if self.0.len() > MOST_SCRATCH_FILES as usize {
                    return Err(Fault::FilledScratch);
                } else if metadata.is_dir() {
                    waiting.push(entry.path());
                }
            }
        }
        self.check()
    }

    /// Adds the files of `scratch` that `member` has deleted but still holds, open or mapped.
    pub fn add_deleted(&mut self, member: &Member, scratch: &Path) -> Result<(), Fault> {
        let descriptors = match fs::read_dir(member.thread.join("fd")) {
            Ok(descriptors) => descriptors,
            // A living process that cannot be inspected could hold anything.
            Err(error)
                if error.kind() == ErrorKind::PermissionDenied
                    && Member::of(member.thread.clone()).is_some() =>
            {
                return Err(Fault::FilledScratch);
            }
            Err(_) => return Ok(()),
        };
        let name = scratch.file_name().unwrap_or_default().to_string_lossy();
        for descriptor in descriptors.flatten().map(|entry| entry.path()) {
            if fs::read_link(&descriptor).is_ok_and(|file| file.to_string_lossy().contains(&*name))
                && let Ok(metadata) = descriptor.metadata()
            {
                self.add(&metadata);
            }
        }
        for line in read(&member.thread, "maps").lines() {
            // The size of a file that is only mapped cannot be asked, so it counts as the largest.
            if line.ends_with("(deleted)")
                && line.contains(&*name)
                && let Some(Ok(inode)) = line.split_whitespace().nth(4).map(str::parse)
            {
                self.0.entry(inode).or_insert(u64::from(MOST_FILE_MIB) << 20);
            }
        }
        self.check()
    }

    fn add(&mut self, file: &Metadata) {
        self.0.insert(file.ino(), file.len());
    }

    fn check(&self) -> Result<(), Fault> {
        if self.0.values().sum::<u64>() > u64::from(MOST_SCRATCH_MIB) << 20 {
            Err(Fault::FilledScratch)
        } else {
            Ok(())
        }
    }
}

/// Reads a file in `/proc`, which is empty once its process has gone.
fn read(thread: &Path, file: &str) -> String {
    String::from_utf8_lossy(&fs::read(thread.join(file)).unwrap_or_default()).into_owned()
}

/// The sum of some lines such as `RssAnon:  120 kB`.
fn kib(text: &str, fields: &[&str]) -> u64 {
    let value = |field: &&str| -> Option<u64> {
        let rest = text.lines().find_map(|line| line.strip_prefix(field))?;
        rest.split_whitespace().next()?.parse().ok()
    };
    fields.iter().filter_map(value).sum()
}

pub fn can_be_counted() -> bool {
    Path::new("/proc/thread-self/children").exists()
}

/// Keeps every descendant of this process in its tree, where [`members`] finds it.
pub fn adopt_orphans() -> io::Result<()> {
    Ok(set_child_subreaper(Some(getpid()))?)
}

/// Counts all tasks, from a line such as `0.20 0.18 0.12 1/80 11206`.
pub fn tasks_of_the_system() -> io::Result<u64> {
    let load = fs::read_to_string("/proc/loadavg")?;
    let count = load.split_once('/').and_then(|(_, rest)| rest.split(' ').next()?.parse().ok());
    count.ok_or_else(|| ErrorKind::InvalidData.into())
}
