//! The plugins inside this program, and this program as their host.

use std::io;
use std::path::Path;

use inarow_core::Folders;
use inarow_core::host::Launcher;
use inarow_core::host::child::{self, Code};
use inarow_core::store::{Knowledge, Reporter};

/// Ids and libraries, from `build.rs`.
static LIBRARIES: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/bundled.rs"));

pub fn launcher(report: Reporter) -> Launcher {
    let folders = Folders::from_environment();
    folders.make_private();
    let ids = LIBRARIES.iter().map(|(id, _)| (*id).to_owned()).collect();
    let knowledge = Knowledge::new(&folders, report.clone());
    // This very binary, even if the file has been replaced since it started.
    Launcher::new("/proc/self/exe".into(), ids, folders, knowledge).reporting_to(report)
}

/// Acts as the child process for `library`: a bundled plugin's id, or a path.
pub fn host(library: &Path) -> io::Result<()> {
    child::serve(match LIBRARIES.iter().find(|(id, _)| library == Path::new(id)) {
        Some((_, bytes)) => Code::Embedded(bytes),
        None => Code::File(library),
    })
}
