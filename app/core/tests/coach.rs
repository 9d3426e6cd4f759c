//! The coach on boards with set-ups. Colours and the way to a position must change nothing.

use ai_api::{Board, BySide, Cell, Evaluation, MoveValue, Rules, SetUp, Value, notation};
use inarow_core::coach::{Advice, Reason, Review};

/// The same stones and turn with the sides exchanged, and no moves.
fn exchanged(game: &Board) -> Board {
    let stones_of = |owner| game.stones().filter(move |&(_, side)| side != owner);
    let stones = BySide::from_fn(|owner| stones_of(owner).map(|(cell, _)| cell).collect());
    Board::from_set_up(game.rules(), SetUp::new(stones, !game.to_move())).unwrap()
}

#[test]
fn a_set_up_gets_the_advice_that_its_game_gets() {
    let mut reasons = Vec::new();
    for (rules, moves) in [
        (Rules::GOMOKU, "h8 a1 i8 o1 j8"),
        (Rules::GOMOKU, "h8 a1 i8 o1 j8 a15"),
        (Rules::FOUR_IN_A_ROW, "443"),
        (Rules::TIC_TAC_TOE, "a1 b2 c3"),
    ] {
        let game = notation::parse(rules, moves).unwrap();
        let set_up = exchanged(&game);
        for cell in game.legal_moves() {
            let advise = |board| Advice::on(board, cell, Value::Unknown, &Evaluation::default());
            assert_eq!(advise(&set_up), advise(&game), "{cell} after {moves}");
            reasons.push(advise(&set_up).reason);
        }
    }
    assert!(reasons.iter().any(|reason| matches!(reason, Reason::StopsFork(_))));
    assert!(reasons.iter().any(|reason| matches!(reason, Reason::TwoThreats(..))));
}

#[test]
fn a_review_blames_the_loser_when_the_second_side_began() {
    let game = notation::parse(Rules::TIC_TAC_TOE, "first=c3 turn=second a1 b2 a2 c1 a3").unwrap();
    let mut review = Review::new(game);
    // The loser's chances ebb, by too little at a time for any move to be graded by itself.
    for (plies, chance) in [0.8, 0.2, 0.96, 0.04, 0.9].into_iter().enumerate() {
        let value = Value::Estimate(chance);
        let moves = vec![MoveValue { cell: Cell::new(1, 0), value, score: None }];
        review.record(plies, Evaluation { value, moves, ..Evaluation::default() });
    }
    let judgements = review.judgements();
    let slips: Vec<usize> = (0..5).filter(|&ply| judgements[ply].slip.is_some()).collect();
    assert_eq!(slips, [1], "{judgements:?}");
}
