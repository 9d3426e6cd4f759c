//! The child process: loads one plugin and answers the application's calls.

mod gomocup;
mod library;

use std::fs::File;
use std::io::{self, Read};
use std::os::fd::{AsFd, IntoRawFd};
use std::os::unix::fs::FileTypeExt;
use std::os::unix::net::UnixStream;
use std::path::Path;
use std::thread;
use std::time::Duration;

use gomocup::Brain;
pub use library::Library;
use rustix::event::{PollFd, PollFlags, poll};
use rustix::fs::{MemfdFlags, memfd_create};
use rustix::process::{Signal, getpid, kill_process, kill_process_group};

use super::protocol::{self, Answer, Plugin};
use super::{Fault, FileKind};
use crate::translation;

/// The first argument that makes the program a child. The second names the library: an absolute
/// path, or a bundled plugin's id.
pub const SUBCOMMAND: &str = "plugin-host";

/// The variable that tells a child how many milliseconds a Gomocup engine may take to start.
pub(super) const START_MS: &str = "INAROW_START_MS";
/// Generous, since some load large networks.
pub(super) const PROGRAM_START: Duration = Duration::from_secs(30);
/// What the protocol gives a Gomocup engine after END.
pub(super) const LEAVING: Duration = Duration::from_secs(1);

/// The library that a child is to load.
pub enum Code<'a> {
    File(&'a Path),
    Embedded(&'a [u8]),
}

/// Serves the application on the socket that is standard input, until either ends.
pub fn serve(code: Code) -> io::Result<()> {
    let socket = take_socket()?;
    let _ = rustix::thread::set_name(c"inarow-plugin");
    // Before loading, because a library's constructor can hang too.
    die_with_parent(socket.try_clone()?)?;
    translation::activate(std::env::var(translation::VARIABLE).as_deref());
    if let Code::File(path) = code {
        translation::adopt_plugins_own(path);
    }
    let loaded = load(code, socket.try_clone()?);
    protocol::send(
        &socket,
        &Answer::Done(loaded.as_ref().map(|plugin| plugin.info()).map_err(Fault::clone)),
    )?;
    loaded.map_or(Ok(()), |mut plugin| protocol::answer_calls(&mut *plugin, &socket))
}

/// Moves the socket away from standard input, where a plugin might read it.
fn take_socket() -> io::Result<UnixStream> {
    let input = File::from(io::stdin().as_fd().try_clone_to_owned()?);
    if !input.metadata()?.file_type().is_socket() {
        return Err(io::Error::other(format!("{SUBCOMMAND} is for the program's own use")));
    }
    rustix::stdio::dup2_stdin(File::open("/dev/null")?)?;
    Ok(std::os::fd::OwnedFd::from(input).into())
}

/// However the application ends, its end of the socket closes.
fn die_with_parent(socket: UnixStream) -> io::Result<()> {
    thread::Builder::new().name("watchdog".into()).spawn(move || {
        while poll(&mut [PollFd::new(&socket, PollFlags::RDHUP)], None).is_err() {}
        let _ = kill_process_group(getpid(), Signal::KILL);
        let _ = kill_process(getpid(), Signal::KILL);
    })?;
    Ok(())
}

fn load(code: Code, socket: UnixStream) -> Result<Box<dyn Plugin>, Fault> {
    let copy = match code {
        Code::File(path) if FileKind::of(path)? == FileKind::Program => {
            let millis = std::env::var(START_MS).ok().and_then(|text| text.parse().ok());
            let start_time = millis.map_or(PROGRAM_START, Duration::from_millis);
            return Ok(Box::new(Brain::open(path, socket, start_time)?));
        }
        Code::File(path) => File::open(path).and_then(in_memory),
        Code::Embedded(bytes) => in_memory(bytes),
    };
    let copy = copy.map_err(|error| Fault::CannotLoad(error.to_string()))?;
    // It stays open, so that a backtrace can read the library's symbols.
    let path = format!("/proc/self/fd/{}", copy.into_raw_fd());
    Ok(Box::new(Library::open(path.as_ref(), Some(socket))?))
}

/// A library is run from a copy, so that overwriting its file cannot change code that is in use.
fn in_memory(mut library: impl Read) -> io::Result<File> {
    let mut copy = File::from(memfd_create(c"inarow-plugin", MemfdFlags::CLOEXEC)?);
    io::copy(&mut library, &mut copy)?;
    Ok(copy)
}
