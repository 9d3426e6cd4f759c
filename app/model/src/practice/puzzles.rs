//! The puzzle on the board, and the choice of the next.

use ai_api::{Board, Cell};
use chrono::{Datelike, Local};
use inarow_base::job::Background;
use inarow_coach::problem::Ruling;
use inarow_coach::puzzle::{Aim, Attempt, Puzzle, Stage, Verdict};
use inarow_coach::{Advice, Goal, Motif};
use inarow_store::micros_since_1970;
use tr::tr;

use super::exercise::{Exercise, Sheet};
use super::{Entry, Progress, words};
use crate::appearance::Appearance;
use crate::wording;

#[derive(Debug)]
pub enum PuzzleEvent {
    Play(Cell),
    Hint,
    /// Tries again after a wrong move, and otherwise turns to another puzzle.
    GoOn,
    GiveUp,
    /// Keeps to one theme, or to none.
    Theme(Option<Motif>),
    Daily,
    Judged(Verdict),
    /// The judgement of a move in a problem of a set.
    Ruled(Result<Ruling, String>),
}

#[derive(Default)]
pub struct Puzzles {
    pub theme: Option<Motif>,
    current: Option<(Puzzle, Exercise)>,
    /// What the puzzle on the board did to the player's rating.
    pub(super) rating_change: Option<i32>,
    /// The positions that have been passed over.
    skipped: Vec<String>,
}

impl Puzzles {
    pub fn puzzle(&self) -> Option<&Puzzle> {
        Some(&self.current.as_ref()?.0)
    }

    pub fn start(&self) -> Option<&Board> {
        Some(&self.current.as_ref()?.1.attempt.start)
    }

    pub fn stage(&self) -> Option<&Stage> {
        Some(&self.current.as_ref()?.1.attempt.stage)
    }

    pub fn is_over(&self) -> bool {
        matches!(self.stage(), Some(Stage::Solved | Stage::Shown))
    }

    /// Today's puzzle, by the local date.
    pub fn daily(progress: &Progress) -> Option<&'static Puzzle> {
        progress.daily_puzzle(Local::now().num_days_from_ce().unsigned_abs().into())
    }

    /// Returns the entry for the journal, if the puzzle's outcome is decided now.
    pub(super) fn handle(
        &mut self,
        event: PuzzleEvent,
        progress: &Progress,
        background: &Background<PuzzleEvent>,
    ) -> Option<Entry> {
        let mut outcome = None;
        match (event, &mut self.current) {
            (PuzzleEvent::Theme(theme), _) => {
                self.theme = theme;
                self.current = None;
                self.turn_to_next(progress);
            }
            (PuzzleEvent::Daily, _) => self.set_out(progress, Puzzles::daily(progress)?.clone()),
            (PuzzleEvent::GoOn, Some((_, exercise)))
                if matches!(exercise.attempt.stage, Stage::Wrong(_)) =>
            {
                exercise.attempt.retry();
            }
            (PuzzleEvent::GoOn, _) => self.turn_to_next(progress),
            (PuzzleEvent::Play(cell), Some((_, exercise))) => {
                exercise.play(cell, &background.map(PuzzleEvent::Judged));
            }
            (PuzzleEvent::Hint, Some((_, exercise))) => exercise.ask_for_hint(),
            (PuzzleEvent::GiveUp, Some((_, exercise))) => outcome = exercise.give_up(),
            (PuzzleEvent::Judged(verdict), Some((_, exercise))) => outcome = exercise.hear(verdict),
            (PuzzleEvent::Ruled(_), _) | (_, None) => {}
        }
        let (puzzle, exercise) = self.current.as_ref()?;
        Some(Entry::Tried {
            time: micros_since_1970(),
            game: progress.rules,
            puzzle: puzzle.clone(),
            solved: outcome?,
            unrated: exercise.is_hinted || !exercise.attempt.is_tried,
        })
    }

    pub(super) fn turn_to_next(&mut self, progress: &Progress) {
        let is_skipped = !self.is_over();
        let last = self.current.take().map(|(puzzle, _)| puzzle);
        if is_skipped && let Some(last) = &last {
            self.skipped.push(last.position.clone());
        }
        let now = micros_since_1970();
        while let Some(next) = progress.next_puzzle(last.as_ref(), self.theme, &self.skipped, now) {
            let position = next.position.clone();
            self.set_out(progress, next);
            if self.current.is_some() || self.skipped.contains(&position) {
                break;
            }
            self.skipped.push(position);
        }
    }

    fn set_out(&mut self, progress: &Progress, puzzle: Puzzle) {
        self.current = Attempt::at(progress.rules, &puzzle).map(|it| (puzzle, Exercise::new(it)));
        self.rating_change = None;
    }

    pub fn sheet(&self, progress: &Progress, appearance: Appearance) -> Option<Sheet> {
        let (puzzle, exercise) = self.current.as_ref()?;
        let attempt = &exercise.attempt;
        let voice = exercise.voice(appearance);
        let side = attempt.start.to_move();
        let mut sheet = exercise.blank_sheet();
        sheet.heading = heading(attempt, &wording::piece_name(appearance.piece(side)));
        sheet.caption = self.origin(puzzle, progress);
        sheet.text = match &attempt.stage {
            Stage::Solving if attempt.board == attempt.start => {
                words::instruction(puzzle.goal, &voice.players[!side].name())
            }
            Stage::Solving => words::encouragement(attempt),
            Stage::Judging => String::new(),
            Stage::Wrong(refutation) => {
                sheet.shown.line.clone_from(refutation);
                words::refutation(attempt, refutation, &voice)
            }
            Stage::Solved => words::explanation(attempt, &voice),
            Stage::Shown => {
                let advice = Advice::of_solution(&attempt.start, &attempt.solution, puzzle.goal);
                sheet.shown.line.clone_from(&attempt.solution);
                sheet.shown.diagram = Some(advice.diagram.clone());
                advice.sentence(&voice)
            }
        };
        if let Some(help) = exercise.help(&voice) {
            sheet.text = help.text;
            sheet.shown.diagram = help.diagram;
        }
        Some(sheet)
    }

    fn origin(&self, puzzle: &Puzzle, progress: &Progress) -> String {
        let origin = match puzzle.rating {
            None => tr!("From one of your games"),
            Some(_) if Puzzles::daily(progress) == Some(puzzle) => tr!("Puzzle of the Day"),
            Some(rating) => tr!("Puzzle rated {rating}", rating),
        };
        let Some(change) = self.rating_change else { return origin };
        let change = format!("{change:+}").replace('-', "−");
        format!("{origin} · {}", tr!("Your rating {change}", change))
    }
}

fn heading(attempt: &Attempt, piece: &str) -> String {
    match (&attempt.stage, attempt.aim) {
        (Stage::Solved, _) => tr!("Solved"),
        (Stage::Wrong(_), _) => tr!("Not That Move"),
        (Stage::Shown, _) => tr!("The Solution"),
        (_, Aim::Goal(Goal::Win(moves))) => {
            tr!("{piece} to Win in {n} Move" | "{piece} to Win in {n} Moves" % moves, piece)
        }
        _ => tr!("{piece} to Defend", piece),
    }
}
