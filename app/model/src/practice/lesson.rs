//! A lesson on the board, one task after another.

use std::time::Duration;

use ai_api::Cell;
use inarow_base::job::{Background, Job};
use inarow_coach::course::{Lesson, LessonLink};
use inarow_coach::puzzle::{Attempt, Stage, Verdict};
use tr::tr;

use super::exercise::{Exercise, REPLY_PACE, Sheet};
use super::words;
use crate::appearance::Appearance;
use crate::wording;

/// How long the answer to a wrong move stays on the board.
const TIME_TO_LOOK: Duration = Duration::from_millis(1500);

#[derive(Debug)]
pub enum LessonEvent {
    Play(Cell),
    Hint,
    /// Turns to the next task, once this one is solved.
    Next,
    Judged(Verdict),
    /// One more move of the answer to a wrong move is due.
    Answer,
    TakeBack,
}

pub struct OpenLesson {
    pub link: LessonLink,
    /// The place of the task that is on the board.
    pub task: usize,
    exercise: Exercise,
    /// The attempt as it stood after the last wrong move, until another move is made.
    mistake: Option<Attempt>,
    /// How many moves of the answer to it are on the board.
    answered: usize,
    answering: Option<Job>,
}

impl OpenLesson {
    pub(super) fn new(link: LessonLink) -> OpenLesson {
        OpenLesson::at_task(link, 0)
    }

    fn at_task(link: LessonLink, task: usize) -> OpenLesson {
        let exercise = Exercise::new(link.lesson().tasks[task].attempt(link.game));
        OpenLesson { link, task, exercise, mistake: None, answered: 0, answering: None }
    }

    pub fn lesson(&self) -> &'static Lesson {
        self.link.lesson()
    }

    /// The lesson that follows this one in its course.
    pub fn sequel(&self) -> Option<LessonLink> {
        let place = self.link.place + 1;
        self.link.course().lessons.get(place).map(|_| LessonLink { place, ..self.link })
    }

    pub fn stage(&self) -> &Stage {
        &self.exercise.attempt.stage
    }

    /// Whether the last task is solved.
    pub fn is_finished(&self) -> bool {
        *self.stage() == Stage::Solved && self.task + 1 == self.lesson().tasks.len()
    }

    /// Whether this task shows the idea, with each of its moves starred.
    pub fn is_guided(&self) -> bool {
        self.task == 0
    }

    pub(super) fn handle(&mut self, event: LessonEvent, background: &Background<LessonEvent>) {
        match event {
            LessonEvent::Play(cell) => {
                if self.exercise.play(cell, &background.map(LessonEvent::Judged)) {
                    self.mistake = None;
                }
            }
            LessonEvent::Hint => self.exercise.ask_for_hint(),
            LessonEvent::Next if *self.stage() == Stage::Solved && !self.is_finished() => {
                *self = OpenLesson::at_task(self.link, self.task + 1);
            }
            LessonEvent::Next => {}
            LessonEvent::Judged(verdict) => {
                self.exercise.hear(verdict);
                if let Stage::Wrong(answer) = self.stage() {
                    self.answering = Some(play_out(answer.len(), background));
                    self.mistake = Some(self.exercise.attempt.clone());
                    self.answered = 0;
                }
            }
            LessonEvent::Answer => self.answered += 1,
            LessonEvent::TakeBack => self.exercise.attempt.retry(),
        }
    }

    pub fn sheet(&self, appearance: Appearance) -> Sheet {
        let attempt = &self.exercise.attempt;
        let tasks = &self.lesson().tasks;
        let voice = self.exercise.voice(appearance);
        let mut sheet = self.exercise.blank_sheet();
        sheet.heading = match self.stage() {
            _ if self.is_finished() => tr!("Lesson Finished"),
            Stage::Solved => tr!("Well Done"),
            _ => self.lesson().title.translated(),
        };
        let piece = wording::piece_name(appearance.piece(attempt.start.to_move()));
        sheet.caption = tr!(
            "Task {number} of {all} · You are {piece}",
            number = self.task + 1,
            all = tasks.len(),
            piece
        );
        let objection = self.mistake.as_ref().and_then(|wrong| match &wrong.stage {
            Stage::Wrong(answer) => Some(words::refutation(wrong, answer, &voice)),
            _ => None,
        });
        sheet.text = match (self.stage(), objection) {
            (Stage::Solved, _) => words::explanation(attempt, &voice),
            (Stage::Wrong(answer), Some(objection)) => {
                for &cell in answer.iter().take(self.answered) {
                    sheet.shown.board.play(cell);
                }
                objection
            }
            (_, Some(objection)) => format!("{objection} {}", tr!("Try again.")),
            (Stage::Solving, None) if attempt.board != attempt.start => {
                words::encouragement(attempt)
            }
            _ => tasks[self.task].text.translated(),
        };
        if let Some(help) = self.exercise.help(&voice) {
            sheet.text = help.text;
            sheet.shown.diagram = help.diagram;
        } else if self.is_guided() && *self.stage() == Stage::Solving {
            sheet.shown.diagram = attempt.hint(&voice).pop().and_then(|step| step.diagram);
        }
        sheet
    }
}

/// Has so many moves of an answer shown one by one, and then the wrong move taken back.
fn play_out(moves: usize, background: &Background<LessonEvent>) -> Job {
    background.spawn(move |_, deliver| {
        for _ in 0..moves {
            std::thread::sleep(REPLY_PACE);
            deliver(LessonEvent::Answer);
        }
        std::thread::sleep(TIME_TO_LOOK);
        deliver(LessonEvent::TakeBack);
    })
}
