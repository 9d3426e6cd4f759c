//! Sets an engine some of the bundled puzzles, and judges it as Practice judges a person.

use ai_api::{Board, notation};
use inarow_coach::puzzle::{Puzzle, Verdict};
use inarow_game::Seeds;
use inarow_host::{Engine, PluginError};
use inarow_tactics::Tactics;
use serde::Serialize;

use crate::tournament::Plan;
use crate::without_paths;

/// They are spread evenly from the easiest to the hardest.
const PUZZLES: usize = 50;
/// After this many faults the rest count as missed, since each hang costs seconds.
const MOST_FAULTS: usize = 5;

#[derive(Default)]
pub struct Answers {
    pub set: usize,
    pub solved: usize,
    pub misses: Vec<Miss>,
    /// The first fault.
    pub fault: Option<String>,
}

#[derive(Serialize)]
pub struct Miss {
    position: String,
    /// Both sides' moves, up to the wrong one.
    played: String,
    solution: String,
}

impl Answers {
    pub fn share_solved(&self) -> f64 {
        self.solved as f64 / self.set.max(1) as f64
    }
}

pub fn set(engine: &mut Engine, plan: &Plan, cancelled: &dyn Fn() -> bool) -> Answers {
    let all = Puzzle::numbered(plan.rules);
    let mut answers = Answers { set: PUZZLES.min(all.len()), ..Answers::default() };
    let mut faults = 0;
    for index in 0..answers.set {
        if faults == MOST_FAULTS || cancelled() {
            break;
        }
        let puzzle = &all[index * all.len() / answers.set].puzzle;
        let Some((mut board, _)) = puzzle.set_out(plan.rules) else { continue };
        let start = board.moves().len();
        let seed = Seeds::of_game(plan.seed, index as u64);
        let is_solved = solve(engine, puzzle, &mut board, plan, seed, cancelled);
        if let Err(PluginError { plugin, fault, .. }) = &is_solved {
            answers.fault.get_or_insert_with(|| without_paths(&format!("{plugin} {fault}")));
            faults += 1;
        }
        if is_solved.unwrap_or(false) {
            answers.solved += 1;
        } else {
            answers.misses.push(Miss {
                position: puzzle.position.clone(),
                played: notation::format(plan.rules, &board.moves()[start..]),
                solution: puzzle.solution.clone(),
            });
        }
    }
    answers
}

/// Plays on `board` until the puzzle is solved, or a move is wrong.
fn solve(
    engine: &mut Engine,
    puzzle: &Puzzle,
    board: &mut Board,
    plan: &Plan,
    seed: u64,
    cancelled: &dyn Fn() -> bool,
) -> Result<bool, PluginError> {
    let budget = plan.timing.budget;
    let mut seeds = Seeds::new(Some(seed));
    let mut tactics = Tactics::new(plan.rules, u64::MAX);
    let mut goal = puzzle.goal;
    engine.get_ready(budget, false)?;
    loop {
        let cell = engine.choose(board, seeds.draw(), budget, cancelled)?;
        let verdict = goal.judge(&mut tactics, board, cell);
        board.play(cell);
        match verdict {
            Ok(Verdict::Solved) => return Ok(true),
            Ok(Verdict::GoesOn(reply, rest)) => {
                board.play(reply);
                goal = rest;
            }
            Ok(Verdict::Wrong(_)) | Err(_) => return Ok(false),
        }
    }
}
