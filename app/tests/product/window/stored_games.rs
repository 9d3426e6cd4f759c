//! No game is lost: by another game, by a slip of the hand, or by a kill.

use super::{Desktop, State, Window};
use crate::support::wait_until;

#[track_caller]
fn see_stored(desktop: &Desktop, games: &[&str]) {
    wait_until(&format!("{games:?} are stored"), || desktop.stored_games() == games);
}

#[test]
fn two_unfinished_games_outlast_a_kill() {
    let desktop = Desktop::with_settings(
        "[form]\ngame = 'gomoku'\nchoices = { gomoku.players = 'two', tictactoe.players = 'two' }",
    );
    let window = Window::open(&desktop);
    window.play("h8 i9 j7");
    window.click("Stop Game");
    window.choose_game("Tic-Tac-Toe");
    window.play("b2 a1");
    see_stored(&desktop, &["h8 i9 j7", "b2 a1"]);
    drop(window);

    let window = Window::open(&desktop);
    window.see("a1, O");
    window.click("Stop Game");
    window.choose_game("Gomoku");
    window.see("j7, Black");
    window.click("Games");
    window.see("Gomoku · Unfinished");
    window.see("Tic-Tac-Toe · Unfinished");
    see_stored(&desktop, &["h8 i9 j7", "b2 a1"]);
}

#[test]
fn new_game_keeps_the_last_and_offers_it_back() {
    let desktop = Desktop::for_two_players("connect4");
    let window = Window::open(&desktop);
    window.keys("4 4 5 ctrl+n");
    window.see("Unfinished game kept in Games");
    window.see_pieces(0);
    window.keys("1");
    window.see_pieces(1);
    window.activate("Bring Back");
    window.see("e1, Yellow");
    window.see("Red’s Turn");
    window.keys("6");
    see_stored(&desktop, &["1", "4456"]);
}

#[test]
fn a_double_click_is_one_move_and_never_stop_and_then_start() {
    let desktop = Desktop::for_two_players("connect4");
    let window = Window::open(&desktop);
    window.double_click("d6, empty");
    window.double_click("Stop Game");
    window.see("Game Stopped");
    window.see_pieces(1);
    see_stored(&desktop, &["4"]);
}

#[test]
fn games_are_counted_once_searched_filtered_deleted_and_brought_back() {
    let desktop = Desktop::for_two_players("tictactoe");
    let window = Window::open(&desktop);
    window.click("Games");
    window.see("No Games Yet");
    window.click("Play");
    window.play("a1 b1 b2 c1 c3");
    window.activate("Undo");
    window.play("c3");
    window.choose_game("Four in a Row");
    window.play("d1");
    window.see_pieces(2);
    wait_until("both are stored", || desktop.stored_games().len() == 2);
    drop(window);

    let window = Window::open(&desktop);
    window.click("Games");
    for text in ["2 Games", "With undo", "1 won, 0 drawn, 0 lost"] {
        window.see_text(text);
    }
    window.pick("Result", "Down");
    window.see_no("Player 1 beat Player 2");
    window.pick("Result", "Home");
    window.click("Search");
    window.xdotool("type tac");
    window.see("1 Game");
    window.click("Delete");
    window.see("No Games Found");
    wait_until("it is deleted", || desktop.stored_games().len() == 1);
    window.activate("Undo");
    window.click("Player 1 beat Player 2");
    window.see("Retry from Here");
    wait_until("it is back", || desktop.stored_games().len() == 2);
}

#[test]
fn typing_searches_the_games_from_the_first_visit_on() {
    let desktop = Desktop::with_settings("");
    let games = include_bytes!("../../stored/0.3.0/games.redb");
    desktop.home.write(".local/share/inarow/games.redb", games);
    let window = Window::open(&desktop);
    window.keys("alt+3");
    window.see("2 Games");
    window.control("Search", State::Focused, true);
    window.xdotool("type snail");
    window.see("1 Game");
}
