//! Which of the files around a plugin are its own, and so may be read in the sandbox.

use std::path::{Path, PathBuf};

use super::file_kind::program_id;
use super::finding::{
    files_in, is_data, is_gomocup_name, is_main_script, is_named_after, is_plugin,
};
use super::paths::{listing, settled_path};
use super::sandbox::Scratch;
use super::user_folder::is_disabled;
use super::{FileKind, Launcher, imports};

/// Finds the plugin's own files, and links them into its scratch folder.
pub fn link(launcher: &Launcher, file: &Path, kind: FileKind, scratch: &Scratch) -> Vec<PathBuf> {
    let own = find(launcher, file, kind);
    if let Some(folder) = settled_path(file).parent() {
        scratch.link(folder, &own);
    }
    own
}

/// The plugin's file, with its folder if that is its own, or else the modules and data beside it
/// that it is known to need. Another entrant is never among them.
fn find(launcher: &Launcher, given: &Path, kind: FileKind) -> Vec<PathBuf> {
    let file = settled_path(given);
    let (Some(folder), Some(given_folder)) = (file.parent(), given.parent()) else {
        return vec![file];
    };
    let is_shared_folder = launcher.is_shared(folder);
    if !is_shared_folder && is_in_a_list(launcher, given_folder) {
        // The whole subfolder is one submission, however many programs it holds.
        return vec![file.clone(), folder.to_owned()];
    }

    let is_lone_program = kind == FileKind::Program && !is_shared_folder && is_alone(&file, folder);
    let is_own_folder = !is_shared_folder
        && (is_main_script(&file)
            || is_named_after(folder, &file)
            || is_lone_program && is_gomocup_name(&file));
    let mut closed = launcher.sandbox.entrants.clone();
    closed.extend(launcher.files());
    closed.push(launcher.folders.logs.clone());
    let closed: Vec<PathBuf> =
        closed.iter().map(|path| settled_path(path)).filter(|path| *path != file).collect();
    let holds_closed = |path: &Path| closed.iter().any(|other| other.starts_with(path));

    let mut own = Vec::new();
    if is_own_folder && !holds_closed(folder) {
        own.push(folder.to_owned());
    } else if is_own_folder {
        own.extend(listing(folder).into_iter().filter(|entry| !holds_closed(entry)));
    } else {
        if is_lone_program || is_one_of(&launcher.folders.plugins, folder) {
            own.extend(listing(folder).into_iter().filter(|it| is_data(it) && !is_disabled(it)));
        }
        if kind == FileKind::Script {
            let may_read = |module: &Path| {
                !holds_closed(module) && !launcher.is_shared(module) && !is_plugin(module)
            };
            own.extend(imports::modules_of(&file, &may_read));
        }
    }
    // A symbolic link could lead to any file.
    own.retain(|path| !path.is_symlink());
    own.push(file);
    own
}

fn is_one_of(folders: &[PathBuf], folder: &Path) -> bool {
    let folder = folder.canonicalize().ok();
    folder.is_some() && folders.iter().any(|other| other.canonicalize().ok() == folder)
}

/// Whether `folder` is a subfolder of a plugin folder or of a folder of entrants.
fn is_in_a_list(launcher: &Launcher, folder: &Path) -> bool {
    let Some(parent) = folder.file_name().and(folder.parent()) else { return false };
    is_one_of(&launcher.folders.plugins, parent)
        || is_one_of(&launcher.sandbox.entrant_folders, parent)
}

/// Whether the Gomocup engine `program` is the only plugin in its folder, apart from builds such as
/// `pbrain-rapfi-avx2`.
fn is_alone(program: &Path, folder: &Path) -> bool {
    let family = |file: &Path| program_id(file).split(['-', '_']).next().map(str::to_owned);
    files_in(folder).iter().all(|other| family(other) == family(program) || !is_plugin(other))
}
