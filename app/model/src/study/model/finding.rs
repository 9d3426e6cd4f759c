//! Opening and closing Find Win, and bringing it the prover's answers.

use inarow_coach::Finding;
use inarow_coach::forced_win::Question;
use inarow_game::EngineSpec;
use tr::tr;

use super::{Mode, Model};
use crate::study::comment::View;
use crate::study::event::Effect;
use crate::study::finder::Finder;
use crate::wording;

impl Model {
    pub fn finder(&self) -> Option<&Finder> {
        if let Mode::Finding(finder) = &self.mode { Some(finder) } else { None }
    }

    /// Whether some plugin looks for forced wins in this game.
    pub fn can_find_wins(&self) -> bool {
        self.prover().is_some()
    }

    pub(super) fn prover(&self) -> Option<EngineSpec> {
        inarow_coach::choose_prover(
            &self.catalog,
            self.study.game().rules(),
            self.settings.coach.as_deref(),
        )
    }

    pub(super) fn switch_finder(&mut self) {
        match self.mode {
            Mode::Finding(_) => self.mode = Mode::Reading,
            _ if self.can_find_wins() && !self.is_setting_up() => {
                self.mode = Mode::Finding(Finder::new(self.study.board(), Question::Win));
            }
            _ => return,
        }
        self.set_view(View::Played);
        self.effects.push(Effect::FocusMoves);
    }

    pub(super) fn ask(&mut self, question: Question) {
        if let Mode::Finding(finder) = &mut self.mode {
            finder.ask(question);
        }
    }

    pub(super) fn take_finding(&mut self, finding: Finding) {
        match (&mut self.mode, finding) {
            (Mode::Finding(finder), Finding::ForcedWin(answer)) => finder.take(answer),
            (Mode::Finding(finder), Finding::Failure(error)) => {
                finder.fail(wording::engine_failure(&error));
            }
            (Mode::Lines(_, lines), Finding::Lines(found)) => *lines = found,
            (Mode::Lines(..), Finding::Failure(error)) => {
                self.mode = Mode::Reading;
                self.effects
                    .push(Effect::Failure(tr!("No Answer"), wording::engine_failure(&error)));
            }
            (_, finding) => self.live.take(&finding),
        }
    }
}
