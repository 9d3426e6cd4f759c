//! Writing an entry to a file that another window may have written to.
//!
//! Edits to a tree are added to whatever the file has. Played moves cannot be mixed like that: when
//! two windows have gone on differently from one position, the later one gets a game of its own.

use inarow_store::database::Result;
use inarow_store::{GameId, Played, Receipt, SavedGame, Writer};

use super::{Entry, Outline};

/// What the file has of an entry after a write.
pub struct Saved {
    pub id: GameId,
    pub(super) agreed: Option<Outline>,
    /// `None` if the file's tree has edits that the entry lacks.
    pub tree_revision: Option<u64>,
}

impl Entry {
    pub fn write(&self, file: &mut Writer) -> Result<Saved> {
        let own = self.played.filing.id;
        // The parted key exists if a commit that reported failure was stored all the same.
        let parted = own.parted_by(self.writer);
        let id = if file.contains(parted)? { parted } else { own };
        let Some(stored) = file.take_up(id)? else { return self.write_anew(file, id) };
        if self.may_replace(&stored) {
            self.write_over(file, &stored.saved)
        } else if self.has_new_step() || self.is_deleted {
            self.write_anew(file, parted)
        } else {
            // An undo or a pause must not take back what was played in another window.
            let tree_revision = self.write_edits(file, id)?;
            Ok(Saved { id, agreed: self.agreed.clone(), tree_revision })
        }
    }

    /// Whether the file has no played move or result that this window has not seen.
    fn may_replace(&self, stored: &Played) -> bool {
        let ours = Outline::of(&self.played);
        let theirs = Outline::of(&stored.saved);
        stored.writer == self.writer
            || self.agreed.as_ref() == Some(&theirs)
            || theirs == ours
            // The moves of an imported game are all in its tree.
            || (theirs.imported && self.has_played())
            || (theirs.leads_to(&ours) && self.has_new_step())
    }

    fn write_anew(&self, file: &mut Writer, id: GameId) -> Result<Saved> {
        if self.is_deleted || self.is_nothing() {
            return Ok(Saved::nothing(id));
        }
        file.put_played(id, &self.played, &self.summary(), self.writer)?;
        if !self.written.is_empty() || !self.unsaved_edits.is_empty() {
            file.put_tree(id, &self.written, self.receipt())?;
        }
        let tree_revision = Some(file.tree_head(id)?.revision);
        Ok(Saved { id, agreed: Some(Outline::of(&self.played)), tree_revision })
    }

    fn write_over(&self, file: &mut Writer, stored: &SavedGame) -> Result<Saved> {
        let id = stored.filing.id;
        let tree_revision = if self.is_deleted { None } else { self.write_edits(file, id)? };
        if self.is_deleted || (self.is_nothing() && file.is_tree_empty(id)?) {
            file.remove(id)?;
            return Ok(Saved::nothing(id));
        }
        if self.has_played() {
            let mut played = self.played.clone();
            if !self.has_new_step() {
                played.filing.played_at = stored.filing.played_at;
            }
            file.put_played(id, &played, &self.summary(), self.writer)?;
        }
        Ok(Saved { id, agreed: Some(Outline::of(&self.played)), tree_revision })
    }

    /// Returns the tree's new revision, if the entry has all that the file has.
    fn write_edits(&self, file: &mut Writer, id: GameId) -> Result<Option<u64>> {
        let before = file.tree_head(id)?;
        let in_file = before.edits_of(self.writer).saturating_sub(self.saved_edits);
        if in_file < self.unsaved_edits.len() {
            file.edit_tree(id, &self.unsaved_edits[in_file..], self.receipt())?;
        }
        if before.revision != self.tree_revision {
            return Ok(None);
        }
        Ok(Some(file.tree_head(id)?.revision))
    }

    fn receipt(&self) -> Receipt {
        Receipt { writer: self.writer, edits: self.saved_edits + self.unsaved_edits.len() }
    }
}

impl Saved {
    fn nothing(id: GameId) -> Saved {
        Saved { id, agreed: None, tree_revision: Some(0) }
    }
}
