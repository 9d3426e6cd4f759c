//! Variations, comments, marks and set-ups.

use super::{Desktop, State, Window};
use crate::support::wait_until;

#[test]
fn lose_review_retry_annotate_restart_and_find_it_all_by_keyboard_in_a_narrow_window() {
    let desktop = Desktop::with_settings(
        "window = { width = 360, height = 640 }\nform.choices.connect4.opponent = 'classic'",
    );
    let window = Window::start_until(&desktop, Window::command(&desktop, ""), "Hint");
    for (played, key) in ["1", "7", "1", "7"].into_iter().enumerate() {
        window.see_pieces(2 * played);
        window.keys(key);
    }
    window.see("You Lose");
    window.keys("ctrl+r");
    window.see("Move 7: Yellow, column 7");
    window.see("Missed Block");
    window.tab_to("Retry from Here");
    window.keys("Return");
    window.see("Your Turn");
    window.see_pieces(6);

    window.keys("ctrl+shift+h");
    window.tab_to("Lost to Classic, Smart");
    window.keys("Return");
    window.see("Move 7: Yellow, column 7");
    window.keys("Left");
    window.see("Move 6: Red, column 4");
    window.keys("4");
    window.see("Variation");
    window.see_text("Red to move: ");
    window.keys("F2");
    window.control("Comment", State::Focused, true);
    window.xdotool("type Block!");
    wait_until("the comment is stored", || desktop.exported().contains("C[Block!]"));
    drop(window);

    let window = Window::start_until(&desktop, Window::command(&desktop, ""), "Hint");
    window.keys("ctrl+shift+h");
    window.click("Lost to Classic, Smart");
    window.see("Missed Block");
    window.keys("Down");
    window.see("Move 7: Yellow, column 4");
    window.see("Block!");
    assert_eq!(desktop.stored_games(), ["14741474", "147414"]);
}

#[test]
fn opening_it_again_and_again_takes_no_more_memory() {
    let desktop = Desktop::for_two_players("tictactoe");
    let window = Window::open(&desktop);
    window.play("b2");
    let after_visits = |count| {
        window.xdotool(&"key ctrl+r sleep 0.15 key Escape sleep 0.15 ".repeat(count));
        window.see("Stop Game");
        window.own_memory_kib()
    };
    let before = after_visits(4);
    let after = after_visits(16);
    assert!(after < before + 5_000, "{before} KiB, then {after}");
}

#[test]
fn a_long_punishing_line_is_played_to_its_end_and_a_mistake_leads_to_its_lesson() {
    let desktop = Desktop::new();
    desktop.home.write("game.txt", "# game: connect4\n14741474");
    let window = Window::open_file(&desktop, "game.txt");
    window.see_pieces(8);
    window.keys("ctrl+r");
    window.see("Analysis by Solver");
    window.keys("Home Right");
    window.see("Hard to See");
    window.click("Punishing Line");
    window.keys("End");
    window.see_pieces(40);

    window.click("7. 7 Missed Block");
    window.click("Lesson: Threats and Blocks");
    window.see_text("Block it at the star");
}

#[test]
fn marks_and_set_ups_are_kept_and_a_deleted_variation_comes_back() {
    let desktop = Desktop::for_two_players("tictactoe");
    let window = Window::open(&desktop);
    window.play("b2 b1 a1 c3 a3 a2 c1");
    window.keys("ctrl+r");
    window.see("Move 2: O, b1");
    window.play("c1");
    window.click("Comments and Marks");
    window.click("Mark with a Triangle");
    window.click("a3, empty");
    wait_until("the mark is stored", || desktop.exported().contains("TR[aa]"));
    window.click("Delete the Move");
    wait_until("it has gone", || !desktop.exported().contains("TR["));
    window.activate("Undo");
    wait_until("it is back", || desktop.exported().contains("TR[aa]"));

    window.click("Set Up a Position");
    window.click("Clear Board");
    window.play("a1 b1");
    window.click("Done");
    window.see_text("X to move: c1 completes a line");
    window.click("Play On");
    window.see("X’s Turn");
    window.see_pieces(2);
}

#[test]
fn edits_are_undone_in_turn_while_the_board_stays_still_and_the_toast_covers_nothing() {
    for width in [360, 1000] {
        let desktop = Desktop::with_settings(&format!(
            "window = {{ width = {width}, height = 600 }}\nform.game = 'connect4'"
        ));
        desktop.home.write("game.txt", "# game: connect4\n# first: Ann\n14741474");
        let window = Window::start_until(&desktop, Window::command(&desktop, "game.txt"), "Review");
        window.see_pieces(8);
        window.keys("ctrl+r");
        window.see("Missed Block");
        let extents = |name| window.see(name).extents().unwrap();
        let corner = extents("g6, empty");

        window.keys("Left 4 F2");
        window.control("Comment", State::Focused, true);
        window.xdotool("type Block!");
        window.click("Mark with a Triangle");
        window.click("b1, empty");
        wait_until("the mark is stored", || desktop.exported().contains("TR["));
        assert_eq!(extents("g6, empty"), corner);

        window.click("Delete the Move");
        let (_, toast_top, ..) = extents("Move deleted, with all that followed it");
        let (_, top, _, height) = extents("Next Move");
        assert!(top + height <= toast_top);
        assert_eq!(extents("g6, empty"), corner);

        window.keys("ctrl+z");
        window.see("d4, Yellow");
        window.keys("ctrl+z ctrl+z");
        wait_until("the notes have gone", || {
            let stored = desktop.exported();
            !stored.contains("TR[") && !stored.contains("Block!")
        });
        window.keys("ctrl+shift+z");
        wait_until("the comment is back", || desktop.exported().contains("C[Block!]"));
    }
}

#[test]
fn find_win_numbers_the_line_tries_each_defence_and_tells_what_is_threatened() {
    let desktop = Desktop::with_settings("");
    desktop.home.write("game.txt", "# game: gomoku\nf8 e8 g8 a1 h8 o1 i6 a15 i7 o15");
    let window = Window::open_file(&desktop, "game.txt");
    window.keys("ctrl+r");
    window.click("Find Win");
    window.keys("End");
    window.see("Black Wins by Fours");
    window.click("Play i8");
    window.see("Every Defence Loses");
    window.click_cells("j8");
    window.see("Black Wins by Fours");

    window.keys("Left Left Left");
    window.see_text("A cross stops the fours");
    window.click("Threat");
    window.see("Black Threatens to Win by Fours");
    window.click("Win");
    window.see("No Forced Win");
    window.keys("Escape");
    window.see_no("Defences");
    wait_until("the defence is kept", || desktop.exported().contains("W[jh]"));
}
