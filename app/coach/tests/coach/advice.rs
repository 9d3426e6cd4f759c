//! The coach on boards with set-ups. Colours and the way to a position must change nothing.

use ai_api::{Board, BySide, Cell, Evaluation, MoveValue, Rules, SetUp, Value, notation, testing};
use inarow_coach::{Advice, Reach, Reason, Review, Voice};
use inarow_game::boards::stones_by_side;

/// The same stones and turn with the sides exchanged, and no moves.
fn exchanged(game: &Board) -> Board {
    let stones = stones_by_side(game).swapped();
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
            let advise = |board| {
                let advice =
                    Advice::on(board, cell, Value::Unknown, &Evaluation::default(), Reach::Near);
                Advice { side: game.to_move(), ..advice }
            };
            assert_eq!(advise(&set_up), advise(&game), "{cell} after {moves}");
            reasons.push(advise(&set_up).reason);
        }
    }
    assert!(reasons.iter().any(|reason| matches!(reason, Reason::StopsFork(_))));
    assert!(reasons.iter().any(|reason| matches!(reason, Reason::Forks)));
}

#[test]
fn a_review_blames_the_loser_when_the_second_side_began() {
    let game = testing::board("tictactoe", "first=c3 turn=second a1 b2 a2 c1 a3");
    let mut review = Review::new(game, 0);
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

/// The advice when the analysis likes `liked`.
fn hint(rules: Rules, position: &str, liked: &str) -> Advice {
    let cell = notation::parse(rules, liked).unwrap().moves()[0];
    let moves = vec![MoveValue { cell, value: Value::Unknown, score: None }];
    let board = notation::parse(rules, position).unwrap();
    Advice::best(&board, &Evaluation { moves, ..Evaluation::default() }, Reach::Near).unwrap()
}

#[test]
fn a_block_that_is_a_foul_is_never_advised() {
    let trap = "f8 j10 g8 k11 h6 l12 h7 a1 m13 i9";
    assert_eq!(hint(Rules::GOMOKU, trap, "o1").cell.to_string(), "h8");
    assert_eq!(hint(Rules::RENJU, trap, "o1").cell.to_string(), "o1");
}

#[test]
fn in_caro_the_far_end_blocks_too_and_a_four_between_two_stones_is_no_fork() {
    let four = "e8 d8 f8 a1 g8 a3 h8";
    assert_eq!(hint(Rules::CARO, four, "j8").cell.to_string(), "j8");
    assert_eq!(hint(Rules::CARO, four, "k8").cell.to_string(), "i8");

    let three = testing::board("gomoku", "e8 c8 f8 a1 g8 a3");
    let reason = |rules| {
        let board = three.moves().iter().fold(Board::new(rules), |board, &cell| board.after(cell));
        Advice::unaided(&board, Cell::new(7, 7), 0).reason
    };
    assert!(matches!(reason(Rules::GOMOKU), Reason::Forks));
    assert!(!matches!(reason(Rules::CARO), Reason::Forks));
}

#[test]
fn a_review_calls_a_foul_a_loss_and_says_which_it_was() {
    let game = testing::board("renju", "f8 a1 g8 pass h6 c1 h7 e1 h8");
    let mut review = Review::new(game, 0);
    let value = Value::Estimate(0.9);
    let moves = vec![MoveValue { cell: Cell::new(8, 8), value, score: None }];
    for plies in [3, 8] {
        review.record(plies, Evaluation { value, moves: moves.clone(), ..Evaluation::default() });
    }
    let judgements = review.judgements();
    assert_eq!(judgements[8].after, Value::Loss(1));
    let blame = review.blame(8, &judgements[8]).unwrap();
    let voice = Voice::new(Rules::RENJU, BySide::default(), None);
    assert!(blame.sentence(&voice).contains("two open threes"), "{blame:?}");
    assert_eq!(review.merit(3, &judgements[3]).unwrap().diagram.marks, []);
}

#[test]
fn a_far_off_proof_is_left_to_the_analysis_and_a_hint_says_what_can_be_seen() {
    let board = Board::new(Rules::FOUR_IN_A_ROW);
    let value = Value::Win(41);
    let moves = vec![MoveValue { cell: Cell::new(3, 0), value, score: None }];
    let evaluation = Evaluation { value, moves, ..Evaluation::default() };
    let names = BySide::new("Yellow".into(), "Owl".into());
    let voice = Voice::new(board.rules(), names, Some(board.to_move()));
    let said = |reach| Advice::best(&board, &evaluation, reach).unwrap().sentence(&voice);
    assert_eq!(said(Reach::Near), "Column 4 takes the middle, which is part of the most lines.");
    assert_eq!(said(Reach::Far), "Column 4 wins in 21 moves, whatever Owl does.");
}
