//! The child process: loads one plugin and answers the application's calls.

mod knowledge;
mod library;
mod mirror;
mod services;

use std::fs::File;
use std::io::{self, Write};
use std::os::fd::{AsFd, AsRawFd};
use std::os::unix::fs::FileTypeExt;
use std::os::unix::net::UnixStream;
use std::path::Path;
use std::thread;

pub use library::Library;
use rustix::event::{PollFd, PollFlags, poll};
use rustix::fs::{MemfdFlags, memfd_create};
use rustix::process::{Signal, getpid, kill_process, kill_process_group};

use super::Fault;
use super::protocol::{self, Answer, Call, Reply};

/// The first argument that makes the program a child. The second names the library: an absolute
/// path, or a bundled plugin's id.
pub const SUBCOMMAND: &str = "plugin-host";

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
    let mut library = match load(code, socket.try_clone()?) {
        Ok(library) => library,
        Err(fault) => return protocol::send(&socket, &Answer::Err(fault)),
    };
    protocol::send(&socket, &Answer::Ok(Reply::Ready(library.info().clone())))?;
    loop {
        let answer = match protocol::receive(&socket)? {
            Call::Supports(rules) => library.supports(rules).map(Reply::Supported),
            Call::Load { first, entries } => {
                library.mirror().load(first, entries);
                Ok(Reply::Loaded)
            }
            Call::Choose { position, level, seed, budget } => library
                .choose(position.rules, &position.moves, level, seed, budget)
                .map(Reply::Moved),
            Call::Learn(game) => {
                library.learn(&game).map(|(learned, changes)| Reply::Learned(learned, changes))
            }
            Call::List { rules, level } => library.list(rules, level).map(Reply::Listed),
            Call::Explain { position, level } => {
                library.explain(&position, level).map(Reply::Explained)
            }
            Call::Forget { rules, ids } => library.forget(rules, &ids).map(Reply::Changed),
            // It has done its work by being seen in the socket.
            Call::Cancel => continue,
            Call::Quit => return Ok(()),
        };
        protocol::send(&socket, &answer)?;
    }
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

fn load(code: Code, socket: UnixStream) -> Result<Library, Fault> {
    match code {
        Code::File(path) => Library::open(path, Some(socket)),
        Code::Embedded(bytes) => {
            let file = in_memory(bytes).map_err(|error| Fault::CannotLoad(error.to_string()))?;
            Library::open(format!("/proc/self/fd/{}", file.as_raw_fd()).as_ref(), Some(socket))
        }
    }
}

fn in_memory(bytes: &[u8]) -> io::Result<File> {
    let mut file = File::from(memfd_create(c"inarow-plugin", MemfdFlags::CLOEXEC)?);
    file.write_all(bytes)?;
    Ok(file)
}
