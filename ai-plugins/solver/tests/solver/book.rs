//! The bundled book is whole, and agrees with itself and with the search.

use std::collections::HashSet;

use ai_api::{Board, Budget, Rules};
use solver::{Book, Error, Score, Solver};

use crate::reference::quiet_position;
use crate::{position, seeded, solve};

#[test]
fn the_first_moves_have_their_known_scores() {
    for (moves, expected) in [("", [-2, -1, 0, 1, 0, -1, -2]), ("4", [-4, -2, -2, -1, -2, -2, -4])]
    {
        let mut scores = [Score::MIN; 7];
        let record = |cell: ai_api::Cell, score| scores[usize::from(cell.column)] = score;
        let board = position("connect4", moves);
        let analysis = Solver::default().score_moves(&board, Budget::default(), &|| false, record);
        assert_eq!((scores, analysis.unwrap().nodes), (expected, 0));
    }
}

#[test]
fn every_position_through_ply_8_is_there_and_scores_as_its_best_move() {
    let mut layer = vec![Board::new(Rules::FOUR_IN_A_ROW)];
    let mut seen = HashSet::new();
    for ply in 0..8 {
        let mut next_layer = Vec::new();
        for board in &layer {
            let score_of = |cell| {
                let next = board.after(cell);
                if next.outcome().is_some() {
                    return 21 - ply / 2;
                }
                let score =
                    Book::BUNDLED.score(&next).unwrap_or_else(|| panic!("missing:\n{next}"));
                if seen.insert(Book::key(&next)) {
                    next_layer.push(next);
                }
                -score
            };
            let best = board.legal_moves().map(score_of).max();
            assert_eq!(Book::BUNDLED.score(board), best, "\n{board}");
        }
        layer = next_layer;
    }
}

#[test]
fn a_search_confirms_a_sample() {
    let mut rng = seeded(1);
    let mut solver = Solver::with_book(Book::EMPTY);
    for _ in 0..8 {
        let board = quiet_position(Rules::FOUR_IN_A_ROW, 34, &mut rng);
        assert_eq!(Book::BUNDLED.score(&board), Some(solve(&mut solver, &board)), "\n{board}");
    }
}

#[test]
fn it_is_sound_and_at_most_4_mb() {
    let bytes = Book::BUNDLED.as_bytes().to_vec();
    assert!(bytes.len() <= 4_000_000 && Book::from_bytes(bytes).is_ok());
}

#[test]
fn a_book_reads_back_and_serves_mirror_images_but_no_other_game() {
    let entry = |moves, score| (Book::key(&position("connect4", moves)).unwrap(), score);
    let written: Book = [entry("12", -3), entry("", 1)].into_iter().collect();
    let book = Book::from_bytes(written.as_bytes().to_vec()).unwrap();
    let scores = ["12", "76", "21"].map(|moves| book.score(&position("connect4", moves)));
    assert_eq!(scores, [Some(-3), Some(-3), None]);
    assert_eq!(book.score(&position("7x6x5,gravity", "")), None);
}

#[test]
fn other_bytes_are_refused() {
    for bytes in [vec![0; 7], vec![0; 16], vec![99; 8]] {
        assert_eq!(Book::from_bytes(bytes).err(), Some(Error::NotABook));
    }
}
