//! What each child is told of the state.

use std::sync::Arc;

use ai_api::Outcome;
use inarow_core::coach::Advice;
use relm4::ComponentController;
use tr::tr;

use super::App;
use crate::ui::appearance::Appearance;
use crate::ui::board::{self, Notes, Scene};
use crate::ui::controls::Controls;
use crate::ui::remark::{self, Insight, Remarks};
use crate::ui::setup::FormState;
use crate::ui::status::Status;
use crate::ui::wording;

impl App {
    pub(super) fn show(&mut self) {
        self.header.emit(self.flap.is_folded());
        self.show_form();
        self.show_status();
        self.show_remarks();
        self.show_board();
        let session = &self.session;
        let has_moves = !session.board().moves().is_empty();
        for (action, enabled) in [
            ("undo", session.can_undo()),
            ("redo", session.can_redo()),
            ("hint", self.can_hint()),
            ("review", has_moves),
            ("save", has_moves),
            ("copy", has_moves),
        ] {
            self.actions.enable(action, enabled);
        }
        self.actions.tick("analysis", self.coaching.analysing);
    }

    /// The form is many widgets, and stays the same through a game.
    fn show_form(&mut self) {
        let session = &self.session;
        let state = FormState {
            form: self.settings.form.clone(),
            catalog: Arc::clone(&self.catalog),
            locked: session.is_running(),
        };
        if self.shown_form.as_ref() != Some(&state) {
            self.setup.emit(state.clone());
            self.shown_form = Some(state);
        }
        self.controls.emit(Controls {
            running: session.is_running(),
            can_continue: session.can_continue(),
            can_exit: !session.is_in_play(),
        });
    }

    fn show_status(&self) {
        let (session, appearance) = (&self.session, self.appearance());
        let board = session.board();
        let featured = match board.outcome() {
            Some(Outcome::Win(winner)) => Some(winner),
            _ => session.is_in_play().then(|| board.to_move()),
        };
        self.status.emit(Status {
            text: wording::status(session, appearance),
            news: wording::news(session, appearance),
            piece: featured.map(|side| appearance.piece(side)),
            thinking: session.awaited().is_some() || self.coaching.known.wants_hint,
            over: board.outcome().is_some(),
            compact: self.flap.is_folded(),
        });
    }

    /// What stands under the board: a hint, or else the analysis, a level to try, or lessons.
    pub(super) fn insights(&self) -> Vec<Insight> {
        let known = &self.coaching.known;
        if let Some(hint) = &known.hint {
            let Advice { diagram, line, .. } = hint.clone();
            let notes = Notes { diagram: Some(diagram), line, values: Vec::new() };
            return vec![Insight {
                notes: Some(notes),
                ..Insight::plain(tr!("Hint: {hint}", hint))
            }];
        }
        let favourite = known.favourite.as_ref().filter(|_| self.coaching.analysing);
        let analysis = favourite.map(|advice| Insight::plain(advice.to_string()));
        let offer =
            self.suggestion.as_ref().and_then(|streak| wording::suggestion(streak, &self.catalog));
        let offer =
            offer.map(|(text, button)| Insight { button: Some(button), ..Insight::plain(text) });
        analysis.into_iter().chain(offer).chain(self.lessons.iter().cloned()).collect()
    }

    fn show_remarks(&self) {
        self.remark.emit(remark::Input::Show(Remarks {
            insights: self.insights(),
            revealed: self.session.board().outcome().is_some()
                || self.coaching.known.hint.is_some(),
            invitation: wording::invitation(&self.session),
            compact: self.flap.is_folded(),
        }));
    }

    fn show_board(&self) {
        let is_current =
            |marked: &Notes| self.insights().iter().any(|it| it.notes.as_ref() == Some(marked));
        let mut notes = self.marked.clone().filter(is_current).unwrap_or_default();
        if self.coaching.analysing && notes == Notes::default() {
            notes.values.clone_from(&self.coaching.known.values);
        }
        let board = self.session.board().clone();
        let scene = Scene::labelled(board, self.appearance(), &self.settings.preferences);
        self.board.emit(board::Input::Show(Scene {
            accepts_move: self.session.accepts_move(),
            notes,
            ..scene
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
