//! Moving about in the game.

use std::time::Duration;

use gtk::prelude::*;
use inarow_coach::landmarks;
use inarow_game::boards::take_back_to;
use inarow_model::play::Command;
use inarow_model::study::Study;
use inarow_store::SavedGame;
use relm4::prelude::*;

use super::comment::View;
use super::{Input, Mode, StudyPage};
use crate::services::Request;
use crate::widgets::timer::Timer;

const REPLAY_PACE: Duration = Duration::from_millis(700);

impl StudyPage {
    pub(super) fn go(&mut self, change: impl FnOnce(&mut Study)) {
        if !matches!(self.mode, Mode::SettingUp(_)) {
            change(&mut self.study);
            (self.view, self.untouched, self.replay) = (View::Played, false, None);
            self.leave_comment_field();
        }
    }

    /// The field shows another move's comment only once it has lost the focus.
    pub(super) fn leave_comment_field(&self) {
        if self.notebook.model().field.is_focus() {
            self.next.grab_focus();
        }
    }

    /// Along the punishing line, while that is shown.
    pub(super) fn step(&mut self, steps: isize) {
        self.replay = None;
        match self.view {
            View::Punishment(made) if made > 0 || steps > 0 => {
                self.view = View::Punishment(
                    made.saturating_add_signed(steps).min(self.comment().punishment.len()),
                );
            }
            _ => self.go(|study| study.step(steps)),
        }
    }

    fn is_at_end(&self) -> bool {
        match self.view {
            View::Punishment(made) => made >= self.comment().punishment.len(),
            _ => self.study.plies() == self.study.line().len(),
        }
    }

    pub(super) fn begin_replay(&mut self, sender: &ComponentSender<Self>) {
        self.replay_step(if self.is_at_end() { isize::MIN } else { 1 }, sender);
    }

    pub(super) fn replay_step(&mut self, steps: isize, sender: &ComponentSender<Self>) {
        self.step(steps);
        if !self.is_at_end() {
            let input = sender.input_sender().clone();
            self.replay
                .insert(Timer::default())
                .set(REPLAY_PACE, move || input.emit(Input::ReplayTick));
        }
    }

    pub(super) fn go_to_next_mistake(&mut self) {
        let (flagged, now) =
            (|| landmarks::flagged(&self.analysis.judgements), self.played_plies());
        let next = flagged().find(|&ply| ply >= now).or(flagged().next());
        next.into_iter().for_each(|ply| self.go(|study| study.seek_in_game(ply + 1)));
    }

    pub(super) fn go_to_turning_point(&mut self) {
        let game = self.study.game();
        let turning_point =
            landmarks::turning_point(game.board(), game.ending(), &self.analysis.judgements);
        turning_point.into_iter().for_each(|ply| self.study.seek_in_game(ply + 1));
    }

    /// How many moves of the game as it was played are on the board.
    pub(super) fn played_plies(&self) -> usize {
        self.study.plies().min(self.study.shared_plies())
    }

    /// How many of the moves on the board stay when one plays on.
    pub(super) fn retry_point(&self) -> usize {
        match self.study.plies() {
            plies if plies == self.played_plies() => {
                landmarks::retry_point(self.study.game(), &self.analysis.judgements, plies)
            }
            plies => plies - usize::from(self.study.board().outcome().is_some()),
        }
    }

    pub(super) fn retry(&self) {
        let SavedGame { game, filing } = self.study.saved();
        let mut board = self.study.board().clone();
        take_back_to(&mut board, self.retry_point());
        let command = if filing.imported {
            Command::Retry(board, None)
        } else if board == *game.board() && !game.is_over() {
            // Playing on from where the game stands is that game, and no copy of it.
            Command::TakeUp(self.study.open_game().clone())
        } else {
            Command::Retry(board, Some(Box::new(game.bare())))
        };
        self.services.request(Request::Play(command));
    }
}
