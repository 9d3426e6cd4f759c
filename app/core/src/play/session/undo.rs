//! Taking moves back, and playing them again.

use super::Session;
use crate::game::{Action, Game, Referee};
use crate::store::State;

impl Session {
    pub fn can_undo(&self) -> bool {
        self.undo_point().is_some()
    }

    pub fn can_redo(&self) -> bool {
        !self.undone.is_empty()
    }

    pub(super) fn undo(&mut self) {
        let Some(plies) = self.undo_point() else { return };
        let _ = self.referee.act(Action::Pause, self.now);
        let mut game = self.game().clone();
        game.take_back_to(plies);
        game.aids.undo = true;
        self.undone.push(self.game().clone());
        self.return_to(game);
    }

    pub(super) fn redo(&mut self) {
        if let Some(mut game) = self.undone.pop() {
            game.aids = self.game().aids;
            self.return_to(game);
        }
    }

    /// The number of moves that undo leaves: all of them after an ending off the board, such as a
    /// resignation, and otherwise those before the latest that a person made.
    fn undo_point(&self) -> Option<usize> {
        let (game, board) = (self.game(), self.board());
        let is_person = |side| self.filing.imported || game.agents[side].is_person();
        if game.is_over() && board.outcome().is_none() {
            return Some(board.moves().len());
        }
        (0..board.moves().len()).rfind(|&ply| is_person(board.side_at(ply)))
    }

    fn return_to(&mut self, game: Game) {
        let changes_result = game.is_over() || self.game().is_over();
        self.referee = Referee::new(game);
        if self.filing.state == State::Running {
            // A game that is over refuses.
            let _ = self.referee.act(Action::Resume, self.now);
        }
        self.settle(changes_result);
    }
}
