//! Whatever the search calls proven is so.

use std::time::{Duration, Instant};

use ai_api::{
    Analysis, Board, Budget, Cell, Evaluation, LocalHost, Plugin, Request, Rules, Value, notation,
};
use tactician::Tactician;
use tactician::model::Model;
use tactician::position::Position;
use tactician::score;
use tactician::search::{self, Limits, Line};

/// The first side has two open twos that cross at h8.
const DOUBLE_THREE: &str = "f8 a1 g8 o1 h6 a15 h7 o15";

fn best_line(board: &Board, nodes: u64, threads: u32) -> Line {
    let mut budget = Budget::of_time(Duration::MAX);
    budget.threads = threads;
    let position = Position::new(board, Model::bundled());
    let limits = Limits { nodes, ..Limits::of(budget) };
    search::search(&position, limits, &LocalHost::default(), &mut |_| {}).lines.remove(0)
}

/// Plays the claimed win against every legal reply, with the rules alone as the judge.
fn wins_against_everything(board: &mut Board, plies: u32) -> bool {
    let winner = board.to_move();
    if board.legal_moves().any(|cell| board.would_win(cell, winner)) {
        return true;
    }
    if plies < 3 {
        return false;
    }
    board.play(best_line(board, 20_000, 1).moves[0]);
    let replies: Vec<Cell> = board.legal_moves().collect();
    let wins = !replies.is_empty()
        && replies.into_iter().all(|reply| {
            board.play(reply);
            let wins = board.outcome().is_none() && wins_against_everything(board, plies - 2);
            board.undo();
            wins
        });
    board.undo();
    wins
}

#[test]
fn short_claimed_wins_hold_against_every_reply() {
    let mut checked = 0;
    for seed in 0..120 {
        let mut board = Board::new(Rules::new(8, 8, 5).unwrap().with_exact(seed % 2 == 0));
        while board.outcome().is_none() {
            if let Some(plies @ 5..=7) = Some(best_line(&board, 500, 1).score)
                .filter(|&score| score::is_win(score))
                .and_then(score::plies_to_end)
            {
                assert!(wins_against_everything(&mut board, plies), "\n{board}");
                checked += 1;
                break;
            }
            let request = Request::new(&board, "beginner", seed);
            board.play(Tactician.choose_move(&request, &LocalHost::default()).unwrap());
        }
    }
    assert!(checked >= 15, "only {checked} claims were checked");
}

#[test]
fn threads_find_the_same_win() {
    let board = notation::parse(Rules::GOMOKU, DOUBLE_THREE).unwrap();
    for threads in [1, 3] {
        let line = best_line(&board, 50_000, threads);
        assert_eq!((line.moves[0].to_string(), line.score), ("h8".into(), score::win_in(5)));
    }
}

fn analyze(position: &str, host: &LocalHost) -> Vec<Evaluation> {
    let board = notation::parse(Rules::GOMOKU, position).unwrap();
    let mut request = Request::new(&board, "master", 0);
    request.budget = Budget::of_time(Duration::from_secs(60));
    let mut reports = Vec::new();
    Tactician.analyze(&request, host, &mut |report| reports.push(report.clone())).unwrap();
    for report in &reports {
        assert_eq!(report.line[0], report.moves[0].cell);
        let moves = board.moves().iter().chain(&report.line).copied();
        assert!(Board::from_moves(Rules::GOMOKU, moves).is_ok(), "{report:?}");
    }
    reports
}

#[test]
fn analysis_streams_a_proven_loss_with_its_line() {
    let reports = analyze(&format!("{DOUBLE_THREE} h8"), &LocalHost::default());
    let last = reports.last().unwrap();
    assert_eq!((last.value, last.line.len(), last.moves.len()), (Value::Loss(4), 4, 3));
    assert!(reports[0].depth < last.depth);
}

#[test]
fn analysis_that_is_stopped_at_once_names_moves_and_proves_nothing() {
    let reports = analyze("h8 h9", &LocalHost::until(Instant::now()));
    let last = reports.last().unwrap();
    assert_eq!(last.moves.len(), 3);
    assert!(matches!(last.value, Value::Estimate(_) | Value::Unknown), "{last:?}");
}
