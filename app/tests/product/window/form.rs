//! Locking, stopping, handing over, undo, and closing.

use super::{Desktop, State, Window};
use crate::support::wait_until;

#[test]
fn the_form_locks_during_a_game_and_the_board_has_the_keys() {
    let desktop = Desktop::at_tic_tac_toe("");
    let mut window = Window::open(&desktop);
    for name in ["Ready to Play", "Tic-Tac-Toe", "Learner"] {
        window.see(name);
    }
    window.control("One Player", State::Checked, true);
    window.control("You", State::Checked, true);
    window.choose("Two Players");
    window.see_no("First Move");
    let places = || ["Board", "Two Players", "Exit"].map(|name| window.see(name).extents());
    let before = places();
    window.click("Start Game");
    window.see("X’s Turn");
    for locked in ["One Player", "Gomoku", "Exit"] {
        window.control(locked, State::Sensitive, false);
    }
    assert_eq!(places(), before);
    window.keys("Up Up");
    window.control("b3, empty", State::Focused, true);
    window.control("Two Players", State::Checked, true);
    window.keys("Return Down Return Left Return Right Right Return Down Return");
    window.see("c1, X");

    window.click("Stop Game");
    window.see("Game Stopped");
    window.click("a1, empty");
    window.click("Continue");
    window.see("O’s Turn");
    window.see_pieces(5);
    window.click_cells("a1 a3 b1 c3");
    window.see("X Wins");
    window.see("Start Game");
    window.control("One Player", State::Sensitive, true);
    window.click("Exit");
    wait_until("it exits", || window.has_exited());
}

#[test]
fn a_game_is_handed_to_the_computer_and_back() {
    let desktop =
        Desktop::with_settings("[form]\ngame = 'five'\nchoices.five.opponent = 'defender'");
    let window = Window::open(&desktop);
    window.choose("Two Players");
    window.click_cells("a1 j10 a2 j9 a3");
    window.click("Stop Game");
    window.choose("One Player");
    window.click("Continue");
    window.see("a4, O");

    window.click("Stop Game");
    window.choose("Two Players");
    window.click("Continue");
    window.click("e5, empty");
    window.click("e9, empty");
    window.see("e9, O");
    window.see_pieces(8);
}

#[test]
fn undo_waits_for_a_persons_move_and_redo_returns() {
    let desktop = Desktop::with_settings(
        "[form]\ngame = 'connect4'\nchoices.connect4.first_move = 'computer'",
    );
    let window = Window::open(&desktop);
    window.click("Start Game");
    window.see("Your Turn");
    window.control("Undo", State::Sensitive, false);
    window.keys("ctrl+z 1");
    window.see_pieces(3);
    let before = window.cells();
    window.click("Undo");
    window.see_pieces(1);
    window.keys("ctrl+shift+z");
    window.see_pieces(3);
    assert_eq!(window.cells(), before);
}

#[test]
fn the_window_answers_while_an_engine_thinks_and_drops_its_late_reply() {
    for engine in ["ponders", "loop", "alphabeta:hard"] {
        let desktop = Desktop::new();
        desktop.home.install("ponders");
        desktop.home.install("loop");
        let form =
            format!("game = 'custom'\ncustom = '12x12x6'\nchoices.custom.opponent = '{engine}'");
        desktop.settings(&format!("preferences.thinking_ms = 60000\n[form]\n{form}"));
        let mut window = Window::open(&desktop);
        for (interruption, status) in [("ctrl+z", "Your Turn"), ("ctrl+n", "Ready to Play")] {
            window.click("f6, empty");
            window.see("O’s Turn");
            window.keys(interruption);
            window.see(status);
            window.see_pieces(0);
        }
        window.click("g7, empty");
        window.see("O’s Turn");
        window.see_pieces(1);
        window.keys("ctrl+q");
        wait_until("it exits", || window.has_exited());
        assert_eq!(desktop.home.plugin_processes(), 0);
    }
}

#[test]
fn closing_saves_the_game_and_the_choices_of_each_game() {
    let desktop = Desktop::at_tic_tac_toe("");
    let mut window = Window::open(&desktop);
    window.choose("Two Players");
    window.choose_game("Four in a Row");
    window.pick("Level", "End Up Up");
    window.see_text("Fox, Solver, Hard");
    window.click("d6, empty");
    window.see_pieces(2);
    let before = window.cells();
    window.resize(900, 640);
    window.see_no("Moves");
    window.keys("ctrl+w");
    wait_until("it exits", || window.has_exited());
    drop(window);

    let window = Window::open(&desktop);
    window.see("Your Turn");
    assert_eq!(window.cells(), before);
    assert_eq!(desktop.size(), "900x640");
    window.see("Hard · Fox");
    window.click("Stop Game");
    window.choose_game("Tic-Tac-Toe");
    window.control("Two Players", State::Checked, true);
}

#[test]
fn a_few_levels_are_radio_buttons_and_many_are_a_list() {
    let desktop = Desktop::with_settings("[form]\ngame = 'connect4'");
    let window = Window::open(&desktop);
    window.see("Novice · Snail");
    window.see_no("Perfect · Tiger");
    drop(window);

    desktop.settings("[form]\ngame = 'connect4'\nchoices.connect4.opponent = 'alphabeta:easy'");
    let window = Window::open(&desktop);
    window.control("Easy", State::Checked, true);
    window.choose("Hard");
    window.see_text("Alpha-Beta, Hard");
}

#[test]
fn custom_rules_are_set_in_the_form() {
    let desktop = Desktop::with_settings(
        "[form]\ngame = 'custom'\ncustom = '4x4x4'\nchoices.custom.opponent = 'narrow'",
    );
    desktop.home.install("narrow");
    let window = Window::open(&desktop);
    window.see("Alpha-Beta, Easy, 0 wins");
    window.click("Gravity");
    window.keys("shift+Tab shift+Tab Down shift+Tab Down");
    window.see("Test narrow, Red, 0 wins");
    assert_eq!(window.cells().len(), 9);
    window.click("c3, empty");
    window.see("c1, Yellow");
}
