//! Renju, and the opening rules.

use super::{Desktop, Window};
use crate::support::wait_until;

fn with_opening(rule: &str, players: &str) -> Desktop {
    Desktop::with_settings(&format!(
        "[form]\ngame = 'gomoku'\nnames = ['Ann', 'Bo']\n\
         choices.gomoku = {{ players = '{players}', opening = '{rule}' }}"
    ))
}

#[test]
fn white_wins_by_a_foul_trap() {
    let desktop = Desktop::for_two_players("renju");
    let window = Window::open(&desktop);
    window.play("f8 i7 g8 g9 h9 k5 h10 j6");
    window.click("h8, forbidden");
    window.see("h8 is forbidden to Black: it makes two open threes at once.");
    window.see("Black’s Turn");
    window.click("Pass");
    window.see_text("Your opponent passed");
    window.play("h8");
    window.see("White Wins");
}

#[test]
fn swap2_is_guided_through_each_of_its_three_choices() {
    let desktop = with_opening("swap2", "two");
    let window = Window::start_until(&desktop, Window::command(&desktop, ""), "Start Game");
    let choices = [
        (&["Take Black"][..], "Ann’s Turn", ["Bo", "Ann"]),
        (&["Take White"], "Ann’s Turn", ["Bo", "Ann"]),
        (&["Place Two More", "Take White"], "Ann’s Turn", ["Bo", "Ann"]),
    ];
    // They take turns to place the first stones.
    for (index, (buttons, turn, names)) in choices.into_iter().enumerate() {
        window.see_text("Place 3 stones, the next for Black");
        window.play("h8 a1 i8");
        window.see_text("Or place two more stones");
        window.click(buttons[0]);
        if let Some(second) = buttons.get(1) {
            window.see_text("Place 2 stones, the next for White");
            window.play("a3 j8");
            window.see("Take a colour, with White to move.");
            window.click(second);
        }
        window.see(turn);
        window.see_text("The colours are settled");
        window.play(if buttons.len() == 1 { "a3 j8 a5 k8 a7 l8" } else { "a5 k8 a7 l8" });
        window.see("Bo Wins");
        let stored = || desktop.home.json("history")[index].clone();
        wait_until("it is stored", || stored()["result"] == "first");
        assert_eq!([&stored()["first"], &stored()["second"]], names);
        window.click("Play Again");
    }
}

#[test]
fn an_engine_takes_the_better_colour_and_pro_keeps_stones_in_their_places() {
    let desktop = with_opening("swap2", "one");
    let window = Window::open(&desktop);
    window.play("h8 a1 i8");
    window.see("You, White, 0 wins");
    window.see("Your Turn");
    drop(window);

    let desktop = with_opening("pro", "two");
    let window = Window::start_until(&desktop, Window::command(&desktop, ""), "Start Game");
    window.see("The first stone goes in the centre, on h8.");
    window.click("a1, empty");
    window.play("h8 h9");
    window.click("j8, empty");
    window.play("k8");
    window.see_pieces(3);
}
