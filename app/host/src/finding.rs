//! Which files of a folder are plugins, and which file an engine's name stands for.

use std::fs;
use std::path::{Path, PathBuf};

use super::file_kind::{MAIN_SCRIPT, program_id, script_id};
use super::user_folder::{enabled_name, is_disabled};
use super::{FileKind, Launcher, imports};
use inarow_base::translation;
use inarow_game::{EngineSpec, is_id};

/// A script with one of these names stands for its folder. Of several there, the first does.
const MAIN_SCRIPTS: [&str; 3] = [MAIN_SCRIPT, "submission.py", "agent.py"];
/// Folders with these names hold all sorts of things, whatever `user-dirs.dirs` says.
const PERSONAL_FOLDERS: [&str; 8] =
    ["desktop", "documents", "download", "downloads", "music", "pictures", "public", "videos"];

/// Every file in `folder`. Its name does not matter, so that a misnamed plugin works and anything
/// else is listed with its reason. In a subfolder, where a plugin lives among its data, it does.
pub(super) fn files_in(folder: &Path) -> Vec<PathBuf> {
    let entries = listing(folder);
    let helpers = imports::helpers_among(&entries);
    let mut files = Vec::new();
    for entry in entries {
        if entry.is_dir() {
            files.extend(entry_points(&entry));
        } else if !helpers.contains(&entry) {
            files.push(entry);
        }
    }
    files
}

/// The plugins in `folder`, and the files and subfolders that hold none and are not disabled.
pub fn plugins_and_others(folder: &Path) -> (Vec<PathBuf>, Vec<PathBuf>) {
    let mut plugins = files_in(folder);
    plugins.retain(|file| !is_disabled(file) && !is_data(file));
    let mut others = listing(folder);
    others.retain(|it| !is_disabled(it) && !plugins.iter().any(|plugin| plugin.starts_with(it)));
    (plugins, others)
}

pub fn is_data(file: &Path) -> bool {
    file.is_file() && FileKind::of(file).is_err_and(|fault| fault.is_about_data(file))
}

/// The files that stand for a plugin's own folder: each `pbrain-*`, a library or a script that is
/// named after the folder, or else its main script.
pub fn entry_points(folder: &Path) -> Vec<PathBuf> {
    let files = listing(folder);
    let is_named = |file: &&PathBuf| {
        let file = enabled_name(file);
        let is_code = file.extension().is_some_and(|it| it == "so" || it == "py");
        is_gomocup_name(&file) || is_code && is_named_after(folder, &file)
    };
    let named: Vec<PathBuf> = files.iter().filter(is_named).cloned().collect();
    if !named.is_empty() {
        return named;
    }
    let find = |name| files.iter().find(|file| enabled_name(file).ends_with(name));
    MAIN_SCRIPTS.into_iter().find_map(find).cloned().into_iter().collect()
}

pub(super) fn is_gomocup_name(file: &Path) -> bool {
    file.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"pbrain-"))
}

pub(super) fn is_main_script(file: &Path) -> bool {
    MAIN_SCRIPTS.iter().any(|name| file.ends_with(name))
}

pub(super) fn is_named_after(folder: &Path, file: &Path) -> bool {
    match folder.file_name().filter(|name| !name.is_ascii()) {
        Some(name) => file.file_stem() == Some(name),
        None => program_id(folder) == program_id(file),
    }
}

/// Whether `folder` can be no plugin's own, because it is, or holds, a place for many things: the
/// home, Downloads, a plugin folder. Whoever wrote a plugin also named it, perhaps `downloads.py`.
pub(super) fn is_shared(launcher: &Launcher, folder: &Path) -> bool {
    let Ok(folder) = folder.canonicalize() else { return true };
    let name = folder.file_name().unwrap_or_default();
    if PERSONAL_FOLDERS.iter().any(|personal| name.eq_ignore_ascii_case(personal)) {
        return true;
    }
    let standard = [
        dirs::home_dir(),
        dirs::audio_dir(),
        dirs::cache_dir(),
        dirs::desktop_dir(),
        dirs::document_dir(),
        dirs::download_dir(),
        dirs::executable_dir(),
        dirs::picture_dir(),
        dirs::public_dir(),
        dirs::video_dir(),
        dirs::config_dir(),
        dirs::data_dir(),
        dirs::home_dir().map(|home| home.join("Downloads")),
    ];
    let mut places: Vec<PathBuf> = standard.into_iter().flatten().collect();
    places.extend(["/tmp", "/var/tmp", "/dev/shm"].map(PathBuf::from));
    places.push(std::env::temp_dir());
    places.push(launcher.folders.data.clone());
    places.push(launcher.folders.config.clone());
    places.extend_from_slice(&launcher.folders.plugins);
    places.extend_from_slice(&launcher.sandbox.entrant_folders);
    places.iter().any(|place| place.canonicalize().is_ok_and(|place| place.starts_with(&folder)))
}

/// The file or folder that a plugin is called after. A main script is called after its folder.
pub(super) fn namesake(launcher: &Launcher, file: &Path) -> PathBuf {
    let folder = file.parent().unwrap_or(file);
    if !is_main_script(file) || !file.ends_with(MAIN_SCRIPT) && is_shared(launcher, folder) {
        file.to_owned()
    } else if folder.file_name().is_some() {
        folder.to_owned()
    } else {
        folder.canonicalize().unwrap_or_else(|_| file.to_owned())
    }
}

/// An id made of the name of a file or a folder. A main script's is made of its folder's.
pub fn id_of_name(path: &Path) -> String {
    match path.parent() {
        Some(folder) if is_main_script(path) => script_id(folder),
        _ => script_id(path),
    }
}

/// One spelling for a plugin's path, enabled or not. Links to its folder are followed. A link to
/// the file itself is not, since the modules beside the link are the ones that it runs with.
pub(super) fn settled_path(file: &Path) -> PathBuf {
    let file = enabled_name(file);
    let file = std::path::absolute(&file).unwrap_or(file);
    match (file.parent().map(Path::canonicalize), file.file_name()) {
        (Some(Ok(folder)), Some(name)) => folder.join(name),
        _ => file,
    }
}

/// What is in `folder`, not hidden and not a translation, in order.
pub(super) fn listing(folder: &Path) -> Vec<PathBuf> {
    let wanted = |entry: &fs::DirEntry| {
        let name = entry.file_name();
        !name.as_encoded_bytes().starts_with(b".")
            && Path::new(&name).extension() != Some(translation::EXTENSION.as_ref())
    };
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let mut paths: Vec<PathBuf> = entries.filter(wanted).map(|entry| entry.path()).collect();
    paths.sort();
    paths
}

/// For an engine that was typed on the command line: if it begins with the name of an existing
/// file, that is its path, commas and all. What could be an id stays one.
pub fn typed(spec: &EngineSpec) -> EngineSpec {
    let text = spec.to_string();
    let ends = text.rmatch_indices([',', ':']).map(|(end, _)| end);
    let mut splits = [text.len()].into_iter().chain(ends).map(|end| text.split_at(end));
    let found =
        splits.find(|(path, rest)| !is_id(path) && !rest.contains('/') && Path::new(path).exists());
    let as_path = found.and_then(|(path, rest)| {
        let plugin = if path.contains('/') { path.to_owned() } else { format!("./{path}") };
        Some(EngineSpec { plugin, ..format!("file{rest}").parse().ok()? })
    });
    as_path.unwrap_or_else(|| spec.clone())
}
