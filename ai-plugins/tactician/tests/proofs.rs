//! Whatever the search calls proven is so.

use std::time::{Duration, Instant};

use ai_api::{
    Analysis, Board, Budget, Cell, Evaluation, LocalHost, Outcome, Plugin, Request, Rules, Value,
    notation,
};
use tactician::Tactician;
use tactician::network::Network;
use tactician::position::Position;
use tactician::score;
use tactician::search::{self, Limits, Line, Memory};

/// The first side has two open twos that cross at h8.
const DOUBLE_THREE: &str = "f8 a1 g8 o1 h6 a15 h7 o15";

fn best_line(board: &Board, nodes: u64, threads: u32) -> Line {
    let mut budget = Budget::of_time(Duration::MAX);
    budget.threads = threads;
    let position = Position::new(board);
    let limits = Limits { nodes, ..Limits::of(budget) };
    search::search(
        &position,
        Network::of(board.rules()),
        limits,
        &LocalHost::default(),
        &mut |_| {},
    )
    .lines
    .remove(0)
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
            board.play(Tactician::default().choose_move(&request, &LocalHost::default()).unwrap());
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
    Tactician::default()
        .analyze(&request, host, &mut |report| reports.push(report.clone()))
        .unwrap();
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

/// Positions from games between beginners, in which no win can be read off the threats.
fn open_positions(games: u64) -> Vec<Board> {
    let mut boards = Vec::new();
    for seed in 0..games {
        let mut board = Board::new(Rules::GOMOKU.with_exact(seed % 2 == 0));
        while Position::new(&board).verdict(0).is_none() {
            boards.push(board.clone());
            let request = Request::new(&board, "beginner", seed);
            board.play(Tactician::default().choose_move(&request, &LocalHost::default()).unwrap());
        }
    }
    boards
}

fn at_depth(depth: u32) -> Limits {
    let mut limits = Limits { depth, ..Limits::of(Budget::of_time(Duration::MAX)) };
    limits.budget.memory = 1 << 18;
    limits
}

#[test]
fn a_search_that_ends_by_itself_is_the_same_whatever_came_before() {
    let (host, network) = (LocalHost::default(), Network::of(Rules::GOMOKU));
    let mut memory = Memory::default();
    for board in open_positions(3) {
        let afresh = search::search(
            &Position::new(&board),
            Network::of(board.rules()),
            at_depth(4),
            &host,
            &mut |_| {},
        );
        assert_eq!(memory.search(&board, network, at_depth(4), &host), afresh, "\n{board}");
    }
}

#[test]
fn a_search_that_is_cut_short_goes_deeper_for_the_one_before() {
    let (host, network) = (LocalHost::default(), Network::of(Rules::GOMOKU));
    let limits = Limits { nodes: 3000, ..at_depth(60) };
    let (mut board, mut memory) =
        (notation::parse(Rules::GOMOKU, "h8 h9").unwrap(), Memory::default());
    let (mut with, mut without) = (0, 0);
    for _ in 0..12 {
        let report = memory.search(&board, network, limits, &host);
        with += report.depth;
        without += Memory::default().search(&board, network, limits, &host).depth;
        board.play(report.lines[0].moves[0]);
    }
    assert!(with > without, "{with} against {without}");
}

#[test]
fn vector_instructions_change_no_result() {
    for board in open_positions(2) {
        let mut position = Position::new(&board);
        let think = |position: &Position| {
            search::search(
                position,
                Network::of(board.rules()),
                at_depth(4),
                &LocalHost::default(),
                &mut |_| {},
            )
        };
        let with = think(&position);
        position.forgo_vectors();
        assert_eq!(think(&position), with);
    }
}

#[test]
fn the_line_of_a_win_by_fours_ends_in_a_five() {
    let mut checked = 0;
    for mut board in open_positions(200) {
        let position = Position::new(&board);
        let line = search::search(
            &position,
            Network::of(board.rules()),
            at_depth(1),
            &LocalHost::default(),
            &mut |_| {},
        )
        .lines
        .remove(0);
        let (winner, first) = (board.to_move(), line.moves[0].into());
        if score::is_win(line.score) && position.fours().contains(first) {
            line.moves.into_iter().for_each(|cell| board.play(cell));
            assert_eq!(board.outcome(), Some(Outcome::Win(winner)), "\n{board}");
            checked += 1;
        }
    }
    assert!(checked >= 10, "only {checked} lines were checked");
}

#[test]
fn a_long_win_is_carried_on_by_a_search_too_short_to_find_it() {
    let (host, network) = (LocalHost::default(), Network::of(Rules::GOMOKU));
    let mut board = notation::parse(Rules::GOMOKU, "h8 e8 h10 h9 g7 i9 g9 g10").unwrap();
    let limits = |nodes| {
        let mut limits = Limits { nodes, ..at_depth(60) };
        limits.budget.memory = 1 << 21;
        limits
    };
    let mut memory = Memory::default();
    let proof = memory.search(&board, network, limits(500_000), &host).lines.remove(0);
    assert!(score::is_win(proof.score));
    proof.moves[..2].iter().for_each(|&cell| board.play(cell));
    // Stopped at once, so only the table can know.
    let hurried = LocalHost::until(Instant::now());
    let wins = |memory: &mut Memory| {
        score::is_win(memory.search(&board, network, limits(500_000), &hurried).lines[0].score)
    };
    assert_eq!((wins(&mut memory), wins(&mut Memory::default())), (true, false));
}
