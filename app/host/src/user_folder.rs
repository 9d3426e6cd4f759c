//! Changing what is in the user's plugin folder.

use std::path::{Path, PathBuf};
use std::{fs, io};

use rustix::fs::{CWD, RenameFlags, renameat_with};
use tr::tr;
use walkdir::{DirEntry, WalkDir};

/// A file with this extension is passed over.
const DISABLED: &str = "disabled";

pub fn is_disabled(file: &Path) -> bool {
    file.extension().is_some_and(|extension| extension == DISABLED)
}

/// The path that `file` has while it is enabled.
pub(super) fn enabled_name(file: &Path) -> PathBuf {
    if is_disabled(file) { file.with_extension("") } else { file.to_owned() }
}

/// Renames a plugin's file, unless that would replace another.
pub fn set_enabled(file: &Path, enabled: bool) -> io::Result<()> {
    let renamed = match (is_disabled(file), enabled) {
        (true, true) => file.with_extension(""),
        (false, false) => file.with_added_extension(DISABLED),
        _ => return Ok(()),
    };
    if renamed.symlink_metadata().is_ok() {
        return Err(io::Error::other(format!("{} is in the way", renamed.display())));
    }
    fs::rename(file, renamed)
}

/// Where [`install`] puts `file`.
pub fn destination(folder: &Path, file: &Path) -> PathBuf {
    folder.join(file.file_name().unwrap_or_default())
}

/// Copies a plugin's `file`, or its own folder, into `folder`. The copy has a hidden name at first,
/// so that it appears whole.
pub fn install(folder: &Path, file: &Path) -> io::Result<()> {
    inarow_base::create_private_folder(folder)?;
    if file.is_dir() {
        return install_folder(folder, file);
    }
    let hidden = tempfile::NamedTempFile::new_in(folder)?.into_temp_path();
    fs::copy(file, &hidden)?;
    Ok(hidden.persist(destination(folder, file))?)
}

fn install_folder(plugins: &Path, source: &Path) -> io::Result<()> {
    if plugins.canonicalize()?.starts_with(source.canonicalize()?) {
        return Err(io::Error::other(tr!("the plugin folder lies inside it")));
    }
    let hidden = tempfile::tempdir_in(plugins)?;
    let copy = hidden.path().join("new");
    let is_wanted = |entry: &DirEntry| {
        let name = entry.file_name();
        entry.depth() == 0 || name != ".git" && name != "__pycache__"
    };
    for entry in WalkDir::new(source).into_iter().filter_entry(is_wanted) {
        let entry = entry?;
        let target = copy.join(entry.path().strip_prefix(source).map_err(io::Error::other)?);
        if entry.depth() == 0 || entry.file_type().is_dir() {
            fs::create_dir(target)?;
        } else if entry.path_is_symlink() {
            // A virtual environment links to its Python.
            std::os::unix::fs::symlink(fs::read_link(entry.path())?, target)?;
        } else if entry.file_type().is_file() {
            fs::copy(entry.path(), target)?;
        }
    }
    let installed = destination(plugins, source);
    if installed.symlink_metadata().is_ok() {
        // The old one takes the copy's place, and goes with the hidden folder.
        Ok(renameat_with(CWD, &copy, CWD, &installed, RenameFlags::EXCHANGE)?)
    } else {
        fs::rename(copy, installed)
    }
}
