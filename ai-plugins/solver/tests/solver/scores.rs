//! Scores are exact, and what a stopped search says is true.

use std::sync::atomic::{AtomicU32, Ordering};

use ai_api::{Board, Budget, Rules};
use solver::{Book, Bounds, Error, Solver, plies_to_end};

use crate::reference::{Minimax, quiet_position};
use crate::{position, score_moves, seeded, solve};

fn budget(threads: u32, memory: u64) -> Budget {
    let mut budget = Budget::default();
    budget.threads = threads;
    budget.memory = memory;
    budget
}

#[test]
fn every_move_scores_what_minimax_says() {
    let mut rng = seeded(1);
    for (game, most_free) in [
        ("connect4", 15),
        ("4x4x4,gravity", 14),
        ("4x4x3,gravity", 14),
        ("5x4x4,gravity", 13),
        ("5x5x4,gravity", 14),
        ("6x5x4,gravity", 13),
        ("6x6x5,gravity", 12),
        ("7x5x4,gravity", 13),
        ("5x3x3,gravity", 13),
        ("8x7x4,gravity", 13),
        ("9x6x5,gravity", 11),
        ("16x3x4,gravity", 10),
        ("9x7x4,gravity", 13),
        ("8x8x4,gravity", 13),
        ("10x7x4,gravity", 12),
        ("10x7x5,gravity", 11),
        ("11x10x5,gravity", 11),
        ("16x7x6,gravity", 10),
        ("26x3x4,gravity", 9),
        ("4x26x5,gravity", 14),
        ("3x20x4,gravity", 16),
        ("3x20x20,gravity,exact", 8),
        ("tictactoe", 9),
        ("4x4x3", 9),
        ("4x4x4", 9),
        ("5x3x4", 8),
    ] {
        let mut solver = Solver::default();
        let mut minimax = Minimax::default();
        for round in 0..80 {
            let mut board =
                quiet_position(game.parse().unwrap(), most_free - round % most_free, &mut rng);
            solver.set_vectors(round % 3 != 0);
            let score = solve(&mut solver, &board);
            assert_eq!(score, minimax.score(&mut board), "{game}\n{board}");

            let mut streamed = Vec::new();
            let record = |cell, score| streamed.push((cell, score));
            let analysis =
                solver.score_moves(&board, Budget::default(), &|| false, record).unwrap();
            let mut expected = minimax.moves(&mut board);
            streamed.sort();
            expected.sort();
            assert_eq!(streamed, expected, "{game}\n{board}");
            assert_eq!([analysis.bounds, analysis.moves[0].bounds], [Bounds::exactly(score); 2]);
        }
    }
}

#[test]
fn empty_boards_have_their_known_results() {
    for (game, second_player_wins_at) in [
        ("4x4x4,gravity", None),
        ("5x4x4,gravity", None),
        ("5x5x4,gravity", None),
        ("6x5x4,gravity", None),
        ("7x4x4,gravity", None),
        ("7x5x4,gravity", None),
        ("6x4x4,gravity", Some(24)),
        ("8x4x4,gravity", Some(32)),
        ("6x6x4,gravity", Some(36)),
        ("tictactoe", None),
        ("4x4x4", None),
    ] {
        let board = position(game, "");
        let score = solve(&mut Solver::default(), &board);
        assert!(score <= 0, "{game}");
        let length = if score < 0 { Some(plies_to_end(&board, score)) } else { None };
        assert_eq!(length, second_player_wins_at, "{game}");
    }
}

#[test]
fn threads_vectors_and_a_tiny_table_change_no_score() {
    let mut rng = seeded(2);
    let mut plain = Solver::default();
    let mut team = Solver::default();
    plain.set_vectors(false);
    for threads in (2..6).cycle().take(40) {
        let board = quiet_position(Rules::FOUR_IN_A_ROW, 27, &mut rng);
        let expected = solve(&mut plain, &board);
        let found = team.solve(&board, budget(threads, 64 << 10), &|| false).unwrap();
        assert_eq!(found.bounds.exact(), Some(expected), "\n{board}");
    }
}

#[test]
fn a_stopped_search_tells_the_truth_and_leaves_a_sound_table() {
    let mut rng = seeded(3);
    let mut unproven = 0;
    for round in 0..24 {
        let board = quiet_position(Rules::FOUR_IN_A_ROW, 26, &mut rng);
        let mut solver = Solver::default();
        let budget = budget(1 + round % 2, 1 << 20);
        let truth = score_moves(&mut Solver::default(), &board, budget);
        let polls = AtomicU32::new(0);
        let stop = || polls.fetch_add(1, Ordering::Relaxed) >= 4 * round;
        let mut reported = Vec::new();
        let partial = solver.score_moves(&board, budget, &stop, |cell, _| reported.push(cell));
        for scored in partial.unwrap().moves {
            let exact = truth.moves.iter().find(|other| other.cell == scored.cell).unwrap();
            let Bounds { at_least, at_most } = scored.bounds;
            assert!((at_least..=at_most).contains(&exact.bounds.at_least), "\n{board}");
            assert_eq!(reported.contains(&scored.cell), at_least == at_most);
            unproven += u32::from(at_least < at_most);
        }
        assert_eq!(score_moves(&mut solver, &board, budget).moves, truth.moves);
    }
    assert!(unproven > 20, "only {unproven} moves were cut short");
}

#[test]
fn a_stop_ends_even_the_hardest_search_within_a_few_nodes() {
    for game in ["connect4", "8x7x4,gravity"] {
        let mut solver = Solver::with_book(Book::EMPTY);
        let board = position(game, "");
        let solution = solver.solve(&board, budget(2, 64 << 20), &|| true).unwrap();
        assert!(solution.bounds.exact().is_none() && solution.nodes < 5000, "{solution:?}");
    }
}

#[test]
fn the_table_is_kept_until_it_is_emptied() {
    let mut solver = Solver::default();
    let board = position("5x5x4,gravity", "33");
    let nodes =
        |solver: &mut Solver| solver.solve(&board, Budget::default(), &|| false).unwrap().nodes;
    let cold = nodes(&mut solver);
    assert!(nodes(&mut solver) < cold / 10);
    solver.empty_table(board.rules(), Budget::default()).unwrap();
    assert_eq!(nodes(&mut solver), cold);
}

#[test]
fn a_finished_game_has_a_score_but_no_moves() {
    let mut solver = Solver::default();
    for (game, moves, score) in
        [("connect4", "1212121", -18), ("tictactoe", "a1b1c1b2a2c2b3a3c3", 0)]
    {
        let board = position(game, moves);
        assert_eq!(solve(&mut solver, &board), score);
        assert_eq!(plies_to_end(&board, score), 0);
        assert_eq!(solver.best_moves(&board, Budget::default(), &|| false), Err(Error::GameOver));
    }
}

#[test]
fn what_it_cannot_solve_is_refused() {
    let attempt =
        |game, memory| Solver::default().solve(&position(game, ""), budget(1, memory), &|| true);
    for game in ["gomoku", "6x3x3", "12x10x4,gravity", "connect4,exact"] {
        assert_eq!(attempt(game, 64 << 20), Err(Error::Unsupported(game.parse().unwrap())));
    }
    assert_eq!(attempt("connect4", 0), Err(Error::TooLittleMemory { needed: 8 << 10 }));
    assert_eq!(attempt("8x7x4,gravity", 1 << 20), Err(Error::TooLittleMemory { needed: 4 << 20 }));
}

#[test]
fn a_batch_gives_each_position_its_score_and_ends_at_an_error() {
    let mut rng = seeded(4);
    let boards: Vec<Board> =
        (0..30).map(|_| quiet_position(Rules::FOUR_IN_A_ROW, 22, &mut rng)).collect();
    let mut solver = Solver::default();
    let mut single = Solver::default();
    let budget = budget(3, 1 << 20);
    let mut pending = boards.clone();
    let check = |board: &Board, score| {
        assert_eq!(score, solve(&mut single, board), "\n{board}");
        pending.remove(pending.iter().position(|other| other == board).unwrap());
        Ok::<(), Error>(())
    };
    solver.solve_all(&boards, budget, check).unwrap();
    assert!(pending.is_empty());

    let failed = solver.solve_all(&boards, budget, |_, _| Err(Error::GameOver));
    assert_eq!(failed, Err(Error::GameOver));
    let mixed = [position("tictactoe", ""), position("4x4x4", "")];
    assert_eq!(solver.solve_all(&mixed, budget, |_, _| Ok(())), Err(Error::MixedRules));
}
