//! The child process: loads one plugin and answers the application's calls.

mod gomocup;
mod library;
mod script;

use std::fs::File;
use std::io::{self, Read, Write};
use std::os::fd::{AsFd, IntoRawFd};
use std::os::unix::fs::FileTypeExt;
use std::os::unix::net::UnixStream;
use std::path::{Path, PathBuf};
use std::thread;

use gomocup::Brain;
use inarow_base::translation;
pub use library::Library;
use rustix::event::{PollFd, PollFlags, poll};
use rustix::fs::{MemfdFlags, memfd_create};
use rustix::process::{PTracer, Signal, getpid, kill_process, kill_process_group, set_ptracer};
use script::Script;

pub use super::protocol::SUBCOMMAND;
use super::protocol::{self, Answer, ChildSettings, Plugin};
use super::{Fault, FileKind};

/// The plugin that a child is to load.
pub enum Code<'a> {
    File(&'a Path),
    Embedded(&'a [u8]),
}

/// A plugin, of which nothing has run yet.
enum Fetched<'a> {
    Library(PathBuf),
    Program(&'a Path),
    Script(&'a Path),
}

/// Serves the application on the socket that is standard output, until either ends.
pub fn serve(code: Code) -> io::Result<()> {
    close_inherited_files();
    let socket = take_socket()?;
    let settings: ChildSettings = protocol::receive(&socket)?;
    let _ = rustix::thread::set_name(c"inarow-plugin");
    translation::activate(std::env::var(translation::VARIABLE).as_deref());
    if let Code::File(path) = code {
        translation::adopt_plugins_own(path);
        if settings.has_terminal {
            let _ = set_ptracer(PTracer::Any);
            writeln!(io::stderr(), "debug: {} is in process {}", path.display(), getpid())?;
        }
    }
    let fetched = fetch(code, settings.has_terminal);
    // The sandbox comes before the watchdog, since a library could take over a thread outside it.
    let confined = settings.confinement.as_ref().map_or(Ok(()), |confinement| confinement.enter());
    // The watchdog comes before loading, since a library's constructor can hang too.
    die_with_parent(socket.try_clone()?)?;
    let ours = socket.try_clone()?;
    let loaded = confined.and(fetched).and_then(|fetched| load(fetched, ours, &settings));
    let info = loaded.as_ref().map(|plugin| plugin.info()).map_err(Fault::clone);
    protocol::send(&socket, &Answer::Done(info))?;
    match loaded {
        Ok(mut plugin) => protocol::answer_calls(&mut *plugin, &socket),
        Err(_) => Ok(()),
    }
}

/// Closes the files that the user's shell left open, which would be a way out of the sandbox.
#[allow(unsafe_code, reason = "no crate in use wraps this system call")]
fn close_inherited_files() {
    // SAFETY: nothing in this process owns a descriptor yet, beyond the standard three.
    unsafe { libc::syscall(libc::SYS_close_range, 3, u32::MAX, 0) };
}

/// Moves the socket away from standard output, which then leads to the log.
fn take_socket() -> io::Result<UnixStream> {
    let output = File::from(io::stdout().as_fd().try_clone_to_owned()?);
    if !output.metadata()?.file_type().is_socket() {
        return Err(io::Error::other(format!("{SUBCOMMAND} is for the program's own use")));
    }
    rustix::stdio::dup2_stdout(io::stderr())?;
    Ok(std::os::fd::OwnedFd::from(output).into())
}

/// Kills this child once the application's end of the socket closes. A child under a debugger has
/// no lifeline to do that.
fn die_with_parent(socket: UnixStream) -> io::Result<()> {
    thread::Builder::new().name("watchdog".into()).spawn(move || {
        while poll(&mut [PollFd::new(&socket, PollFlags::RDHUP)], None).is_err() {}
        let _ = kill_process_group(getpid(), Signal::KILL);
        let _ = kill_process(getpid(), Signal::KILL);
    })?;
    Ok(())
}

fn fetch(code: Code<'_>, debug: bool) -> Result<Fetched<'_>, Fault> {
    let copy = match code {
        Code::File(path) => match FileKind::of(path)? {
            FileKind::Program => return Ok(Fetched::Program(path)),
            FileKind::Script => return Ok(Fetched::Script(path)),
            // A profiler reads the symbols from the file after the process has ended.
            FileKind::Library if debug => return Ok(Fetched::Library(path.to_owned())),
            FileKind::Library => File::open(path).and_then(in_memory),
        },
        Code::Embedded(bytes) => in_memory(bytes),
    };
    let copy = copy.map_err(|error| Fault::CannotLoad(error.to_string()))?;
    // The copy stays open for a debugger, which would take `/proc/self` for its own process.
    Ok(Fetched::Library(format!("/proc/{}/fd/{}", getpid(), copy.into_raw_fd()).into()))
}

fn load(
    fetched: Fetched,
    socket: UnixStream,
    settings: &ChildSettings,
) -> Result<Box<dyn Plugin>, Fault> {
    Ok(match fetched {
        Fetched::Library(path) => Box::new(Library::open(&path, Some(socket))?),
        Fetched::Program(path) => Box::new(Brain::open(path, socket, settings)?),
        Fetched::Script(path) => Box::new(Script::open(path, socket, settings)?),
    })
}

/// Copies a library, so that overwriting its file cannot change code that is in use.
fn in_memory(mut library: impl Read) -> io::Result<File> {
    let mut copy = File::from(memfd_create(c"inarow-plugin", MemfdFlags::CLOEXEC)?);
    io::copy(&mut library, &mut copy)?;
    Ok(copy)
}
