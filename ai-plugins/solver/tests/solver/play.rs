//! How the levels play.

use std::time::Instant;

use ai_api::testing::{check_choices, choices};
use ai_api::{
    Analysis, Board, Budget, Evaluation, LocalHost, Outcome, Plugin, Request, Rules, Side, Value,
};
use rand::RngExt;
use rand::seq::IteratorRandom;
use solver::{Book, Solver, plies_to_end};

use crate::reference::{Minimax, quiet_position};
use crate::{choose, position, score_moves, seeded, solve};

fn winner(board: &Board) -> Option<Side> {
    board.outcome().and_then(Outcome::winner)
}

/// Checks that each move that perfect play may choose has the best score and, unless it wins,
/// leaves the most replies that worsen the opponent's result.
fn check_perfect(solver: &mut Solver, minimax: &mut Minimax, board: &mut Board) {
    let mut merits = Vec::new();
    for (cell, score) in minimax.moves(board) {
        board.play(cell);
        let replies = minimax.moves(board).into_iter();
        let mistakes = replies.filter(|(_, reply)| reply.signum() < -score.signum()).count();
        board.undo();
        merits.push((cell, (score, mistakes)));
    }
    let most = merits.iter().map(|&(_, merit)| merit).max().unwrap();
    let best = solver.best_moves(board, Budget::default(), &|| false).unwrap();
    assert!(best.proven && best.bounds.exact() == Some(most.0), "{best:?}\n{board}");
    assert!(best.cells.contains(&choose(solver, "perfect", board, 1)));
    for cell in best.cells {
        assert!(merits.contains(&(cell, most)), "{cell}\n{board}");
    }
}

#[test]
fn perfect_is_right_in_every_position_of_tic_tac_toe() {
    let mut solver = Solver::default();
    let mut minimax = Minimax::default();
    let mut seen = std::collections::HashSet::new();
    let mut pending = vec![Board::new(Rules::TIC_TAC_TOE)];
    while let Some(mut board) = pending.pop() {
        if seen.insert(board.to_string()) && board.outcome().is_none() {
            check_perfect(&mut solver, &mut minimax, &mut board);
            pending.extend(board.legal_moves().map(|cell| board.after(cell)));
        }
    }
    assert_eq!(seen.len(), 5478);
}

#[test]
fn perfect_is_right_in_random_endings() {
    let mut rng = seeded(1);
    for (game, free) in [("connect4", 12), ("5x5x4,gravity", 11), ("4x4x4", 7)] {
        let mut solver = Solver::default();
        let mut minimax = Minimax::default();
        for round in 0..60 {
            let mut board = quiet_position(game.parse().unwrap(), free + round % 2, &mut rng);
            check_perfect(&mut solver, &mut minimax, &mut board);
        }
    }
}

#[test]
fn a_perfect_game_lasts_as_long_as_its_score_says() {
    let mut rng = seeded(2);
    let mut solver = Solver::default();
    for round in 0..30 {
        let game = if round < 15 { "connect4" } else { "5x5x4,gravity" };
        let mut board = quiet_position(game.parse().unwrap(), 20 + round % 2, &mut rng);
        let score = solve(&mut solver, &board);
        let length = board.moves().len() + plies_to_end(&board, score) as usize;
        while board.outcome().is_none() {
            board.play(choose(&mut solver, "perfect", &board, rng.random()));
        }
        assert_eq!(board.moves().len(), length, "\n{board}");
    }
}

#[test]
fn each_level_beats_the_one_below() {
    let mut rng = seeded(3);
    let mut solver = Solver::default();
    for levels in
        [["beginner", "novice"], ["easy", "beginner"], ["normal", "easy"], ["hard", "normal"]]
    {
        let mut lead = 0;
        for stronger in Side::BOTH.into_iter().cycle().take(24) {
            let mut board = Board::new(Rules::FOUR_IN_A_ROW);
            while board.outcome().is_none() {
                let level = levels[usize::from(board.to_move() != stronger)];
                board.play(choose(&mut solver, level, &board, rng.random()));
            }
            lead += winner(&board).map_or(0, |side| if side == stronger { 1 } else { -1 });
        }
        assert!(lead > 0, "{levels:?}: {lead}");
    }
}

#[test]
fn every_level_from_beginner_up_takes_a_win_and_blocks_a_column() {
    for level in Solver::LEVELS.iter().skip_while(|level| level.id() != "beginner") {
        check_choices(&mut Solver::default(), level.id(), "connect4", "121212", "a4");
        check_choices(&mut Solver::default(), level.id(), "connect4", "12121", "a4");
    }
}

#[test]
fn beginner_can_overlook_a_row_and_walk_into_a_trap_that_hard_sees() {
    let mut solver = Solver::default();
    let host = LocalHost::default();
    let against_three = choices(&mut solver, &host, "beginner", "connect4", "11223");
    assert!(against_three.contains("d1") && against_three.len() > 1);
    check_choices(&mut solver, "hard", "connect4", "11223", "d1");
    assert!(choices(&mut solver, &host, "beginner", "connect4", "443").contains("d3"));
    check_choices(&mut solver, "hard", "connect4", "443", "b1 e1");
}

#[test]
fn what_the_table_holds_does_not_change_a_move() {
    let mut rng = seeded(4);
    let mut experienced = Solver::default();
    for seed in 0..12 {
        let board = quiet_position(Rules::FOUR_IN_A_ROW, 25, &mut rng);
        score_moves(&mut experienced, &board, Budget::default());
        for level in ["easy", "normal", "hard", "perfect"] {
            let fresh = choose(&mut Solver::default(), level, &board, seed);
            assert_eq!(choose(&mut experienced, level, &board, seed), fresh, "{level}\n{board}");
        }
    }
}

#[test]
fn with_no_time_it_still_blocks() {
    let host = LocalHost::until(Instant::now());
    for (game, moves, block) in [
        ("connect4", "11223", "d1"),
        ("8x7x4,gravity", "11223", "d1"),
        ("4x4x4", "a1 b2 b1 c3 c1", "d1"),
    ] {
        for level in ["hard", "perfect"] {
            let chosen = choices(&mut Solver::with_book(Book::EMPTY), &host, level, game, moves);
            assert_eq!(Vec::from_iter(chosen), [block], "{level} in {game}");
        }
    }
}

#[test]
fn under_a_limit_in_nodes_neither_threads_nor_earlier_searches_change_an_analysis() {
    for game in ["8x7x4,gravity", "4x4x4"] {
        let board = position(game, "");
        let mut request = Request::new(&board, "perfect", 1);
        request.budget = Budget::of_nodes(3000);
        let mut solver = Solver::default();
        let [first, second] = [1, 4].map(|threads| {
            request.budget.threads = threads;
            let mut last = Evaluation::default();
            let mut keep = |report: &Evaluation| last = report.clone();
            solver.analyze(&request, &LocalHost::default(), &mut keep).unwrap();
            last
        });
        assert_eq!(first, second);
        assert!((3000..4100).contains(&first.nodes), "{game}: {}", first.nodes);
    }
}

#[test]
fn an_unknown_level_is_an_error() {
    let board = position("tictactoe", "");
    let answer =
        Solver::default().choose_move(&Request::new(&board, "x", 0), &LocalHost::default());
    assert_eq!(answer.unwrap_err().to_string(), "the solver has no level \"x\"");
}

/// Of 400 seeds, on how many `novice` plays one of these columns, counted from 0.
fn novice_plays(moves: &str, columns: &[u8]) -> usize {
    let board = position("connect4", moves);
    let mut solver = Solver::default();
    let chosen = (0..400).map(|seed| choose(&mut solver, "novice", &board, seed));
    chosen.filter(|cell| columns.contains(&cell.column)).count()
}

#[test]
fn novice_often_finishes_the_row_it_is_building_and_less_often_a_diagonal() {
    let row = novice_plays("172737", &[3]);
    let diagonal = novice_plays("first=a1,b2,d1,c3 second=b1,c1,c2,d2,d3,g1 turn=first", &[3]);
    assert!((150..260).contains(&row), "{row}");
    assert!((40..row).contains(&diagonal), "{diagonal}");
}

#[test]
fn novice_stays_by_the_last_pieces_and_seldom_blocks() {
    assert!(novice_plays("121", &[0, 1, 2]) > 360);
    assert!((60..200).contains(&novice_plays("37271", &[3])));
}

#[test]
fn novice_beats_chance_but_not_always() {
    let mut rng = seeded(5);
    let mut solver = Solver::default();
    let mut wins = 0;
    for novice in Side::BOTH.into_iter().cycle().take(1000) {
        let mut board = Board::new(Rules::FOUR_IN_A_ROW);
        while let Some(any) = board.legal_moves().choose(&mut rng) {
            let is_novice = board.to_move() == novice;
            board.play(if is_novice {
                choose(&mut solver, "novice", &board, rng.random())
            } else {
                any
            });
        }
        wins += usize::from(winner(&board) == Some(novice));
    }
    assert!((550..800).contains(&wins), "{wins} of 1000");
}

#[test]
fn on_a_large_board_it_estimates_every_move_and_prefers_the_middle() {
    for game in ["8x7x4,gravity", "9x7x4,gravity", "8x8x4,gravity", "10x7x4,gravity"] {
        let board = position(game, "");
        let mut request = Request::new(&board, "perfect", 1);
        request.budget = Budget::of_nodes(300_000);
        let mut last = None;
        Solver::default()
            .analyze(&request, &LocalHost::default(), &mut |found| last = Some(found.clone()))
            .unwrap();
        let found = last.unwrap();
        let width = board.rules().width();
        assert!(found.moves.len() == usize::from(width) && found.line.len() > 2, "{found:?}");
        assert!(
            found.moves.iter().all(|valued| matches!(valued.value, Value::Estimate(_))),
            "{found:?}"
        );
        assert!(
            (2..width - 2).contains(&found.moves[0].cell.column)
                && found.value == found.moves[0].value,
            "{found:?}"
        );
    }
}
