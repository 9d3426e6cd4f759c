//! The network in integers, against the same network in floating point, and against itself.

use ai_api::testing::board;
use ai_api::{Board, Cell, Rules, Side, Symmetry};
use rand::RngExt;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IteratorRandom;
use tactician::evaluator::Evaluator;
use tactician::network::Network;
use tactician::position::Position;
use tactician::score::{self, LOGIT};
use tactician::search::{self, Limits};

use crate::proofs::{at_depth, open_positions};
use crate::{floating_point, seeded};

const FREESTYLE: &[u8] = include_bytes!("../../networks/tactician.network");
const RENJU: &[u8] = include_bytes!("../../networks/tactician-renju.network");
const CARO: &[u8] = include_bytes!("../../networks/tactician-caro.network");

/// Random moves near the stones, which never end the game.
fn random_move(board: &Board, rng: &mut Xoshiro256PlusPlus) -> Option<Cell> {
    let near = Position::new(board).near();
    let is_near = |cell: &Cell| near.is_empty() || near.contains((*cell).into());
    let goes_on = |cell: &Cell| *cell != Cell::PASS && !board.would_win(*cell, board.to_move());
    board.fair_moves().filter(goes_on).filter(is_near).choose(rng)
}

fn random_board(rules: Rules, stones: usize, seed: u64) -> Board {
    let mut board = Board::new(rules);
    let mut rng = seeded(seed);
    for _ in 0..stones {
        let cell = random_move(&board, &mut rng).unwrap();
        board.play(cell);
    }
    board
}

/// The score, and the appeal of each free cell.
fn judge(evaluator: &mut Evaluator, position: &Position) -> (i32, Vec<(Cell, i32)>) {
    let appeals = evaluator.appeals(position, position.free());
    (
        evaluator.evaluate(position),
        appeals.into_iter().map(|(at, appeal)| (at.into(), appeal)).collect(),
    )
}

fn judge_afresh(board: &Board) -> (i32, Vec<(Cell, i32)>) {
    judge(&mut Evaluator::new(Network::of(board.rules())), &Position::new(board))
}

#[test]
fn integers_stay_close_to_floating_point() {
    for (game, file) in [("gomoku", FREESTYLE), ("renju", RENJU), ("11x20x5,caro", CARO)] {
        for stones in [0, 1, 4, 9, 14, 23, 40] {
            let board = random_board(game.parse().unwrap(), stones, stones as u64);
            let (score, appeals) = judge_afresh(&board);
            let (value, logits) = floating_point::judge(file, &board);
            let error = score::chances(score) - score::chances((value * LOGIT) as i32);
            assert!(error.abs() < 0.03, "{score} for {value} in\n{board}");
            for (cell, appeal) in appeals {
                let found = appeal as f32 / LOGIT;
                let wanted = logits[&cell];
                let margin = 0.25 + 0.02 * wanted.abs();
                assert!((found - wanted).abs() < margin, "{cell}: {found}, {wanted} in\n{board}");
            }
        }
    }
}

#[test]
fn incremental_vectors_equal_portable_sums_made_afresh() {
    for (game, seed) in ["gomoku", "renju", "7x26x5,exact", "9x9x5,caro"].into_iter().zip(0..) {
        let mut board = Board::new(game.parse().unwrap());
        let mut rng = seeded(seed);
        let network = Network::of(board.rules());
        let mut position = Position::new(&board);
        let mut evaluator = Evaluator::new(network);
        for _ in 0..400 {
            let takes_back = rng.random_bool(0.4);
            let cell = random_move(&board, &mut rng);
            match cell {
                Some(_)
                    if !takes_back
                        && game == "renju"
                        && !position.follows_pass()
                        && rng.random_bool(0.1) =>
                {
                    board.play(Cell::PASS);
                    position.pass();
                }
                Some(cell) if !takes_back => {
                    board.play(cell);
                    position.play(cell.into());
                }
                _ => {
                    board.undo();
                    position.undo();
                }
            }
            // As in a search, some positions are never judged.
            if rng.random_bool(0.3) {
                let mut portable = Position::new(&board);
                portable.forgo_vectors();
                let afresh = judge(&mut Evaluator::new(network), &portable);
                assert_eq!(judge(&mut evaluator, &position), afresh, "\n{board}");
            }
        }
    }
}

#[test]
fn a_search_is_the_same_with_and_without_vectors() {
    let check = |board: &Board, limits| {
        let mut position = Position::new(board);
        let with_vectors = search::alone(&position, limits);
        position.forgo_vectors();
        assert_eq!(search::alone(&position, limits), with_vectors);
    };
    for (rules, seed) in [Rules::GOMOKU, Rules::RENJU].into_iter().cycle().zip(0..6) {
        check(&random_board(rules, 7, seed), Limits { nodes: 5000, ..at_depth(60) });
    }
    for board in open_positions(2) {
        check(&board, at_depth(4));
    }
}

fn moved(board: &Board, rules: Rules, to: impl Fn(Cell) -> Cell) -> Board {
    Board::from_moves(rules, board.moves().iter().copied().map(to)).unwrap()
}

#[test]
fn a_mirror_image_is_judged_alike() {
    for (rules, seed) in [Rules::GOMOKU, Rules::RENJU].into_iter().cycle().zip(0..10) {
        let board = random_board(rules, 17, seed);
        let (score, appeals) = judge_afresh(&board);
        for symmetry in Symmetry::of_board(rules) {
            let mirror = |cell| symmetry.apply(rules, cell);
            let (mirrored_score, mirrored) = judge_afresh(&moved(&board, rules, mirror));
            assert_eq!(mirrored_score, score);
            for &(cell, appeal) in &appeals {
                assert!(mirrored.contains(&(mirror(cell), appeal)));
            }
        }
    }
}

#[test]
fn cells_far_from_every_stone_do_not_change_the_score() {
    let board = board("20x20x5", "j10 k11 k10 l10 j12 j11 i11");
    let shifted =
        moved(&board, "26x26x5".parse().unwrap(), |cell| Cell::new(cell.column + 4, cell.row));
    assert_eq!(judge_afresh(&shifted).0, judge_afresh(&board).0);
}

#[test]
fn it_knows_that_stones_which_work_together_are_strong() {
    let chances = |moves| {
        let board = board("gomoku", moves);
        assert_eq!(board.to_move(), Side::First);
        score::chances(judge_afresh(&board).0)
    };
    assert!(chances("h8 a1 i8 o1 h9 a15") > 0.9);
    assert!(chances("a1 h8 o1 i8 a15 h9 o15 j10") < 0.2);
}

#[test]
fn a_damaged_file_is_refused_with_the_reason() {
    assert!(Network::read(FREESTYLE).is_ok());
    assert!(Network::read(&FREESTYLE[4..]).unwrap_err().contains("bytes"));
    let damaged = [&f32::NAN.to_le_bytes(), &FREESTYLE[4..]].concat();
    assert!(Network::read(&damaged).unwrap_err().contains("finite"));
}
