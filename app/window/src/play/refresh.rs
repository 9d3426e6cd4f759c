//! Bringing the page's parts and actions up to date with the game.

use std::time::{Duration, Instant};

use inarow_model::play::Command;
use inarow_model::play::session::Event;

use super::controls::Controls;
use super::result::ResultCard;
use super::state::State;
use super::{Input, PlayPage, buttons, remark};
use crate::actions::PlayAction;
use crate::board::{self, Notes};
use crate::prelude::*;
use crate::widgets::width_bin::Width;

impl PlayPage {
    pub(super) fn show(&mut self, sender: &ComponentSender<Self>) {
        let Some(play) = &self.play else { return };
        self.actions.enable(PlayAction::Form, self.visit.is_none());
        if self.visit.is_some() {
            for action in [PlayAction::Undo, PlayAction::Redo, PlayAction::Review] {
                self.actions.enable(action, action != PlayAction::Redo);
            }
            return;
        }
        let state = State::of(play, &self.context);
        let session = play.session();
        self.context.plugins.want_surveyed(play.form().rules());
        // The form is many widgets, and stays the same through a game.
        let form = state.form();
        if self.shown_form.replace(form.clone()).as_ref() != Some(&form) {
            self.setup.emit(form);
        }
        let remarks = state.remarks();
        let buttons = state.buttons(!self.flap.reveals_flap());
        let is_current =
            |notes: &&Notes| remarks.insights.iter().any(|it| it.notes.as_ref() == Some(notes));
        let scene = state.scene(self.lesson.as_ref().filter(is_current));
        self.controls.emit(Controls {
            is_in_play: session.is_in_play(),
            suggests_start: buttons.stage == buttons::Stage::Blank,
        });
        if self.context.shell.width() == Width::Wide {
            self.moves.emit((scene.board.clone(), scene.appearance));
        }
        self.scoreboard.emit(state.standing());
        self.board.emit(board::Input::Show(scene));
        self.remark.emit(remark::Input::Show(remarks));
        self.buttons.emit(buttons);
        if self.choices.widget().focus_child().is_some() && state.choices().open.is_empty() {
            self.board.emit(board::Input::Focus);
        }
        self.choices.emit(state.choices());
        let summary = state.summary();
        self.result_place.set_visible(summary.is_some());
        if let Some(summary) = summary {
            let card = self.result.get_or_init(|| {
                let card =
                    ResultCard::builder().launch(()).forward(sender.input_sender(), Input::Result);
                self.result_place.set_child(Some(card.widget()));
                card
            });
            card.emit(summary);
        }

        let actions = &self.actions;
        actions.enable(PlayAction::Undo, session.can_undo());
        actions.enable(PlayAction::Redo, session.can_redo());
        actions.enable(PlayAction::Review, !session.game().is_blank());
        actions.switch(PlayAction::Analysis, play.coaching.analysing);
        actions.switch(PlayAction::Form, self.flap.reveals_flap());
        self.keep_time(session.wake_at(), sender);
    }

    /// Wakes the page when the running clock next shows another second.
    fn keep_time(&self, flag_falls: Option<Instant>, sender: &ComponentSender<Self>) {
        let Some(flag_falls) = flag_falls else { return self.tick.clear() };
        let left = flag_falls.saturating_duration_since(Instant::now());
        let wait = u64::from(left.subsec_millis()) + 2;
        let wake = Input::Execute(Command::Session(Event::Wake));
        self.tick.send(Duration::from_millis(wait), sender.input_sender(), wake);
    }
}
