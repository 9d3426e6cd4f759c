//! Changing the study. The library stores each change at once.

use ai_api::Cell;
use gtk::glib;
use gtk::prelude::*;
use inarow_game::boards::move_at;
use inarow_model::study::{Deletion, Study};
use relm4::prelude::*;
use tr::tr;

use super::comment::View;
use super::set_up::Edit;
use super::{Input, Mode, StudyPage};

impl StudyPage {
    pub(super) fn edit<T>(&mut self, change: impl FnOnce(&mut Study) -> T) -> T {
        self.view = View::Played;
        self.untouched = false;
        self.replay = None;
        change(&mut self.study)
    }

    pub(super) fn touch(&mut self, cell: Cell) {
        match &mut self.mode {
            Mode::SettingUp(editor) => editor.touch(cell),
            Mode::Writing(Some(mark)) => {
                let mark = mark.clone();
                self.edit(|study| study.toggle_mark(cell, mark));
            }
            _ => self.play(cell),
        }
    }

    /// Plays on the position that is shown, which may lie along a punishing line.
    pub(super) fn play(&mut self, cell: Cell) {
        let mut board = self.position().board;
        let cell = move_at(&board, cell);
        if cell.is_some_and(|cell| board.try_play(cell).is_ok()) {
            self.go(|study| {
                study.seek(study.plies().min(board.moves().len() - 1));
                for &cell in &board.moves()[study.plies()..] {
                    study.play(cell);
                }
            });
        }
    }

    pub(super) fn delete(&mut self, sender: &ComponentSender<Self>) {
        if !self.study.can_delete() || matches!(self.mode, Mode::SettingUp(_)) {
            return;
        }
        self.leave_comment_field();
        if let Some(deletion) = self.edit(Study::delete) {
            let input = sender.input_sender().clone();
            self.services.offer(
                &tr!("Move deleted, with all that followed it"),
                &tr!("Undo"),
                move || input.emit(Input::Undo(Box::new(deletion.clone()))),
            );
        }
    }

    /// The toast that offers this may outlast the page, and the game that it showed.
    pub(super) fn undo(&mut self, deletion: &Deletion) {
        if self.is_open && !matches!(self.mode, Mode::SettingUp(_)) {
            self.go(|study| study.undo(deletion));
        } else {
            deletion.undo();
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
                let game = self.services.library.begin_study(editor.board.clone());
                game.keep();
                self.switch_notes();
                self.open(game, sender);
                self.untouched = false;
            }
        }
    }
}
