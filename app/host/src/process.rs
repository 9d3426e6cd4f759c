//! One child, seen from the application: start it, call it with a deadline, end it.

use std::io::{self, ErrorKind, Read};
use std::process::ExitStatus;
use std::time::Duration;

use ai_api::{Evaluation, Rules};
use rustix::process::{Signal, WaitId, WaitIdOptions, kill_process_group, waitid};
use serde::de::DeserializeOwned;

use super::limits::{
    CALL_TIMEOUT, EXIT_TIMEOUT, FLOOD_BYTES, NO_TIMEOUT, POLL_INTERVAL, STOP_TIMEOUT,
};
use super::protocol::{self, Answer, Call, Request};
use super::sandbox::ResourceMonitor;
use super::spawning::{Spawned, spawn};
use super::{Fault, FileKind, Launcher, PluginInfo, Source, Stopwatch};

type Progress<'a> = &'a mut dyn FnMut(Evaluation) -> Result<(), Fault>;

pub struct Process {
    spawned: Spawned,
    /// Set once the child is reaped, after which its id may be another process's.
    status: Option<ExitStatus>,
    /// Extra time for each call to a Gomocup engine, which may have to be started again. The child
    /// enforces the real limits.
    slack: Duration,
    stop_time: Duration,
    /// Whether the plugin is stopped between calls, so that it cannot think on its opponent's time.
    is_stopped_when_idle: bool,
    monitor: Option<ResourceMonitor>,
}

impl Process {
    /// Starts a plugin. Its id is the one that it asks for, which may be another plugin's.
    pub fn start(launcher: &Launcher, source: &Source) -> Result<(Process, PluginInfo), Fault> {
        let kind = source.file().map_or(Ok(FileKind::Library), FileKind::of)?;
        let spawned = spawn(launcher, source, kind)?;
        let (slack, loading) = match kind {
            _ if launcher.debug => (NO_TIMEOUT, Duration::ZERO),
            FileKind::Program => (2 * (launcher.program_start_time() + EXIT_TIMEOUT), CALL_TIMEOUT),
            FileKind::Script => (Duration::ZERO, launcher.program_start_time()),
            FileKind::Library => (Duration::ZERO, launcher.start_time.unwrap_or(CALL_TIMEOUT)),
        };
        let monitor = spawned.scratch.as_ref().map(|scratch| {
            ResourceMonitor::watch(spawned.group(), launcher.sandbox.memory_mib, scratch.path())
        });
        // The bundled plugins do nothing between calls, and training makes millions of calls.
        let is_stopped_when_idle = source.file().is_some() && spawned.lifeline.is_some();
        let stop_time = launcher.stop_time;
        let mut process =
            Process { spawned, status: None, slack, stop_time, is_stopped_when_idle, monitor };
        let mut info: PluginInfo =
            process.await_reply(0, loading + slack, &|| false, &mut |_| Ok(()))?;
        info.kind = kind;
        if let Some(id) = source.file().and_then(|file| launcher.id_from_name(file, kind)) {
            info.id = id;
        }
        Ok((process, info.validated()?))
    }

    pub fn supports(&mut self, rules: Rules) -> Result<bool, Fault> {
        self.ask(Call::supports(rules))
    }

    /// Makes a call that involves no thinking.
    pub fn ask<R: DeserializeOwned>(&mut self, call: Call<R>) -> Result<R, Fault> {
        self.call(call, CALL_TIMEOUT, &|| false)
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

    /// Like [`call`](Self::call), and gives `progress` each evaluation that is sent on the way.
    pub fn stream<R: DeserializeOwned>(
        &mut self,
        call: Call<R>,
        timeout: Duration,
        cancelled: &dyn Fn() -> bool,
        progress: Progress,
    ) -> Result<R, Fault> {
        let written = self.spawned.output.written();
        self.set_running(true);
        if let Err(error) = protocol::send(&self.spawned.socket, &call.0) {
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
            stopwatch: &stopwatch,
            deadline: timeout,
            output_limit: written + FLOOD_BYTES,
            cancelled: Some(cancelled),
        };
        let mut answer = loop {
            match protocol::receive(&mut wait) {
                Ok(Answer::Progress(evaluation)) => match progress(evaluation) {
                    Ok(()) if stopwatch.elapsed() <= wait.deadline => {}
                    Ok(()) => break Err(Fault::Hung(wait.deadline)),
                    Err(fault) => break Err(fault),
                },
                Ok(Answer::Done(answer)) => break answer.map_err(Fault::made_plain),
                Err(error) => break Err(self.diagnose(error)),
            }
        };
        self.set_running(false);
        // A quick call cannot have taken many resources, and counting them would cost more.
        if let Some(monitor) = &self.monitor
            && (answer.is_err() || stopwatch.elapsed() > POLL_INTERVAL)
            && let Some(excess) = monitor.look()
        {
            answer = Err(excess);
        }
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
        let _ = kill_process_group(self.spawned.group(), signal);
        if let Some(monitor) = &self.monitor {
            monitor.set_running(is_running);
        }
    }

    fn diagnose(&mut self, error: io::Error) -> Fault {
        let excess = self.monitor.as_ref().and_then(ResourceMonitor::excess);
        let status = self.end();
        if let Some(excess) = excess {
            return excess;
        }
        match error.downcast::<Fault>() {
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
            let _ = kill_process_group(self.spawned.group(), Signal::KILL);
            let _ = self.spawned.child.kill();
            let status = self.spawned.child.wait().unwrap_or_default();
            self.spawned.output.finish();
            status
        })
    }

    /// Whether the child has died. It is not reaped here, so that its group can still be killed.
    fn has_died(&self) -> bool {
        let options = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
        matches!(waitid(WaitId::Pid(self.spawned.group()), options), Ok(Some(_)))
    }

    pub fn wrote_output(&self) -> bool {
        self.spawned.output.written() > 0
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        if self.status.is_none() {
            self.set_running(true);
            if protocol::send(&self.spawned.socket, &Request::Quit).is_ok() {
                // The child destroys its instance and exits, which ends this wait.
                let written = self.spawned.output.written();
                let timeout = STOP_TIMEOUT + self.slack.min(EXIT_TIMEOUT);
                let _ = self.await_reply::<()>(written, timeout, &|| false, &mut |_| Ok(()));
            }
            self.end();
        }
    }
}

/// Reads the socket, and between reads watches for a reason to give up.
struct Wait<'a> {
    process: &'a Process,
    stopwatch: &'a Stopwatch,
    deadline: Duration,
    output_limit: u64,
    cancelled: Option<&'a dyn Fn() -> bool>,
}

impl Read for Wait<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut has_died = false;
        loop {
            let elapsed = self.stopwatch.elapsed();
            if self.process.spawned.output.written() > self.output_limit {
                return Err(io::Error::other(Fault::Flooded));
            }
            if self.cancelled.take_if(|cancelled| cancelled()).is_some() {
                protocol::send(&self.process.spawned.socket, &Request::Cancel)?;
                self.deadline = self.deadline.min(elapsed + self.process.stop_time);
            }
            match (&self.process.spawned.socket).read(buffer) {
                Err(error) if error.kind() == ErrorKind::WouldBlock => {}
                result => return result,
            }
            // A process that the child forked may hold the socket open. One more read after the
            // child's death takes its last answer.
            if std::mem::replace(&mut has_died, self.process.has_died()) {
                return Ok(0);
            } else if elapsed > self.deadline {
                return Err(io::Error::other(Fault::Hung(self.deadline)));
            }
        }
    }
}
