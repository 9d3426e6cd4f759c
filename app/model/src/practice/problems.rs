//! A problem of a set on the board. A plugin judges each move, so any way to win is right.

use std::thread::sleep;
use std::time::Instant;

use ai_api::{Board, Cell, Diagram, Foul, Mark, notation};
use inarow_base::job::{Background, Job, Queue};
use inarow_coach::problem::{Examiner, Problem, Ruling, choose_examiner};
use inarow_coach::puzzle::Stage;
use inarow_coach::{Naming, foul_sentence};
use inarow_game::EngineSpec;
use inarow_game::boards::move_at;
use inarow_host::{Catalog, Engine, Launcher};
use inarow_store::micros_since_1970;
use tr::tr;

use super::exercise::REPLY_PACE;
use super::{Entry, ProblemSet, Progress, PuzzleEvent, Sheet};
use crate::appearance::Appearance;
use crate::study::Illustration;
use crate::wording;

pub struct OpenSet {
    pub set: ProblemSet,
    place: usize,
    attempt: Attempt,
    // It comes after the attempt, whose job is cancelled before this is waited for.
    examiner: Queue<Option<(EngineSpec, Engine)>>,
    launcher: Launcher,
}

struct Attempt {
    board: Board,
    stage: Stage,
    /// A way to win from the position that is to be solved now.
    solution: Vec<Cell>,
    /// Why the last move was not right, or was not judged.
    objection: Option<Objection>,
    shows_hint: bool,
    /// Whether there has been a hint or a wrong move.
    is_helped: bool,
    judging: Option<Job>,
}

enum Objection {
    Foul(Cell, Foul),
    Wrong(Ruling),
    Failure(String),
}

impl Attempt {
    fn at(problem: &Problem) -> Attempt {
        Attempt {
            board: problem.start.clone(),
            stage: Stage::Solving,
            solution: problem.solution.clone(),
            objection: None,
            shows_hint: false,
            is_helped: false,
            judging: None,
        }
    }
}

impl OpenSet {
    /// Begins at the first problem that has not been solved.
    pub(super) fn new(set: ProblemSet, progress: &Progress, launcher: Launcher) -> OpenSet {
        let place = set
            .problems
            .iter()
            .position(|problem| !progress.has_solved_problem(problem))
            .unwrap_or(0);
        OpenSet {
            attempt: Attempt::at(&set.problems[place]),
            set,
            place,
            examiner: Queue::new(None),
            launcher,
        }
    }

    pub fn problem(&self) -> &Problem {
        &self.set.problems[self.place]
    }

    /// Returns the entry for the journal, if the problem is solved now.
    pub(super) fn handle(
        &mut self,
        event: PuzzleEvent,
        background: &Background<PuzzleEvent>,
    ) -> Option<Entry> {
        let attempt = &mut self.attempt;
        match (event, &attempt.stage) {
            (PuzzleEvent::Play(cell), Stage::Solving) => self.play(cell, background),
            (PuzzleEvent::Hint, Stage::Solving) => {
                attempt.shows_hint = true;
                attempt.is_helped = true;
                attempt.objection = None;
            }
            (PuzzleEvent::GiveUp, _) => {
                self.attempt = Attempt { stage: Stage::Shown, ..Attempt::at(self.problem()) }
            }
            (PuzzleEvent::GoOn, Stage::Wrong(_)) => {
                attempt.board.undo();
                attempt.stage = Stage::Solving;
                attempt.objection = None;
            }
            (PuzzleEvent::GoOn, _) => {
                self.place = (self.place + 1) % self.set.problems.len();
                self.attempt = Attempt::at(self.problem());
            }
            (PuzzleEvent::Ruled(ruling), Stage::Judging) => return self.hear(ruling),
            _ => {}
        }
        None
    }

    fn play(&mut self, cell: Cell, background: &Background<PuzzleEvent>) {
        let attack = self.problem().attack;
        let attempt = &mut self.attempt;
        let Some(cell) = move_at(&attempt.board, cell).filter(|&cell| attempt.board.is_legal(cell))
        else {
            return;
        };
        if let Some(foul) = attempt.board.would_foul(cell, attempt.board.to_move()) {
            attempt.objection = Some(Objection::Foul(cell, foul));
            return;
        }
        attempt.board.play(cell);
        attempt.stage = Stage::Judging;
        attempt.objection = None;
        let known = attempt.solution.strip_prefix(&[cell]).map(<[Cell]>::to_vec);
        let board = attempt.board.clone();
        let launcher = self.launcher.clone();
        let background = background.clone();
        let asked = Instant::now();
        attempt.judging = Some(self.examiner.job(move |seat, token| {
            let mut judge = || -> ai_api::Result<Ruling> {
                let rules = board.rules();
                let usual =
                    || choose_examiner(&Catalog::of_bundled_ids(&launcher, &[rules]), rules);
                let spec = seat.as_ref().map(|(spec, _)| spec.clone()).or_else(usual);
                let spec = spec.ok_or(tr!("No plugin can analyse this game."))?;
                let engine = Engine::seated(seat, &launcher, &spec, rules)?;
                Ok(Examiner { engine, cancelled: &|| token.is_cancelled() }
                    .judge(&board, attack)?)
            };
            let ruling = known.map_or_else(&mut judge, |rest| Ok(Ruling::Wins(rest)));
            if board.outcome().is_none() {
                sleep(REPLY_PACE.saturating_sub(asked.elapsed()));
            }
            background
                .deliver(token, PuzzleEvent::Ruled(ruling.map_err(|error| error.to_string())));
        }));
    }

    fn hear(&mut self, ruling: Result<Ruling, String>) -> Option<Entry> {
        let attempt = &mut self.attempt;
        match ruling {
            Ok(Ruling::Wins(mut rest)) => {
                if !rest.is_empty() {
                    attempt.board.play(rest.remove(0));
                }
                attempt.stage = if rest.is_empty() { Stage::Solved } else { Stage::Solving };
                attempt.solution = rest;
                attempt.shows_hint = false;
            }
            Ok(ruling) => {
                attempt.stage = Stage::Wrong(match ruling {
                    Ruling::Fails(Some(reply)) | Ruling::Unproven(reply) => vec![reply],
                    _ => Vec::new(),
                });
                attempt.objection = Some(Objection::Wrong(ruling));
                attempt.is_helped = true;
            }
            Err(reason) => {
                attempt.board.undo();
                attempt.stage = Stage::Solving;
                attempt.objection = Some(Objection::Failure(reason));
            }
        }
        if attempt.stage != Stage::Solved || attempt.is_helped {
            return None;
        }
        let position = notation::format_position(&self.problem().start);
        Some(Entry::Solved { time: micros_since_1970(), game: self.set.rules, position })
    }

    pub fn sheet(&self, progress: &Progress, appearance: Appearance) -> Sheet {
        let Attempt { board, stage, solution, .. } = &self.attempt;
        let problem = self.problem();
        let piece = wording::piece_name(appearance.piece(problem.start.to_move()));
        let mut shown = Illustration { board: board.clone(), diagram: None, line: Vec::new() };
        match stage {
            Stage::Wrong(line) => shown.line.clone_from(line),
            Stage::Shown => shown.line.clone_from(solution),
            Stage::Solving if self.attempt.shows_hint => {
                shown.diagram = Some(Diagram::on_board(board.rules(), [(solution[0], Mark::Move)]));
            }
            _ => {}
        }
        let solved =
            self.set.problems.iter().filter(|problem| progress.has_solved_problem(problem)).count();
        Sheet {
            heading: match stage {
                Stage::Solved => tr!("Solved"),
                Stage::Wrong(_) => tr!("Not That Move"),
                Stage::Shown => tr!("The Solution"),
                Stage::Solving | Stage::Judging => wording::problem_task(problem.attack, &piece),
            },
            caption: tr!(
                "Problem {number} of {all} · Solved: {solved}",
                number = self.place + 1,
                all = self.set.problems.len(),
                solved
            ),
            text: self.text(&wording::piece_name(appearance.piece(!problem.start.to_move()))),
            shown,
            stage: stage.clone(),
            hides_fouls: false,
        }
    }

    /// What the coach says. `name` is the defender's.
    fn text(&self, name: &str) -> String {
        let attempt = &self.attempt;
        let naming = Naming::of(self.set.rules);
        match (&attempt.objection, &attempt.stage) {
            (Some(Objection::Foul(cell, foul)), _) => foul_sentence(*cell, *foul),
            (Some(Objection::Failure(reason)), _) => reason.clone(),
            (Some(Objection::Wrong(Ruling::NoFour)), _) => {
                tr!("That makes no four. Every move must.")
            }
            (Some(Objection::Wrong(Ruling::Fails(Some(reply)))), _) => {
                tr!(
                    "Then {name} plays {place}, and no forced win is left.",
                    name,
                    place = naming.place(*reply)
                )
            }
            (Some(Objection::Wrong(Ruling::Unproven(reply))), _) => {
                tr!(
                    "Then {name} plays {place}, and no win was found in the time.",
                    name,
                    place = naming.place(*reply)
                )
            }
            (Some(Objection::Wrong(_)), _) => tr!("That does not win."),
            (None, Stage::Solving) if attempt.shows_hint => {
                tr!("Try {played}.", played = naming.playing(attempt.solution[0]))
            }
            (None, Stage::Solving) if attempt.board == self.problem().start => {
                tr!("Find a move that wins, whatever {name} does.", name)
            }
            (None, Stage::Solving) => tr!("Right. Go on."),
            (None, Stage::Shown) => notation::format(self.set.rules, &attempt.solution),
            (None, Stage::Solved) if attempt.is_helped => {
                tr!("It counts once you solve it with no hint and no slip.")
            }
            (None, _) => String::new(),
        }
    }
}
