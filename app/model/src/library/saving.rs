//! Bringing the file and the entries together, when another window may have written too.

use inarow_base::job::lock;
use inarow_store::StoreError;

use super::{Changed, Library, OpenGame};

impl Library {
    /// Writes all the changes, or none.
    pub fn flush(&self) -> Result<(), StoreError> {
        let _turn = lock(&self.0.file_turn);
        let entries = lock(&self.0.shelf).unsaved.clone();
        if entries.is_empty() {
            return Ok(());
        }
        // Copies are written, so that no change waits for the disk.
        let pending: Vec<_> = entries.iter().map(|entry| lock(entry).clone()).collect();
        let saved: Vec<_> =
            self.0.file.write(|file| pending.iter().map(|game| game.write(file)).collect())?;

        let mut has_parted = false;
        let mut behind = Vec::new();
        for ((entry, pending), saved) in entries.into_iter().zip(&pending).zip(saved) {
            has_parted |= saved.id != pending.id();
            if saved.tree_revision.is_none() {
                behind.push(OpenGame { library: self.clone(), entry: entry.clone() });
            }
            lock(&entry).settle(pending, saved);
        }
        lock(&self.0.shelf).unsaved.retain(|entry| lock(entry).is_unsaved());
        if has_parted {
            self.tell(Changed::List);
        }
        behind.iter().try_for_each(|game| self.catch_up_with_tree(game))
    }

    /// Brings in what other windows have done to an open game. The caller has the file's turn.
    pub(super) fn catch_up(&self, game: &OpenGame) -> Result<(), StoreError> {
        let id = game.id();
        if let Some(stored) = self.0.file.read(|reader| reader.played(id))?
            && game.entry().take_played(stored.saved)
        {
            self.tell(Changed::List);
        }
        self.catch_up_with_tree(game)
    }

    fn catch_up_with_tree(&self, game: &OpenGame) -> Result<(), StoreError> {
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
            self.tell(Changed::Game);
        }
        Ok(())
    }
}
