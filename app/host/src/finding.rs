//! Which files of a folder are plugins, and which file an engine's name stands for.

use std::path::{Path, PathBuf};

use inarow_game::{EngineSpec, PluginRef, is_id};

use super::file_kind::{MAIN_SCRIPT, library_mentions, program_id, script_id};
use super::paths::listing;
use super::user_folder::{enabled_name, is_disabled};
use super::{FileKind, imports};

/// The names of a script that stands for its folder, in order of preference.
const MAIN_SCRIPTS: [&str; 3] = [MAIN_SCRIPT, "submission.py", "agent.py"];
/// How deep in a student's folder a program is looked for.
const MOST_NESTED_FOLDERS: usize = 4;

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
    let mains: Vec<&PathBuf> = MAIN_SCRIPTS.into_iter().filter_map(find).collect();
    // A `main.py` may only try out the `agent.py` beside it.
    let engine = mains.iter().find(|script| imports::looks_like_an_engine(script));
    engine.or(mains.first()).map(|&script| script.clone()).into_iter().collect()
}

/// Whether `folder` is one plugin's own, and the rest of it is that plugin's modules, tests,
/// tools and data.
pub fn is_one_plugin(folder: &Path) -> bool {
    let own = entry_points(folder);
    let (mut plugins, _) = plugins_and_others(folder);
    let is_a_tool = |file: &Path| {
        FileKind::of(file) == Ok(FileKind::Script) && !imports::looks_like_an_engine(file)
    };
    plugins.retain(|file| own.contains(file) || !(is_a_helper_by_name(file) || is_a_tool(file)));
    own.len() == 1 && plugins == own
}

/// The files in a student's `folder`, at any depth, that could be the program that was handed in.
/// There are several only if nothing tells them apart.
pub fn programs_in(folder: &Path) -> Vec<PathBuf> {
    let mut level = vec![folder.to_owned()];
    let mut candidates = Vec::new();
    for _ in 0..=MOST_NESTED_FOLDERS {
        let mut entry_points = Vec::from_iter(level.iter().flat_map(|it| entry_points(it)));
        entry_points.retain(|file| !file.is_symlink());
        if !entry_points.is_empty() {
            return entry_points;
        }
        let mut deeper = Vec::new();
        for folder in &level {
            let mut entries = listing(folder);
            entries.retain(|entry| !entry.is_symlink() && !is_clutter(entry));
            let helpers = imports::helpers_among(&entries);
            for entry in entries {
                if entry.is_dir() {
                    deeper.push(entry);
                } else if !helpers.contains(&entry) && !is_a_helper_by_name(&entry) {
                    candidates.push(entry);
                }
            }
        }
        level = deeper;
    }
    candidates.retain(|file| is_plugin(file) || FileKind::of(file) == Ok(FileKind::Script));
    for is_likelier in [is_plugin, imports::looks_like_an_engine] {
        if candidates.iter().any(|file| is_likelier(file)) {
            candidates.retain(|file| is_likelier(file));
        }
    }
    candidates
}

/// Whether `path` is something that a system or a tool leaves in a folder, and nobody hands in.
pub fn is_clutter(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default();
    name.as_encoded_bytes().starts_with(b".")
        || ["__MACOSX", "__pycache__", "venv"].iter().any(|clutter| name == *clutter)
}

/// Whether `file` is a test, or the copy of our module that a new plugin has.
fn is_a_helper_by_name(file: &Path) -> bool {
    let name = file.file_name().unwrap_or_default().to_string_lossy();
    name == "inarow.py" || name.ends_with("_test.py") || name.starts_with("test_")
}

/// Whether `path` is plainly a plugin, rather than a module, a tool or a library that one uses.
pub(super) fn is_plugin(path: &Path) -> bool {
    match FileKind::of(path) {
        Ok(FileKind::Script) => imports::defines_an_engine(path),
        Ok(FileKind::Library) => library_mentions(path, "inarow_entry"),
        Ok(FileKind::Program) => is_gomocup_name(path),
        Err(_) => false,
    }
}

pub fn is_gomocup_name(file: &Path) -> bool {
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
