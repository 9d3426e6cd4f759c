//! What the window does with the engines' moves, faults and lessons.

use std::time::Duration;

use ai_api::{Cell, Diagram, Lesson, Side};
use gtk::glib;
use inarow_core::game::form::Players;
use inarow_core::host::Learned;
use inarow_core::play::session::{Event, Ticket};
use inarow_core::play::worker::Report;
use relm4::prelude::*;
use tr::tr;

use super::{App, Message};
use crate::ui::board::Notes;
use crate::ui::notices::Notice;
use crate::ui::remark::Insight;
use crate::ui::{knowledge, wording};

/// Between two computers, a move is shown no sooner than this after the last.
const WATCHABLE_PACE: Duration = Duration::from_millis(600);

impl App {
    pub(super) fn hear(&mut self, report: Report, sender: &ComponentSender<Self>) {
        match report {
            Report::Moved(ticket, Ok((cell, reason)))
                if self.settings.form.players() == Players::Computers =>
            {
                let (input, due) =
                    (sender.input_sender().clone(), Message::MoveDue(ticket, cell, reason));
                let wait = WATCHABLE_PACE.saturating_sub(self.asked_at.elapsed());
                glib::timeout_add_local_once(wait, move || drop(input.send(due)));
            }
            Report::Moved(ticket, Ok((cell, reason))) => self.engine_moved(ticket, cell, reason),
            Report::Moved(ticket, Err(error)) if self.session.awaited() == Some(ticket) => {
                self.notices.emit(Notice::Fault(Some(wording::engine_trouble(&error))));
                self.play(Event::EngineFailed(ticket));
            }
            Report::Moved(..) => {}
            Report::Taught(board, side, Ok(learned)) => {
                self.pages.tell_knowledge(knowledge::Input::Refresh);
                if board == *self.session.board() {
                    self.engine_learned(side, learned);
                }
            }
            Report::Taught(.., Err(error)) => self.tell(wording::engine_trouble(&error)),
        }
    }

    pub(super) fn engine_moved(&mut self, ticket: Ticket, cell: Cell, reason: Option<Lesson>) {
        let (side, is_wanted) =
            (self.session.board().to_move(), self.session.awaited() == Some(ticket));
        self.play(Event::EngineMoved(ticket, cell));
        if let Some(lesson) = reason.filter(|_| is_wanted && self.session.is_in_play()) {
            self.note(format!("{}: {}", self.name_of(side), lesson.text), Some(lesson.diagram));
        }
    }

    fn engine_learned(&mut self, side: Side, Learned { report, lessons }: Learned) {
        let plugin = self.session.setup().seats[side]
            .engine()
            .and_then(|spec| self.catalog.find(&spec.plugin));
        let name = self.name_of(side);
        let learned = |lesson: &str| tr!("{name} learned: {lesson}", name, lesson);
        if report.is_empty()
            && lessons.is_empty()
            && plugin.is_some_and(|plugin| plugin.info.learns())
        {
            self.note(tr!("{name}: This game held no new lesson.", name), None);
        }
        if lessons.is_empty() {
            report.iter().for_each(|sentence| self.note(learned(sentence), None));
        }
        for lesson in lessons {
            self.note(learned(&lesson.text), Some(lesson.diagram));
        }
    }

    fn name_of(&self, side: Side) -> String {
        wording::player_name(&self.session, side, self.appearance(), &self.catalog)
    }

    fn note(&mut self, text: String, diagram: Option<Diagram>) {
        let notes = diagram.map(|diagram| Notes { diagram: Some(diagram), ..Notes::default() });
        self.lessons.push(Insight { notes, ..Insight::plain(text) });
    }
}
