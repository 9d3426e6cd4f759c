//! The hint and the live analysis of the position on the board: what is wanted, and what is known.

use ai_api::{Board, MoveValue};

use super::Session;
use inarow_coach::{Advice, Consultation, Finding, HintStep, Purpose};
use inarow_game::EngineSpec;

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
    /// How often a hint has been asked for. Each time gives one more of its steps.
    hints_asked: usize,
    hint: Vec<HintStep>,
    pub values: Vec<MoveValue>,
    /// About the move that the analysis likes best.
    pub favourite: Option<Advice>,
}

impl Known {
    pub fn wants_hint(&self) -> bool {
        self.hints_asked > 0 && self.hint.is_empty()
    }

    /// The step to show, and whether there is another.
    pub fn hint(&self) -> Option<(&HintStep, bool)> {
        Some((
            self.hint.iter().take(self.hints_asked).next_back()?,
            self.hints_asked < self.hint.len(),
        ))
    }
}

impl Coaching {
    pub fn ask_for_hint(&mut self) {
        self.known.hints_asked += 1;
    }

    /// A hint makes way for the analysis, but outlasts it.
    pub fn switch_analysis(&mut self, is_on: bool) {
        self.analysing = is_on;
        if is_on && !self.known.wants_hint() {
            self.known.hints_asked = 0;
        }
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
        let purpose = match self.known.wants_hint() {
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
            Finding::Hint(advice) => {
                known.hint = self.board.iter().flat_map(|it| advice.steps(it)).collect()
            }
            Finding::Failure(_) => (known.hints_asked, self.analysing) = (0, false),
        }
    }
}
