//! The rules reproduce counts that others have published.

use std::collections::HashSet;

use ai_api::{Board, Cell, Outcome, Rules, Side};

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

fn key(board: &Board, transform: impl Fn(Cell) -> Cell) -> u128 {
    let bit = |(ply, &cell)| 1u128 << (2 * board.rules().index(transform(cell)) + ply % 2);
    board.moves().iter().enumerate().map(bit).sum()
}

/// OEIS A212693.
#[test]
fn four_in_a_row_positions_by_ply() {
    let (mut seen, mut counts) = (HashSet::new(), [0; 11]);
    walk(&mut Board::new(Rules::FOUR_IN_A_ROW), &mut |board| {
        let is_new = seen.insert(key(board, |cell| cell));
        counts[board.moves().len()] += u32::from(is_new);
        is_new && board.moves().len() < 10
    });
    assert_eq!(counts, [1, 7, 49, 238, 1120, 4263, 16422, 54859, 184275, 558186, 1662623]);
}

#[test]
fn four_in_a_row_move_sequences_by_ply() {
    let mut counts = [0; 9];
    walk(&mut Board::new(Rules::FOUR_IN_A_ROW), &mut |board| {
        counts[board.moves().len()] += board.legal_moves().count();
        board.moves().len() < 8
    });
    assert_eq!(counts, [7, 49, 343, 2401, 16807, 117649, 823536, 5673234, 39394572]);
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
    let image = |symmetry: u8, Cell { column, row }| {
        let flip = |at: u8, bit: u8| if symmetry & bit == 0 { at } else { 2 - at };
        let (column, row) = (flip(column, 1), flip(row, 2));
        if symmetry & 4 == 0 { Cell::new(column, row) } else { Cell::new(row, column) }
    };
    let (mut positions, mut classes) = (HashSet::new(), HashSet::new());
    walk(&mut Board::new(Rules::TIC_TAC_TOE), &mut |board| {
        classes.insert((0..8).map(|symmetry| key(board, |cell| image(symmetry, cell))).min());
        positions.insert(key(board, |cell| cell))
    });
    assert_eq!((positions.len(), classes.len()), (5478, 765));
}
