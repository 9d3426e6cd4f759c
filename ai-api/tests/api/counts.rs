//! The rules reproduce counts that others have published.

use std::collections::{HashMap, HashSet};

use ai_api::{Board, Outcome, PositionKey, Rules, Side};

/// Visits the board and, wherever `visit` says so, all that follow from it.
fn walk(board: &mut Board, visit: &mut impl FnMut(&Board) -> bool) {
    if visit(board) {
        for cell in board.legal_moves().collect::<Vec<_>>() {
            board.play(cell);
            walk(board, visit);
            board.undo();
        }
    }
}

fn key(board: &Board) -> u128 {
    board.stones().map(|(cell, side)| 1 << (2 * board.rules().index(cell) + side as usize)).sum()
}

/// OEIS A212693.
#[test]
fn four_in_a_row_positions_by_ply() {
    let mut seen = HashSet::new();
    let mut counts = [0; 11];
    walk(&mut Board::new(Rules::FOUR_IN_A_ROW), &mut |board| {
        let is_new = seen.insert(key(board));
        counts[board.moves().len()] += u32::from(is_new);
        is_new && board.moves().len() < 10
    });
    assert_eq!(counts, [1, 7, 49, 238, 1120, 4263, 16422, 54859, 184275, 558186, 1662623]);
}

#[test]
fn four_in_a_row_move_sequences_by_ply() {
    // Each position is visited once, with the number of sequences that reach it.
    let mut layer = HashMap::from([(0, (Board::new(Rules::FOUR_IN_A_ROW), 1))]);
    let mut counts = [0; 9];
    for count in &mut counts {
        for (board, sequences) in std::mem::take(&mut layer).into_values() {
            for cell in board.legal_moves() {
                *count += sequences;
                if board.moves().len() < 8 {
                    let next = board.after(cell);
                    layer.entry(key(&next)).or_insert((next, 0)).1 += sequences;
                }
            }
        }
    }
    assert_eq!(counts, [7, 49, 343, 2401, 16807, 117649, 823536, 5673234, 39394572]);
}

#[test]
fn windows_and_symmetries() {
    for (game, windows, symmetries) in
        [("tictactoe", 8, 8), ("connect4", 69, 2), ("gomoku", 572, 8), ("4x3x3", 14, 4)]
    {
        let rules: Rules = game.parse().unwrap();
        assert_eq!(rules.windows().len(), windows);
        assert_eq!(ai_api::Symmetry::of_board(rules).count(), symmetries);
    }
}

#[test]
fn tic_tac_toe_games() {
    let mut outcomes = Vec::new();
    walk(&mut Board::new(Rules::TIC_TAC_TOE), &mut |board| {
        outcomes.extend(board.outcome());
        true
    });
    let count = |outcome| outcomes.iter().filter(|&&other| other == outcome).count();
    assert_eq!(outcomes.len(), 255_168);
    assert_eq!(count(Outcome::Win(Side::First)), 131_184);
    assert_eq!(count(Outcome::Win(Side::Second)), 77_904);
    assert_eq!(count(Outcome::Draw), 46_080);
}

#[test]
fn tic_tac_toe_positions() {
    let mut positions = HashSet::new();
    let mut classes = HashSet::new();
    walk(&mut Board::new(Rules::TIC_TAC_TOE), &mut |board| {
        let key = PositionKey::of(board);
        classes.insert(key.canonical());
        positions.insert(key.exact())
    });
    assert_eq!((positions.len(), classes.len()), (5478, 765));
}
