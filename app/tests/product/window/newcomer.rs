//! A first visit: the open form, the result card, the course and the ladder.

use ai_api::{Board, Rules};
use inarow_coach::course::Course;
use inarow_tactics::Tactics;

use super::{Desktop, State, Window, practice};
use crate::support::wait_until;

const RULES: Rules = Rules::FOUR_IN_A_ROW;

/// Plays four in a row from an empty board to its end, looking four moves ahead.
pub fn play_well(window: &Window) {
    let mut board = Board::new(RULES);
    let mut tactics = Tactics::new(RULES, u64::MAX);
    while board.outcome().is_none() {
        let win = tactics.winning_line(&board, 4).unwrap().first().copied();
        let cell = win
            .or(tactics.holding_move(&board, 4).unwrap())
            .or(board.legal_moves().next())
            .unwrap();
        window.keys(&(cell.column + 1).to_string());
        board.play(cell);
        if board.outcome().is_none() {
            window.follow_reply(&mut board);
        }
    }
}

/// Takes the first lesson of four in a row by keyboard, from the list of lessons.
pub fn finish_first_lesson(window: &Window) {
    window.keys("Return");
    let tasks = &Course::of(RULES).unwrap().lessons[0].tasks;
    for (place, task) in tasks.iter().enumerate() {
        window.see(task.text.english());
        window.keys(&(task.aim.accepted(&task.board(RULES))[0].column + 1).to_string());
        if place + 1 < tasks.len() {
            window.see("Next Task");
            window.keys("Return");
        }
    }
    window.see("Lesson Finished");
}

#[test]
fn from_a_clean_start_a_newcomer_beats_the_snail_finishes_a_lesson_and_solves_a_puzzle() {
    let desktop = Desktop::new();
    let window = Window::open(&desktop);
    window.see("Ready to Play");
    play_well(&window);
    window.see("You beat Snail!");
    window.click("Play Chick");
    window.see("Ready to Play");
    window.see_text("Chick, Solver, Pupil");
    window.control("Two Players", State::Sensitive, true);

    window.click("Practice");
    window.click("Ladder");
    window.see("Opponents beaten: 1 of 9");
    window.click("Course");
    window.see("Lessons finished: 0 of 11");
    finish_first_lesson(&window);
    window.click("All Lessons");
    window.see("Lessons finished: 1 of 11");

    window.click("Puzzles");
    window.see_text("to Win in 1 Move");
    practice::solve(&window, &practice::shown(&window, "empty", None));
    window.see("Solved");
    window.click("Puzzle of the Day");
    window.see("Skip");
}

#[test]
fn a_lost_game_leads_to_the_move_that_lost_it_and_to_its_lesson() {
    let desktop = Desktop::with_settings("form.choices.connect4.opponent = 'classic:smart'");
    let window = Window::open(&desktop);
    for (played, key) in ["1", "7", "1", "7"].into_iter().enumerate() {
        window.see_pieces(2 * played);
        window.keys(key);
    }
    window.click("Move 7: Classic was about to win in column 4, and you played elsewhere.");
    window.see("Move 7: Yellow, column 7");
    window.keys("Escape");
    window.see_no("Better Move");
    window.activate("Lesson: Threats and Blocks");
    window.see("Red has three in column 4. Block it at the star.");
    window.keys("1");
    window.see("Then Red wins in column 4. Try again.");
    window.see_pieces(6);
    window.keys("4");
    window.see("Well Done");
}

#[test]
fn the_form_is_open_on_every_empty_board_and_stays_folded_once_the_user_has_folded_it() {
    let desktop = Desktop::for_two_players("tictactoe");
    let mut window = Window::start_until(&desktop, Window::command(&desktop, ""), "Hint");
    window.play("a1");
    window.control("One Player", State::Sensitive, false);
    window.keys("ctrl+n");
    window.see("Ready to Play");
    window.control("One Player", State::Sensitive, true);
    window.play("a1 b1 a2 b2 a3");
    window.click("Play Again");
    window.see("Ready to Play");
    window.control("One Player", State::Sensitive, true);

    window.keys("F9");
    window.control("Game Setup", State::Pressed, false);
    window.keys("ctrl+q");
    wait_until("it has quit", || window.has_exited());
    assert!(desktop.home.read(".config/inarow/settings.toml").contains("form_shown = false"));
}

#[test]
fn an_engine_declines_a_draw_when_it_is_winning_and_takes_one_when_it_is_lost() {
    let desktop = Desktop::with_settings("form.choices.connect4.opponent = 'solver:perfect'");
    let window = Window::open(&desktop);
    window.keys("1");
    window.see_pieces(2);
    window.click("Offer Draw");
    window.see("Tiger wants to play on.");
    window.control("Offer Draw", State::Sensitive, false);
    window.keys("ctrl+n");
    window.see("Ready to Play");
    window.keys("4");
    window.see_pieces(2);
    window.click("Offer Draw");
    window.see("You and Tiger draw");
    window.see("Agreed by both players");
}
