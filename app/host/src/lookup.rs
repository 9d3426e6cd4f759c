//! Starts the plugin that an id or a path names.

use std::path::PathBuf;

use inarow_game::PluginRef;

use super::file_kind::library_mentions;
use super::paths::settled_path;
use super::process::Process;
use super::user_folder::is_disabled;
use super::{EngineError, Fault, FileKind, Launcher, PluginInfo, Source, identity};

/// A running plugin, with the id that it plays under.
pub struct Started {
    pub source: Source,
    pub process: Process,
    pub info: PluginInfo,
}

/// Why a file may be the one with some id, the strongest reason first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Likeness {
    /// The id was granted to the file, or made for it.
    Owner,
    /// The file is a script or a Gomocup engine with that name.
    Named,
    /// The file is a library with the id among its constants.
    Mentions,
    /// The file is a library, and could compute its id.
    Unknown,
}

pub fn start(launcher: &Launcher, source: &Source) -> Result<Started, Fault> {
    let (process, mut info) = Process::start(launcher, source)?;
    if let Some(file) = source.file() {
        identity::settle(launcher, file, &mut info);
    }
    Ok(Started { source: source.clone(), process, info })
}

pub fn find(launcher: &Launcher, plugin: &PluginRef) -> Result<Started, EngineError> {
    let missing = || EngineError::NoPlugin(plugin.to_string());
    let start = |source: Source| {
        start(launcher, &source)
            .map_err(|fault| launcher.blame(&source, &launcher.title(&source), fault).into())
    };
    let id = match plugin {
        PluginRef::Path(path) => match std::path::absolute(path) {
            Ok(path) if path.exists() => return start(Source::File(path)),
            _ => return Err(missing()),
        },
        PluginRef::Id(id) if launcher.bundled.contains(id) => {
            return start(Source::Bundled(id.clone()));
        }
        PluginRef::Id(id) => id,
    };
    for (likeness, file) in candidates(launcher, id) {
        match start(Source::File(file)) {
            Ok(started) if started.info.id == *id => return Ok(started),
            Err(error) if likeness <= Likeness::Named => return Err(error),
            // A library that does not load has no id.
            _ => {}
        }
    }
    Err(missing())
}

/// The installed files that could have `id`, the likeliest first, since starting one may hang.
fn candidates(launcher: &Launcher, id: &str) -> Vec<(Likeness, PathBuf)> {
    let owner = identity::owner(&launcher.claims.read(), id).map(PathBuf::from);
    let mut candidates = Vec::new();
    for file in launcher.files().into_iter().filter(|file| !is_disabled(file)) {
        let Ok(kind) = FileKind::of(&file) else { continue };
        let is_owner =
            owner == Some(settled_path(&file)) || identity::made_id(launcher, &file) == id;
        let likeness = match launcher.id_from_name(&file, kind) {
            _ if is_owner => Likeness::Owner,
            Some(named) if named == id => Likeness::Named,
            Some(_) => continue,
            None if library_mentions(&file, id) => Likeness::Mentions,
            None => Likeness::Unknown,
        };
        candidates.push((likeness, file));
    }
    candidates.sort_by_key(|&(likeness, _)| likeness);
    candidates
}
