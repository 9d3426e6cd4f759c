//! Positions that no game reaches.

use ai_api::{Board, Budget, BySide, Rules, SetUp, Side};
use rand::RngExt;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IteratorRandom;
use solver::{Book, Solver, plies_to_end};

use crate::reference::Minimax;
use crate::{choose, position, score_moves, seeded, solve};

/// An unfinished set-up with `free` cells left, unless on the way every next stone would end the
/// game.
fn lopsided(rules: Rules, free: usize, rng: &mut Xoshiro256PlusPlus) -> Option<Board> {
    let mut board = Board::new(rules);
    let mut stones = BySide::<Vec<_>>::default();
    while board.stone_count() + free < rules.cell_count() {
        let favoured = if rng.random_bool(0.7) { Side::Second } else { Side::First };
        let (cell, side) = [favoured, !favoured].into_iter().find_map(|side| {
            let quiet = board.legal_moves().filter(|&cell| !board.would_win(cell, side));
            Some((quiet.choose(rng)?, side))
        })?;
        stones[side].push(cell);
        let turn = Side::at_ply(rng.random_range(0..2));
        board = Board::from_set_up(rules, SetUp::new(stones.clone(), turn)).unwrap();
    }
    Some(board)
}

#[test]
fn scores_and_lengths_are_those_of_minimax() {
    let mut rng = seeded(1);
    for (game, most_free) in [
        ("connect4", 13),
        ("5x4x4,gravity", 12),
        ("5x5x4,gravity", 12),
        ("6x6x5,gravity", 11),
        ("tictactoe", 8),
        ("4x4x4", 8),
    ] {
        let mut solver = Solver::default();
        let mut minimax = Minimax::default();
        let rules = game.parse().unwrap();
        let mut unreachable = 0;
        for free in (1..=most_free).cycle().take(200) {
            let Some(mut board) = lopsided(rules, free, &mut rng) else { continue };
            unreachable += usize::from(board.as_moves().is_none());
            let moves = score_moves(&mut solver, &board, Budget::default()).moves;
            let mut found: Vec<_> =
                moves.iter().map(|scored| (scored.cell, scored.bounds.at_least)).collect();
            found.sort_by_key(|&(cell, _)| rules.index(cell));
            assert_eq!(found, minimax.moves(&mut board), "{board:?}");

            let score = solve(&mut solver, &board);
            assert_eq!(score, minimax.score(&mut board), "{board:?}");
            let length = plies_to_end(&board, score) as usize;
            while board.outcome().is_none() {
                board.play(choose(&mut solver, "perfect", &board, 0));
            }
            assert_eq!(board.moves().len(), length, "{board:?}");
        }
        assert!(unreachable >= 20, "only {unreachable} in {game}");
    }
}

#[test]
fn the_book_answers_only_for_the_same_position_with_either_colour_to_move() {
    let known = |text| Book::BUNDLED.score(&position("connect4", text));
    assert_eq!(known("4"), Some(-1));
    assert_eq!(known("second=d1 turn=first"), Some(-1));
    assert_eq!(known("turn=second"), Some(1));
    for text in ["first=d1 turn=first", "first=d1,d2 turn=second", "first=c1,d1,e1"] {
        assert_eq!(known(text), None, "{text}");
    }
}

#[test]
fn a_finished_set_up_is_scored_for_whoever_is_to_move() {
    let score = |text| solve(&mut Solver::default(), &position("tictactoe", text));
    assert_eq!(score("first=a1,a2,a3 turn=first"), 4);
    assert_eq!(score("first=a1,a2,a3 turn=second"), -4);
}
