//! Listing folders, and comparing the paths of plugins.

use std::fs;
use std::path::{Path, PathBuf};

use inarow_base::translation;

use super::user_folder::enabled_name;

/// The entries of `folder` in order, without hidden files and translations.
pub fn listing(folder: &Path) -> Vec<PathBuf> {
    let mut paths = Vec::new();
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let path = entry.path();
        let is_hidden = entry.file_name().as_encoded_bytes().starts_with(b".");
        if !is_hidden && path.extension() != Some(translation::EXTENSION.as_ref()) {
            paths.push(path);
        }
    }
    paths.sort();
    paths
}

/// One spelling for a plugin's path, whether it is enabled or not. Links to its folder are
/// followed. A link to the file itself is not, since it runs with the modules beside the link.
pub fn settled_path(file: &Path) -> PathBuf {
    let file = enabled_name(file);
    let file = std::path::absolute(&file).unwrap_or(file);
    match (file.parent().map(Path::canonicalize), file.file_name()) {
        (Some(Ok(folder)), Some(name)) => folder.join(name),
        _ => file,
    }
}

/// The key of a plugin's file in the lists of trusted files and of ids.
pub fn path_key(file: &Path) -> String {
    settled_path(file).to_string_lossy().into_owned()
}
