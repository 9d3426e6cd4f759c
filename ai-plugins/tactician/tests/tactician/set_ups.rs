//! Positions that no game reaches.

use ai_api::{Board, BySide, Cell, Rules, SetUp, Side};
use rand::RngExt;
use rand::seq::SliceRandom;
use tactician::score;

use crate::{best_line, check_choice, choose_with, hurried, levels, seeded};

/// Whether the side to move wins within `plies`, by the rules alone.
fn wins(board: &Board, plies: u32) -> bool {
    board.legal_moves().any(|cell| {
        board.would_win(cell, board.to_move()) || plies > 2 && loses(&board.after(cell), plies - 1)
    })
}

fn loses(board: &Board, plies: u32) -> bool {
    board.outcome().is_none() && board.legal_moves().all(|cell| wins(&board.after(cell), plies - 1))
}

/// Unfinished set-ups, from nearly empty to nearly full, in which either side may have most stones.
fn set_ups(rules: Rules, count: usize) -> impl Iterator<Item = Board> {
    let mut rng = seeded(1);
    let draw = move || {
        let mut cells: Vec<Cell> = rules.cells().collect();
        let share: f64 = rng.random();
        cells.shuffle(&mut rng);
        let mut stones = BySide::<Vec<Cell>>::default();
        for &cell in &cells[rng.random_range(1..=cells.len())..] {
            stones[Side::at_ply(rng.random_bool(share).into())].push(cell);
        }
        Board::from_set_up(rules, SetUp::new(stones, Side::at_ply(rng.random_range(0..2))))
    };
    std::iter::repeat_with(draw).flatten().filter(|board| board.outcome().is_none()).take(count)
}

#[test]
fn short_proofs_agree_with_the_rules() {
    let mut proofs = 0;
    for game in ["6x6x5", "7x6x5,exact"] {
        for board in set_ups(game.parse().unwrap(), 250) {
            let found = best_line(&board, 2000).score;
            let plies = score::plies_to_end(found);
            let is_quick_win = found > 0 && matches!(plies, Some(..=3));
            assert_eq!(wins(&board, 3), is_quick_win, "{board:?}");
            if let Some(plies @ ..=4) = plies {
                assert!(if found > 0 { wins(&board, plies) } else { loses(&board, plies) });
                proofs += 1;
            }
        }
    }
    assert!(proofs > 100, "only {proofs} proofs");
}

#[test]
fn every_level_plays_a_set_up_to_its_end() {
    for level in levels() {
        for mut board in set_ups("9x9x5,exact".parse().unwrap(), 30) {
            while board.outcome().is_none() {
                let cell = choose_with(&hurried(), &board, level, 1);
                assert_eq!(board.try_play(cell), Ok(()), "{level}");
            }
        }
    }
}

#[test]
fn the_turn_decides_which_four_is_completed() {
    for (turn, expected) in [("first", "e1"), ("second", "e5")] {
        let position = format!("first=a1,b1,c1,d1,h8,o15 second=a5,b5,c5,d5 turn={turn}");
        check_choice("hard", "gomoku", &position, expected);
    }
}
