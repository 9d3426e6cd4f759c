//! Holds a defence to an engine that sees further than the search for short wins.
//!
//! A win needs no such test: the search is exhaustive, so its shortest win is a best move.

use std::time::Duration;

use ai_api::{Board, Budget, Cell, Result, Rules, notation};
use inarow_coach::Goal;
use inarow_coach::puzzle::Puzzle;
use inarow_tactics::Tactics;
use solver::Solver;
use tactician::position::Position;
use tactician::score;
use tactician::search::{self, Limits};

use crate::candidates::answers;

/// The Tactician's search after each answer. Counting nodes gives the same on every machine.
const TACTICIAN_NODES: u64 = 300_000;
/// An answer that leaves less than these chances is taken to lose, though no proof was found.
const LEAST_CHANCES: f32 = 0.2;

pub struct Examiner {
    tactics: Tactics,
    solver: Solver,
}

impl Examiner {
    pub fn new(rules: Rules) -> Examiner {
        Examiner { tactics: Tactics::new(rules, u64::MAX), solver: Solver::default() }
    }

    /// The puzzle with a best move as its solution. `None` if a move that solves it loses the game.
    pub fn confirm(&mut self, board: &Board, puzzle: Puzzle) -> Result<Option<Puzzle>> {
        if let Goal::Win(_) = puzzle.goal {
            return Ok(Some(puzzle));
        }
        let Ok(Some(answers)) = answers(&mut self.tactics, board, puzzle.goal) else {
            return Ok(None);
        };
        let name = |cell| notation::format_move(board.rules(), cell);
        let mut scored = Vec::new();
        for cell in answers {
            match self.score_unless_lost(board, cell)? {
                Some(score) => scored.push((score, cell)),
                None => return Ok(None),
            }
        }
        // Of two equal moves, the one that was the solution stays so.
        let best =
            scored.iter().max_by_key(|&&(score, cell)| (score, name(cell) == puzzle.solution));
        let Some(&(_, best)) = best else { return Ok(None) };
        // Without gravity a four only puts the threat off, and the task would be set again.
        let is_quiet = self.tactics.shortest_threat(&board.after(best), 1) == Ok(None);
        if !is_quiet && !board.rules().gravity() {
            return Ok(None);
        }
        Ok(Some(Puzzle { solution: name(best), ..puzzle }))
    }

    /// What `cell` is worth to the side that plays it; more is better.
    fn score_unless_lost(&mut self, board: &Board, cell: Cell) -> Result<Option<i32>> {
        let after = board.after(cell);
        let budget = Budget::of_time(Duration::from_secs(3600));
        if solver::supports(board.rules()) {
            let score = -self.solver.solve(&after, budget, &|| false)?.bounds.at_most;
            return Ok((score >= 0).then_some(score));
        }
        let limits = Limits { nodes: TACTICIAN_NODES, ..Limits::of(budget) };
        let report = search::alone(&Position::new(&after), limits);
        let score = -report.lines.first().ok_or("the board is full")?.score;
        let is_proven_loss = score < 0 && score::plies_to_end(score).is_some();
        let is_lost = is_proven_loss || score::calibrated_chances(score) < LEAST_CHANCES;
        Ok((!is_lost).then_some(score))
    }
}
