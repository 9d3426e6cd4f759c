//! Hints and the live analysis of the position on the board.

use ai_api::{Board, MoveValue};
use inarow_core::coach::{self, Advice, Consultation, Finding, Purpose};
use inarow_core::game::EngineSpec;
use inarow_core::play::session::Event;
use relm4::ComponentController;

use super::App;
use crate::ui::notices::Notice;
use crate::ui::wording;

#[derive(Default)]
pub struct Coaching {
    /// The analysis switch.
    pub analysing: bool,
    /// What the adviser was last asked.
    asked: Option<Consultation>,
    /// The position that `known` is about.
    board: Option<Board>,
    pub known: Known,
}

#[derive(Default)]
pub struct Known {
    pub wants_hint: bool,
    pub hint: Option<Advice>,
    pub values: Vec<MoveValue>,
    /// About the move that the analysis likes best.
    pub favourite: Option<Advice>,
}

impl App {
    pub(super) fn coach_for(&self, board: &Board) -> Option<EngineSpec> {
        coach::choose(&self.catalog, board.rules(), self.settings.coach.as_deref())
    }

    pub(super) fn can_hint(&self) -> bool {
        let board = self.session.board();
        board.outcome().is_none()
            && self.session.setup().is_person(board.to_move())
            && self.coach_for(board).is_some()
    }

    /// Asks the adviser for whatever is wanted now, unless it has been asked for that already.
    pub(super) fn consult(&mut self) {
        let board = self.session.board();
        if self.coaching.board.as_ref() != Some(board) {
            (self.coaching.board, self.coaching.known) = (Some(board.clone()), Known::default());
        }
        // A person's opponent thinks undisturbed.
        let is_its_turn = self.session.awaited().and(self.session.setup().lone_person()).is_some();
        let analyses = self.coaching.analysing && board.outcome().is_none() && !is_its_turn;
        let purpose = match self.coaching.known.wants_hint {
            true => Some(Purpose::Hint),
            false => analyses.then_some(Purpose::Analysis),
        };
        let wanted = purpose.zip(self.coach_for(board));
        let wanted =
            wanted.map(|(purpose, coach)| Consultation { coach, board: board.clone(), purpose });
        if let Some(backend) = self.backend.as_ref().filter(|_| wanted != self.coaching.asked) {
            match wanted.clone() {
                Some(consultation) => backend.adviser.ask(consultation),
                None => backend.adviser.cancel(),
            }
            self.coaching.asked = wanted;
        }
    }

    pub(super) fn take_advice(&mut self, asked: &Consultation, finding: Finding) {
        if self.coaching.asked.as_ref() != Some(asked) {
            return;
        }
        let known = &mut self.coaching.known;
        match finding {
            Finding::Values(evaluation, best) => {
                (known.values, known.favourite) = (evaluation.moves, best)
            }
            Finding::Hint(advice) => (known.wants_hint, known.hint) = (false, Some(advice)),
            Finding::Failure(error) => {
                (known.wants_hint, self.coaching.analysing) = (false, false);
                return self.notices.emit(Notice::Fault(Some(wording::engine_trouble(&error))));
            }
        }
        if self.session.setup().is_person(self.session.board().to_move()) {
            self.handle(Event::Helped);
        }
    }
}
