//! Whatever the search calls proven is so.

use ai_api::testing::board;
use ai_api::{Board, LocalHost, Outcome, Rules, Value};
use tactician::network::Network;
use tactician::position::Position;
use tactician::score;
use tactician::search::{self, Limits, Memory};

use crate::{analyze, best_line, choose, hurried, untimed, wins_against_everything};

/// The first side has two open twos that cross at h8.
const DOUBLE_THREE: &str = "f8 a1 g8 o1 h6 a15 h7 o15";

#[test]
fn short_claimed_wins_hold_against_every_reply() {
    let mut checked = 0;
    for seed in 0..120 {
        let mut board = Board::new(Rules::new(8, 8, 5).unwrap().with_exact(seed % 2 == 0));
        while board.outcome().is_none() {
            let score = best_line(&board, 500).score;
            if score > 0
                && let Some(plies @ 5..=7) = score::plies_to_end(score)
            {
                assert!(wins_against_everything(&board, plies), "\n{board}");
                checked += 1;
                break;
            }
            board.play(choose(&board, "beginner", seed));
        }
    }
    assert!(checked >= 15, "only {checked} claims were checked");
}

#[test]
fn threads_find_the_same_win() {
    let board = board("gomoku", DOUBLE_THREE);
    for threads in [1, 3] {
        let mut limits = Limits { nodes: 50_000, ..Limits::of(untimed(64 << 20)) };
        limits.budget.threads = threads;
        let line = search::alone(&Position::new(&board), limits).lines.remove(0);
        assert_eq!((line.moves[0].to_string(), line.score), ("h8".into(), score::win_in(5)));
    }
}

#[test]
fn analysis_streams_a_proven_loss_with_its_line() {
    let reports = analyze(&board("gomoku", &format!("{DOUBLE_THREE} h8")), &LocalHost::default());
    let last = reports.last().unwrap();
    assert_eq!((last.value, last.line.len(), last.moves.len()), (Value::Loss(4), 4, 3));
    assert!(reports[0].depth < last.depth);
}

#[test]
fn analysis_that_is_stopped_at_once_names_moves_and_proves_nothing() {
    let reports = analyze(&board("gomoku", "h8 h9"), &hurried());
    let last = reports.last().unwrap();
    assert_eq!(last.moves.len(), 3);
    assert!(matches!(last.value, Value::Estimate(_) | Value::Unknown), "{last:?}");
}

/// Positions from games between beginners, in which no win can be read off the threats.
pub fn open_positions(games: u64) -> Vec<Board> {
    let mut boards = Vec::new();
    for seed in 0..games {
        let mut board = Board::new(Rules::GOMOKU.with_exact(seed % 2 == 0));
        while Position::new(&board).verdict(0).is_none() {
            boards.push(board.clone());
            board.play(choose(&board, "beginner", seed));
        }
    }
    boards
}

pub fn at_depth(depth: u32) -> Limits {
    Limits { depth, ..Limits::of(untimed(1 << 18)) }
}

#[test]
fn a_search_that_ends_by_itself_is_the_same_whatever_came_before() {
    let host = LocalHost::default();
    let network = Network::of(Rules::GOMOKU);
    let mut memory = Memory::default();
    for board in open_positions(3) {
        let afresh = search::alone(&Position::new(&board), at_depth(4));
        assert_eq!(memory.search(&board, network, at_depth(4), &host), afresh, "\n{board}");
    }
}

#[test]
fn a_search_that_is_cut_short_goes_deeper_for_the_one_before() {
    let host = LocalHost::default();
    let network = Network::of(Rules::GOMOKU);
    let limits = Limits { nodes: 5000, ..Limits::of(untimed(4 << 20)) };
    let mut board = board("gomoku", "h8 h9");
    let mut memory = Memory::default();
    let mut with = 0;
    let mut without = 0;
    for _ in 0..20 {
        let report = memory.search(&board, network, limits, &host);
        with += report.depth;
        without += Memory::default().search(&board, network, limits, &host).depth;
        board.play(report.lines[0].moves[0]);
    }
    assert!(with > without, "{with} against {without}");
}

#[test]
fn the_line_of_a_win_by_fours_ends_in_a_five() {
    let mut checked = 0;
    for mut board in open_positions(200) {
        let position = Position::new(&board);
        let line = search::alone(&position, at_depth(1)).lines.remove(0);
        let winner = board.to_move();
        let first = line.moves[0].into();
        if score::is_win(line.score) && position.fours().contains(first) {
            for cell in line.moves {
                board.play(cell);
            }
            assert_eq!(board.outcome(), Some(Outcome::Win(winner)), "\n{board}");
            checked += 1;
        }
    }
    assert!(checked >= 10, "only {checked} lines were checked");
}

#[test]
fn a_long_win_is_carried_on_by_a_search_too_short_to_find_it() {
    let host = LocalHost::default();
    let network = Network::of(Rules::GOMOKU);
    let mut board = board("gomoku", "h8 e8 h10 h9 g7 i9 g9 g10");
    let limits = Limits { nodes: 500_000, ..Limits::of(untimed(1 << 21)) };

    let mut memory = Memory::default();
    let proof = memory.search(&board, network, limits, &host).lines.remove(0);
    assert!(score::is_win(proof.score));
    board.play(proof.moves[0]);
    board.play(proof.moves[1]);
    // The search is stopped at once, so only the table can know of the win.
    let wins = |memory: &mut Memory| {
        score::is_win(memory.search(&board, network, limits, &hurried()).lines[0].score)
    };
    assert_eq!((wins(&mut memory), wins(&mut Memory::default())), (true, false));
}
