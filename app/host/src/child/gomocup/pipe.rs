//! A running Gomocup engine, as lines in and out.

use std::io::{self, BufReader, Write};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use inarow_game::gomocup;

use crate::limits::EXIT_TIMEOUT;
use crate::{Fault, Stopwatch};

const POLL_INTERVAL: Duration = Duration::from_millis(1);
/// How often a wait checks that the engine lives. A process that it forked can hold its output
/// open.
const LIVENESS_INTERVAL: Duration = Duration::from_millis(50);

pub struct Pipe {
    child: Child,
    lines: Receiver<String>,
}

impl Pipe {
    /// Starts the engine in this process's group, so that the two end together.
    pub fn open(program: &Path) -> Result<Pipe, Fault> {
        let mut command = Command::new(program);
        command.stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut child = command.spawn().map_err(|error| Fault::CannotStart(error.to_string()))?;
        let output = child.stdout.take().map(BufReader::new);
        let (sender, lines) = mpsc::channel();
        thread::spawn(move || {
            for line in output.into_iter().flat_map(gomocup::lines) {
                // Everything goes to the log, where a flood is noticed too.
                let _ = io::stderr().write_all(format!("{line}\n").as_bytes());
                if !matches!(gomocup::split_command(&line).0.as_str(), "MESSAGE" | "DEBUG") {
                    let _ = sender.send(line);
                }
            }
        });
        Ok(Pipe { child, lines })
    }

    /// Sends one or more lines, each ended with CR LF as the protocol has it. An engine that has
    /// gone is found out by the next wait.
    pub fn send(&mut self, text: &str) {
        if let Some(input) = &mut self.child.stdin {
            let _ = input.write_all(format!("{text}\n").replace('\n', "\r\n").as_bytes());
        }
    }

    /// The first line that `understand` makes something of, or `None` after `timeout`.
    pub fn wait<T>(
        &mut self,
        timeout: Duration,
        mut understand: impl FnMut(&str) -> Option<T>,
    ) -> Result<Option<T>, Fault> {
        let stopwatch = Stopwatch::start();
        loop {
            let left = timeout.saturating_sub(stopwatch.elapsed());
            match self.lines.recv_timeout(left.min(LIVENESS_INTERVAL)) {
                Ok(line) => match understand(&line) {
                    None if stopwatch.elapsed() < timeout => {}
                    answer => return Ok(answer),
                },
                Err(RecvTimeoutError::Timeout) => match self.child.try_wait() {
                    Ok(Some(status)) if !status.success() => return Err(Fault::ended(status)),
                    _ if left <= LIVENESS_INTERVAL => return Ok(None),
                    _ => {}
                },
                Err(RecvTimeoutError::Disconnected) => {
                    return Err(Fault::ended(self.child.wait().unwrap_or_default()));
                }
            }
        }
    }

    /// Sends `END`, and kills an engine that is still there after its time.
    pub fn close(&mut self) {
        self.send("END");
        let deadline = Instant::now() + EXIT_TIMEOUT;
        self.child.stdin.take();
        while matches!(self.child.try_wait(), Ok(None)) && Instant::now() < deadline {
            thread::sleep(POLL_INTERVAL);
        }
        // In the sandbox an old kernel refuses the signal, and the engine ends with its group.
        let _ = self.child.kill().and_then(|()| self.child.wait());
        // Waits until its last output is in the log.
        while Instant::now() < deadline && self.lines.recv_timeout(100 * POLL_INTERVAL).is_ok() {}
    }
}

impl Drop for Pipe {
    fn drop(&mut self) {
        if self.child.stdin.is_some() {
            self.close();
        }
    }
}
