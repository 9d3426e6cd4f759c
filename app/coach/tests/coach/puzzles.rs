//! The bundled puzzles, each of which is searched.

use std::collections::HashSet;
use std::time::Duration;

use ai_api::{Board, Budget, Cell, Outcome, PositionKey, Rules, notation, testing};
use inarow_coach::puzzle::{Aim, Attempt, Puzzle, Stage, Verdict};
use inarow_coach::{Goal, Motif, Oversight};
use inarow_tactics::Tactics;
use rand::prelude::*;
use rand::rngs::Xoshiro256PlusPlus;
use solver::{Solver, plies_to_end};
use tactician::position::Position;
use tactician::search::{Limits, alone};

fn check_all(rules: Rules) {
    let mut tactics = Tactics::new(rules, u64::MAX);
    for puzzle in Puzzle::bundled(rules) {
        check(rules, puzzle, &mut tactics);
    }
}

fn check(rules: Rules, puzzle: &Puzzle, tactics: &mut Tactics) {
    let (board, solution) = puzzle.set_out(rules).unwrap();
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
            Puzzle::threat_on(tactics, &board),
            Ok(puzzle.theme.map(|it| (puzzle.moves, it)))
        );
    }
    // As a player would: against the computer's own replies, which need not be the solution's.
    let mut attempt = Attempt::at(rules, puzzle).unwrap();
    let mut cell = solution[0];
    let mut moves = 1;
    loop {
        let verdict = attempt.play(cell).unwrap().answer();
        if let Some(is_solved) = attempt.hear(verdict) {
            break assert!(is_solved, "{puzzle:?}");
        }
        let Aim::Goal(Goal::Win(left)) = attempt.aim else {
            panic!("the defence only delays: {puzzle:?}")
        };
        cell = tactics.winning_move(&attempt.board, left).unwrap().unwrap();
        moves += 1;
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
fn each_of_tic_tac_toe_is_solved_in_its_length_and_shows_its_theme() {
    check_all(Rules::TIC_TAC_TOE);
}

#[test]
fn each_of_four_in_a_row_is_solved_in_its_length_and_shows_its_theme() {
    check_all(Rules::FOUR_IN_A_ROW);
}

#[test]
fn each_of_gomoku_is_solved_in_its_length_and_shows_its_theme() {
    check_all(Rules::GOMOKU);
}

#[test]
fn each_of_renju_is_solved_in_its_length_and_shows_its_theme() {
    check_all(Rules::RENJU);
}

#[test]
fn there_are_enough_with_easy_ones_of_every_theme_and_none_mirrors_another() {
    let mut all_themes = HashSet::new();
    let mut count = 0;
    for rules in Puzzle::games() {
        let mut seen = HashSet::new();
        for puzzle in Puzzle::bundled(rules) {
            let board = puzzle.set_out(rules).unwrap().0;
            assert!(seen.insert(PositionKey::of(&board).canonical()), "{puzzle:?}");
            count += 1;
        }
        let themes: HashSet<Motif> = Puzzle::bundled(rules).filter_map(|it| it.theme).collect();
        for &theme in &themes {
            // No chain of threes is shorter than four moves.
            let short = if theme == Motif::ContinuousThreats { 4 } else { 3 };
            let easy =
                Puzzle::bundled(rules).filter(|it| it.theme == Some(theme) && it.moves <= short);
            assert!(easy.count() >= 10, "{theme:?} in {rules}");
        }
        all_themes.extend(themes);
    }
    assert!(count >= 3000 && all_themes == HashSet::from(Motif::ALL));
}

#[test]
fn every_move_that_wins_in_time_is_accepted_and_no_other() {
    let board = testing::board("gomoku", "h8 a1 i8 a3 j8 a5");
    let judge =
        |cell: &Cell| Goal::Win(2).judge(&mut Tactics::new(Rules::GOMOKU, u64::MAX), &board, *cell);
    let accepted =
        board.legal_moves().filter(|cell| matches!(judge(cell), Ok(Verdict::GoesOn(..))));
    assert_eq!(notation::format(Rules::GOMOKU, &accepted.collect::<Vec<_>>()), "g8 k8");
}

#[test]
fn a_wrong_move_counts_once_and_can_be_taken_back() {
    let rules = Rules::FOUR_IN_A_ROW;
    let puzzle = Puzzle::bundled(rules).find(|it| it.goal == Goal::Hold(1)).unwrap();
    let mut attempt = Attempt::at(rules, puzzle).unwrap();
    let right = attempt.solution[0];
    let start = attempt.start.clone();
    let wrong = start.legal_moves().find(|&cell| cell != right).unwrap();
    for (cell, counted) in [(wrong, Some(false)), (wrong, None), (right, None)] {
        attempt.retry();
        let verdict = attempt.play(cell).unwrap().answer();
        assert_eq!(attempt.hear(verdict), counted);
    }
    assert_eq!((attempt.stage, attempt.board), (Stage::Solved, start.after(right)));
}

#[test]
fn in_four_in_a_row_the_solution_is_a_best_move_and_no_move_that_solves_a_defence_loses() {
    let rules = Rules::FOUR_IN_A_ROW;
    let mut solver = Solver::default();
    let mut score = |board: &Board| {
        solver.solve(board, Budget::default(), &|| false).unwrap().bounds.exact().unwrap()
    };
    let mut tactics = Tactics::new(rules, u64::MAX);
    for puzzle in Puzzle::bundled(rules) {
        let (board, solution) = puzzle.set_out(rules).unwrap();
        assert_eq!(-score(&board.after(solution[0])), score(&board), "{puzzle:?}");
        match puzzle.goal {
            Goal::Win(moves) => {
                assert_eq!(plies_to_end(&board, score(&board)), 2 * moves - 1, "{puzzle:?}");
            }
            Goal::Hold(_) => {
                for cell in board.legal_moves() {
                    if puzzle.goal.is_met_by(&mut tactics, &board, cell).unwrap() {
                        assert!(score(&board.after(cell)) <= 0, "{cell} loses in {puzzle:?}");
                    }
                }
            }
        }
    }
}

#[test]
fn in_five_in_a_row_the_tactician_finds_no_win_after_a_defence() {
    let budget = Budget::of_time(Duration::from_secs(3600));
    let limits = Limits { nodes: 50_000, ..Limits::of(budget) };
    for rules in [Rules::GOMOKU, Rules::RENJU] {
        for puzzle in Puzzle::bundled(rules).filter(|it| matches!(it.goal, Goal::Hold(_))) {
            let (board, solution) = puzzle.set_out(rules).unwrap();
            let after = Position::new(&board.after(solution[0]));
            let reply = alone(&after, limits).lines[0].score;
            assert!(reply <= 0 || tactician::score::plies_to_end(reply).is_none(), "{puzzle:?}");
        }
    }
}

#[test]
fn an_id_stays_with_its_position() {
    for rules in Puzzle::games() {
        let puzzles = Puzzle::numbered(rules);
        let numbers = HashSet::<u32>::from_iter(puzzles.iter().map(|it| it.number));
        assert_eq!(numbers.len(), puzzles.len());
    }
    let puzzles = Puzzle::numbered(Rules::FOUR_IN_A_ROW);
    let position =
        |number| puzzles.iter().find(|it| it.number == number).map(|it| &*it.puzzle.position);
    assert_eq!(
        [position(3), position(61), position(320)],
        [Some("31372345424"), None, Some("77554654664444525522227277")]
    );
}

/// The puzzle that the last move of `game` gives.
fn of_last_move(rules: Rules, game: &str) -> Option<(Board, Puzzle)> {
    let mut board = notation::parse(rules, game).unwrap();
    let oversight = Oversight::in_game(&board, 0).next().unwrap().1.expect(game);
    board.undo();
    Some((board.clone(), Puzzle::of_oversight(&board, &oversight)?))
}

#[test]
fn the_solution_of_ones_own_defence_solves_it_and_holds_out_longest() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    let rules = Rules::FOUR_IN_A_ROW;
    let mut tactics = Tactics::new(rules, u64::MAX);
    let mut defences = 0;
    while defences < 40 {
        let mut game = Board::new(rules);
        while let Some(cell) = game.legal_moves().choose(&mut rng) {
            game.play(cell);
        }
        for (_, oversight) in Oversight::in_game(&game.clone(), 0) {
            game.undo();
            let puzzle = oversight.and_then(|it| Puzzle::of_oversight(&game, &it));
            let Some(puzzle) = puzzle.filter(|it| matches!(it.goal, Goal::Hold(_))) else {
                continue;
            };
            let solution = puzzle.set_out(rules).unwrap().1[0];
            assert_eq!(puzzle.goal.judge(&mut tactics, &game, solution), Ok(Verdict::Solved));
            let mut lasts = |cell| tactics.shortest_win(&game.after(cell), 6).unwrap().unwrap_or(7);
            assert_eq!(Some(lasts(solution)), game.legal_moves().map(lasts).max(), "{puzzle:?}");
            defences += 1;
        }
    }
}

#[test]
fn an_oversight_is_no_puzzle_if_no_move_would_solve_it() {
    // Black has an open three, and with c3 two fours at once besides.
    let three = "h8 a15 i8 c15 j8 e15";
    assert!(of_last_move(Rules::GOMOKU, three).is_some());
    let both = "first=h8,i8,j8,d3,e3,f3,c4,c5,c6 second=g3,c7 turn=second o15";
    assert!(of_last_move(Rules::GOMOKU, both).is_none());

    let (_, mut stored) = of_last_move(Rules::GOMOKU, three).unwrap();
    assert!(Attempt::at(Rules::GOMOKU, &stored).is_some());
    stored.position = both.trim_end_matches(" o15").to_owned();
    assert!(Attempt::at(Rules::GOMOKU, &stored).is_none());
}
