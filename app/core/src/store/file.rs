use std::fs::{self, Permissions};
use std::io::{self, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::Path;

/// Replaces a file in one step, so that it is never half written. A link to it stays a link.
pub fn replace(path: &Path, contents: impl AsRef<[u8]>) -> io::Result<()> {
    let existing = fs::metadata(path).ok();
    if existing.as_ref().is_some_and(|metadata| !metadata.is_file()) {
        return fs::write(path, contents);
    }
    let path = path.canonicalize().or_else(|_| std::path::absolute(path))?;
    let permissions =
        existing.map_or(Permissions::from_mode(0o666), |metadata| metadata.permissions());
    let created = tempfile::Builder::new()
        .permissions(permissions)
        .tempfile_in(path.parent().unwrap_or(&path));
    // Only the kind, because the message would name a temporary file.
    let mut file = created.map_err(|error| error.kind())?;
    file.as_file_mut().write_all(contents.as_ref())?;
    file.as_file().sync_all()?;
    file.persist(&path)?;
    Ok(())
}
