//! What the page does with the results of its background work.

use inarow_coach::Finding;

use super::engines::Report;
use super::session::Event;
use super::stored::{Count, UnfinishedGames};
use super::{Completion, Play, Remark, Signal};
use crate::study::is_library;

impl Play {
    pub(super) fn receive(&mut self, completion: Completion) {
        match completion {
            Completion::Engine(report) => self.receive_report(report),
            Completion::UnfinishedGames(UnfinishedGames { games, is_latest }) => {
                if let Some(latest) = games.first()
                    && is_latest
                    && !self.is_touched
                {
                    self.turn_to(&latest.played().0);
                    self.handle(Event::Configure(self.lineup()));
                }
                self.drive(false, |table, now| table.restore(games, now));
            }
            Completion::Counted(Count { scores, streak }) => {
                self.streak = streak;
                self.signals.push(Signal::Counted);
                self.handle(Event::Scored(scores));
            }
            Completion::Opened(game) if is_library(&game.whole()) => {
                self.signals.push(Signal::Study(game));
            }
            Completion::Opened(game) => self.show(game),
            Completion::Moments(moments) => self.epilogue.moments = moments,
        }
    }

    fn receive_report(&mut self, report: Report) {
        match report {
            Report::Moved(ticket, _) if self.session().awaited() != Some(ticket) => {}
            Report::Moved(ticket, Ok((steps, reason))) => {
                let side = self.session().board().to_move();
                self.handle(Event::EngineMoved(ticket, steps));
                if let Some(lesson) = reason
                    && self.session().is_in_play()
                {
                    self.remarks.push(Remark::Reason(side, lesson));
                }
            }
            Report::Moved(ticket, Err(error)) => {
                self.signals.push(Signal::Stopped(error));
                self.handle(Event::EngineFailed(ticket));
            }
            Report::Taught(board, side, Ok(learned)) => {
                self.signals.push(Signal::Learned);
                if board == *self.session().board() {
                    self.remarks.push(Remark::Learned(side, learned));
                }
            }
            Report::Taught(.., Err(error)) => self.signals.push(Signal::Failure(error)),
            Report::Weighed(board, accepts) if board == *self.session().board() => {
                self.handle(Event::AnswerDraw(accepts));
            }
            Report::Weighed(..) => {}
            Report::Found(finding) => {
                self.coaching.take(&finding);
                if let Finding::Failure(error) = finding {
                    self.signals.push(Signal::Stopped(error));
                } else if self.session().is_persons_turn() {
                    self.handle(Event::Helped);
                }
            }
        }
    }
}
