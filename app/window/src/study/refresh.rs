//! Bringing the page's parts up to date with the model.

use ai_api::MoveValue;
use inarow_coach::lines::Line;
use inarow_model::study::{Mode, View};

use super::commentary::Commentary;
use super::{StudyPage, explorer, search, set_up, showing};
use crate::board;
use crate::prelude::*;

impl StudyPage {
    pub(super) fn show(&self) {
        let page = &self.page;
        let mut scene = showing::scene(page, &self.context.preferences());
        if page.shows_values && page.finder().is_none() {
            scene.notes.values.clone_from(&page.live.values);
        }
        if let Mode::Lines(_, lines) = &page.mode {
            let valued =
                |line: &Line| MoveValue { cell: line.moves[0], value: line.value, score: None };
            scene.notes.values = lines.iter().map(valued).collect();
        }
        if page.view == View::Played && page.finder().is_none() && !page.is_setting_up() {
            scene.notes.stored = page.study.stored_moves();
        }
        self.tools.show(page);
        self.lines.emit(showing::lines(page));
        if let Mode::Searching(search) = &page.mode {
            self.search.emit(search::State {
                status: search.status(),
                note: page.study.notes().comment.clone(),
            });
        }
        if page.explorer.is_shown
            && let Some(state) = explorer::state(page)
        {
            self.explorer.emit(explorer::Input::Show(Box::new(state)));
        }
        self.panel.emit(showing::panel(page, &scene.board));
        self.board.emit(board::Input::Show(scene.turned_by(page.turned)));
        self.notebook.emit(showing::notebook(page));
        self.commentary.emit(Commentary {
            comment: page.comment(),
            view: page.view,
            twin: showing::twin(page),
            note: page.study.notes().comment.clone(),
            is_narrow: self.context.is_narrow(),
        });
        self.finder.emit(showing::finder(page, self.context.is_narrow()));
        if let Mode::SettingUp(editor) = &page.mode {
            let turn = editor.board.to_move();
            let appearance = page.appearance();
            self.set_up.emit(set_up::State { appearance, brush: editor.brush, turn });
        }
    }
}
