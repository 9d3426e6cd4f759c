//! Games that end off the board, and the people who play them.

use super::{Desktop, State, Window};
use crate::support::wait_until;

#[track_caller]
fn stored_ending(desktop: &Desktop) -> serde_json::Value {
    let latest = || desktop.home.json("history")[0].clone();
    wait_until("the ending is stored", || latest()["result"].is_string());
    latest()
}

#[test]
fn two_named_people_play_on_the_clock_and_one_loses_on_time() {
    let desktop = Desktop::at_tic_tac_toe(
        "form.choices.tictactoe = { players = 'two', clock = { base_ms = 4000, increment_ms = 0 } }",
    );
    let window = Window::open(&desktop);
    for (field, name) in [("Name of Player 1", "Ann"), ("Name of Player 2", "<b>Bo")] {
        window.click(field);
        window.xdotool(&format!("type {name}"));
        window.see_text(&format!("{name}, "));
    }
    window.see("0:04");
    window.click("b2, empty");
    for name in ["<b>Bo’s Turn", "Ann Wins", "<b>Bo ran out of time", "0:00", "Ann, X, 1 win"] {
        window.see(name);
    }
    let game = stored_ending(&desktop);
    let fields = ["first", "second", "result", "reason"].map(|field| &game[field]);
    assert_eq!(fields, ["Ann", "<b>Bo", "first", "time"]);
    drop(window);

    // The score has lasted, and it is the other's turn to begin.
    let window = Window::open(&desktop);
    window.see("Ann, O, 1 win");
    window.see("<b>Bo, X, 0 wins");
}

#[test]
fn a_clock_is_chosen_under_more_options() {
    let desktop = Desktop::for_two_players("connect4");
    let window = Window::open(&desktop);
    window.click("More Options");
    window.pick("Clock", "Down Down");
    window.see("1:00");
}

#[test]
fn resigning_loses_and_unlocks_the_form_and_can_be_undone() {
    let desktop = Desktop::new();
    let window = Window::open(&desktop);
    window.click("d1, empty");
    window.see_pieces(2);
    window.click("Resign");
    for name in ["You Lose", "You resigned", "Play Again", "Review", "Snail, Solver, Novice, 1 win"]
    {
        window.see(name);
    }
    window.control("Two Players", State::Sensitive, true);
    assert_eq!(stored_ending(&desktop)["reason"], "resignation");
    window.click("Undo");
    window.see("Snail, Solver, Novice, 0 wins");
    window.see("Your Turn");
    window.see_pieces(2);
}

#[test]
fn a_game_is_set_up_played_and_reviewed_by_keyboard_alone() {
    let desktop = Desktop::at_tic_tac_toe("");
    let window = Window::open(&desktop);
    window.tab_to("One Player");
    window.keys("Down");
    window.control("Two Players", State::Checked, true);
    window.tab_to("Start Game");
    window.keys("Return");
    window.control("b2, empty", State::Focused, true);
    window.keys("Return Down Return Left Return Up Return Up Right Right Return");
    window.see("X Wins");
    window.tab_to("Review");
    window.keys("Return");
    window.see("Move 4: O, a2");
    window.keys("Escape");
    window.tab_to("Play Again");
    window.keys("Return");
    window.see_pieces(0);
}
