//! The tactician's tests, linked as one program. Depth and nodes limit their searches, never time.

mod checker;
mod floating_point;
mod network;
mod play;
mod proofs;
mod prover;
mod set_ups;
mod variants;

use std::time::{Duration, Instant};

use ai_api::testing::board;
use ai_api::{
    Analysis, Board, Budget, Cell, Evaluation, LocalHost, Outcome, Plugin, Request, Side,
};
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use tactician::Tactician;
use tactician::position::Position;
use tactician::search::{self, Limits, Line};

fn seeded(seed: u64) -> Xoshiro256PlusPlus {
    Xoshiro256PlusPlus::seed_from_u64(seed)
}

fn levels() -> impl Iterator<Item = &'static str> {
    Tactician::LEVELS.iter().map(|level| level.id())
}

/// A host that always says to stop.
fn hurried() -> LocalHost {
    LocalHost::until(Instant::now())
}

/// A budget whose time never runs out, with tables of this size.
fn untimed(memory: u64) -> Budget {
    let mut budget = Budget::of_time(Duration::MAX);
    budget.memory = memory;
    budget
}

fn choose_with(host: &LocalHost, board: &Board, level: &str, seed: u64) -> Cell {
    let mut request = Request::new(board, level, seed);
    request.budget = untimed(1 << 16);
    Tactician::default().choose_move(&request, host).unwrap()
}

fn choose(board: &Board, level: &str, seed: u64) -> Cell {
    choose_with(&LocalHost::default(), board, level, seed)
}

/// Checks that `level` plays `expected` on each of a hundred seeds.
#[track_caller]
fn check_choice(level: &str, game: &str, position: &str, expected: &str) {
    let board = board(game, position);
    for seed in 0..100 {
        assert_eq!(choose(&board, level, seed).to_string(), expected, "{level} after {position}");
    }
}

fn best_line(board: &Board, nodes: u64) -> Line {
    search::alone(&Position::new(board), Limits::of(Budget::of_nodes(nodes))).lines.remove(0)
}

/// Every report of an analysis. Each must have a legal line that starts with its best move.
fn analyze(board: &Board, host: &LocalHost) -> Vec<Evaluation> {
    let mut request = Request::new(board, "master", 0);
    request.budget = Budget::of_nodes(100_000);
    let mut reports = Vec::new();
    Tactician::default()
        .analyze(&request, host, &mut |report| reports.push(report.clone()))
        .unwrap();
    for report in &reports {
        assert_eq!(report.line[0], report.moves[0].cell);
        let mut ahead = board.clone();
        for &cell in &report.line {
            assert_eq!(ahead.try_play(cell), Ok(()), "{report:?}");
        }
    }
    reports
}

fn has_five(board: &Board, side: Side) -> bool {
    board.legal_moves().any(|cell| board.would_win(cell, side))
}

/// Plays a claimed win against every reply, fouls and passes too, with the rules as the only judge.
fn wins_against_everything(board: &Board, plies: u32) -> bool {
    let winner = board.to_move();
    if has_five(board, winner) {
        return true;
    }
    if plies < 3 {
        return false;
    }
    let board = board.after(best_line(board, 20_000).moves[0]);
    let mut replies = board.legal_moves().chain([Cell::PASS]).filter(|&cell| board.is_legal(cell));
    board.outcome().is_none()
        && replies.all(|reply| {
            let next = board.after(reply);
            match next.outcome() {
                Some(outcome) => outcome == Outcome::Win(winner),
                None => wins_against_everything(&next, plies - 2),
            }
        })
}
