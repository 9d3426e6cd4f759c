//! Giving the session its events with their times, and performing its effects.

use std::time::{Duration, Instant};

use ai_api::Budget;

use super::pulse::Pulse;
use super::session::{Effect, Event};
use super::table::{Outcome, Table};
use super::{Play, Signal};

/// Between two computers, a move is shown no sooner than this after the last.
const WATCHABLE_PACE: Duration = Duration::from_millis(600);

impl Play {
    pub(super) fn handle(&mut self, event: Event) {
        let replaces_game =
            matches!(event, Event::New | Event::Again | Event::Start | Event::PlayOn(..));
        self.drive(replaces_game, |table, now| table.handle(event, now));
    }

    /// Has the table act, and performs what comes of it.
    pub(super) fn drive(
        &mut self,
        replaces_game: bool,
        act: impl FnOnce(&mut Table, Instant) -> Outcome,
    ) {
        let now = self.stop_after_a_standstill();
        let before = self.session().board().clone();
        let may_begin = replaces_game || !self.session().is_in_play();
        let Outcome { effects, put_away } = act(&mut self.table, now);
        self.signals.extend(put_away.map(Signal::PutAway));
        if may_begin && self.session().is_in_play() {
            self.signals.push(Signal::Began);
        } else if replaces_game {
            self.signals.push(Signal::Ready);
        }
        if may_begin && std::mem::take(&mut self.engines_are_stale) {
            self.engines.dismiss();
        }
        self.perform(effects);
        if *self.session().board() != before {
            self.remarks.clear();
        }
    }

    /// Stops a running clock as of the moment when the machine went to sleep, if it has slept.
    /// Returns the present moment.
    fn stop_after_a_standstill(&mut self) -> Instant {
        let last = std::mem::replace(&mut self.pulse, Pulse::now());
        if self.session().wake_at().is_some() && self.pulse.stood_still_since(last) {
            let outcome = self.table.handle(Event::Stop, last.instant);
            self.perform(outcome.effects);
        }
        self.pulse.instant
    }

    fn perform(&mut self, effects: Vec<Effect>) {
        for effect in effects {
            match effect {
                Effect::Ask { ticket, engine, game, time } => {
                    let is_watched = self.session().lone_person().is_none();
                    let pace = if is_watched { WATCHABLE_PACE } else { Duration::ZERO };
                    self.engines.ask(ticket, engine, *game, Budget::of_time(time), pace);
                }
                Effect::Cancel => self.engines.cancel(),
                Effect::WeighDraw { engine, board } => {
                    // An engine that does not analyse asks the coach.
                    let analyses =
                        self.catalog.find(&engine.plugin).is_some_and(|it| it.info.analyzes());
                    self.engines
                        .weigh_draw(if analyses { Some(engine) } else { self.coach() }, board);
                }
                Effect::Teach { engine, board, side } => self.engines.teach(engine, board, side),
                // The table has performed these.
                Effect::Save(..) | Effect::PutAway(_) => {}
                Effect::Object(objection) => self.objection = Some(objection),
                Effect::Recount => self.recount(),
                Effect::Sound(cue) => self.signals.push(Signal::Sound(cue)),
            }
        }
    }
}
