//! Faulty plugins, damaged files and `kill -9`.

use super::{Desktop, Window};
use crate::support::{FAULTS, wait_until};

#[test]
fn a_plugin_that_is_dropped_in_is_offered_at_the_next_start() {
    let desktop = Desktop::at_tic_tac_toe("");
    assert!(!Window::open(&desktop).names().contains(&"Opportunist".to_owned()));
    desktop.home.install("opportunist");
    let window = Window::open(&desktop);
    window.pick("Opponent", "End");
    window.see("Wins if it can, and otherwise takes the first free cell");
    window.click("b2, empty");
    window.see("a1, O");
}

#[test]
fn after_each_fault_the_user_is_told_and_the_game_goes_on() {
    for (id, cause) in FAULTS {
        let desktop = Desktop::with_settings(&format!(
            "form.game = 'tictactoe'\npreferences.thinking_ms = 100\nform.choices.tictactoe.opponent = '{id}'"
        ));
        desktop.home.install(id);
        let window = Window::open(&desktop);
        window.click("b2, empty");
        window.see_text(&format!("Test {id} {cause}"));
        window.see("Game Stopped");
        window.pick("Opponent", "End Up");
        window.see("Patterns");
        window.click("Continue");
        window.see_text("Learner, Patterns, ");
        window.see_pieces(2);
        window.see("Your Turn");
    }
}

#[test]
fn a_plugin_for_another_abi_is_named_and_the_default_opponent_steps_in() {
    let desktop = Desktop::with_settings(
        "form.game = 'tictactoe'\nform.choices.tictactoe.opponent = 'wrong-abi'",
    );
    desktop.home.install("wrong-abi");
    let window = Window::open(&desktop);
    window.see_text("wrong-abi.so was built for plugin ABI version 2.0");
    window.click("b2, empty");
    window.see_pieces(2);
}

#[test]
fn damaged_stores_are_set_aside_and_play_goes_on() {
    let desktop = Desktop::new();
    let files = [
        ".local/share/inarow/games.redb",
        ".local/share/inarow/history.redb",
        ".local/share/inarow/knowledge.redb",
        ".config/inarow/settings.toml",
    ];
    for file in files {
        desktop.home.write(file, "redb, cut short");
    }
    let window = Window::open(&desktop);
    window.click("d1, empty");
    window.see_pieces(2);
    window.keys("ctrl+k");
    for file in files {
        window.see_text(&format!("{} is damaged", file.rsplit('/').next().unwrap()));
        assert_eq!(
            std::fs::read(desktop.home.path(&format!("{file}.damaged"))).unwrap(),
            b"redb, cut short"
        );
    }
}

#[test]
fn the_files_of_a_newer_version_are_left_untouched_and_play_goes_on() {
    let desktop = Desktop::with_settings("version = 2");
    desktop.home.write(".local/share/inarow/plugins/.keep", "");
    let stores =
        ["games", "history", "knowledge"].map(|name| format!(".local/share/inarow/{name}.redb"));
    for store in &stores {
        let database = redb::Database::create(desktop.home.path(store)).unwrap();
        let transaction = database.begin_write().unwrap();
        let meta = redb::TableDefinition::<&str, u32>::new("meta");
        transaction.open_table(meta).unwrap().insert("schema", 99).unwrap();
        transaction.commit().unwrap();
    }
    let files = || stores.iter().map(String::as_str).chain([".config/inarow/settings.toml"]);
    let contents =
        || files().map(|file| std::fs::read(desktop.home.path(file)).unwrap()).collect::<Vec<_>>();
    let before = contents();

    let window = Window::open(&desktop);
    window.choose_game("Tic-Tac-Toe");
    window.click("b2, empty");
    window.see_pieces(2);
    window.click("Stop Game");
    window.choose("Two Players");
    window.click("Start Game");
    window.play("a1 b1 b2 c1 c3");
    for file in files() {
        window.see_text(&format!("{file} is from a newer version"));
    }
    drop(window);
    assert!(contents() == before);
}

#[test]
fn with_nowhere_to_save_the_user_is_told_and_play_goes_on() {
    let desktop = Desktop::at_tic_tac_toe("");
    desktop.home.write(".local/share/inarow", "a file where the folder should be");
    let window = Window::open(&desktop);
    window.click("b2, empty");
    window.see_text("Cannot save to");
    window.see_pieces(2);
}

#[test]
fn after_kill_9_no_child_is_left_and_the_next_start_resumes() {
    let desktop = Desktop::with_settings(
        "form.game = 'tictactoe'\npreferences.thinking_ms = 60000\nform.choices.tictactoe.opponent = 'ponders'",
    );
    desktop.home.install("ponders");
    let window = Window::open(&desktop);
    window.click("b2, empty");
    wait_until("the engine thinks and the move is written", || {
        desktop.home.plugin_processes() == 1 && desktop.stored_games() == ["b2"]
    });
    drop(window);
    wait_until("the child has gone", || desktop.home.plugin_processes() == 0);

    desktop.settings("preferences.thinking_ms = 100");
    let window = Window::open(&desktop);
    for name in ["b2, X", "a1, O", "Your Turn", "Test ponders, O, 0 wins"] {
        window.see(name);
    }
}
