//! The search against one that tries every move and knows only the rules.

use ai_api::{Board, Outcome, Rules};
use inarow_tactics::Tactics;
use rand::prelude::*;
use rand::rngs::Xoshiro256PlusPlus;

fn wins(board: &mut Board, length: u32) -> bool {
    let side = board.to_move();
    let moves: Vec<_> = board.legal_moves().collect();
    if moves.iter().any(|&cell| board.would_win(cell, side)) {
        return true;
    }
    length > 1
        && moves.into_iter().any(|cell| {
            board.play(cell);
            let is_lost = board.outcome().is_none() && loses(board, length - 1);
            board.undo();
            is_lost
        })
}

fn loses(board: &mut Board, length: u32) -> bool {
    let winner = !board.to_move();
    let mut moves: Vec<_> = board.legal_moves().collect();
    moves.sort_by_key(|&cell| !board.would_win(cell, winner));
    moves.into_iter().all(|cell| {
        board.play(cell);
        let is_lost = match board.outcome() {
            Some(outcome) => outcome == Outcome::Win(winner),
            None => wins(board, length),
        };
        board.undo();
        is_lost
    })
}

/// Random moves that end nothing and leave nothing to be won at once.
fn quiet_board(rules: Rules, free: usize, rng: &mut Xoshiro256PlusPlus) -> Option<Board> {
    let mut board = Board::new(rules);
    while rules.cell_count() - board.stone_count() > free {
        let is_quiet = |after: Board| {
            after.outcome().is_none()
                && !after.legal_moves().any(|cell| after.would_win(cell, after.to_move()))
        };
        let cell = board.legal_moves().filter(|&cell| is_quiet(board.after(cell))).choose(rng)?;
        board.play(cell);
    }
    Some(board)
}

#[test]
fn the_shortest_win_is_that_of_a_plain_search() {
    let cases = [
        ("3x3x3", 8, 4),
        ("7x6x4,gravity", 30, 5),
        ("6x5x3,gravity,exact", 22, 4),
        ("5x5x4", 18, 4),
        ("5x4x3,exact", 12, 4),
        ("7x7x5", 24, 3),
        ("7x7x5", 15, 4),
        ("7x7x5,exact", 24, 3),
        ("7x7x5,caro", 24, 3),
        ("7x7x5,exact,caro", 15, 4),
        ("7x7x5,renju", 24, 3),
        ("7x7x5,renju", 15, 4),
    ];
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    let boards: usize = std::env::var("TACTICS_BOARDS").map_or(60, |text| text.parse().unwrap());
    let mut lengths_met = [0; 6];
    for (rules, free, limit) in cases {
        let rules: Rules = rules.parse().unwrap();
        let mut tactics = Tactics::new(rules, u64::MAX);
        for mut board in (0..boards).filter_map(|n| quiet_board(rules, free - n % 4, &mut rng)) {
            let position = ai_api::notation::format_position(&board);
            let expected = (1..=limit).find(|&length| wins(&mut board, length));
            assert_eq!(tactics.shortest_win(&board, limit), Ok(expected), "{rules} {position}");
            lengths_met[expected.unwrap_or(0) as usize] += 1;
            if let Some(length) = expected {
                let line = tactics.winning_line(&board, length).unwrap();
                let side = board.to_move();
                assert_eq!(line.len() as u32, 2 * length - 1, "{rules} {position}");
                for cell in line {
                    board.play(cell);
                }
                assert_eq!(board.outcome(), Some(Outcome::Win(side)));
            }
        }
    }
    assert!([0, 2, 3, 4].iter().all(|&length| lengths_met[length] > 5), "{lengths_met:?}");
}

#[test]
fn a_search_that_runs_out_of_nodes_says_so_and_can_go_on() {
    let board = ai_api::notation::parse(Rules::GOMOKU, "h8 a1 i8 a15 j9 o15 j10 o1").unwrap();
    let mut tactics = Tactics::new(Rules::GOMOKU, 3);
    assert!(tactics.shortest_win(&board, 3).is_err());
    tactics.allow(u64::MAX);
    assert_eq!(tactics.shortest_win(&board, 3), Ok(Some(3)));
}
