//! The hint and the live analysis of the position on the board: what is wanted, and what is known.

use ai_api::Board;
use inarow_coach::{Advice, Consultation, Finding, HintStep, Purpose, Voice};
use inarow_game::EngineSpec;

use super::session::Session;
use crate::live::LiveAnalysis;

#[derive(Debug, Default)]
pub struct Coaching {
    /// Whether the analysis is switched on.
    pub analysing: bool,
    pub live: LiveAnalysis,
    /// How often a hint has been asked for in this position. Each time shows one more of its steps.
    hints_asked: usize,
    hint: Option<Advice>,
}

impl Coaching {
    pub fn ask_for_hint(&mut self) {
        self.hints_asked += 1;
    }

    pub fn awaits_hint(&self) -> bool {
        self.hints_asked > 0 && self.hint.is_none()
    }

    /// The step of the hint to show, and whether there is another.
    pub fn hint(&self, board: &Board, voice: &Voice) -> Option<(HintStep, bool)> {
        let mut steps = self.hint.as_ref()?.steps(board, voice);
        let has_more = self.hints_asked < steps.len();
        steps.truncate(self.hints_asked);
        Some((steps.pop()?, has_more))
    }

    /// Switching the analysis on hides a hint that is shown. One that is awaited still comes.
    pub fn switch_analysis(&mut self, is_on: bool) {
        self.analysing = is_on;
        if is_on && !self.awaits_hint() {
            self.hints_asked = 0;
        }
    }

    /// Forgets what is not about the session's position, and says what `coach` is to work on.
    pub fn follow(&mut self, session: &Session, coach: Option<EngineSpec>) -> Option<Consultation> {
        if session.game().is_over() {
            *self = Coaching { analysing: self.analysing, ..Coaching::default() };
            return None;
        }
        if self.live.follow(session.board()) {
            self.hints_asked = 0;
            self.hint = None;
        }
        let opponent_thinks = session.awaited().is_some() && session.lone_person().is_some();
        let purpose = if self.awaits_hint() {
            Purpose::Hint
        } else if self.analysing && !opponent_thinks {
            Purpose::Analysis
        } else {
            return None;
        };
        Some(Consultation { coach: coach?, board: session.board().clone(), purpose })
    }

    pub fn take(&mut self, finding: &Finding) {
        match finding {
            Finding::Values(..) => self.live.take(finding),
            Finding::Hint(advice) => self.hint = Some(advice.clone()),
            Finding::Lines(_) | Finding::ForcedWin(_) => {}
            Finding::Failure(_) => {
                self.hints_asked = 0;
                self.analysing = false;
            }
        }
    }
}
