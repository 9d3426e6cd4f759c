//! Renju and Caro, with `Board` as the only judge.

use ai_api::testing::board;
use ai_api::{Board, BySide, Cell, Evaluation, LocalHost, SetUp, Side, Value};
use rand::RngExt;
use rand::seq::IteratorRandom;
use tactician::point::{Point, PointSet};
use tactician::position::Position;
use tactician::score;
use tactician::threat::Threat;

use crate::{
    best_line, check_choice, choose, choose_with, has_five, hurried, levels, seeded,
    wins_against_everything,
};

const VARIANTS: [&str; 3] = ["renju", "caro", "exact,caro"];
/// Black may not play h8, a double three. White's three points at it, and is to move.
const TRAP: &str = "first=f8,g8,h6,h7,m13 second=j10,k11,l12,a1,a3 turn=second";

/// Every position of some random games that go on for as long as they can. Where White passes
/// often, the board fills with black stones and with fouls.
fn crowded(game: &str, games: u64) -> Vec<Board> {
    let mut boards = Vec::new();
    for seed in 0..games {
        let mut rng = seeded(seed);
        let mut board = Board::new(game.parse().unwrap());
        loop {
            let going_on = board.fair_moves().filter(|&cell| board.after(cell).outcome().is_none());
            let Some(cell) = going_on.choose(&mut rng) else { break };
            let may_pass = board.is_legal(Cell::PASS)
                && board.to_move() == Side::Second
                && board.last_move() != Some(Cell::PASS);
            board.play(if may_pass && rng.random_bool(0.5) { Cell::PASS } else { cell });
            boards.push(board.clone());
        }
    }
    boards
}

fn analyze(board: &Board) -> Evaluation {
    crate::analyze(board, &LocalHost::default()).pop().unwrap()
}

#[test]
fn its_fouls_are_those_of_the_rules() {
    let mut fouls = 0;
    let mut cleared = 0;
    for board in crowded("11x11x5,renju", 60) {
        let position = Position::new(&board);
        let forbidden: PointSet =
            board.forbidden_cells().map(|(cell, _)| Point::from(cell)).collect();
        assert_eq!(position.free() - position.fair(position.free()), forbidden, "\n{board}");
        fouls += forbidden.iter().count();
        cleared += position
            .suspects(board.to_move())
            .map_or(0, |suspects| (suspects - forbidden).iter().count());
    }
    assert!(fouls > 5000 && cleared > 100, "{fouls} fouls, {cleared} false alarms");
}

#[test]
fn its_blocks_are_the_fair_moves_that_leave_no_five() {
    let mut choices = 0;
    for board in VARIANTS.iter().flat_map(|variant| crowded(&format!("9x9x5,{variant}"), 25)) {
        let position = Position::new(&board);
        let mover = board.to_move();
        let fives = Side::BOTH.map(|side| position.can_make(side, Threat::Five));
        assert_eq!(fives, Side::BOTH.map(|side| has_five(&board, side)), "\n{board}");
        if has_five(&board, !mover) && !has_five(&board, mover) {
            let stones = board.fair_moves().filter(|&cell| cell != Cell::PASS);
            let blocks = stones.filter(|&cell| !has_five(&board.after(cell), !mover));
            assert_eq!(position.blocks(), blocks.map(Point::from).collect(), "\n{board}");
            choices += usize::from(position.blocks().iter().count() > 1);
        }
    }
    assert!(choices > 10, "only {choices} fours had two blocks");
}

#[test]
fn no_level_fouls_while_it_has_another_move() {
    let boards = crowded("9x9x5,renju", 6);
    let tempting = boards.iter().filter(|board| board.forbidden_cells().next().is_some());
    assert!(tempting.clone().count() > 50);
    for (board, seed) in tempting.zip(0..) {
        for level in levels() {
            let cell = choose_with(&hurried(), board, level, seed);
            assert!(board.fair_moves().any(|fair| fair == cell), "{level}: {cell}\n{board}");
        }
    }
}

#[test]
fn it_passes_when_every_cell_is_a_foul() {
    let stones = "first=a1,b1,c1,e1,f1,a2,c2,e2,b3,d3,f3 second=b2,d2,f2,a3,c3,e3 turn=first";
    let board = board("6x3x5,renju", stones);

    for level in levels() {
        assert_eq!(choose(&board, level, 0), Cell::PASS, "{level}");
    }
    assert_eq!(analyze(&board).moves[0].cell, Cell::PASS);
}

#[test]
fn white_wins_by_a_four_whose_block_is_a_foul() {
    // The levels below these sometimes do not search.
    for level in ["expert", "master"] {
        check_choice(level, "renju", TRAP, "i9");
    }
    let board = board("renju", TRAP);
    assert_eq!(analyze(&board).value, Value::Win(3));
    assert_eq!(analyze(&board.after(Cell::new(8, 8))).value, Value::Loss(2));
}

#[test]
fn a_lost_game_is_drawn_by_answering_a_pass_with_a_pass() {
    let board = board("renju", "a1 f8 c1 g8 e1 h8 g1 i8 i1 pass");
    let found = analyze(&board);
    assert!(found.moves[0].cell == Cell::PASS && !found.value.is_proven(), "{found:?}");
}

#[test]
fn claimed_wins_hold_against_every_reply() {
    for variant in VARIANTS {
        let mut checked = [0; 2];
        let boards = crowded(&format!("8x8x5,{variant}"), 60);
        for board in boards.iter().filter(|board| !has_five(board, board.to_move())) {
            // The board is set up afresh, so that no pass has just been made.
            let mut stones = BySide::<Vec<Cell>>::default();
            for (cell, side) in board.stones() {
                stones[side].push(cell);
            }
            let set_up = SetUp::new(stones, board.to_move());
            let board = Board::from_set_up(board.rules(), set_up).unwrap();
            let score = best_line(&board, 300).score;
            if score > 0
                && let Some(plies @ ..=5) = score::plies_to_end(score)
            {
                assert!(wins_against_everything(&board, plies), "{variant}\n{board}");
                checked[board.to_move() as usize] += 1;
            }
        }
        assert!(checked.iter().all(|&count| count >= 10), "{variant}: {checked:?}");
    }
}
