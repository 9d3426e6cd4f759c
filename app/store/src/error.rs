use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use tr::tr;

/// Tells the user of a failure that does not stop play.
pub type Reporter = Arc<dyn Fn(StoreError) + Send + Sync>;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum StoreError {
    #[error("{}", tr!("{name} is damaged ({reason}), so it was set aside as {aside} and a new one begun", name = name(.path), reason = .reason, aside = .aside.display()))]
    SetAside { path: PathBuf, aside: PathBuf, reason: String },
    #[error("{}", tr!("{path} is from a newer version of In a Row, so it is left untouched and nothing is saved to it", path = .path.display()))]
    Newer { path: PathBuf },
    #[error("{}", tr!("cannot read {path}: {reason}", path = .path.display(), reason = .reason))]
    Read { path: PathBuf, reason: String },
    #[error("{}", tr!("cannot save to {path}: {reason}", path = .path.display(), reason = .reason))]
    Write { path: PathBuf, reason: String },
}

fn name(path: &Path) -> impl std::fmt::Display {
    path.file_name().unwrap_or_default().display()
}

impl StoreError {
    pub fn read(path: &Path, reason: impl ToString) -> StoreError {
        StoreError::Read { path: path.to_owned(), reason: reason.to_string() }
    }

    pub(super) fn write(path: &Path, reason: impl ToString) -> StoreError {
        StoreError::Write { path: path.to_owned(), reason: reason.to_string() }
    }
}

/// Renames a damaged file to a name that is not taken, and reports it.
pub fn set_aside(path: &Path, reason: String, report: &Reporter) -> Result<(), StoreError> {
    let mut aside = path.with_added_extension("damaged");
    for number in 2.. {
        if aside.symlink_metadata().is_err() {
            break;
        }
        aside = path.with_added_extension(format!("damaged-{number}"));
    }
    fs::rename(path, &aside).map_err(|error| {
        StoreError::read(
            path,
            tr!("it is damaged ({reason}) and cannot be set aside: {error}", reason, error),
        )
    })?;
    report(StoreError::SetAside { path: path.to_owned(), aside, reason });
    Ok(())
}
