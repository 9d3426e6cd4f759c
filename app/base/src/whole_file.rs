//! Writing a file whole or not at all.

use std::fs::{self, Permissions};
use std::io::{self, Write};
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::path::{Path, PathBuf};

use tr::tr;

use crate::Folders;

/// The most links that are followed, as in Linux.
const MOST_LINKS: usize = 40;

/// Writes a file that the user named, whole or not at all. Refuses to overwrite a store.
pub fn replace_file(path: &Path, contents: impl AsRef<[u8]>) -> io::Result<()> {
    if is_store(path, &Folders::from_environment()) {
        return Err(io::Error::other(tr!(
            "In a Row keeps its own data there: choose another file"
        )));
    }
    replace(path, contents)
}

/// Whether a path names a store: under any name, through any link, or before the store exists.
fn is_store(path: &Path, folders: &Folders) -> bool {
    let databases = ["knowledge.redb", "games.redb", "history.redb", "progress.redb"];
    let mut databases = databases.map(|name| folders.data.join(name)).to_vec();
    for person in fs::read_dir(folders.data.join("people")).into_iter().flatten().flatten() {
        databases.extend(
            ["games.redb", "progress.redb", "person.toml"].map(|name| person.path().join(name)),
        );
    }
    let settings = ["settings.toml", "trusted.toml"].map(|name| folders.config.join(name));
    let identity = |path: &Path| fs::metadata(path).ok().map(|file| (file.dev(), file.ino()));
    let same = |a: &Path, b: &Path| identity(a).is_some_and(|a| Some(a) == identity(b));
    let target = link_target(path);
    let folder = |path: &Path| path.with_file_name(".");
    let kept_in = |name| same(&folder(&target), &folders.data.join(name));
    kept_in("collections")
        || kept_in("problem-sets")
        || databases.iter().chain(&settings).any(|store| {
            same(path, store)
                || (target.file_name() == store.file_name()
                    && same(&folder(&target), &folder(store)))
        })
}

/// Where links lead, even to a file that does not exist yet.
fn link_target(path: &Path) -> PathBuf {
    let follow = |link: &PathBuf| Some(link.with_file_name(fs::read_link(link).ok()?));
    let chain = std::iter::successors(Some(path.to_owned()), follow);
    chain.take(MOST_LINKS).last().unwrap_or_default()
}

/// Replaces a file in one step, so that it is never half written. A link to it stays a link.
pub fn replace(path: &Path, contents: impl AsRef<[u8]>) -> io::Result<()> {
    let existing = fs::metadata(path).ok();
    if existing.as_ref().is_some_and(|metadata| !metadata.is_file()) {
        return fs::write(path, contents);
    }
    let path = std::path::absolute(link_target(path))?;
    let permissions =
        existing.map_or(Permissions::from_mode(0o666), |metadata| metadata.permissions());
    let created = tempfile::Builder::new()
        .permissions(permissions)
        .tempfile_in(path.parent().unwrap_or(&path));
    // Only the error's kind is kept, because the message would name a temporary file.
    let mut file = created.map_err(|error| error.kind())?;
    file.as_file_mut().write_all(contents.as_ref())?;
    file.as_file().sync_all()?;
    file.persist(&path)?;
    Ok(())
}
