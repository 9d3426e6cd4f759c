//! Changing what is in the user's plugin folder.

use std::path::{Path, PathBuf};
use std::{fs, io};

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

/// Copies `file` into `folder`, under a hidden name first, so that it appears whole.
pub fn install(folder: &Path, file: &Path) -> io::Result<()> {
    inarow_base::create_private_folder(folder)?;
    let hidden = tempfile::NamedTempFile::new_in(folder)?.into_temp_path();
    fs::copy(file, &hidden)?;
    Ok(hidden.persist(destination(folder, file))?)
}
