//! Which files of a folder are plugins, and which file an engine's name stands for.

use std::fs;
use std::path::{Path, PathBuf};

use super::FileKind;
use super::file_kind::{MAIN_SCRIPT, program_id};
use super::user_folder::is_disabled;
use crate::game::{EngineSpec, is_id};
use crate::translation;

/// Every file in `folder`. Its name does not matter, so that a misnamed plugin works and anything
/// else is listed with its reason. In a subfolder, where a plugin lives among its data, it does.
pub(super) fn files_in(folder: &Path) -> Vec<PathBuf> {
    let inside = |path: PathBuf| match path.is_dir() {
        true => entry_points(&path),
        false => vec![path],
    };
    listing(folder).into_iter().flat_map(inside).collect()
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

/// Each `pbrain-*`, a library or a script that is named after the folder, or else `main.py`.
fn entry_points(folder: &Path) -> Vec<PathBuf> {
    let enabled =
        |file: &Path| if is_disabled(file) { file.with_extension("") } else { file.to_owned() };
    let is_named = |file: &Path| {
        file.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"pbrain-"))
            || file.extension().is_some_and(|it| it == "so" || it == "py")
                && is_named_after(folder, file)
    };
    let (named, mut others): (Vec<_>, Vec<_>) =
        listing(folder).into_iter().partition(|file| is_named(&enabled(file)));
    others.retain(|file| enabled(file).ends_with(MAIN_SCRIPT));
    if named.is_empty() { others } else { named }
}

pub(super) fn is_named_after(folder: &Path, file: &Path) -> bool {
    match folder.file_name().filter(|name| !name.is_ascii()) {
        Some(name) => file.file_stem() == Some(name),
        None => program_id(folder) == program_id(file),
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
