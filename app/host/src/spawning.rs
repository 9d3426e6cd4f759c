//! Starts a child: in the open, in the sandbox, or for a debugger.

use std::ffi::OsStr;
use std::io;
use std::os::fd::OwnedFd;
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::Once;

use inarow_base::translation;
use rustix::process::{Pid, Resource, getrlimit, setrlimit};

use super::lifeline::Lifeline;
use super::limits::{CALL_TIMEOUT, NO_TIMEOUT, POLL_INTERVAL};
use super::output::Output;
use super::protocol::{self, ChildSettings, SUBCOMMAND};
use super::sandbox::{self, Confinement, Scratch};
use super::{Fault, FileKind, Launcher, Source, own_files, python};

/// Each child takes six descriptors, and a class's tournament has hundreds of children.
const WANTED_OPEN_FILES: u64 = 8192;

pub struct Spawned {
    pub child: Child,
    pub socket: UnixStream,
    pub output: Output,
    /// Only a child in the sandbox has one.
    pub scratch: Option<Scratch>,
    /// Only a child in a process group of its own has one.
    pub lifeline: Option<Lifeline>,
}

impl Spawned {
    pub fn group(&self) -> Pid {
        Pid::from_child(&self.child)
    }
}

pub fn spawn(launcher: &Launcher, source: &Source, kind: FileKind) -> Result<Spawned, Fault> {
    let is_confined = launcher.sandbox.holds(source);
    if is_confined && !sandbox::is_available() {
        return Err(Fault::NoSandbox);
    }
    let interpreter = match source.file() {
        Some(script) if kind == FileKind::Script => Some(python::interpreter(script)?),
        _ => None,
    };
    allow_many_children();
    connect(launcher, source, kind, interpreter.as_deref(), is_confined)
        .map_err(|error| Fault::CannotStart(error.to_string()))
}

fn connect(
    launcher: &Launcher,
    source: &Source,
    kind: FileKind,
    interpreter: Option<&Path>,
    is_confined: bool,
) -> io::Result<Spawned> {
    let scratch = if is_confined { Some(Scratch::create()?) } else { None };
    let has_terminal = launcher.debug && !is_confined;
    let (socket, theirs) = UnixStream::pair()?;
    socket.set_read_timeout(Some(POLL_INTERVAL))?;
    if !launcher.debug {
        socket.set_write_timeout(Some(CALL_TIMEOUT))?;
    }
    let (reader, writer) = io::pipe()?;
    let output = Output::drain(reader, launcher.log_path(source), launcher.echoes_output)?;
    let mut command = command(launcher, source, scratch.as_ref());
    command.stdout(OwnedFd::from(theirs));
    // In a group of its own, the child and all it starts can be ended together. But only the
    // terminal's group may read from the terminal, as pdb does.
    if !has_terminal {
        command.process_group(0).stdin(Stdio::null()).stderr(writer);
    }
    let mut child = command.spawn()?;
    let mut lifeline = None;
    if !has_terminal {
        match Lifeline::attach(Pid::from_child(&child)) {
            Ok(attached) => lifeline = Some(attached),
            Err(error) => {
                child.kill()?;
                child.wait()?;
                return Err(error);
            }
        }
    }
    // Folders are listed while the child starts up. It runs no plugin before it has the settings.
    let confine = |scratch: &Scratch| {
        let own = source.file().map(|file| own_files::link(launcher, file, kind, scratch));
        let memory_mib = launcher.sandbox.memory_mib;
        Confinement::new(own.unwrap_or_default(), kind, interpreter, scratch, memory_mib)
    };
    let named = source.file().map(|file| launcher.namesake(file)).unwrap_or_default();
    let settings = ChildSettings {
        start_time: if launcher.debug { NO_TIMEOUT } else { launcher.program_start_time() },
        has_terminal,
        confinement: scratch.as_ref().map(confine),
        interpreter: interpreter.map(Into::into),
        name: named.file_stem().unwrap_or_default().to_string_lossy().into_owned(),
    };
    // A child that has gone already is found out by the wait for its first answer.
    let _ = protocol::send(&socket, &settings);
    Ok(Spawned { child, socket, output, scratch, lifeline })
}

fn allow_many_children() {
    static RAISED: Once = Once::new();
    RAISED.call_once(|| {
        let mut limit = getrlimit(Resource::Nofile);
        let wanted = limit.maximum.map_or(WANTED_OPEN_FILES, |most| most.min(WANTED_OPEN_FILES));
        limit.current = limit.current.map(|current| current.max(wanted));
        // With the lower limit, a start that fails says why.
        let _ = setrlimit(Resource::Nofile, limit);
    });
}

fn command(launcher: &Launcher, source: &Source, scratch: Option<&Scratch>) -> Command {
    let plugin: &OsStr = match source {
        Source::Bundled(id) => id.as_ref(),
        Source::File(path) => path.as_ref(),
    };
    let mut command = Command::new(&launcher.program);
    command.arg0("inarow").arg(SUBCOMMAND).arg(plugin);
    if let Some(scratch) = scratch {
        command.env_clear().envs(sandbox::variables(scratch.path(), launcher.sandbox.memory_mib));
    }
    command.env(translation::VARIABLE, translation::language().unwrap_or_default());
    command
}
