//! The solver's tests, linked as one program.

mod book;
mod play;
mod reference;
mod scores;
mod set_ups;

use ai_api::testing::board as position;
use ai_api::{Board, Budget, Cell, LocalHost, Plugin, Request};
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use solver::{Analysis, Score, Solver};

fn seeded(seed: u64) -> Xoshiro256PlusPlus {
    Xoshiro256PlusPlus::seed_from_u64(seed)
}

fn solve(solver: &mut Solver, board: &Board) -> Score {
    solver.solve(board, Budget::default(), &|| false).unwrap().bounds.exact().unwrap()
}

fn score_moves(solver: &mut Solver, board: &Board, budget: Budget) -> Analysis {
    solver.score_moves(board, budget, &|| false, |_, _| {}).unwrap()
}

fn choose(solver: &mut Solver, level: &str, board: &Board, seed: u64) -> Cell {
    solver.choose_move(&Request::new(board, level, seed), &LocalHost::default()).unwrap()
}
