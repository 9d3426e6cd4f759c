//! A running Python, as lines of JSON in and out. `inarow_runner.py` is the other end.

use std::ffi::OsStr;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::os::fd::AsRawFd;
use std::os::unix::net::UnixStream;
use std::path::Path;
use std::process::{Child, Command};

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::{FdFlags, fcntl_setfd};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::{Denial, Fault, SCRIPT_MODULE};

/// The modules that Python is sent. Each may import those before it.
const MODULES: [(&str, &str); 4] = [
    ("inarow", SCRIPT_MODULE),
    ("inarow_connectx", include_str!("../../../../../data/python/inarow_connectx.py")),
    ("inarow_sandbox", include_str!("../../../../../data/python/inarow_sandbox.py")),
    ("inarow_runner", include_str!("../../../../../data/python/inarow_runner.py")),
];
const BOOTSTRAP: &str = include_str!("../../../../../data/python/bootstrap.py");
const MOST_LINE_BYTES: u64 = 16 << 20;
/// How often a wait checks that Python lives. A process that it forked can hold the socket open.
const LIVENESS_INTERVAL: Timespec = Timespec { tv_sec: 0, tv_nsec: 50_000_000 };

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Line<R, P> {
    Done(R),
    Progress(P),
    Raised(String),
    Denied(String, Denial),
    Failed(String),
    Undescribed(String),
}

pub struct Channel {
    python: Child,
    socket: BufReader<UnixStream>,
    /// The socket to the application. Anything that arrives on it during a call means "stop".
    pub application: UnixStream,
}

impl Channel {
    /// Starts Python in this process's group, so that the two end together.
    pub fn open(
        interpreter: &OsStr,
        script: &Path,
        application: UnixStream,
    ) -> io::Result<Channel> {
        let (mut socket, theirs) = UnixStream::pair()?;
        for (_, source) in MODULES {
            socket.write_all(source.as_bytes())?;
        }
        fcntl_setfd(&theirs, FdFlags::empty())?;
        let python = Command::new(interpreter)
            .args(["-B", "-u", "-X", "utf8", "-c", BOOTSTRAP])
            .arg(script)
            .arg(theirs.as_raw_fd().to_string())
            .args(MODULES.map(|(name, source)| format!("{name}={}", source.len())))
            // The order of a set must not change a move.
            .env("PYTHONHASHSEED", "0")
            .spawn()?;
        Ok(Channel { python, socket: BufReader::new(socket), application })
    }

    pub fn call<R: DeserializeOwned>(
        &mut self,
        name: &str,
        argument: impl Serialize,
    ) -> Result<R, Fault> {
        self.stream(name, argument, |_, (): ()| {})
    }

    /// Makes a call, and gives `progress` the socket to the application and all that is sent on the
    /// way.
    pub fn stream<R: DeserializeOwned, P: DeserializeOwned>(
        &mut self,
        name: &str,
        argument: impl Serialize,
        mut progress: impl FnMut(&UnixStream, P),
    ) -> Result<R, Fault> {
        let garbled = |error: serde_json::Error| Fault::Garbled(error.to_string());
        self.send(serde_json::to_vec(&(name, argument)).map_err(garbled)?);
        let mut has_stopped = false;
        loop {
            let line = self.receive(&mut has_stopped)?;
            return match serde_json::from_slice(&line).map_err(garbled)? {
                Line::Progress(news) => {
                    progress(&self.application, news);
                    continue;
                }
                Line::Done(reply) => Ok(reply),
                Line::Raised(exception) => Err(Fault::Raised(exception)),
                Line::Denied(exception, denial) => Err(Fault::Denied(exception, denial)),
                Line::Failed(reason) => Err(Fault::Failed(reason)),
                Line::Undescribed(reason) => Err(Fault::BadDescriptor(reason)),
            };
        }
    }

    /// Sends a line. A Python that has gone is found out by the next wait.
    fn send(&mut self, mut line: Vec<u8>) {
        line.push(b'\n');
        let _ = self.socket.get_mut().write_all(&line);
    }

    fn receive(&mut self, has_stopped: &mut bool) -> Result<Vec<u8>, Fault> {
        while self.socket.buffer().is_empty() {
            let mut ends = [self.socket.get_ref(), &self.application]
                .map(|end| PollFd::new(end, PollFlags::IN));
            let watched = if *has_stopped { 1 } else { 2 };
            let _ = poll(&mut ends[..watched], Some(&LIVENESS_INTERVAL));
            match ends.map(|end| !end.revents().is_empty()) {
                [true, _] => break,
                [_, true] => {
                    // An empty line asks it to stop.
                    self.send(Vec::new());
                    *has_stopped = true;
                }
                _ => {
                    if let Ok(Some(status)) = self.python.try_wait() {
                        return Err(Fault::ended(status));
                    }
                }
            }
        }
        let mut line = Vec::new();
        match (&mut self.socket).take(MOST_LINE_BYTES).read_until(b'\n', &mut line) {
            Ok(1..) => Ok(line),
            _ => Err(Fault::ended(self.python.wait().unwrap_or_default())),
        }
    }
}

/// Lets the script's `atexit` run. The application does not wait long.
impl Drop for Channel {
    fn drop(&mut self) {
        let _ = self.socket.get_ref().shutdown(std::net::Shutdown::Both);
        let _ = self.python.wait();
    }
}
