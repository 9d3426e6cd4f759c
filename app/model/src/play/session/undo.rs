//! Taking moves back, and playing them again.

use ai_api::Side;

use super::Session;
use crate::library::Progress;
use inarow_game::{Action, Game, Referee};
use inarow_store::State;

impl Session {
    pub fn can_undo(&self) -> bool {
        let (game, plies) = (self.game(), self.board().moves().len());
        let has_chosen = game.opening.as_ref().is_some_and(|opening| !opening.choices.is_empty());
        let has_person = Side::BOTH.into_iter().any(|side| self.is_undoable(game, side));
        is_declared(game)
            || has_chosen && has_person
            || (0..plies).any(|ply| self.is_undoable(game, game.player_at(ply)))
    }

    pub fn can_redo(&self) -> bool {
        !self.undone.is_empty()
    }

    /// Takes back an ending off the board, such as a resignation, or else a person's latest step.
    pub(super) fn undo(&mut self) {
        if !self.can_undo() {
            return;
        }
        let _ = self.referee.act(Action::Pause, self.now);
        let mut game = self.game().clone();
        if is_declared(&game) {
            game.take_back_to(game.board().moves().len());
        } else {
            while game.take_back_step().is_some() && !self.is_undoable(&game, game.turn().player) {}
        }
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

    fn is_undoable(&self, game: &Game, player: Side) -> bool {
        self.filing.imported || game.agents[player].is_person()
    }

    fn return_to(&mut self, game: Game) {
        let changes_result = game.is_over() || self.game().is_over();
        self.referee = Referee::new(game);
        if self.filing.state == State::Running {
            // A game that is over refuses.
            let _ = self.referee.act(Action::Resume, self.now);
        }
        self.settle(Progress::None, changes_result);
    }
}

fn is_declared(game: &Game) -> bool {
    game.is_over() && game.board().outcome().is_none()
}
