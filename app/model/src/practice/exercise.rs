//! What a puzzle and a lesson's task have in common: an attempt, its judging, and its hints.

use std::time::{Duration, Instant};

use ai_api::{Cell, Foul};
use inarow_base::job::{Background, Job};
use inarow_coach::puzzle::{Attempt, Stage, Verdict};
use inarow_coach::{HintStep, Voice, foul_sentence};

use crate::appearance::Appearance;
use crate::study::Illustration;
use crate::wording;

/// The computer's reply comes no sooner, so that both moves can be seen.
pub const REPLY_PACE: Duration = Duration::from_millis(400);

/// What is shown of an exercise.
pub struct Sheet {
    pub heading: String,
    pub caption: String,
    /// What the coach says under the board.
    pub text: String,
    pub shown: Illustration,
    pub stage: Stage,
    /// Whether forbidden cells go unmarked, since they are to be found.
    pub hides_fouls: bool,
}

pub struct Exercise {
    pub attempt: Attempt,
    /// Whether a hint has been asked for in any position.
    pub is_hinted: bool,
    /// How often a hint has been asked for in this position.
    hints_asked: usize,
    /// The forbidden move that was just tried.
    foul: Option<(Cell, Foul)>,
    judging: Option<Job>,
}

impl Exercise {
    pub fn new(attempt: Attempt) -> Exercise {
        Exercise { attempt, is_hinted: false, hints_asked: 0, foul: None, judging: None }
    }

    /// Plays a move, whose verdict comes through `verdicts`. Returns whether it could be played.
    pub fn play(&mut self, cell: Cell, verdicts: &Background<Verdict>) -> bool {
        if self.attempt.stage != Stage::Solving {
            return false;
        }
        let Some(question) = self.attempt.play(cell) else {
            let board = &self.attempt.board;
            self.foul = board.forbidden_cells().find(|&(forbidden, _)| forbidden == cell);
            return false;
        };
        self.foul = None;
        let asked = Instant::now();
        self.judging = Some(verdicts.spawn(move |_, deliver| {
            let verdict = question.answer();
            if matches!(verdict, Verdict::GoesOn(..)) {
                std::thread::sleep(REPLY_PACE.saturating_sub(asked.elapsed()));
            }
            deliver(verdict);
        }));
        true
    }

    /// Takes a verdict. Returns whether the exercise counts as solved, if that is decided now.
    pub fn hear(&mut self, verdict: Verdict) -> Option<bool> {
        if !matches!(verdict, Verdict::Wrong(_)) {
            self.hints_asked = 0;
        }
        self.attempt.hear(verdict)
    }

    /// Shows the solution. Returns what [`hear`](Self::hear) does.
    pub fn give_up(&mut self) -> Option<bool> {
        self.judging = None;
        self.attempt.give_up()
    }

    pub fn ask_for_hint(&mut self) {
        if self.attempt.stage == Stage::Solving {
            self.foul = None;
            self.hints_asked += 1;
            self.is_hinted = true;
        }
    }

    pub fn voice(&self, appearance: Appearance) -> Voice {
        let start = &self.attempt.start;
        wording::voice_by_pieces(start.rules(), appearance, Some(start.to_move()))
    }

    /// What the coach says in place of the task: why a move is forbidden, or the hint that was asked for.
    pub fn help(&self, voice: &Voice) -> Option<HintStep> {
        if self.attempt.stage != Stage::Solving {
            return None;
        }
        if let Some((cell, foul)) = self.foul {
            return Some(HintStep { text: foul_sentence(cell, foul), ..HintStep::default() });
        }
        if self.hints_asked == 0 {
            return None;
        }
        self.attempt.hint(voice).into_iter().take(self.hints_asked).next_back()
    }

    /// The board with nothing written on it, and no words.
    pub fn blank_sheet(&self) -> Sheet {
        let attempt = &self.attempt;
        let is_foul_found = attempt.seeks_foul() && attempt.board.foul().is_some();
        let board = if is_foul_found { &attempt.start } else { &attempt.board };
        Sheet {
            heading: String::new(),
            caption: String::new(),
            text: String::new(),
            shown: Illustration { board: board.clone(), diagram: None, line: Vec::new() },
            stage: attempt.stage.clone(),
            hides_fouls: attempt.seeks_foul() && !is_foul_found,
        }
    }
}
