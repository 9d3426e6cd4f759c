//! The hint and the live analysis of the position on the board: what is wanted, and what is known.

use ai_api::{Board, MoveValue};

use super::Session;
use crate::coach::{Advice, Consultation, Finding, Purpose};
use crate::game::EngineSpec;

#[derive(Debug, Default)]
pub struct Coaching {
    /// The analysis switch.
    pub analysing: bool,
    /// The position that `known` is about.
    board: Option<Board>,
    pub known: Known,
}

#[derive(Debug, Default)]
pub struct Known {
    pub wants_hint: bool,
    pub hint: Option<Advice>,
    pub values: Vec<MoveValue>,
    /// About the move that the analysis likes best.
    pub favourite: Option<Advice>,
}

impl Coaching {
    pub fn ask_for_hint(&mut self) {
        self.known.wants_hint = self.known.hint.is_none();
    }

    /// A hint makes way for the analysis, but outlasts it.
    pub fn switch_analysis(&mut self, is_on: bool) {
        self.analysing = is_on;
        self.known.hint.take_if(|_| is_on);
    }

    /// Forgets what is not about the session's position, and says what `coach` is to work on.
    pub fn follow(&mut self, session: &Session, coach: Option<EngineSpec>) -> Option<Consultation> {
        let board = session.board();
        if self.board.as_ref() != Some(board) || session.game().is_over() {
            (self.board, self.known) = (Some(board.clone()), Known::default());
        }
        // A person's opponent thinks undisturbed.
        let is_its_turn = session.awaited().and(session.lone_person()).is_some();
        let analyses = self.analysing && !session.game().is_over() && !is_its_turn;
        let purpose = match self.known.wants_hint {
            true => Purpose::Hint,
            false => analyses.then_some(Purpose::Analysis)?,
        };
        Some(Consultation { coach: coach?, board: board.clone(), purpose })
    }

    pub fn take(&mut self, finding: &Finding) {
        let known = &mut self.known;
        match finding {
            Finding::Values(evaluation, best) => {
                (known.values, known.favourite) = (evaluation.moves.clone(), best.clone());
            }
            Finding::Hint(advice) => (known.wants_hint, known.hint) = (false, Some(advice.clone())),
            Finding::Failure(_) => (known.wants_hint, self.analysing) = (false, false),
        }
    }
}
