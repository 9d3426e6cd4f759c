//! Which files of a folder are plugins, and which file an engine's name stands for.

use std::path::{Path, PathBuf};

use inarow_game::{EngineSpec, PluginRef, is_id};

use super::file_kind::{MAIN_SCRIPT, program_id, script_id};
use super::paths::listing;
use super::user_folder::{enabled_name, is_disabled};
use super::{FileKind, imports};

/// The names of a script that stands for its folder, in order of preference.
const MAIN_SCRIPTS: [&str; 3] = [MAIN_SCRIPT, "submission.py", "agent.py"];

/// The files in `folder` that may be plugins, whatever their names, and the entry points of its
/// subfolders.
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

/// The id that a file's or a folder's name gives. A main script takes its folder's.
pub fn id_of_name(path: &Path) -> String {
    match path.parent() {
        Some(folder) if is_main_script(path) => script_id(folder),
        _ => script_id(path),
    }
}

/// Reads an engine that was typed on the command line. If it begins with the name of an existing
/// file, that is its path, commas and all. What could be an id stays one.
pub fn typed(spec: &EngineSpec) -> EngineSpec {
    let text = spec.to_string();
    let ends = text.rmatch_indices([',', ':']).map(|(end, _)| end);
    for end in [text.len()].into_iter().chain(ends) {
        let (path, rest) = text.split_at(end);
        if !is_id(path) && !rest.contains('/') && Path::new(path).exists() {
            let Ok(settings) = format!("file{rest}").parse() else { break };
            return EngineSpec { plugin: PluginRef::path(path), ..settings };
        }
    }
    spec.clone()
}
