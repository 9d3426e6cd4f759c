//! What a person plays and writes stays, whichever page they go to next.

use std::fmt::Write;
use std::fs;
use std::time::Duration;

use super::{Desktop, State, Window};
use crate::support::wait_until;

fn comment(window: &Window, text: &str) {
    window.keys("F2");
    window.control("Comment", State::Focused, true);
    window.xdotool(&format!("type {text}"));
}

#[test]
fn a_variation_and_its_comment_outlast_an_undo_in_play() {
    let desktop = Desktop::for_two_players("connect4");
    let window = Window::open(&desktop);
    window.keys("4 4 5");
    window.see_pieces(3);
    window.keys("ctrl+r");
    window.see("Move 3: Yellow, column 5");
    window.keys("Left 1");
    window.see("Variation");
    comment(&window, "Aside");
    wait_until("the comment is stored", || desktop.exported().contains("C[Aside]"));

    window.keys("Escape Escape");
    window.see("Stop Game");
    window.keys("ctrl+z ctrl+z 7");
    wait_until("the new move is stored", || desktop.stored_games() == ["47"]);
    assert!(desktop.exported().contains("C[Aside]"));
}

#[test]
fn a_study_board_that_is_played_to_a_win_stays_in_games() {
    let desktop = Desktop::new();
    let window = Window::open(&desktop);
    window.keys("alt+2");
    window.click("Empty Study Board");
    window.see("Start of the Game");
    window.keys("1 2 1 2 1 2 1");
    window.see("Move 7: Yellow, column 1");
    wait_until("it is stored", || desktop.stored_games() == ["1212121"]);
    window.keys("alt+3");
    window.see_text("1 Game");
}

#[test]
fn a_copy_is_of_the_variation_in_view_and_pasting_it_twice_makes_one_game() {
    let desktop = Desktop::for_two_players("connect4");
    let window = Window::open(&desktop);
    window.keys("4 4 5");
    window.see_pieces(3);
    window.keys("ctrl+r");
    window.see("Move 3: Yellow, column 5");
    window.keys("Left 1 2");
    window.see("Move 4: Red, column 2");
    window.keys("ctrl+c");
    window.see("Game copied");
    for _ in 0..2 {
        window.keys("ctrl+v");
        window.see("Continue");
        window.see("b1, Red");
        window.keys("ctrl+n");
        window.see_pieces(0);
    }
    wait_until("the copy is stored once", || desktop.stored_games() == ["445", "4412"]);
}

#[test]
fn notes_that_cannot_be_stored_are_reported_in_study_and_saved_to_a_file_on_quitting() {
    let desktop = Desktop::for_two_players("tictactoe");
    let mut window = Window::open(&desktop);
    window.play("b2");
    wait_until("the move is stored", || desktop.stored_games() == ["b2"]);
    window.keys("ctrl+r");
    window.see("Move 1: X, b2");
    let data = desktop.home.path(".local/share/inarow");
    fs::rename(&data, desktop.home.path("moved")).unwrap();
    fs::write(&data, "a file where the folder should be").unwrap();
    comment(&window, "Centre");
    window.see_text("Cannot save to");

    window.keys("ctrl+q");
    window.answer("Save As…");
    window.choose_file("Save the Games", "rescued.sgf");
    wait_until("it exits", || window.has_exited());
    assert!(fs::read_to_string(desktop.home.path("rescued.sgf")).unwrap().contains("C[Centre]"));
}

#[test]
fn a_clock_stands_still_in_study_and_while_the_program_is_suspended() {
    let desktop = Desktop::at_tic_tac_toe(
        "form.choices.tictactoe = { players = 'two', clock = { base_ms = 6000, increment_ms = 0 } }",
    );
    let whole_clock = Duration::from_millis(6500);
    let window = Window::open(&desktop);
    window.play("b2");
    window.keys("ctrl+r");
    window.see("Move 1: X, b2");
    std::thread::sleep(whole_clock);
    window.keys("Escape");
    window.see("O’s Turn");
    window.play("a1");
    window.suspend(whole_clock);
    window.see("Game Stopped");
    window.click("Continue");
    window.see("X’s Turn");
}

#[test]
fn a_stopped_game_shows_the_players_that_the_form_names_and_goes_on_with_them() {
    let desktop = Desktop::for_two_players("tictactoe");
    let window = Window::open(&desktop);
    window.play("b2 a1");
    window.click("Stop Game");
    window.choose("One Player");
    window.see("You, X, 0 wins");
    window.click("Continue");
    window.click("c3, empty");
    window.see_pieces(4);
}

/// Writes every line of `plies` more moves on the free ones among 20 cells.
fn write_variations(sgf: &mut String, taken: &mut Vec<u8>, plies: usize) {
    for place in 0..20 {
        if plies == 0 || taken.contains(&place) {
            continue;
        }
        let colour = ["B", "W"][taken.len() % 2];
        let [column, row] = [place % 5, place / 5].map(|index| char::from(b'a' + 2 * index));
        write!(sgf, "(;{colour}[{column}{row}]").unwrap();
        taken.push(place);
        write_variations(sgf, taken, plies - 1);
        taken.pop();
        sgf.push(')');
    }
}

#[test]
#[ignore = "takes a minute without optimisation"]
fn in_a_tree_of_two_million_moves_forty_keys_write_little() {
    let desktop = Desktop::new();
    let mut sgf = String::from("(;FF[4]GM[4]SZ[15]RU[freestyle]");
    write_variations(&mut sgf, &mut Vec::new(), 5);
    desktop.home.write("huge.sgf", sgf + ")");
    let window = Window::open_file(&desktop, "huge.sgf");
    wait_until("the tree is stored", || desktop.stored_games().len() == 1);
    window.keys("ctrl+r");
    window.see_text("Move 5: Black");

    let before = window.bytes_written();
    let text = "Forty-keys-and-not-one-of-them-gets-lost";
    comment(&window, text);
    window.keys("Escape");
    window.see(text);
    wait_until("the comment is stored", || desktop.exported().contains(text));
    let written = window.bytes_written() - before;
    let store = fs::metadata(desktop.home.path(".local/share/inarow/games.redb")).unwrap();
    println!("40 keys wrote {written} bytes, and the store has {}", store.len());
    assert!(written < 5_000_000);
}

#[test]
fn games_are_read_from_a_read_only_folder_after_quitting_and_after_a_kill() {
    for is_killed in [false, true] {
        let desktop = Desktop::for_two_players("tictactoe");
        let mut window = Window::open(&desktop);
        window.play("b2 a1");
        wait_until("the moves are stored", || desktop.stored_games() == ["b2 a1"]);
        if !is_killed {
            window.keys("ctrl+q");
            wait_until("it exits", || window.has_exited());
        }
        drop(window);

        desktop.run("chmod", &["-R", "a-w", ".local/share/inarow"]);
        let mut words = vec![env!("CARGO_BIN_EXE_inarow"), "history"];
        if rustix::process::geteuid().is_root() {
            // Root would write to it all the same.
            words.splice(0..0, ["setpriv", "--bounding-set=-dac_override"]);
        }
        let listed = desktop.run(words[0], &words[1..]);
        desktop.run("chmod", &["-R", "u+w", ".local/share/inarow"]);
        assert!(String::from_utf8(listed).unwrap().contains("b2 a1"), "killed: {is_killed}");
    }
}
