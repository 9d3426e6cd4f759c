//! Doing what the model asks of the page: dialogs, toasts, other pages and the focus.

use std::time::Duration;

use inarow_model::study::{Effect, Event};

use super::{Input, StudyPage, explorer};
use crate::prelude::*;
use crate::shared::{Request, background};
use crate::widgets::layout::focus_when_idle;

const REPLAY_PACE: Duration = Duration::from_millis(700);

impl StudyPage {
    pub(super) fn perform(&self, effect: Effect, input: Sender<Input>) {
        let window = &self.context.shell.window;
        match effect {
            Effect::Toast(text) => self.context.shell.toast(&text),
            Effect::Failure(heading, reason) => confirm::tell(window, &heading, &reason),
            Effect::NameCollection(files, name) => {
                explorer::dialogs::ask_for_name(
                    window,
                    background::relay(&input, Input::Event),
                    files,
                    &name,
                );
            }
            Effect::Imported(report) => explorer::dialogs::tell_imported(window, &report),
            Effect::FocusSearch => {
                let field = self.search.model().field.clone();
                field.set_text("");
                focus_when_idle(field);
            }
            Effect::Leave => self.context.shell.request(Request::LeaveStudy),
            Effect::Play(command) => self.context.shell.request(Request::Play(command)),
            Effect::Learn(lesson) => self.context.shell.request(Request::Learn(lesson)),
            Effect::Survey(rules) => self.context.plugins.want_surveyed(rules),
            Effect::OfferUndo(deletion) => {
                let undo = move || input.emit(Input::Event(Event::Restore(deletion.clone())));
                self.context.shell.offer(
                    &tr!("Move deleted, with all that followed it"),
                    &tr!("Undo"),
                    undo,
                );
                self.keep_focus();
            }
            Effect::AwaitTick => {
                self.replay.send(REPLAY_PACE, &input, Input::Event(Event::ReplayTick));
            }
            Effect::FocusComment => {
                // The field can take the focus only once it is showing.
                focus_when_idle(self.notebook.model().field.clone());
            }
            Effect::ReloadComment => {
                self.notebook.model().show_comment(&self.page.study.notes().comment);
                self.keep_focus();
            }
            Effect::LeaveComment if !self.notebook.model().field.is_focus() => {}
            Effect::FocusMoves | Effect::LeaveComment => {
                // After a set-up the button is not sensitive yet.
                if !self.next.grab_focus() {
                    focus_when_idle(self.next.clone());
                }
            }
        }
    }

    /// A button that is greyed out by its own click drops the focus, which the page's keys need.
    fn keep_focus(&self) {
        let next = self.next.clone();
        glib::idle_add_local_once(move || {
            if next.is_mapped() && next.root().is_some_and(|window| window.focus().is_none()) {
                next.grab_focus();
            }
        });
    }
}
