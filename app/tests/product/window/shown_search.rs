//! Show Search, from Study.

use super::{Desktop, Window};
use crate::support::wait_until;

#[test]
fn a_search_is_drawn_compared_and_stepped_through() {
    let desktop = Desktop::with_settings("");
    desktop.home.write("game.txt", "4453");
    let printed = desktop.home.json("analyze alphabeta:easy 4453 --game connect4 --tree tree.json");
    let window = Window::open_file(&desktop, "game.txt");
    window.keys("ctrl+r");
    window.see("Game Menu");
    window.keys("End");
    window.click("Game Menu");
    wait_until("the menu opens", || window.has_dialog_or_menu());
    window.keys("o");
    window.see(&format!("As It Plays: {} visits", printed["nodes"]));
    window.see_text("It plays");
    window.activate("Previous Step");
    window.see_text("The value of the start is");
    window.see_text("Cut Off");
    window.see_text("Pruning Off: ");
}

#[test]
fn the_search_goes_with_its_person() {
    let desktop = Desktop::with_settings("");
    desktop.home.write(".local/share/inarow/people/1/person.toml", "name = 'Ann'");
    desktop.home.write("game.txt", "4453");
    let window = Window::open_file(&desktop, "game.txt");
    window.keys("ctrl+r");
    window.click("Game Menu");
    wait_until("the menu opens", || window.has_dialog_or_menu());
    window.keys("o");
    window.see_text("It plays");
    window.focus("In a Row");
    window.keys("alt+1");
    window.activate("Switch to Ann");
    window.see("Ann is playing");
    wait_until("the search has gone", || desktop.dialogs().is_empty());
}
