//! What a person changes in Study: moves, comments and marks.

use std::mem::discriminant;
use std::sync::Arc;

use ai_api::Cell;
use inarow_game::{Addition, Branch, Game, Mark, TreeEdit};

use super::history::{Change, Versions};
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
        self.add_line(&[cell]);
    }

    /// Adds those of the moves from the position on the board that the tree lacks, and turns to the first.
    pub fn add_line(&mut self, line: &[Cell]) {
        self.catch_up();
        let plies = self.plies();
        let mut end = self.board().clone();
        if line.is_empty() || line.iter().any(|&cell| end.try_play(cell).is_err()) {
            return;
        }
        let moves = end.moves();
        let tree = self.game().tree();
        let known = tree.ranks(moves).len();
        if known == moves.len()
            && let Some(first) = tree.child(self.node(), line[0])
        {
            return self.turn_to(first);
        }
        let main_line_end = tree.main_line_end();
        let is_at_end = tree.find(&moves[..known]) == Some(main_line_end)
            && tree.first_child(main_line_end).is_none();
        self.open_game().edit(TreeEdit::Line(moves.to_vec()));
        let mut main_line = None;
        if is_at_end && self.is_open_ended() {
            self.open_game().set_main_line(moves);
            main_line = Some(Versions { old: moves[..known].to_vec(), new: moves.to_vec() });
        }
        if let Some(branch) = self.open_game().branch(&moves[..=known]) {
            self.history.record(Change::Add { branch: Arc::new(branch), main_line });
        }
        self.catch_up();
        self.go_to(moves);
        self.seek(plies + 1);
    }

    /// Whether the move on the board may be deleted. Those of a game that was played may not.
    pub fn can_delete(&self) -> bool {
        self.plies() > self.shared_plies() || (self.plies() > 0 && self.is_open_ended())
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

    /// Whether the line in view can come further up. The moves of a game that was played stay first.
    pub fn can_promote(&self) -> bool {
        let shared = self.shared_plies();
        if self.is_open_ended() {
            return shared < self.line().len();
        }
        let leaves_game = |ply| ply == shared && ply < self.game().board().moves().len();
        let mut ranks = self.game().tree().ranks(&self.line_moves()).into_iter().enumerate();
        ranks.any(|(ply, rank)| rank > usize::from(leaves_game(ply)))
    }

    /// Puts the line in view before all its alternatives.
    pub fn promote(&mut self) {
        self.catch_up();
        if !self.can_promote() {
            return;
        }
        let moves = self.line_moves();
        let ranks =
            Versions { old: self.open_game().written().ranks(&moves), new: vec![0; moves.len()] };
        let mut main_line = None;
        if self.is_open_ended() {
            main_line =
                Some(Versions { old: self.game().board().moves().to_vec(), new: moves.clone() });
        }
        self.make_and_record(Change::Order { moves, ranks, main_line });
    }

    /// Adds the moves and notes of `other`, which begins as this game does. Returns how many moves are new.
    pub fn merge(&mut self, other: &Game) -> usize {
        self.catch_up();
        let addition = Addition::of(other.tree(), self.game().tree());
        let new_moves = addition.new_moves();
        self.make_and_record(Change::Merge(Arc::new(addition)));
        new_moves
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
        let moves = whole.tree().line_through(whole.tree().main_line_end());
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
