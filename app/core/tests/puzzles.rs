//! The bundled puzzles. `make check-puzzles` solves them all, and `make test` a seeded sample.

use std::collections::HashSet;

use ai_api::{Board, Cell, Outcome, Rules, notation};
use inarow_core::coach::puzzle::{Puzzle, Verdict};
use inarow_core::coach::{Goal, Motif};
use inarow_core::practice::{Attempt, Stage};
use inarow_tactics::Tactics;
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::SliceRandom;

fn check(rules: Rules, puzzle: &Puzzle) {
    let (mut tactics, (board, solution)) =
        (Tactics::new(rules, u64::MAX), puzzle.set_out(rules).unwrap());
    let shortest = tactics.shortest_win(&board, puzzle.moves).unwrap();
    if let Goal::Win(moves) = puzzle.goal {
        assert_eq!(
            (shortest, solution.len() as u32),
            (Some(moves), 2 * puzzle.moves - 1),
            "{puzzle:?}"
        );
        assert_eq!(Puzzle::theme_of_win(&board, &solution), puzzle.theme, "{puzzle:?}");
    } else {
        assert_eq!(shortest, None, "{puzzle:?}");
        assert_eq!(
            Puzzle::threat_on(&mut tactics, &board),
            Ok(puzzle.theme.map(|it| (puzzle.moves, it)))
        );
    }
    // As a player would: against the computer's own replies, which need not be the solution's.
    let (mut attempt, mut cell, mut moves) =
        (Attempt::at(rules, puzzle.clone()).unwrap(), solution[0], 1);
    loop {
        let verdict = attempt.play(cell).unwrap().answer();
        if let Some(is_solved) = attempt.hear(verdict) {
            break assert!(is_solved, "{puzzle:?}");
        }
        let Goal::Win(left) = attempt.goal else { panic!("the defence only delays: {puzzle:?}") };
        (cell, moves) = (tactics.winning_move(&attempt.board, left).unwrap().unwrap(), moves + 1);
    }
    if let Goal::Win(length) = puzzle.goal {
        assert_eq!(
            (moves, attempt.board.outcome()),
            (length, Some(Outcome::Win(board.to_move()))),
            "{puzzle:?}"
        );
    }
}

#[test]
fn each_is_solved_in_its_length_and_shows_its_theme() {
    let sample = std::env::var("PUZZLES").map_or(12, |count| count.parse().unwrap());
    for rules in Puzzle::games() {
        let mut puzzles = Puzzle::bundled(rules);
        puzzles.shuffle(&mut Xoshiro256PlusPlus::seed_from_u64(1));
        puzzles.iter().take(sample).for_each(|puzzle| check(rules, puzzle));
    }
}

#[test]
fn there_are_enough_of_every_sort_and_none_mirrors_another() {
    let mut themes = HashSet::new();
    for (rules, least) in Puzzle::games().into_iter().zip([300, 300, 100]) {
        let (puzzles, mut seen) = (Puzzle::bundled(rules), HashSet::new());
        let goals = HashSet::<Goal>::from_iter(puzzles.iter().map(|puzzle| puzzle.goal));
        assert!(
            puzzles.len() >= least
                && [Goal::Win(1), Goal::Win(5), Goal::Hold(4)].iter().all(|it| goals.contains(it))
        );
        for puzzle in puzzles {
            let board = puzzle.set_out(rules).unwrap().0;
            let mut stones = Vec::from_iter(
                board.stones().map(|(cell, side)| (cell.column, cell.row, side == board.to_move())),
            );
            let mut images = HashSet::new();
            // Mirroring and transposing by turns goes through all eight.
            for turn in 0..8 {
                for (column, row, _) in &mut stones {
                    (*column, *row) = if turn % 2 == 0 || rules.gravity() {
                        (rules.width() - 1 - *column, *row)
                    } else {
                        (*row, *column)
                    };
                }
                stones.sort_unstable();
                images.insert(stones.clone());
            }
            assert!(images.into_iter().all(|image| seen.insert(image)), "{puzzle:?}");
            themes.extend(puzzle.theme);
        }
    }
    assert_eq!(themes, HashSet::from(Motif::ALL));
}

#[test]
fn every_move_that_wins_in_time_is_accepted_and_no_other() {
    let board = notation::parse(Rules::GOMOKU, "h8 a1 i8 a3 j8 a5").unwrap();
    let judge =
        |cell: &Cell| Goal::Win(2).judge(&mut Tactics::new(Rules::GOMOKU, u64::MAX), &board, *cell);
    let accepted =
        board.legal_moves().filter(|cell| matches!(judge(cell), Ok(Verdict::GoesOn(..))));
    assert_eq!(notation::format(Rules::GOMOKU, &Vec::from_iter(accepted)), "g8 k8");
}

#[test]
fn a_wrong_move_counts_once_and_can_be_taken_back() {
    let rules = Rules::FOUR_IN_A_ROW;
    let puzzle = Puzzle::bundled(rules).into_iter().find(|it| it.goal == Goal::Hold(1)).unwrap();
    let mut attempt = Attempt::at(rules, puzzle).unwrap();
    let (right, start): (Cell, Board) = (attempt.solution[0], attempt.start.clone());
    let wrong = start.legal_moves().find(|&cell| cell != right).unwrap();
    for (cell, counted) in [(wrong, Some(false)), (wrong, None), (right, None)] {
        attempt.retry();
        let verdict = attempt.play(cell).unwrap().answer();
        assert_eq!(attempt.hear(verdict), counted);
    }
    assert_eq!((attempt.stage, attempt.board), (Stage::Solved, start.after(right)));
}
