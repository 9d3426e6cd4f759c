//! One puzzle, or one task of a lesson, on the board.

use ai_api::{Board, Cell, Diagram, Mark, Rules};
use inarow_game::boards::move_at;
use inarow_tactics::Tactics;
use tr::tr;

use super::{Aim, Puzzle, Shape, Verdict};
use crate::{Advice, Goal, HintStep, Voice};

#[derive(Clone, Debug)]
pub struct Attempt {
    pub start: Board,
    /// What was to be done at the start, and one way to do it.
    pub first_aim: Aim,
    pub solution: Vec<Cell>,
    pub board: Board,
    /// What is left to do.
    pub aim: Aim,
    pub stage: Stage,
    /// Whether any move has been tried.
    pub is_tried: bool,
    /// Whether the attempt has had an outcome. Only the first counts.
    is_counted: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Stage {
    Solving,
    /// The last move on the board is being searched.
    Judging,
    /// The last move on the board is wrong, and these moves refute it.
    Wrong(Vec<Cell>),
    Solved,
    /// The player has asked for the solution.
    Shown,
}

/// A move to be judged, off the window's thread.
#[derive(Clone, Debug)]
pub struct Question(Board, Aim, Cell);

impl Question {
    pub fn answer(&self) -> Verdict {
        let Question(board, aim, cell) = self;
        let verdict = aim.judge(&mut Tactics::new(board.rules(), u64::MAX), board, *cell);
        verdict.unwrap_or(Verdict::Wrong(Vec::new()))
    }
}

impl Attempt {
    /// Sets out a puzzle. Returns `None` for one that is no position, or that its own solution does not solve.
    pub fn at(rules: Rules, puzzle: &Puzzle) -> Option<Attempt> {
        let (start, solution) = puzzle.set_out(rules)?;
        let goal = puzzle.goal;
        let first = *solution.first()?;
        // The journal may hold a three to stop where a double four wins anyway.
        if goal == Goal::Hold(2)
            && goal.is_met_by(&mut Tactics::new(rules, u64::MAX), &start, first) != Ok(true)
        {
            return None;
        }
        Some(Attempt::new(start, Aim::Goal(goal), solution))
    }

    pub(crate) fn new(start: Board, aim: Aim, solution: Vec<Cell>) -> Attempt {
        let board = start.clone();
        Attempt {
            start,
            first_aim: aim,
            solution,
            board,
            aim,
            stage: Stage::Solving,
            is_tried: false,
            is_counted: false,
        }
    }

    /// Whether the task is to point at a forbidden cell.
    pub fn seeks_foul(&self) -> bool {
        self.aim == Aim::Shape(Shape::Foul)
    }

    /// Plays a move, and returns what is to be judged. With gravity, any cell stands for its column.
    pub fn play(&mut self, cell: Cell) -> Option<Question> {
        let board = self.board.clone();
        let cell = move_at(&board, cell)?;
        let is_allowed = board.is_legal(cell) && (self.seeks_foul() || !board.is_forbidden(cell));
        if self.stage != Stage::Solving || !is_allowed {
            return None;
        }
        self.board.play(cell);
        self.stage = Stage::Judging;
        self.is_tried = true;
        Some(Question(board, self.aim, cell))
    }

    /// Takes the verdict. Returns whether the puzzle counts as solved, if that is decided now.
    pub fn hear(&mut self, verdict: Verdict) -> Option<bool> {
        self.stage = match verdict {
            Verdict::GoesOn(reply, goal) => {
                self.board.play(reply);
                self.aim = Aim::Goal(goal);
                Stage::Solving
            }
            Verdict::Solved => Stage::Solved,
            Verdict::Wrong(refutation) => Stage::Wrong(refutation),
        };
        self.count()
    }

    /// Takes back a wrong move.
    pub fn retry(&mut self) {
        if matches!(self.stage, Stage::Wrong(_)) {
            self.board.undo();
            self.stage = Stage::Solving;
        }
    }

    /// Shows the solution. Returns what [`hear`](Self::hear) does.
    pub fn give_up(&mut self) -> Option<bool> {
        self.board = self.start.clone();
        self.stage = Stage::Shown;
        self.count()
    }

    /// The hint for the position on the board: the idea, if it has a name, and then the move.
    pub fn hint(&self, voice: &Voice) -> Vec<HintStep> {
        let solution = if self.board == self.start {
            self.solution.clone()
        } else {
            self.aim.solution(&self.board)
        };
        let Some(&cell) = solution.first() else { return Vec::new() };
        let Aim::Goal(goal) = self.aim else {
            let text = tr!("Try {played}.", played = voice.naming.playing(cell));
            let diagram = Diagram::on_board(self.board.rules(), [(cell, Mark::Move)]);
            return vec![HintStep { text, diagram: Some(diagram), line: Vec::new() }];
        };
        let mut steps = Advice::of_solution(&self.board, &solution, goal).steps(&self.board, voice);
        // The task has said what the nudge would, and the rest of the line is still to be found.
        steps.remove(0);
        for step in &mut steps {
            step.line.clear();
        }
        steps
    }

    fn count(&mut self) -> Option<bool> {
        if self.stage == Stage::Solving || self.is_counted {
            return None;
        }
        self.is_counted = true;
        Some(self.stage == Stage::Solved)
    }
}
