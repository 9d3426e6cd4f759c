//! What a page holds of a stored game.

use std::sync::{Arc, MutexGuard};

use ai_api::Cell;
use inarow_base::job::lock;
use inarow_game::{Branch, TreeEdit};
use inarow_store::{GameId, SavedGame};

use super::entry::{Entry, Progress};
use super::{Changed, Library, SharedEntry};

/// A game in the library. Clones are the same game, and no call waits for the disk.
#[derive(Clone)]
pub struct OpenGame {
    pub(super) library: Library,
    pub(super) entry: SharedEntry,
}

impl PartialEq for OpenGame {
    fn eq(&self, other: &OpenGame) -> bool {
        Arc::ptr_eq(&self.entry, &other.entry)
    }
}

impl std::fmt::Debug for OpenGame {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple("OpenGame").field(&self.id()).finish()
    }
}

impl OpenGame {
    /// The game's key, which changes if it parts from the same game in another window.
    pub fn id(&self) -> GameId {
        self.entry().id()
    }

    pub fn library(&self) -> &Library {
        &self.library
    }

    /// A number that rises with every change.
    pub fn revision(&self) -> u64 {
        self.entry().revision()
    }

    pub fn is_deleted(&self) -> bool {
        self.entry().is_deleted()
    }

    /// A copy with its variations and notes. It costs as much as the main line is long.
    pub fn whole(&self) -> SavedGame {
        self.entry().whole()
    }

    /// A copy without variations and notes, and the revision of that part.
    pub fn played(&self) -> (SavedGame, u64) {
        let entry = self.entry();
        (entry.played().clone(), entry.played_revision())
    }

    pub fn played_revision(&self) -> u64 {
        self.entry().played_revision()
    }

    /// Replaces what was played with `played`, which comes from the revision `based_on`. Variations
    /// and notes stay. Returns the new revision.
    pub fn record(&self, played: SavedGame, progress: Progress, based_on: u64) -> u64 {
        let now = self.library.now();
        self.change(|entry| {
            entry.record(played, progress, based_on, now);
            entry.played_revision()
        })
    }

    /// Changes the variations or notes. Every move that the edit names must be legal.
    pub(crate) fn edit(&self, edit: TreeEdit) {
        self.change(|entry| entry.edit(edit));
    }

    /// What a person wrote or opened from the last of `moves` on.
    pub(crate) fn branch(&self, moves: &[Cell]) -> Option<Branch> {
        let written = self.entry().written().clone();
        Branch::of(&written, moves)
    }

    /// Whether a person wrote or opened these moves, as opposed to only playing them.
    pub(crate) fn has_written(&self, moves: &[Cell]) -> bool {
        self.entry().written().find(moves).is_some()
    }

    /// Makes a line of its tree the main line. A game that was played here keeps its own.
    pub(crate) fn set_main_line(&self, moves: &[Cell]) {
        self.change(|entry| {
            let Some(end) = entry.written().find(moves) else { return };
            let mut played = entry.played().clone();
            if !played.filing.imported {
                return;
            }
            let old = played.game.board().moves();
            let shared = old.iter().zip(moves).take_while(|(old, new)| old == new).count();
            played.game.take_back_to(shared);
            let tree = entry.written();
            for id in tree.path_to(end).into_iter().skip(shared) {
                if played.game.play(tree.cell(id), tree.time_ms(id)).is_err() {
                    return;
                }
            }
            entry.set_main_line(played);
        });
    }

    /// Has the game stored though nothing about it has changed.
    pub fn keep(&self) {
        self.change(Entry::keep);
    }

    /// Deletes the game. It can be [restored](OpenGame::restore) for as long as it is held.
    pub fn delete(&self) {
        self.change(Entry::delete);
        self.library.tell(Changed::List);
    }

    pub fn restore(&self) {
        if self.is_deleted() {
            self.change(Entry::restore);
            self.library.tell(Changed::List);
        }
    }

    pub(super) fn entry(&self) -> MutexGuard<'_, Entry> {
        lock(&self.entry)
    }

    pub(super) fn change<T>(&self, change: impl FnOnce(&mut Entry) -> T) -> T {
        let result = change(&mut self.entry());
        if self.entry().is_unsaved() {
            self.library.note_unsaved(&self.entry);
            self.library.tell(Changed::Game);
        }
        result
    }
}
