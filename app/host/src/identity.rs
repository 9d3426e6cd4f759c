//! Which id a plugin file plays under. An id is the key to stored knowledge, options and the choice
//! of coach, so no file gets one that is another plugin's.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use inarow_store::Selection;
use serde::{Deserialize, Serialize};

use super::file_kind::{content_digest, library_mentions, script_id, short_digest};
use super::paths::{path_key, settled_path};
use super::process::Process;
use super::source::path_ending;
use super::table_file::Table;
use super::user_folder::{enabled_name, is_disabled};
use super::{FileKind, Launcher, PluginInfo, Source};

/// Comes between a file's name and the digest of its path, in an id that was made for it.
const SEPARATOR: &str = "--";

/// The id that a file asked for when it was first seen.
#[derive(Debug, Serialize, Deserialize)]
pub struct Claim {
    id: String,
    /// A file that was refused stays so, or it would gain the knowledge while its owner is away.
    granted: bool,
}

/// The path of the file that `id` was granted to.
pub fn owner(claims: &Table<Claim>, id: &str) -> Option<String> {
    let granted = claims.iter().find(|(_, claim)| claim.granted && claim.id == id);
    granted.map(|(path, _)| path.clone())
}

/// The id of a file that cannot have the one that it asks for, such as `solver--5f1c09ab`.
pub fn made_id(launcher: &Launcher, file: &Path) -> String {
    let name = script_id(&launcher.namesake(file));
    let start = name[..name.len().min(48)].trim_matches('-');
    format!("{start}{SEPARATOR}{}", short_digest(settled_path(file).as_os_str()))
}

fn is_made(id: &str) -> bool {
    id.rsplit_once(SEPARATOR).is_some_and(|(_, digest)| {
        digest.len() == 8 && digest.bytes().all(|byte| byte.is_ascii_hexdigit())
    })
}

/// Gives the plugin in `file` an id of its own, if it may not have the one in `info`.
pub fn settle(launcher: &Launcher, file: &Path, info: &mut PluginInfo) {
    if !may_keep_id(launcher, file, info) {
        info.refused_id = Some(std::mem::replace(&mut info.id, made_id(launcher, file)));
        // It has probably taken the other's name too, and a list of opponents shows only that.
        info.name = format!("{} ({})", info.name, path_ending(file, false));
    }
}

fn may_keep_id(launcher: &Launcher, file: &Path, info: &PluginInfo) -> bool {
    let id = info.id.as_str();
    if launcher.bundled.iter().any(|bundled| bundled == id) || is_made(id) {
        return false;
    }
    let installed = launcher.files();
    let is_installed = contains(&installed, file);
    if !is_installed && !info.learns() {
        // Nothing is stored or looked up under its id.
        return true;
    }
    let key = path_key(file);
    let claims: Table<Claim> = launcher.claims.read();
    if let Some(claim) = claims.get(&key).filter(|claim| claim.id == id) {
        return claim.granted;
    }

    let earlier_owner = owner(&claims, id);
    let is_free = match &earlier_owner {
        Some(owner) => is_installed && succeeds(file, owner.as_ref(), &installed),
        None if is_installed => true,
        // Knowledge from before claims were kept is the user's, and never a class's.
        None => !is_in_folder_of_entrants(launcher, file) || !has_knowledge(launcher, id),
    };
    let is_first =
        is_free && !is_wanted_by_an_earlier_file(launcher, &installed, &claims, file, id);
    let recorded = launcher.claims.update(|claims: &mut Table<Claim>| {
        // Another thread or process may have decided meanwhile.
        if let Some(claim) = claims.get(&key).filter(|claim| claim.id == id) {
            return claim.granted;
        }
        let granted = is_first && owner(claims, id) == earlier_owner;
        if granted && let Some(earlier) = &earlier_owner {
            claims.remove(earlier);
        }
        claims.insert(key, Claim { id: id.to_owned(), granted });
        granted
    });
    // Where the claim cannot be written, neither can knowledge, and the store says so.
    recorded.unwrap_or(is_first)
}

fn contains(files: &[PathBuf], file: &Path) -> bool {
    let file = settled_path(file);
    files.iter().any(|other| settled_path(other) == file)
}

/// Whether the installed `file` takes the place of `owner`: that is gone, or `file` is the copy by
/// which the user installed it.
fn succeeds(file: &Path, owner: &Path, installed: &[PathBuf]) -> bool {
    if contains(installed, owner) {
        return false;
    }
    match (content_digest(owner), content_digest(file)) {
        (Ok(theirs), Ok(own)) => theirs == own,
        _ => !owner.exists(),
    }
}

fn is_in_folder_of_entrants(launcher: &Launcher, file: &Path) -> bool {
    let file = settled_path(file);
    launcher.sandbox.entrant_folders.iter().any(|folder| file.starts_with(folder))
}

fn has_knowledge(launcher: &Launcher, id: &str) -> bool {
    let selection = Selection { plugin: Some(id.to_owned()), rules: None };
    !launcher.knowledge.summaries(&selection).is_ok_and(|stored| stored.is_empty())
}

/// Whether an installed file that has not been seen yet has a better right to `id`. That keeps the
/// outcome the same whichever of them happens to be started first.
fn is_wanted_by_an_earlier_file(
    launcher: &Launcher,
    installed: &[PathBuf],
    claims: &Table<Claim>,
    file: &Path,
    id: &str,
) -> bool {
    let own = installed.iter().find(|other| settled_path(other) == settled_path(file));
    let own_rank = own.map(|file| rank(launcher, file, id));
    installed.iter().any(|other| {
        !claims.contains_key(&path_key(other))
            && own_rank.as_ref().is_none_or(|own| rank(launcher, other, id) < *own)
            && asks_for(launcher, other, id)
    })
}

/// The lowest has the best right: by its plugin folder, then for being named after `id`, then by
/// age.
fn rank(
    launcher: &Launcher,
    file: &Path,
    id: &str,
) -> (Option<usize>, bool, Option<SystemTime>, PathBuf) {
    let folder = launcher.folders.plugins.iter().position(|folder| file.starts_with(folder));
    let made = file.metadata().and_then(|it| it.created().or_else(|_| it.modified()));
    (folder, !is_called(launcher, file, id), made.ok(), file.to_owned())
}

fn is_called(launcher: &Launcher, file: &Path, id: &str) -> bool {
    let name = script_id(&launcher.namesake(&enabled_name(file)));
    name == id || name.strip_prefix("lib") == Some(id)
}

fn asks_for(launcher: &Launcher, file: &Path, id: &str) -> bool {
    if is_disabled(file) {
        return is_called(launcher, file, id);
    }
    let Ok(kind) = FileKind::of(file) else { return false };
    if let Some(named) = launcher.id_from_name(file, kind) {
        return named == id;
    }
    library_mentions(file, id)
        && match Process::start(launcher, &Source::File(file.to_owned())) {
            Ok((_, info)) => info.id == id,
            Err(_) => is_called(launcher, file, id),
        }
}
