//! Starts a child: in the open, in the sandbox, or for a debugger.

use std::ffi::OsStr;
use std::fs::Permissions;
use std::io;
use std::os::fd::OwnedFd;
use std::os::unix::fs::PermissionsExt;
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};

use tempfile::TempDir;

use super::output::Output;
use super::process::{CALL_TIMEOUT, NO_TIMEOUT, POLL_INTERVAL};
use super::protocol::{self, ChildSettings};
use super::sandbox::{self, Confinement};
use super::{Fault, FileKind, Launcher, Source, child, python};
use crate::translation;

/// All that a plugin in the sandbox sees of the environment, where secrets are often kept.
const KEPT_VARIABLES: [&str; 7] =
    ["HOME", "LANG", "LC_ALL", "LD_LIBRARY_PATH", "PATH", "RUST_BACKTRACE", "TZ"];

pub struct Spawned {
    pub child: Child,
    pub socket: UnixStream,
    pub output: Output,
    /// Only a child in the sandbox has one.
    pub scratch: Option<TempDir>,
}

pub fn spawn(launcher: &Launcher, source: &Source, kind: FileKind) -> Result<Spawned, Fault> {
    let script = source.file().filter(|_| kind == FileKind::Script);
    let interpreter = script.map(python::interpreter).transpose()?;
    let is_confined = launcher.sandbox.holds(source);
    if is_confined && !sandbox::is_available() {
        return Err(Fault::NoSandbox);
    }
    connect(launcher, source, interpreter, is_confined)
        .map_err(|error| Fault::CannotStart(error.to_string()))
}

fn connect(
    launcher: &Launcher,
    source: &Source,
    interpreter: Option<PathBuf>,
    is_confined: bool,
) -> io::Result<Spawned> {
    let scratch = is_confined.then(scratch_folder).transpose()?;
    let folder = scratch.as_ref().map(TempDir::path);
    let (socket, theirs) = UnixStream::pair()?;
    socket.set_read_timeout(Some(POLL_INTERVAL))?;
    socket.set_write_timeout((!launcher.debug).then_some(CALL_TIMEOUT))?;
    let (reader, writer) = io::pipe()?;
    let output = Output::drain(reader, launcher.log_path(source))?;
    let mut command = command(launcher, source, folder);
    command.stdout(OwnedFd::from(theirs));
    // In a group of its own, the child and all it starts can be ended together. But only the
    // terminal's group may read from the terminal, as pdb does.
    if !launcher.debug {
        command.process_group(0).stdin(Stdio::null()).stderr(writer);
    }
    let child = command.spawn()?;
    // Folders are listed while the child loads its libraries.
    let settings = ChildSettings {
        start_time: if launcher.debug { NO_TIMEOUT } else { launcher.program_start_time() },
        debug: launcher.debug,
        confinement: folder.map(|it| Confinement::of(launcher, source, interpreter.as_deref(), it)),
        interpreter: interpreter.map(Into::into),
    };
    // A child that has gone already is found out by the wait for its first answer.
    let _ = protocol::send(&socket, &settings);
    Ok(Spawned { child, socket, output, scratch })
}

fn scratch_folder() -> io::Result<TempDir> {
    let private = Permissions::from_mode(0o700);
    tempfile::Builder::new().prefix("inarow-scratch-").permissions(private).tempdir()
}

fn command(launcher: &Launcher, source: &Source, scratch: Option<&Path>) -> Command {
    let plugin: &OsStr = match source {
        Source::Bundled(id) => id.as_ref(),
        Source::File(path) => path.as_ref(),
    };
    let mut command = Command::new(&launcher.program);
    command.arg0("inarow").arg(child::SUBCOMMAND).arg(plugin);
    if let Some(scratch) = scratch {
        let kept = KEPT_VARIABLES.iter().filter_map(|name| Some((name, std::env::var_os(name)?)));
        command.env_clear().envs(kept).env("TMPDIR", scratch).env("XDG_CACHE_HOME", scratch);
    }
    command.env(translation::VARIABLE, translation::language().unwrap_or_default());
    command
}
