//! A club player's jobs, each from its start to its end.

use std::fs;

use super::{Desktop, State, Window};
use crate::club::PROBLEMS;
use crate::support::wait_until;

#[test]
fn a_library_is_opened_turned_changed_searched_and_saved_back() {
    let desktop = Desktop::with_settings("");
    let home = &desktop.home;
    home.write("book.sgf", "(;RU[renju];B[hh](;W[hg];B[ig]C[The flower])(;W[ig]))");
    home.write("book.lib", home.command("convert book.sgf --to lib").output().unwrap().stdout);
    let window = Window::start_until(&desktop, Window::command(&desktop, "book.lib"), "Find Win");
    window.see("book.lib");
    window.play("h8");
    window.click("g8, empty");
    window.see("Move 2: White, h9");
    window.keys("F5");
    window.see_text("depth ");
    window.keys("Escape ctrl+f");
    window.control("Search", State::Sensitive, true);
    wait_until("the field has the keys", || {
        window.xdotool("key ctrl+a type flower");
        window.names().contains(&"1 of 1".to_owned())
    });
    window.see("Kagetsu (D4)");
    window.keys("Escape");
    window.play("a1");
    window.keys("ctrl+s");
    window.see("Saved book.lib");
    let saved = home.run("convert book.lib --to sgf").out.replace('\n', "");
    assert!(saved.ends_with(";B[hh](;W[hg];B[ig]C[The flower];W[ao])(;W[ig]))"), "{saved}");

    fs::write(home.path("book.lib"), "written by another program").unwrap();
    window.keys("ctrl+s");
    window.see("book.lib Has Changed");
}

#[test]
fn a_database_becomes_a_collection_whose_moves_and_games_are_followed() {
    let desktop = Desktop::with_settings("");
    let padding = format!("<!-- {} -->\n<games>", "x".repeat(300_000));
    desktop
        .home
        .write("world.rif", include_str!("../../inputs/renjunet.rif").replace("<games>", &padding));
    let window = Window::start_until(&desktop, Window::command(&desktop, "world.rif"), "Years");
    window.answer("Import");
    window.see("3 Games Imported");
    window.answer("Close");
    window.focus("In a Row");
    window.click("h8: 2 Games");
    window.click("i9: 2 Games");
    window.click("Player");
    window.xdotool("type north");
    window.pick("Side", "End");
    window.see("1 Game");
    window.click("Sam South — Alex North");
    window.see_text("Gingetsu (I9)");
    window.see_pieces(2);
    window.click("Back");
    window.see("h7: 1 Game");
}

#[test]
fn a_soosyrv_opening_is_played_step_by_step_and_resumed_amid_the_offer() {
    let desktop = Desktop::with_settings(
        "form.game = 'renju'\nform.choices.renju = { players = 'two', opening = 'soosyrv8' }",
    );
    let window = Window::start_until(&desktop, Window::command(&desktop, ""), "Start Game");
    window.play("h8");
    window.see_text("in the central 3×3");
    window.play("h9 h7");
    window.see("Shōgetsu (D8)");
    window.click("Take White");
    window.play("h6");
    window.click("2 fifth moves");
    window.click("Take Black");
    window.click_cells("g7 i8");
    window.see_text("i8 is symmetrical to g7");
    wait_until("the offer is stored", || desktop.exported().contains(" g7="));
    drop(window);

    let window = Window::start_until(&desktop, Window::command(&desktop, ""), "Analysis");
    window.try_activate("Continue");
    window.see_text("Offer 1 fifth move.");
    window.click_cells("j10");
    window.see_text("Pick the fifth move");
    window.click_cells("a1");
    window.see_text("must be one of those on offer");
    window.play("j10 i9");
    window.see("j10, Black");
}

#[test]
fn a_file_of_positions_becomes_a_set_that_is_judged_kept_and_printed() {
    let desktop = Desktop::with_settings("");
    desktop.home.write("pupils.txt", PROBLEMS);
    let window = Window::open(&desktop);
    window.keys("alt+2");
    window.click("Puzzles");
    window.add_problem_set("pupils.txt");
    window.see("1 Position Is Left Out");
    window.answer("Close");
    window.focus("In a Row");
    window.see("Black to Win by Fours");
    window.play("h10");
    window.see_text("That makes no four.");
    window.click("Try Again");
    window.play("j8");
    window.see_text("no forced win is left");
    window.click("Show Solution");
    window.click("Next Puzzle");

    // It is not the move of the prover's own solution.
    window.see("Black to Win by Threats");
    window.play("g8");
    window.see("Right. Go on.");
    window.click("Skip");
    for (cell, pieces) in [("i8", 12), ("i9", 14)] {
        window.play(cell);
        window.see_pieces(pieces);
    }
    let is_free = |cell: &str| window.cells().contains(&(cell.to_owned(), "empty".to_owned()));
    window.play(if is_free("i5") { "i5" } else { "i10" });
    window.see("Problem 1 of 2 · Solved: 1");

    window.pick("Problem Sets", "Home Down");
    window.choose_file("Export a Sheet", "pupils.pdf");
    window.see("Saved pupils.pdf");
    assert!(desktop.home.tool("pdftotext", &["pupils.pdf", "-"]).contains("VCT"));

    // Other problems under the same name, and a damaged set, take nothing away.
    desktop.home.write("pupils.txt", "# game: renju\nh8 a1 i8 a3 j8 a5");
    desktop.home.write(".local/share/inarow/problem-sets/pupils 2.json", "{");
    window.focus("In a Row");
    window.add_problem_set("pupils.txt");
    window.see_text("Problem 1 of 1");
    assert_eq!(desktop.home.read_all(".local/share/inarow/problem-sets").len(), 3);
    window.focus("In a Row");
    window.keys("alt+1 alt+2");
    window.see_text("pupils 2.json: the set is damaged");
}
