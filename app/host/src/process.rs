//! One child, seen from the application: start it, call it with a deadline, end it.

use std::io::{self, ErrorKind, Read};
use std::os::unix::net::UnixStream;
use std::process::{Child, ExitStatus};
use std::time::Duration;

use ai_api::{Evaluation, Rules};
use rustix::process::{Pid, Signal, WaitId, WaitIdOptions, kill_process_group, waitid};
use serde::de::DeserializeOwned;

use super::identity::id_from_name;
use super::lifeline::Lifeline;
use super::output::{FLOOD_BYTES, Output};
use super::protocol::{self, Answer, Call, Request};
use super::sandbox::{ResourceMonitor, Scratch};
use super::spawning::{Spawned, spawn};
use super::{Fault, FileKind, Launcher, PluginInfo, Source, Stopwatch, child};

/// In place of no limit, so that a sum of times cannot overflow.
pub const NO_TIMEOUT: Duration = Duration::from_secs(365 * 24 * 3600);
/// For loading, and for calls that involve no thinking.
pub const CALL_TIMEOUT: Duration = Duration::from_secs(5);
/// For a plugin that was asked to stop or to quit.
const STOP_TIMEOUT: Duration = Duration::from_millis(250);
/// How often a wait looks at the clock, the output and the caller's wishes.
pub(super) const POLL_INTERVAL: Duration = Duration::from_millis(4);

type Progress<'a> = &'a mut dyn FnMut(Evaluation) -> Result<(), Fault>;

pub struct Process {
    child: Child,
    socket: UnixStream,
    output: Output,
    /// Set once the child is reaped, after which its id may be another process's.
    status: Option<ExitStatus>,
    /// Any call may start a Gomocup engine. The child times that and the search apart, so the
    /// wait here is longer by this much, and only guards against the child itself.
    slack: Duration,
    /// Its processes are stopped between calls, so that it cannot think on its opponent's time.
    is_stopped_when_idle: bool,
    monitor: Option<ResourceMonitor>,
    _lifeline: Option<Lifeline>,
    _scratch: Option<Scratch>,
}

impl Process {
    /// The plugin's id is the one that it asks for. [`Launcher::start`] settles whether it may have it.
    pub fn start(launcher: &Launcher, source: &Source) -> Result<(Process, PluginInfo), Fault> {
        let kind = source.file().map_or(Ok(FileKind::Library), FileKind::of)?;
        let Spawned { child, socket, output, scratch, lifeline } = spawn(launcher, source, kind)?;
        let (slack, loading) = match kind {
            _ if launcher.debug => (NO_TIMEOUT, Duration::ZERO),
            FileKind::Program => {
                (2 * (launcher.program_start_time() + child::EXIT_TIMEOUT), CALL_TIMEOUT)
            }
            // It may import large packages.
            FileKind::Script => (Duration::ZERO, launcher.program_start_time()),
            FileKind::Library => (Duration::ZERO, launcher.start_time.unwrap_or(CALL_TIMEOUT)),
        };
        let monitor = scratch.as_ref().map(|scratch| {
            let memory_mib = launcher.sandbox.memory_mib;
            ResourceMonitor::watch(Pid::from_child(&child), memory_mib, scratch.path().to_owned())
        });
        let mut process = Process {
            child,
            socket,
            output,
            status: None,
            slack,
            // The bundled plugins do nothing between calls, and training makes millions.
            is_stopped_when_idle: source.file().is_some() && lifeline.is_some(),
            monitor,
            _lifeline: lifeline,
            _scratch: scratch,
        };
        let mut info: PluginInfo =
            process.await_reply(0, loading + slack, &|| false, &mut |_| Ok(()))?;
        info.kind = kind;
        if let Some(id) = source.file().and_then(|file| id_from_name(launcher, file, kind)) {
            info.id = id;
        }
        Ok((process, info.validated()?))
    }

    pub fn supports(&mut self, rules: Rules) -> Result<bool, Fault> {
        self.call(Call::supports(rules), CALL_TIMEOUT, &|| false)
    }

    /// Makes a call and waits up to `timeout`. Once `cancelled` says so, the plugin is asked to
    /// stop and has only a moment more. After a fault the child has been ended.
    pub fn call<R: DeserializeOwned>(
        &mut self,
        call: Call<R>,
        timeout: Duration,
        cancelled: &dyn Fn() -> bool,
    ) -> Result<R, Fault> {
        self.stream(call, timeout, cancelled, &mut |_| Ok(()))
    }

    /// The same for a call that sends evaluations on its way.
    pub fn stream<R: DeserializeOwned>(
        &mut self,
        call: Call<R>,
        timeout: Duration,
        cancelled: &dyn Fn() -> bool,
        progress: Progress,
    ) -> Result<R, Fault> {
        let written = self.output.written();
        self.set_running(true);
        if let Err(error) = protocol::send(&self.socket, &call.0) {
            return Err(self.diagnose(error));
        }
        self.await_reply(written, timeout + self.slack, cancelled, progress)
    }

    fn await_reply<R: DeserializeOwned>(
        &mut self,
        written: u64,
        timeout: Duration,
        cancelled: &dyn Fn() -> bool,
        progress: Progress,
    ) -> Result<R, Fault> {
        let stopwatch = Stopwatch::start();
        let mut wait = Wait {
            process: self,
            timeout,
            stopwatch: &stopwatch,
            deadline: timeout,
            output_limit: written + FLOOD_BYTES,
            cancelled: Some(cancelled),
        };
        let answer = loop {
            match protocol::receive(&mut wait) {
                Ok(Answer::Progress(evaluation)) => match progress(evaluation) {
                    Ok(()) if stopwatch.elapsed() <= wait.deadline => {}
                    Ok(()) => break Err(Fault::Hung(timeout)),
                    Err(fault) => break Err(fault),
                },
                Ok(Answer::Done(answer)) => break answer.map_err(Fault::made_plain),
                Err(error) => break Err(self.diagnose(error)),
            }
        };
        self.set_running(false);
        // A quick call cannot have taken much, and a look would cost more than it did.
        let excess = match &self.monitor {
            Some(monitor) if answer.is_err() || stopwatch.elapsed() > POLL_INTERVAL => {
                monitor.look()
            }
            _ => None,
        };
        let answer = excess.map_or(answer, Err);
        if answer.is_err() {
            self.end();
        }
        answer
    }

    fn set_running(&self, is_running: bool) {
        if !self.is_stopped_when_idle || self.status.is_some() {
            return;
        }
        let signal = if is_running { Signal::CONT } else { Signal::STOP };
        // A child that has gone is found out by the next wait.
        let _ = kill_process_group(Pid::from_child(&self.child), signal);
        if let Some(monitor) = &self.monitor {
            monitor.set_running(is_running);
        }
    }

    fn diagnose(&mut self, error: io::Error) -> Fault {
        let (excess, status) =
            (self.monitor.as_ref().and_then(ResourceMonitor::excess), self.end());
        match excess.map_or_else(|| error.downcast::<Fault>(), Ok) {
            Ok(fault) => fault,
            Err(error) if error.kind() == ErrorKind::InvalidData => {
                Fault::Garbled(error.to_string())
            }
            Err(error) if error.kind() == ErrorKind::WouldBlock => Fault::Hung(CALL_TIMEOUT),
            Err(_) => Fault::ended(status),
        }
    }

    /// Kills the child and all that it started. A child that was already dying keeps its status.
    pub fn end(&mut self) -> ExitStatus {
        *self.status.get_or_insert_with(|| {
            self.monitor = None;
            let _ = kill_process_group(Pid::from_child(&self.child), Signal::KILL);
            let _ = self.child.kill();
            let status = self.child.wait().unwrap_or_default();
            self.output.finish();
            status
        })
    }

    /// It is left to be reaped, so that its group can still be killed.
    fn has_died(&self) -> bool {
        let options = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
        matches!(waitid(WaitId::Pid(Pid::from_child(&self.child)), options), Ok(Some(_)))
    }

    pub fn wrote_output(&self) -> bool {
        self.output.written() > 0
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        if self.status.is_none() {
            self.set_running(true);
            if protocol::send(&self.socket, &Request::Quit).is_ok() {
                // The child destroys its instance and exits, which ends this wait.
                let written = self.output.written();
                let timeout = STOP_TIMEOUT + self.slack.min(child::EXIT_TIMEOUT);
                let _ = self.await_reply::<()>(written, timeout, &|| false, &mut |_| Ok(()));
            }
            self.end();
        }
    }
}

/// Reads the socket, and between reads watches for a reason to give up.
struct Wait<'a> {
    process: &'a Process,
    timeout: Duration,
    stopwatch: &'a Stopwatch,
    /// As the stopwatch reads.
    deadline: Duration,
    output_limit: u64,
    cancelled: Option<&'a dyn Fn() -> bool>,
}

impl Read for Wait<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut has_died = false;
        loop {
            let elapsed = self.stopwatch.elapsed();
            if self.process.output.written() > self.output_limit {
                return Err(io::Error::other(Fault::Flooded));
            }
            if self.cancelled.take_if(|cancelled| cancelled()).is_some() {
                protocol::send(&self.process.socket, &Request::Cancel)?;
                self.deadline = self.deadline.min(elapsed + STOP_TIMEOUT);
            }
            match (&self.process.socket).read(buffer) {
                Err(error) if error.kind() == ErrorKind::WouldBlock => {}
                result => return result,
            }
            // What it forked holds the socket open. One more read takes a last answer.
            if std::mem::replace(&mut has_died, self.process.has_died()) {
                return Ok(0);
            } else if elapsed > self.deadline {
                return Err(io::Error::other(Fault::Hung(self.timeout)));
            }
        }
    }
}
