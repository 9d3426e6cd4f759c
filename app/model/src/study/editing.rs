//! What a person changes in Study: moves, comments and marks.

use std::mem::discriminant;

use ai_api::{BySide, Cell};
use inarow_game::{Branch, Mark, TreeEdit};
use inarow_store::SavedGame;

use super::place::Study;
use crate::library::OpenGame;

/// A deleted move with all that followed it, which can be put back at any later time.
#[derive(Clone, Debug)]
pub struct Deletion {
    pub(crate) game: OpenGame,
    branch: Branch,
    main_line_before: Vec<Cell>,
    /// The revision of the main line that the deletion left.
    main_line_revision: u64,
}

impl Deletion {
    /// Puts the moves back, and keeps all that was done since. A move that was on the main line returns there only if
    /// that line has not changed since, and is otherwise a variation.
    pub fn undo(&self) {
        self.game.edit(TreeEdit::Graft(self.branch.clone()));
        let (played, revision) = self.game.played();
        if revision == self.main_line_revision
            && played.game.board().moves() != self.main_line_before
        {
            self.game.set_main_line(&self.main_line_before);
        }
    }
}

impl Study {
    /// Follows the move if the tree has it, and otherwise adds it.
    pub fn play(&mut self, cell: Cell) {
        self.catch_up();
        if !self.board().is_legal(cell) {
            return;
        }
        let tree = self.game().tree();
        if let Some(known) = tree.child(self.node(), cell) {
            return self.turn_to(known);
        }
        let is_at_end =
            self.node() == tree.main_line_end() && tree.first_child(self.node()).is_none();
        let moves = self.board().after(cell).moves().to_vec();
        self.open_game().edit(TreeEdit::Line(moves.clone()));
        if is_at_end && is_open_ended(self.saved()) {
            self.open_game().set_main_line(&moves);
        }
        self.catch_up();
        self.go_to(&moves);
    }

    /// Whether the move on the board may be deleted. Those of a game that was played may not.
    pub fn can_delete(&self) -> bool {
        self.plies() > self.shared_plies() || (self.plies() > 0 && is_open_ended(self.saved()))
    }

    /// Deletes the move on the board, and all that follows it.
    pub fn delete(&mut self) -> Option<Deletion> {
        // Only what was in view may be deleted.
        let moves = self.board().moves().to_vec();
        self.catch_up();
        if self.board().moves() != moves || !self.can_delete() {
            return None;
        }
        let branch = self.open_game().branch(&moves)?;
        let main_line_before = self.game().board().moves().to_vec();
        let before_move = &moves[..moves.len() - 1];
        self.open_game().edit(TreeEdit::Prune(branch.clone()));
        if main_line_before.starts_with(&moves) {
            self.open_game().set_main_line(before_move);
            self.lengthen_main_line();
        }
        self.catch_up();
        self.go_to(before_move);
        let game = self.open_game().clone();
        Some(Deletion {
            main_line_revision: game.played_revision(),
            game,
            branch,
            main_line_before,
        })
    }

    /// Turns to the move that has come back, if it is in this game.
    pub fn undo(&mut self, deletion: &Deletion) {
        deletion.undo();
        if deletion.game == *self.open_game() {
            self.catch_up();
            self.go_to(deletion.branch.moves());
        }
    }

    /// Makes the first variation after the main line's end a part of it.
    fn lengthen_main_line(&self) {
        let whole = self.open_game().whole().game;
        let tree = whole.tree();
        let mut moves = whole.board().moves().to_vec();
        let mut last = tree.main_line_end();
        while let Some(next) = tree.first_child(last) {
            moves.push(tree.cell(next));
            last = next;
        }
        self.open_game().set_main_line(&moves);
    }

    /// Replaces `old`, the text that the person saw, and keeps whatever else the comment has gained.
    pub fn rewrite_comment(&mut self, old: String, new: String) {
        self.open_game().edit(TreeEdit::Comment { after: self.board().moves().to_vec(), old, new });
        self.catch_up();
    }

    /// Takes any mark off `cell`, and puts `mark` there unless it was that kind. An empty label
    /// stands for the next free letter.
    pub fn toggle_mark(&mut self, cell: Cell, mark: Mark) {
        let marks = &self.notes().marks;
        let old = marks.iter().find(|(marked, _)| *marked == cell).map(|(_, old)| old.clone());
        let new = if old.as_ref().map(discriminant) == Some(discriminant(&mark)) {
            None
        } else if let Mark::Label(_) = mark {
            let mut letters = ('A'..='Z').map(|letter| Mark::Label(letter.into()));
            letters.find(|letter| marks.iter().all(|(_, used)| used != letter))
        } else {
            Some(mark)
        };
        self.open_game().edit(TreeEdit::Mark {
            after: self.board().moves().to_vec(),
            cell,
            old,
            new,
        });
        self.catch_up();
    }
}

/// Whether the main line is a line like any other, and no record of what somebody played.
fn is_open_ended(SavedGame { game, filing }: &SavedGame) -> bool {
    filing.imported && game.names() == BySide::default() && !game.is_declared_over()
}
