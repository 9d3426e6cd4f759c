//! Every task of the course, against a plain search that knows only the rules.

use std::collections::HashSet;

use ai_api::{Board, Cell, Direction, Outcome, Rules, Side, notation};
use inarow_coach::course::{Course, LessonLink, Task};
use inarow_coach::puzzle::{Aim, Puzzle, Shape, Stage};
use inarow_coach::{Goal, Motif};

use crate::oversights::reference::Grid;

fn winning_cells(board: &Board, side: Side) -> Vec<Cell> {
    board.legal_moves().filter(|&cell| board.would_win(cell, side)).collect()
}

/// Whether the side to move loses to so many more moves.
fn loses(board: &Board, moves: u32) -> bool {
    if let Some(outcome) = board.outcome() {
        return outcome == Outcome::Win(!board.to_move());
    }
    if moves == 0 {
        return false;
    }
    if !board.rules().renju() {
        return Grid::of(board).loses(board.to_move() as usize, moves as usize);
    }
    // The grid knows no fouls. A stone far from all others stands for every such move.
    let far = board.legal_moves().last();
    let mut replies = near_moves(board).into_iter().chain(far);
    replies.all(|reply| wins(&board.after(reply), moves))
}

/// Whether the side to move wins within so many moves.
fn wins(board: &Board, moves: u32) -> bool {
    if let Some(outcome) = board.outcome() {
        return outcome == Outcome::Win(board.to_move());
    }
    if !board.rules().renju() {
        return Grid::of(board).shortest(board.to_move() as usize, moves as usize).is_some();
    }
    if !winning_cells(board, board.to_move()).is_empty() || moves == 1 {
        return !winning_cells(board, board.to_move()).is_empty();
    }
    let cells: Vec<Cell> = board.rules().cells().collect();
    let useful = Grid::of(board).cells_within(&[board.to_move() as usize], moves as usize);
    useful.into_iter().any(|index| loses(&board.after(cells[index]), moves - 1))
}

/// The moves in any line that holds two stones of one side and none of the other, the busiest first.
fn near_moves(board: &Board) -> Vec<Cell> {
    let cells: Vec<Cell> = board.rules().cells().collect();
    Grid::of(board).cells_within(&[0, 1], 3).into_iter().map(|index| cells[index]).collect()
}

fn lines_through(rules: Rules, cell: Cell) -> usize {
    let length = i32::from(rules.line());
    let fits = |way, back: i32| {
        [-back, length - 1 - back].iter().all(|&it| rules.step(cell, way, it).is_some())
    };
    Direction::ALL.iter().map(|&way| (0..length).filter(|&back| fits(way, back)).count()).sum()
}

fn does_it(board: &Board, cell: Cell, aim: Aim) -> bool {
    let rules = board.rules();
    let side = board.to_move();
    let after = board.after(cell);
    let waits_on_row = |remainder| {
        rules.cells().any(|it| {
            let is_afloat = after.landing(it.column).is_some_and(|landing| landing.row < it.row);
            is_afloat
                && (it.row + 1) % 2 == remainder
                && after.would_win(it, side)
                && !board.would_win(it, side)
        })
    };
    match aim {
        Aim::Goal(Goal::Win(moves)) => loses(&after, moves - 1),
        Aim::Goal(Goal::Hold(moves)) => !wins(&after, moves),
        Aim::Shape(Shape::MostLines) => {
            board.legal_moves().all(|it| lines_through(rules, it) <= lines_through(rules, cell))
        }
        Aim::Shape(Shape::Threat) => !winning_cells(&after, side).is_empty(),
        Aim::Shape(Shape::OpenThree) => Grid::of(&after).has_open_three(side as usize),
        Aim::Shape(Shape::OddThreat) => waits_on_row(1),
        Aim::Shape(Shape::EvenThreat) => waits_on_row(0),
        Aim::Shape(Shape::Foul) => after.foul().is_some(),
    }
}

fn check(rules: Rules, task: &Task, motifs: &[Motif], is_first: bool) {
    let board = task.board(rules);
    let label = format!("{:?} on\n{board}", task.text.english());
    let expected: Vec<Cell> =
        board.legal_moves().filter(|&it| does_it(&board, it, task.aim)).collect();
    let spelled = |cells: &[Cell]| notation::format(rules, cells);
    assert_eq!(spelled(&task.aim.accepted(&board)), spelled(&expected), "{label}");
    assert!(!expected.is_empty() && expected.len() < board.legal_moves().count(), "{label}");

    // No task has a quicker win than it asks for, or a defence that only puts the loss off.
    let attempt = task.attempt(rules);
    match task.aim {
        Aim::Goal(Goal::Win(moves)) => {
            assert_eq!(attempt.solution.len() as u32, 2 * moves - 1, "{label}");
            let theme = Puzzle::theme_of_win(&board, &attempt.solution);
            let shows_motif = motifs.is_empty() || theme.is_some_and(|it| motifs.contains(&it));
            assert!(shows_motif || (moves <= 2 && !is_first), "{theme:?}: {label}");
        }
        Aim::Goal(Goal::Hold(2)) => {
            let longer = Aim::Goal(Goal::Hold(3)).accepted(&board);
            assert_eq!(spelled(&longer), spelled(&expected), "{label}");
            assert!(!wins(&board, 2), "{label}");
        }
        _ => assert!(!wins(&board, 1), "{label}"),
    }

    // As a learner would: each move is judged, and every right one leads on to the end.
    for cell in board.legal_moves() {
        let mut attempt = attempt.clone();
        let mut next = cell;
        while let Some(question) = attempt.play(next) {
            attempt.hear(question.answer());
            if attempt.stage == Stage::Solving {
                next = attempt.aim.solution(&attempt.board)[0];
            }
        }
        assert_eq!(attempt.stage == Stage::Solved, expected.contains(&cell), "{cell}: {label}");
    }
}

fn check_course(rules: Rules) {
    for lesson in &Course::of(rules).unwrap().lessons {
        for (place, task) in lesson.tasks.iter().enumerate() {
            check(rules, task, &lesson.motifs, place == 0);
        }
    }
}

#[test]
fn each_task_of_tic_tac_toe_accepts_the_moves_that_do_what_it_asks_and_no_other() {
    check_course(Rules::TIC_TAC_TOE);
}

#[test]
fn each_task_of_four_in_a_row_accepts_the_moves_that_do_what_it_asks_and_no_other() {
    check_course(Rules::FOUR_IN_A_ROW);
}

#[test]
fn each_task_of_gomoku_accepts_the_moves_that_do_what_it_asks_and_no_other() {
    check_course(Rules::GOMOKU);
}

#[test]
fn each_task_of_renju_accepts_the_moves_that_do_what_it_asks_and_no_other() {
    check_course(Rules::RENJU);
}

#[test]
fn there_are_enough_lessons_and_every_theme_of_a_puzzle_leads_to_one() {
    let mut lessons = HashSet::new();
    let mut tasks = 0;
    for rules in Course::games() {
        for lesson in &Course::of(rules).unwrap().lessons {
            assert!(
                lessons.insert((rules, &lesson.id)) && lesson.tasks.len() >= 3,
                "{}",
                lesson.id
            );
            tasks += lesson.tasks.len();
        }
        for theme in Puzzle::bundled(rules).filter_map(|puzzle| puzzle.theme) {
            assert!(LessonLink::to_motif(rules, theme).is_some(), "{theme:?} in {rules}");
        }
    }
    assert!(lessons.len() >= 24 && tasks >= 100);
}
