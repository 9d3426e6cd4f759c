//! Changing the study. Each change is stored at once.

use std::rc::Rc;

use ai_api::Cell;
use gtk::glib;
use gtk::prelude::*;
use inarow_core::game::boards::move_at;
use inarow_core::study::{Layout, Study};
use relm4::prelude::*;
use tr::tr;

use super::comment::View;
use super::set_up::Edit;
use super::{Input, Mode, StudyPage};
use crate::ui::services::Request;

impl StudyPage {
    pub(super) fn edit(&mut self, sender: &ComponentSender<Self>, change: impl FnOnce(&mut Study)) {
        change(&mut self.study);
        (self.view, self.untouched, self.replay) = (View::Played, false, None);
        self.layout = Rc::new(Layout::of(self.study.game().tree()));
        self.services.request(Request::Studied(Box::new(self.study.saved().clone())));
        if self.analysis.review.game() != self.study.game().board() {
            self.analyse(sender);
        }
    }

    pub(super) fn touch(&mut self, cell: Cell, sender: &ComponentSender<Self>) {
        match &mut self.mode {
            Mode::SettingUp(editor) => editor.touch(cell),
            Mode::Writing(Some(mark)) => {
                let mark = mark.clone();
                self.edit(sender, |study| study.toggle_mark(cell, mark));
            }
            _ => self.play(cell, sender),
        }
    }

    /// On the position that is shown, which may lie along a punishing line.
    pub(super) fn play(&mut self, cell: Cell, sender: &ComponentSender<Self>) {
        let (mut board, mut has_grown) = (self.position().board, false);
        let cell = move_at(&board, cell);
        if cell.is_some_and(|cell| board.try_play(cell).is_ok()) {
            self.go(|study| {
                study.seek(study.plies().min(board.moves().len() - 1));
                board.moves()[study.plies()..]
                    .iter()
                    .for_each(|&cell| has_grown |= study.play(cell));
            });
        }
        if has_grown {
            self.edit(sender, |_| {});
        }
    }

    pub(super) fn delete(&mut self, sender: &ComponentSender<Self>) {
        if self.study.can_delete() && !matches!(self.mode, Mode::SettingUp(_)) {
            let (before, input) = (self.study.clone(), sender.input_sender().clone());
            self.edit(sender, Study::delete);
            let restore = move || input.emit(Input::Restore(Box::new(before.clone())));
            self.services.offer(
                &tr!("Move deleted, with all that followed it"),
                &tr!("Undo"),
                restore,
            );
        }
    }

    pub(super) fn switch_notes(&mut self) {
        self.go(|_| {});
        let (mode, focus): (_, gtk::Widget) = match self.mode {
            Mode::Reading => (Mode::Writing(None), self.notebook.model().field.clone().upcast()),
            _ => (Mode::Reading, self.next.clone().upcast()),
        };
        self.mode = mode;
        // Once it is showing.
        glib::idle_add_local_once(move || _ = focus.grab_focus());
    }

    pub(super) fn set_up(&mut self, edit: Edit, sender: &ComponentSender<Self>) {
        let Mode::SettingUp(editor) = &mut self.mode else { return };
        match edit {
            Edit::Brush(side) => editor.brush = side,
            Edit::Turn(side) => editor.set_turn(side),
            Edit::Clear => editor.clear(),
            Edit::Cancel => self.switch_notes(),
            Edit::Done => {
                let study = Study::of_position(editor.board.clone());
                self.switch_notes();
                self.open(study.saved().clone(), sender);
                self.edit(sender, |_| {});
            }
        }
    }
}
