//! The learning and lessons extensions of a loaded plugin.

#![allow(unsafe_code, reason = "this is the FFI boundary")]

use ai_api::abi::*;
use ai_api::{Lesson, Rules, Syllabus};
use tr::tr;

use super::library::{Library, check, required};
use crate::host::info::plain_line;
use crate::host::protocol::{Played, Position};
use crate::host::{Fault, Learned};
use crate::store::Change;

/// What is shown of a great many lessons, so that the answer fits in a frame.
const SHOWN_BYTES: usize = 6 << 20;
/// About what a lesson takes beside its id, text and marks.
const LESSON_BYTES: usize = 32;

impl Library {
    pub(super) fn learn(&mut self, game: &Played) -> Result<(Learned, Vec<Change>), Fault> {
        let learn = required(self.learning.and_then(|learning| learning.learn), "learn")?;
        let (side, winner) = (game.side as u32, game.winner.map_or(-1, |side| side as i32));
        let mut report = Vec::new();
        let changes = self.writing(|| {
            InarowPosition::lend(game.position.rules, &game.position.moves, |position| {
                let game = InarowFinishedGame { position, side, winner, level: game.level };
                // SAFETY: the instance is the plugin's own, and the rest outlives the call.
                collect_into(&mut report, |sink| unsafe { learn(self.instance, &game, sink) })
            })
        })?;
        // SAFETY: as above.
        let lessons =
            self.collect(|lessons, sink| Some(unsafe { lessons.recap?(self.instance, sink) }))?;
        Ok((Learned { report: sentences(&report), lessons }, changes))
    }

    pub(super) fn list(&mut self, rules: Rules, level: u32) -> Result<Syllabus, Fault> {
        let mut summary = Vec::new();
        let lessons = self.collect(|lessons, sink| {
            let list = lessons.list?;
            // SAFETY: the instance is the plugin's own, and the rest outlives the call.
            Some(collect_into(&mut summary, |summary| unsafe {
                list(self.instance, &rules.into(), level, sink, summary)
            }))
        })?;
        Ok(Syllabus { summary: sentences(&summary), lessons })
    }

    pub(super) fn explain(
        &mut self,
        Position { rules, moves }: &Position,
        level: u32,
    ) -> Result<Option<Lesson>, Fault> {
        let lessons = self.collect(|lessons, sink| {
            let explain = lessons.explain?;
            // SAFETY: the instance is the plugin's own, and the rest outlives the call.
            Some(InarowPosition::lend(*rules, moves, |position| unsafe {
                explain(self.instance, &position, level, sink)
            }))
        })?;
        Ok(lessons.into_iter().next())
    }

    pub(super) fn forget(&mut self, rules: Rules, ids: &[Vec<u8>]) -> Result<Vec<Change>, Fault> {
        let forget = self.lessons.and_then(|lessons| lessons.forget);
        let forget = forget.ok_or_else(|| Fault::Failed(tr!("it cannot forget single lessons")))?;
        self.writing(|| {
            // SAFETY: the instance is the plugin's own, and the rest outlives the call.
            let mut statuses = ids
                .iter()
                .map(|id| unsafe { forget(self.instance, &rules.into(), InarowBytes::new(id)) });
            statuses.find(|&status| status != INAROW_OK).unwrap_or(INAROW_OK)
        })
    }

    /// Makes a call that may write to the store, and returns what it wrote.
    fn writing(&self, call: impl FnOnce() -> InarowStatus) -> Result<Vec<Change>, Fault> {
        self.mirror().allow_writes();
        let status = call();
        let changes = self.mirror().take_changes();
        check(self.services, status).map(|()| changes)
    }

    /// The lessons from a function of the extension. `call` gives `None` if that is missing.
    fn collect(
        &self,
        call: impl FnOnce(InarowLessons, &InarowLessonSink) -> Option<InarowStatus>,
    ) -> Result<Vec<Lesson>, Fault> {
        let mut lessons = Vec::new();
        let status = collect_lessons(&mut lessons, |sink| call(self.lessons?, sink));
        check(self.services, status.unwrap_or(INAROW_OK))?;
        let mut bytes = 0;
        lessons.retain_mut(|lesson| {
            lesson.text = plain_line(lesson.text.as_bytes());
            bytes += LESSON_BYTES
                + lesson.id.len()
                + lesson.text.len()
                + size_of_val(&lesson.diagram.marks[..]);
            bytes <= SHOWN_BYTES
        });
        Ok(lessons)
    }
}

fn sentences(raw: &[Vec<u8>]) -> Vec<String> {
    raw.iter().map(|sentence| plain_line(sentence)).collect()
}
