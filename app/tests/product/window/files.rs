//! Opening, saving, pasting and exporting.

use std::fs;

use gtk::gdk_pixbuf::Pixbuf;

use super::{Desktop, Window};
use crate::support::wait_until;

#[test]
fn a_saved_game_reopens_with_its_own_rules_in_each_format() {
    let desktop = Desktop::new();
    desktop.home.write("start.txt", "# game: 12x9x5\ne5 f6 l9");
    let window = Window::open_file(&desktop, "start.txt");
    window.see("l9, X");
    for file in ["game.psq", "game.txt", "game.sgf"] {
        window.focus("In a Row");
        window.keys("ctrl+s");
        window.choose_file("Save the Game", file);
        wait_until("it is saved", || desktop.home.path(file).exists());
        let saved = desktop.home.json(&format!("convert {file} --to moves"));
        assert_eq!([&saved["game"], &saved["text"]], ["12x9x5", "e5 f6 l9"]);
    }
    assert!(fs::read_to_string(desktop.home.path("game.psq")).unwrap().starts_with("Piskvorky"));
    window.activate("Continue");
    window.see("Your Turn");
}

#[test]
fn a_file_that_cannot_be_played_is_refused_with_its_place_and_the_game_is_untouched() {
    let desktop = Desktop::at_tic_tac_toe("");
    desktop.home.write("bad.sgf", "(;GM[4]SZ[15]\n;B[hh]\n;W[hh])");
    let window = Window::open(&desktop);
    window.play("b2");
    window.see_pieces(2);
    window.keys("ctrl+o");
    window.choose_file("Open a Game", "bad.sgf");
    window.see("bad.sgf Was Not Opened");
    window.see("Line 3, move 2: h8 is occupied");
    window.see_pieces(2);
    window.see("Your Turn");
}

#[test]
fn the_window_asks_what_a_file_means_and_tells_what_it_assumed() {
    let desktop = Desktop::at_tic_tac_toe("");
    desktop.home.write("wrapped.txt", include_str!("../../inputs/wrapped.txt"));
    desktop.home.write("from-zero.txt", "0016");
    let window = Window::open_file(&desktop, "wrapped.txt");
    window.activate("One Game");
    window.see("g8, White");
    window.see("wrapped.txt: The rules are not stated, so gomoku is assumed.");
    assert!(Window::command(&desktop, "from-zero.txt").status().unwrap().success());
    window.activate("Count from 0");
    window.see("g1, Red");
}

#[test]
fn a_second_start_hands_its_file_over_and_the_unfinished_game_is_kept() {
    let desktop = Desktop::at_tic_tac_toe("");
    desktop.home.write("two.txt", "# game: connect4\n4455\n# game: connect4\n1212121");
    let window = Window::open(&desktop);
    window.play("b2");
    window.see_pieces(2);
    assert!(Window::command(&desktop, "two.txt").status().unwrap().success());
    window.see("The file holds 2 games.");
    window.activate("Open");
    window.see("e2, Red");
    window.activate("Bring Back");
    window.see("b2, X");
    assert!(Window::command(&desktop, "").status().unwrap().success());
    assert!(!window.has_dialog_or_menu());
}

#[test]
fn a_copied_game_is_pasted_with_its_rules() {
    let desktop = Desktop::new();
    desktop.home.write("game.txt", "# game: 5x4x3,gravity\n33442");
    let window = Window::open_file(&desktop, "game.txt");
    window.see("Yellow Wins");
    window.keys("ctrl+c");
    window.see("Game copied");
    window.choose_game("Tic-Tac-Toe");
    window.see_pieces(0);
    window.keys("ctrl+v");
    window.see("d2, Red");
    assert_eq!(window.cells().len(), 20);
}

#[test]
fn the_board_is_exported_as_a_picture_or_a_drawing() {
    let desktop = Desktop::new();
    desktop.home.write("game.txt", "# game: gomoku\nh8");
    let window = Window::open_file(&desktop, "game.txt");
    window.see("h8, Black");
    for file in ["board.png", "board.svg"] {
        window.focus("In a Row");
        window.keys("ctrl+shift+s");
        window.choose_file("Export a Picture", file);
        wait_until("it is saved", || desktop.home.path(file).exists());
        let picture = Pixbuf::from_file(desktop.home.path(file)).unwrap();
        let red_at = |across: f64, down: f64| {
            let (x, y) = (across * f64::from(picture.width()), down * f64::from(picture.height()));
            picture.read_pixel_bytes()
                [(y as i32 * picture.rowstride() + x as i32 * picture.n_channels()) as usize]
        };
        assert!(red_at(0.52, 0.5) < 90 && red_at(0.41, 0.41) > 180, "{file}");
    }
    assert!(!fs::read_to_string(desktop.home.path("board.svg")).unwrap().contains("<image"));
}

#[test]
fn assumed_rules_can_be_changed_and_the_misread_game_does_not_stay() {
    let desktop = Desktop::new();
    let double_three = "(;B[fh];W[ao];B[gh];W[co];B[hj];W[eo];B[hi];W[go];B[hh])";
    desktop.home.write("club.sgf", double_three);
    let window = Window::open_file(&desktop, "club.sgf");
    window.see("club.sgf: The rules are not stated, so gomoku is assumed.");
    window.activate("Rules…");
    window.see("Which Rules?");
    window.focus_dialog();
    window.keys("space");
    window.see("Exact Caro");
    window.keys("Down Down Return");
    window.see_text("Black has forbidden moves");
    window.answer("Open");
    window.see("club.sgf: It is read as renju.");
    window.see("White Wins");
    wait_until("the misread game has gone", || {
        let stored = desktop.home.json("history");
        stored.as_array().unwrap().iter().all(|game| game["game"] == "renju")
    });
}

#[test]
fn saving_refuses_another_formats_ending_and_asks_before_it_leaves_anything_out() {
    let desktop = Desktop::new();
    desktop.home.write("study", include_str!("../../inputs/study.sgf"));
    let window = Window::start_until(&desktop, Window::command(&desktop, "study"), "Find Win");
    let save = |keys, title, file| {
        window.focus("In a Row");
        window.keys(keys);
        window.choose_file(title, file);
    };
    for (keys, title, file) in
        [("ctrl+s", "Save the Game", "x.pos"), ("ctrl+shift+s", "Export a Picture", "x.jpg")]
    {
        save(keys, title, file);
        window.see(&format!("{file} Was Not Saved"));
        window.answer("Close");
        wait_until("the dialog has gone", || !window.has_dialog_or_menu());
        assert!(!desktop.home.path(file).exists());
    }
    save("ctrl+s", "Save the Game", "x.txt");
    window.see("Variations, comments and marks are left out: SGF and RenLib libraries hold them.");
    assert!(!desktop.home.path("x.txt").exists());
    window.answer("Save Anyway");
    wait_until("it is saved", || desktop.home.path("x.txt").exists());
}

#[test]
fn the_menu_exports_an_animation_and_a_web_page_with_the_windows_pieces() {
    let desktop = Desktop::with_settings("preferences.look = 'stones'");
    desktop.home.write("game.txt", "# game: tictactoe\nb2 a1");
    let window = Window::open_file(&desktop, "game.txt");
    window.see("a1, White");
    window.keys("ctrl+r");
    for (key, title, file) in
        [("a", "Export an Animation", "game.gif"), ("w", "Export a Web Page", "game.html")]
    {
        window.focus("In a Row");
        window.click("Game Menu");
        wait_until("the menu opens", || window.has_dialog_or_menu());
        window.keys(key);
        window.choose_file(title, file);
        window.see(&format!("Saved {file}"));
    }
    assert!(fs::read(desktop.home.path("game.gif")).unwrap().starts_with(b"GIF89a"));
    assert!(desktop.home.read("game.html").contains(r#""pieces":["black","white"]"#));
}
