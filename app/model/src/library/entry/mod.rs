//! One game in memory, and how far the file has kept up with it.
//!
//! A game has two parts. What was played belongs to Play, whose undo may shorten it. What people
//! wrote or opened is a tree of its own, which only an edit changes. Pages see one laid over the other.

mod writing;

use std::sync::Arc;

use ai_api::Cell;
use inarow_game::{Branch, Ending, Tree, TreeEdit};
use inarow_store::{GameId, GameSummary, Listed, SavedGame, State, Written};
use writing::Saved;

/// Whether a change to what was played makes a game go on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Progress {
    /// A new move, choice or ending, which gives the game its date.
    NewStep,
    /// A pause, an undo, a redo or the like.
    None,
}

/// As much of a game as tells whether two windows have played the same.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Outline {
    moves: Vec<Cell>,
    ending: Option<Ending>,
    imported: bool,
}

impl Outline {
    fn of(SavedGame { game, filing }: &SavedGame) -> Outline {
        let moves = game.board().moves().to_vec();
        Outline { moves, ending: game.ending(), imported: filing.imported }
    }

    fn leads_to(&self, later: &Outline) -> bool {
        self.ending.is_none() && later.moves.starts_with(&self.moves)
    }
}

#[derive(Clone)]
pub struct Entry {
    /// What was played, without variations and notes.
    played: SavedGame,
    written: Tree,
    /// The played moves, followed by those that were undone.
    furthest: Vec<Cell>,
    left_at: u64,
    /// False for a game out of a file, until there is a reason to store it.
    is_kept: bool,
    is_deleted: bool,

    /// Rises with every change, also with one that comes from the file.
    revision: u64,
    /// The revision of the latest change to `played`.
    played_revision: u64,
    /// The revision of the latest change that was made in this window.
    own_revision: u64,
    /// The revision of the latest new move or ending.
    step_revision: u64,
    saved_revision: u64,
    unsaved_edits: Vec<Arc<TreeEdit>>,
    saved_edits: usize,

    /// Tells this entry's writes from those of other windows.
    writer: u64,
    /// What the file had as played when it last agreed with this entry.
    agreed: Option<Outline>,
    /// The revision of the file's tree that `written` goes on from.
    tree_revision: u64,
}

impl Entry {
    /// An entry for a game that is not in the file.
    pub fn new(mut played: SavedGame, written: Tree, now: u64) -> Entry {
        played.filing.played_at = now;
        Entry {
            furthest: played.game.board().moves().to_vec(),
            played,
            written,
            left_at: now,
            is_kept: false,
            is_deleted: false,
            revision: 1,
            played_revision: 1,
            own_revision: 0,
            step_revision: 0,
            saved_revision: 0,
            unsaved_edits: Vec::new(),
            saved_edits: 0,
            writer: rand::random_range(1..=u64::MAX),
            agreed: None,
            tree_revision: 0,
        }
    }

    pub fn from_file(played: SavedGame, written: Written) -> Entry {
        let played_at = played.filing.played_at;
        Entry {
            is_kept: true,
            saved_revision: 1,
            agreed: Some(Outline::of(&played)),
            tree_revision: written.head.revision,
            ..Entry::new(played, written.tree, played_at)
        }
    }

    pub fn id(&self) -> GameId {
        self.played.filing.id
    }

    pub fn played(&self) -> &SavedGame {
        &self.played
    }

    pub fn written(&self) -> &Tree {
        &self.written
    }

    pub fn whole(&self) -> SavedGame {
        let game = self.played.game.annotated_with(&self.written);
        SavedGame { game, filing: self.played.filing.clone() }
    }

    pub fn revision(&self) -> u64 {
        self.revision
    }

    pub fn played_revision(&self) -> u64 {
        self.played_revision
    }

    pub fn tree_revision(&self) -> u64 {
        self.tree_revision
    }

    pub fn is_deleted(&self) -> bool {
        self.is_deleted
    }

    /// Whether the game is to be stored. A blank board that nothing was written about is not.
    pub fn belongs_in_file(&self) -> bool {
        self.is_kept && !self.is_deleted && !self.is_nothing()
    }

    fn is_nothing(&self) -> bool {
        self.played.game.is_blank() && self.written.is_empty()
    }

    /// Whether `played` has changed since it was last written.
    fn has_played(&self) -> bool {
        self.played_revision > self.saved_revision
    }

    fn has_new_step(&self) -> bool {
        self.step_revision > self.saved_revision
    }

    pub fn is_unsaved(&self) -> bool {
        self.own_revision > self.saved_revision
    }

    /// Whether the file lacks more than a pause, an undo or a deletion.
    pub fn has_unsaved_work(&self) -> bool {
        self.agreed.is_none() || self.has_new_step() || !self.unsaved_edits.is_empty()
    }

    pub fn listed(&self) -> Option<Listed> {
        self.belongs_in_file().then(|| Listed {
            id: self.id(),
            played_at: self.played.filing.played_at,
            summary: Arc::new(self.summary()),
        })
    }

    fn summary(&self) -> GameSummary {
        let mut summary = self.played.summary();
        if self.played.game.is_blank() {
            // Only its variations are left, and they are no game to go on with.
            summary.state = Some(State::PutAway);
        }
        if matches!(summary.state, Some(State::Running | State::Stopped)) {
            summary.left_at = Some(self.left_at);
        }
        summary
    }

    /// Counts a change that was made in this window, and so must be written.
    pub fn keep(&mut self) {
        self.is_kept = true;
        self.revision += 1;
        // A deletion that was written twice would hit a copy that another window has stored since.
        if !self.is_deleted {
            self.own_revision = self.revision;
        }
    }

    pub fn edit(&mut self, edit: TreeEdit) {
        self.written.apply(&edit);
        self.unsaved_edits.push(Arc::new(edit));
        self.keep();
    }

    /// Replaces what was played. `based_on` is the [`played_revision`](Entry::played_revision) that `played` comes from.
    pub fn record(&mut self, mut played: SavedGame, progress: Progress, based_on: u64, now: u64) {
        if based_on != self.played_revision {
            // Another window's moves came in meanwhile, and the caller has not seen them.
            self.agreed = None;
        }
        self.keep_undone_moves(played.game.board().moves());
        self.keep();
        played.filing.id = self.id();
        played.filing.played_at = self.played.filing.played_at;
        if progress == Progress::NewStep {
            played.filing.played_at = now;
            self.step_revision = self.revision;
        }
        self.played = played;
        self.played_revision = self.revision;
        self.left_at = now;
    }

    /// Makes a variation of the moves that `line` leaves out, if anything hangs from them.
    fn keep_undone_moves(&mut self, line: &[Cell]) {
        let shared = self.furthest.iter().zip(line).take_while(|(old, new)| old == new).count();
        let is_wanted =
            shared < self.furthest.len() && self.written.find(&self.furthest[..=shared]).is_some();
        if is_wanted && self.written.find(&self.furthest).is_none() {
            self.edit(TreeEdit::Line(self.furthest.clone()));
        }
        if is_wanted || shared < line.len() {
            self.furthest = line.to_vec();
        }
    }

    /// Gives a game that nobody played here another main line, out of its tree.
    pub fn set_main_line(&mut self, played: SavedGame) {
        self.keep();
        self.replace_played(played);
    }

    pub fn delete(&mut self) {
        self.keep();
        self.is_deleted = true;
    }

    /// Undoes a deletion. Another window may have stored its own copy since, so all of the game counts as new.
    pub fn restore(&mut self) {
        self.is_deleted = false;
        self.keep();
        self.played_revision = self.revision;
        self.step_revision = self.revision;
        if !self.written.is_empty() {
            self.unsaved_edits.push(Arc::new(TreeEdit::Graft(Branch::whole(&self.written))));
        }
    }

    /// Deletes the game without a write, once the file has been cleared.
    pub fn forget(&mut self) {
        self.delete();
        self.saved_revision = self.revision;
        self.agreed = None;
    }

    fn replace_played(&mut self, played: SavedGame) {
        self.furthest = played.game.board().moves().to_vec();
        self.played = played;
        self.played_revision = self.revision;
    }

    /// Takes what another window has played, unless this one has something of its own to write.
    /// Returns whether anything changed.
    pub fn take_played(&mut self, stored: SavedGame) -> bool {
        let outline = Outline::of(&stored);
        let has_own = self.is_unsaved() && self.has_played();
        if has_own || outline == Outline::of(&self.played) {
            return false;
        }
        let is_saved = !self.is_unsaved();
        self.revision += 1;
        self.agreed = Some(outline);
        self.replace_played(stored);
        if is_saved {
            self.saved_revision = self.revision;
        }
        true
    }

    /// Takes the file's tree, and makes this window's unsaved edits again on top of it.
    pub fn take_written(&mut self, Written { mut tree, head }: Written) {
        let in_file = head.edits_of(self.writer).saturating_sub(self.saved_edits);
        for edit in self.unsaved_edits.iter().skip(in_file) {
            tree.apply(edit);
        }
        self.written = tree;
        self.tree_revision = head.revision;
        self.revision += 1;
    }

    /// Notes that `pending`, an earlier copy of this entry, has been written.
    pub fn settle(&mut self, pending: &Entry, saved: Saved) {
        self.saved_revision = pending.revision;
        self.saved_edits += pending.unsaved_edits.len();
        self.unsaved_edits.drain(..pending.unsaved_edits.len());
        self.agreed = saved.agreed;
        if let Some(tree_revision) = saved.tree_revision {
            self.tree_revision = tree_revision;
        }
        if saved.id != self.id() {
            self.played.filing.id = saved.id;
            self.revision += 1;
        }
    }
}
