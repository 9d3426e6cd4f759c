//! Has the kernel kill a plugin's processes when the application ends, however it ends.

#![allow(unsafe_code, reason = "no crate in use wraps these commands of fcntl")]

use std::io;
use std::os::fd::{AsRawFd, OwnedFd};

use rustix::process::Pid;

/// The command that sets the signal for a descriptor's owner. Its number is the same on every
/// architecture.
const F_SETSIG: libc::c_int = 10;

/// Both ends of a pipe, which only the application holds. When either closes, the other signals
/// its owner. The owner is the plugin's process group, and the signal is `SIGKILL`, so this needs
/// nothing of the plugin, and reaches one that is stopped.
pub struct Lifeline {
    _ends: [OwnedFd; 2],
}

impl Lifeline {
    pub fn attach(group: Pid) -> io::Result<Lifeline> {
        let (reader, writer) = io::pipe()?;
        let ends: [OwnedFd; 2] = [reader.into(), writer.into()];
        let commands = [
            (libc::F_SETOWN, -group.as_raw_pid()),
            (F_SETSIG, libc::SIGKILL),
            (libc::F_SETFL, libc::O_ASYNC),
        ];
        for end in &ends {
            for (command, value) in commands {
                // SAFETY: the descriptor is open, and each of these commands takes one integer.
                if unsafe { libc::fcntl(end.as_raw_fd(), command, value) } == -1 {
                    return Err(io::Error::last_os_error());
                }
            }
        }
        Ok(Lifeline { _ends: ends })
    }
}
