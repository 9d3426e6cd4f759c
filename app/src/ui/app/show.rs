//! What each child is told of the state.

use std::sync::Arc;

use ai_api::Outcome;
use relm4::ComponentController;

use super::App;
use crate::ui::appearance::Appearance;
use crate::ui::board::{self, Scene};
use crate::ui::controls::Controls;
use crate::ui::remark::{self, Remarks};
use crate::ui::setup::FormState;
use crate::ui::status::Status;
use crate::ui::wording;

impl App {
    pub(super) fn show(&self) {
        let (session, appearance) = (&self.session, self.appearance());
        let board = session.board();
        self.setup.emit(FormState {
            form: self.settings.form.clone(),
            catalog: Arc::clone(&self.catalog),
            locked: session.is_running(),
        });
        self.controls.emit(Controls {
            running: session.is_running(),
            can_continue: session.can_continue(),
            can_exit: !session.is_in_play(),
        });
        let featured = match board.outcome() {
            Some(Outcome::Win(winner)) => Some(winner),
            _ => session.is_in_play().then(|| board.to_move()),
        };
        self.status.emit(Status {
            text: wording::status(session, appearance),
            piece: featured.map(|side| appearance.piece(side)),
            thinking: session.awaited().is_some(),
            over: board.outcome().is_some(),
        });
        self.remark.emit(remark::Input::Show(Remarks {
            insights: self.insights.clone(),
            revealed: board.outcome().is_some(),
            invitation: wording::invitation(session),
            compact: self.flap.is_folded(),
        }));
        self.board.emit(board::Input::Show(Scene {
            board: board.clone(),
            appearance,
            coordinates: self.settings.preferences.coordinates,
            move_numbers: self.settings.preferences.move_numbers,
            accepts_move: session.accepts_move(),
            lesson: self.marked.clone().filter(|_| !self.insights.is_empty()),
        }));
    }

    pub(super) fn appearance(&self) -> Appearance {
        Appearance::new(
            self.settings.preferences.look,
            self.session.board().rules(),
            self.session.computer_opened(),
        )
    }
}
