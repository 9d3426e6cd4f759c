//! What a person changes in Study: moves, comments and marks.

use std::mem::discriminant;
use std::sync::Arc;

use ai_api::Cell;
use inarow_game::{Branch, Mark, TreeEdit};

use super::history::{Change, Versions, is_open_ended};
use super::place::Study;
use crate::library::OpenGame;

/// A deleted move with all that followed it, which can be put back at any later time.
#[derive(Clone, Debug)]
pub struct Deletion {
    pub(crate) game: OpenGame,
    branch: Arc<Branch>,
    main_line: Option<Versions<Vec<Cell>>>,
}

impl Deletion {
    /// Puts the moves back, and keeps all that was done since. A move that was on the main line returns there only if
    /// that line has not changed since, and is otherwise a variation.
    pub fn undo(&self) {
        self.change().reversed().make(&self.game);
    }

    fn change(&self) -> Change {
        Change::Remove { branch: self.branch.clone(), main_line: self.main_line.clone() }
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
        let mut main_line = None;
        if is_at_end && is_open_ended(self.saved()) {
            self.open_game().set_main_line(&moves);
            main_line = Some(Versions { old: self.board().moves().to_vec(), new: moves.clone() });
        }
        if let Some(branch) = self.open_game().branch(&moves) {
            self.history.record(Change::Add { branch: Arc::new(branch), main_line });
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
        let mut main_line = None;
        if main_line_before.starts_with(&moves) {
            self.open_game().set_main_line(before_move);
            let new = self.lengthen_main_line();
            main_line = Some(Versions { old: main_line_before, new });
        }
        self.catch_up();
        self.go_to(before_move);
        let game = self.open_game().clone();
        let deletion = Deletion { game, branch: Arc::new(branch), main_line };
        self.history.record(deletion.change());
        Some(deletion)
    }

    /// Takes back a deletion, whatever was done since. Turns to the move if it is in this game.
    pub fn restore(&mut self, deletion: &Deletion) {
        deletion.undo();
        self.history.forget_removal(&deletion.branch);
        if deletion.game == *self.open_game() {
            self.catch_up();
            self.go_to(deletion.branch.moves());
        }
    }

    pub fn can_undo(&self) -> bool {
        self.history.can_undo()
    }

    pub fn can_redo(&self) -> bool {
        self.history.can_redo()
    }

    /// Takes back the latest edit that was made here, and turns to its position.
    pub fn undo(&mut self) {
        self.catch_up();
        let tree = self.game().tree().clone();
        if let Some(change) = self.history.step_back(&tree) {
            self.make_and_show(&change);
        }
    }

    pub fn redo(&mut self) {
        self.catch_up();
        let tree = self.game().tree().clone();
        if let Some(change) = self.history.step_forward(&tree) {
            self.make_and_show(&change);
        }
    }

    fn make_and_show(&mut self, change: &Change) {
        change.make(self.open_game());
        self.catch_up();
        if self.board().moves() != change.place() {
            self.go_to(change.place());
        }
    }

    fn make_and_record(&mut self, change: Change) {
        change.make(self.open_game());
        self.history.record(change);
        self.catch_up();
    }

    /// Makes the first variation after the main line's end a part of it, and returns that line.
    fn lengthen_main_line(&self) -> Vec<Cell> {
        let whole = self.open_game().whole().game;
        let tree = whole.tree();
        let mut moves = whole.board().moves().to_vec();
        let mut last = tree.main_line_end();
        while let Some(next) = tree.first_child(last) {
            moves.push(tree.cell(next));
            last = next;
        }
        self.open_game().set_main_line(&moves);
        moves
    }

    /// Replaces `old`, the text that the person saw, and keeps whatever else the comment has gained.
    pub fn rewrite_comment(&mut self, old: String, new: String) {
        if old != new {
            let after = self.board().moves().to_vec();
            self.make_and_record(Change::Comment { after, text: Versions { old, new } });
        }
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
        if old != new {
            let after = self.board().moves().to_vec();
            self.make_and_record(Change::Mark { after, cell, mark: Versions { old, new } });
        }
    }
}
