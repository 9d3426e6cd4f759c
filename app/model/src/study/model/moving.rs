//! Moving about in the game.

use inarow_coach::landmarks;
use inarow_game::boards::take_back_to;
use inarow_store::SavedGame;

use super::Model;
use crate::play::Command;
use crate::study::comment::View;
use crate::study::event::Effect;
use crate::study::place::Study;

impl Model {
    /// Moves on the user's behalf, unless a position is being set up.
    pub(super) fn go(&mut self, change: impl FnOnce(&mut Study)) {
        if !self.is_setting_up() {
            change(&mut self.study);
            self.set_view(View::Played);
            self.effects.push(Effect::LeaveComment);
        }
    }

    /// Steps along the punishing line while that is shown, and otherwise along the game's.
    pub(super) fn step(&mut self, steps: isize) {
        self.is_replaying = false;
        match self.view {
            View::Punishment(made) if made > 0 || steps > 0 => {
                let length = self.comment().punishment.len();
                self.view = View::Punishment(made.saturating_add_signed(steps).min(length));
            }
            _ => self.go(|study| study.step(steps)),
        }
    }

    pub(super) fn is_at_end(&self) -> bool {
        match self.view {
            View::Punishment(made) => made >= self.comment().punishment.len(),
            _ => self.study.plies() == self.study.line().len(),
        }
    }

    pub(super) fn replay(&mut self, steps: isize) {
        self.step(steps);
        if !self.is_at_end() {
            self.is_replaying = true;
            self.effects.push(Effect::AwaitTick);
        }
    }

    pub fn has_mistakes(&self) -> bool {
        landmarks::flagged(&self.analysis.judgements).next().is_some()
    }

    pub(super) fn go_to_next_mistake(&mut self) {
        let flagged: Vec<usize> = landmarks::flagged(&self.analysis.judgements).collect();
        let later = flagged.iter().find(|&&ply| ply >= self.played_plies());
        if let Some(ply) = later.or(flagged.first()) {
            self.go(|study| study.seek_in_game(ply + 1));
        }
    }

    pub(super) fn go_to_turning_point(&mut self) {
        let game = self.study.game();
        let judgements = &self.analysis.judgements;
        if let Some(ply) = landmarks::first_shown(game, judgements) {
            self.study.seek_in_game(ply + 1);
        }
    }

    /// How many moves of the game as it was played are on the board.
    pub fn played_plies(&self) -> usize {
        self.study.plies().min(self.study.shared_plies())
    }

    /// How many of the moves on the board stay when one plays on.
    pub fn retry_point(&self) -> usize {
        let plies = self.study.plies();
        if plies == self.played_plies() {
            landmarks::retry_point(self.study.game(), &self.analysis.judgements, plies)
        } else {
            plies - usize::from(self.study.board().outcome().is_some())
        }
    }

    pub(super) fn retry_command(&self) -> Command {
        let SavedGame { game, filing } = self.study.saved();
        let mut board = self.study.board().clone();
        take_back_to(&mut board, self.retry_point());
        if filing.imported {
            Command::Retry(board, None)
        } else if board == *game.board() && !game.is_over() {
            // Playing on from where the game stands is that game, and no copy of it.
            Command::TakeUp(self.study.open_game().clone())
        } else {
            Command::Retry(board, Some(Box::new(game.bare())))
        }
    }
}
