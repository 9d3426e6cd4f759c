//! Taking moves back, and playing them again.

use inarow_game::{Action, Offer, Referee, Seat};
use inarow_store::State;

use super::Session;
use crate::library::Progress;

impl Session {
    pub fn can_undo(&self) -> bool {
        self.undoer().is_some()
    }

    pub fn can_redo(&self) -> bool {
        !self.undone.is_empty()
    }

    /// Takes back an ending off the board, such as a resignation, or else a person's latest step.
    pub(super) fn undo(&mut self) {
        let Some(seat) = self.undoer() else { return };
        self.referee.pause(self.now);
        let before = self.game().clone();
        self.take_back_for(seat);
        self.referee.aids_mut().undo = true;
        self.go_on(before.is_over());
        self.undone.push(before);
    }

    pub(super) fn redo(&mut self) {
        let Some(mut game) = self.undone.pop() else { return };
        game.details_mut().aids = self.game().details().aids;
        let changes_result = game.is_over() || self.game().is_over();
        self.referee = Referee::new(game);
        self.go_on(changes_result);
    }

    /// The seat for which Undo takes back. In a game out of a file, any step can be taken back.
    fn undoer(&self) -> Option<Seat> {
        let game = self.game();
        if game.is_declared_over() {
            return Some(game.turn().seat);
        }
        let mut latest_first = game.steps().iter().rev().map(|taken| taken.seat);
        latest_first.find(|&seat| self.filing.imported || game.seated(seat).agent.is_person())
    }

    /// Asks for a take-back and grants it at once, since both players share the window.
    fn take_back_for(&mut self, seat: Seat) {
        if self.referee.act(seat, Action::Offer(Offer::TakeBack), self.now).is_ok() {
            let _ = self.referee.act(!seat, Action::Accept, self.now);
        }
    }

    fn go_on(&mut self, changes_result: bool) {
        if self.filing.state == State::Running {
            self.referee.resume(self.now);
        }
        self.settle(Progress::None, changes_result);
    }
}
