//! Bringing the file and the entries together, when another window may have written too.
//!
//! Edits to a tree are added to whatever the file has. Played moves cannot be mixed like that: when
//! two windows have gone on differently from one position, the later one gets a game of its own.

use std::sync::Arc;

use ai_api::Cell;

use super::{Library, News, OpenGame};
use inarow_base::job::lock;
use inarow_game::{Ending, Tree, TreeEdit};
use inarow_store::{GameId, GameSummary, Played, Receipt, SavedGame, StoreError, Writer};

type Result<T> = std::result::Result<T, redb::Error>;

/// As much of a game as tells whether two windows have played the same.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Outline {
    moves: Vec<Cell>,
    ending: Option<Ending>,
    imported: bool,
}

impl Outline {
    pub fn of(SavedGame { game, filing }: &SavedGame) -> Outline {
        let moves = game.board().moves().to_vec();
        Outline { moves, ending: game.ending(), imported: filing.imported }
    }

    fn leads_to(&self, later: &Outline) -> bool {
        self.ending.is_none() && later.moves.starts_with(&self.moves)
    }
}

/// An entry as it was when its writing began.
pub struct Pending {
    pub played: SavedGame,
    pub summary: GameSummary,
    pub written: Tree,
    pub edits: Vec<Arc<TreeEdit>>,
    /// How many edits came before `edits`.
    pub saved_edits: usize,
    pub is_deleted: bool,
    /// Whether `played` has changed since it was last written.
    pub has_played: bool,
    pub has_new_step: bool,
    pub revision: u64,
    pub writer: u64,
    pub agreed: Option<Outline>,
    pub tree_revision: u64,
}

/// What the file has of an entry after a write.
pub struct Saved {
    pub id: GameId,
    pub agreed: Option<Outline>,
    /// `None` if the file's tree has edits that the entry lacks.
    pub tree_revision: Option<u64>,
}

impl Pending {
    fn write(&self, file: &mut Writer) -> Result<Saved> {
        let own = self.played.filing.id;
        // It is there if a commit that failed was stored all the same.
        let parted = own.parted_by(self.writer);
        let id = if file.contains(parted)? { parted } else { own };
        let Some(stored) = file.take_up(id)? else { return self.write_anew(file, id) };
        if self.may_replace(&stored) {
            self.write_over(file, &stored.saved)
        } else if self.has_new_step || self.is_deleted {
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
            || (theirs.imported && self.has_played)
            || (theirs.leads_to(&ours) && self.has_new_step)
    }

    fn write_anew(&self, file: &mut Writer, id: GameId) -> Result<Saved> {
        if self.is_deleted || self.is_nothing() {
            return Ok(Saved::nothing(id));
        }
        file.put_played(id, &self.played, &self.summary, self.writer)?;
        if !self.written.is_empty() || !self.edits.is_empty() {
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
        if self.has_played {
            let mut played = self.played.clone();
            if !self.has_new_step {
                played.filing.played_at = stored.filing.played_at;
            }
            file.put_played(id, &played, &self.summary, self.writer)?;
        }
        Ok(Saved { id, agreed: Some(Outline::of(&self.played)), tree_revision })
    }

    /// Returns the tree's new revision, if the entry has all that the file has.
    fn write_edits(&self, file: &mut Writer, id: GameId) -> Result<Option<u64>> {
        let before = file.tree_head(id)?;
        let in_file = before.edits_of(self.writer).saturating_sub(self.saved_edits);
        if in_file < self.edits.len() {
            file.edit_tree(id, &self.edits[in_file..], self.receipt())?;
        }
        if before.revision != self.tree_revision {
            return Ok(None);
        }
        Ok(Some(file.tree_head(id)?.revision))
    }

    fn is_nothing(&self) -> bool {
        self.played.game.is_blank() && self.written.is_empty()
    }

    fn receipt(&self) -> Receipt {
        Receipt { writer: self.writer, edits: self.saved_edits + self.edits.len() }
    }
}

impl Saved {
    fn nothing(id: GameId) -> Saved {
        Saved { id, agreed: None, tree_revision: Some(0) }
    }
}

impl Library {
    /// Writes all the changes, or none.
    pub fn flush(&self) -> std::result::Result<(), StoreError> {
        let _turn = lock(&self.0.file_turn);
        let entries = lock(&self.0.shelf).unsaved.clone();
        if entries.is_empty() {
            return Ok(());
        }
        let pending: Vec<Pending> = entries.iter().map(|entry| lock(entry).pending()).collect();
        let saved: Vec<Saved> =
            self.0.file.write(|file| pending.iter().map(|game| game.write(file)).collect())?;

        let mut has_parted = false;
        let mut behind = Vec::new();
        for ((entry, pending), saved) in entries.into_iter().zip(&pending).zip(saved) {
            has_parted |= saved.id != pending.played.filing.id;
            if saved.tree_revision.is_none() {
                behind.push(OpenGame { library: self.clone(), entry: entry.clone() });
            }
            lock(&entry).settle(pending, saved);
        }
        lock(&self.0.shelf).unsaved.retain(|entry| lock(entry).is_unsaved());
        if has_parted {
            self.tell(News::List);
        }
        behind.iter().try_for_each(|game| self.catch_up_with_tree(game))
    }

    /// Brings in what other windows have done to an open game. The caller has the file's turn.
    pub(super) fn catch_up(&self, game: &OpenGame) -> std::result::Result<(), StoreError> {
        let id = game.id();
        if let Some(stored) = self.0.file.read(|reader| reader.played(id))?
            && game.entry().take_played(stored.saved)
        {
            self.tell(News::List);
        }
        self.catch_up_with_tree(game)
    }

    fn catch_up_with_tree(&self, game: &OpenGame) -> std::result::Result<(), StoreError> {
        let id = game.id();
        let known = game.entry().tree_revision();
        let newer = self.0.file.read(|reader| match reader.played(id)? {
            Some(played) if reader.tree_head(id)?.revision != known => {
                Ok(Some(reader.with_written(played)?.1))
            }
            _ => Ok(None),
        })?;
        if let Some(written) = newer {
            game.entry().take_written(written);
            self.tell(News::Game);
        }
        Ok(())
    }
}
