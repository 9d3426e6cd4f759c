//! The plugins inside this program, and this program as their host.

use std::io;
use std::path::Path;
use std::sync::OnceLock;

use inarow_base::Folders;
use inarow_store::Reporter;

use crate::Launcher;
use crate::child::{self, Code};

/// Each plugin's id and its shared library.
type Libraries = &'static [(&'static str, &'static [u8])];

static LIBRARIES: OnceLock<Libraries> = OnceLock::new();

/// Registers the program's plugins. `main` calls this first.
pub fn register(libraries: Libraries) {
    LIBRARIES.get_or_init(|| libraries);
}

fn libraries() -> Libraries {
    LIBRARIES.get().copied().unwrap_or_default()
}

pub fn launcher(report: Reporter) -> Launcher {
    let folders = Folders::from_environment();
    folders.make_private();
    let ids = libraries().iter().map(|(id, _)| (*id).to_owned()).collect();

    // This very binary, even if the file has been replaced since it started.
    Launcher::new("/proc/self/exe".into(), ids, folders, report)
}

/// Acts as the child process for `library`: a bundled plugin's id, or a path.
pub fn host(library: &Path) -> io::Result<()> {
    child::serve(match libraries().iter().find(|(id, _)| library == Path::new(id)) {
        Some((_, bytes)) => Code::Embedded(bytes),
        None => Code::File(library),
    })
}
