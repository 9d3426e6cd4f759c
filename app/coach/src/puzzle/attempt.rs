//! One puzzle on the board.

use ai_api::{Board, Cell, Rules};
use inarow_game::boards::move_at;
use inarow_tactics::Tactics;

use crate::Goal;
use crate::puzzle::{Puzzle, Verdict};

#[derive(Clone, Debug)]
pub struct Attempt {
    pub puzzle: Puzzle,
    pub start: Board,
    pub solution: Vec<Cell>,
    pub board: Board,
    /// What is left to do.
    pub goal: Goal,
    pub stage: Stage,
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
pub struct Question(Board, Goal, Cell);

impl Question {
    pub fn answer(&self) -> Verdict {
        let Question(board, goal, cell) = self;
        let verdict = goal.judge(&mut Tactics::new(board.rules(), u64::MAX), board, *cell);
        verdict.unwrap_or(Verdict::Wrong(Vec::new()))
    }
}

impl Attempt {
    /// Sets out a puzzle. Returns `None` for one that is no position, or that its own solution does not solve.
    pub fn at(rules: Rules, puzzle: Puzzle) -> Option<Attempt> {
        let (start, solution) = puzzle.set_out(rules)?;
        let goal = puzzle.goal;
        // The journal may hold a three to stop where a double four wins anyway.
        if goal == Goal::Hold(2)
            && goal.is_met_by(&mut Tactics::new(rules, u64::MAX), &start, *solution.first()?)
                != Ok(true)
        {
            return None;
        }
        let board = start.clone();
        Some(Attempt {
            puzzle,
            start,
            solution,
            board,
            goal,
            stage: Stage::Solving,
            is_counted: false,
        })
    }

    /// Plays a move, and returns what is to be judged. With gravity, any cell stands for its column.
    pub fn play(&mut self, cell: Cell) -> Option<Question> {
        let board = self.board.clone();
        let cell = move_at(&board, cell)?;
        if self.stage != Stage::Solving || !board.is_legal(cell) || board.is_forbidden(cell) {
            return None;
        }
        self.board.play(cell);
        self.stage = Stage::Judging;
        Some(Question(board, self.goal, cell))
    }

    /// Takes the verdict. Returns whether the puzzle counts as solved, if that is decided now.
    pub fn hear(&mut self, verdict: Verdict) -> Option<bool> {
        self.stage = match verdict {
            Verdict::GoesOn(reply, goal) => {
                self.board.play(reply);
                self.goal = goal;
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

    fn count(&mut self) -> Option<bool> {
        if self.stage == Stage::Solving || self.is_counted {
            return None;
        }
        self.is_counted = true;
        Some(self.stage == Stage::Solved)
    }
}
