//! The file that a game came from, so that it can be saved back.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use inarow_base::job::lock;
use inarow_record::{Contents, FileFormat, Format, Warning};

use super::OpenGame;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Origin {
    pub path: PathBuf,
    modified: Option<SystemTime>,
}

impl Origin {
    /// The file as it is now.
    pub fn at(path: &Path) -> Origin {
        Origin {
            path: path.to_owned(),
            modified: path.metadata().and_then(|it| it.modified()).ok(),
        }
    }

    /// Whether saving the one game of `contents` over this file would lose nothing of it.
    pub fn can_take_back(&self, contents: &Contents) -> bool {
        let [record] = &contents.records[..] else { return false };
        let is_whole =
            !contents.warnings.iter().chain(&record.warnings).any(Warning::is_about_a_loss);
        self.keeps_notes() && is_whole && contents.refused.is_empty()
    }

    /// A list of moves or a PSQ file holds no edit, and may hold remarks that were passed over.
    fn keeps_notes(&self) -> bool {
        matches!(
            FileFormat::named_by(&self.path),
            Ok(Some(FileFormat::Library | FileFormat::Text(Format::Sgf)))
        )
    }

    /// Whether something else has written the file since.
    pub fn has_changed(&self) -> bool {
        let now = Origin::at(&self.path);
        now.modified.is_some() && now != *self
    }
}

impl OpenGame {
    pub fn origin(&self) -> Option<Origin> {
        let id = self.id();
        lock(&self.library.0.shelf).origins.get(&id).cloned()
    }

    /// Ties the game to a file that can keep its notes, in place of any other game that was.
    pub fn set_origin(&self, origin: Origin) {
        if !origin.keeps_notes() {
            return;
        }
        let id = self.id();
        let origins = &mut lock(&self.library.0.shelf).origins;
        origins.retain(|_, other| other.path != origin.path);
        origins.insert(id, origin);
    }
}
