//! What a plugin in the sandbox may read.

use std::path::{Path, PathBuf};

use crate::host::file_kind::program_id;
use crate::host::finding::{is_data, is_named_after, listing, plugins_and_others};
use crate::host::{FileKind, Launcher};

const SYSTEM: &[&str] = &[
    "/bin",
    "/dev/random",
    "/dev/urandom",
    "/dev/zero",
    "/etc/ld.so.cache",
    "/etc/localtime",
    "/lib",
    "/lib64",
    "/nix/store",
    "/proc/cpuinfo",
    "/proc/meminfo",
    "/sys/devices/system/cpu",
    "/sys/devices/system/node",
    "/sys/kernel/mm/transparent_hugepage",
    "/usr",
];
/// Debian keeps parts of these runtimes in `/etc`, in folders with their versions.
const RUNTIMES: [&str; 2] = ["/etc/python3", "/etc/java-"];

pub fn of_system() -> impl Iterator<Item = PathBuf> {
    let is_runtime =
        |path: &PathBuf| RUNTIMES.iter().any(|it| path.to_string_lossy().starts_with(it));
    let settings = std::fs::read_dir("/etc").into_iter().flatten().flatten().map(|it| it.path());
    SYSTEM.iter().map(PathBuf::from).chain(settings.filter(is_runtime))
}

/// The file, with its folder if that is its own, or else perhaps the data beside it.
pub fn of_plugin(launcher: &Launcher, file: &Path) -> Vec<PathBuf> {
    let real = |folders: &[PathBuf]| -> Vec<PathBuf> {
        folders.iter().filter_map(|folder| folder.canonicalize().ok()).collect()
    };
    let (installed, entered) =
        (real(&launcher.folders.plugins), real(&launcher.sandbox.entrant_folders));
    let mut own = vec![file.to_owned()];
    let Some(folder) = file.parent().and_then(|folder| folder.canonicalize().ok()) else {
        return own;
    };
    let data = || listing(&folder).into_iter().filter(|it| !it.is_symlink() && is_data(it));
    if installed.contains(&folder) {
        own.extend(data());
        return own;
    }
    // Whoever wrote the plugin also named it, and might have called it `downloads.py`.
    let personal =
        [dirs::home_dir(), dirs::download_dir(), dirs::document_dir(), dirs::desktop_dir()];
    let ours = [&launcher.folders.data, &launcher.folders.config].map(PathBuf::clone);
    let others =
        Vec::from_iter(personal.into_iter().flatten().chain(ours).chain([std::env::temp_dir()]));
    let lists = [installed, entered].concat();
    let is_shared = real(&others).iter().chain(&lists).any(|other| other.starts_with(&folder));
    let is_listed = lists.iter().any(|list| folder.parent() == Some(list));
    match is_shared {
        false if is_listed || is_named_after(&folder, file) => own.push(folder.clone()),
        false if is_lone_program(&folder, file) => own.extend(data()),
        _ => {}
    }
    own
}

/// A Gomocup engine comes with its model beside it, and often with builds such as `rapfi-avx2`.
fn is_lone_program(folder: &Path, file: &Path) -> bool {
    let family = |file: &Path| program_id(file).split(['-', '_']).next().map(str::to_owned);
    FileKind::of(file) == Ok(FileKind::Program)
        && plugins_and_others(folder).0.iter().all(|other| family(other) == family(file))
}
