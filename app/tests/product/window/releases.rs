//! What each release stored opens, whole, in this one. `tests/stored/VERSION` holds that release's
//! own files, which must never be written anew.

use std::fs;
use std::path::Path;
use std::sync::Arc;

use inarow_base::Folders;
use inarow_game::form::{Edit, Preset, Role};
use inarow_host::Catalog;
use inarow_store::{Reporter, Settings, SettingsFile};

use super::{Desktop, State, Window};
use crate::support::wait_until;

fn home_of(version: &str) -> Desktop {
    let desktop = Desktop::new();
    let stored = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/stored");
    for file in fs::read_dir(stored.join(version)).unwrap().flatten() {
        let name = file.file_name().into_string().unwrap();
        let folder = if name.ends_with(".toml") { ".config" } else { ".local/share" };
        desktop.home.write(&format!("{folder}/inarow/{name}"), fs::read(file.path()).unwrap());
    }
    desktop
}

#[test]
fn the_files_of_0_1_0_open_whole() {
    let desktop = home_of("0.1.0");
    let export = fs::read(desktop.home.path(".local/share/inarow/export.json")).unwrap();
    let export: serde_json::Value = serde_json::from_slice(&export).unwrap();
    assert_eq!(desktop.home.json("knowledge export -")["knowledge"], export["knowledge"]);
    assert_eq!(
        desktop.home.json("knowledge import .local/share/inarow/export.json")["imported"],
        0
    );

    let folders =
        Folders { config: desktop.home.path(".config/inarow"), ..Folders::from_environment() };
    let report: Reporter = Arc::new(|trouble| panic!("{trouble}"));
    let (_, Settings { coach, preferences, mut form, .. }) = SettingsFile::open(&folders, &report);
    assert_eq!(coach.as_deref(), Some("alphabeta"));
    assert_eq!(
        (preferences.sound, preferences.move_numbers, preferences.thinking_ms),
        (false, true, 500)
    );
    form.apply(Edit::Game(Preset::Connect4));
    assert_eq!(
        inarow_model::play::seated_engine(&form, Role::Opponent, &Catalog::default()).to_string(),
        "alphabeta:hard"
    );

    let window = Window::open(&desktop);
    for name in ["d1, Black", "d2, White", "e1, Black", "White’s Turn"] {
        window.see(name);
    }
    assert_eq!(window.cells().len(), 8 * 5);
    window.control("Exact Length", State::Checked, true);
    window.keys("ctrl+shift+h");
    for text in [
        "3 Games",
        "Lost to Alpha-Beta, Hard",
        "With hints · With undo",
        "Player 1 beat Player 2",
        "Tic-Tac-Toe",
    ] {
        window.see_text(text);
    }
    window.keys("alt+1");
    window.see("Stop Game");
    window.play("a1 f1 a2 c1");
    window.see("Black Wins");
    wait_until("all three are finished", || {
        let games = desktop.home.json("history");
        games.as_array().unwrap().iter().filter(|game| game["result"].is_string()).count() == 3
    });
    assert!(!window.names().iter().any(|name| name == "Warning"));
}

#[test]
fn the_files_of_0_2_0_open_whole() {
    let desktop = home_of("0.2.0");
    let export = fs::read(desktop.home.path(".local/share/inarow/export.json")).unwrap();
    let export: serde_json::Value = serde_json::from_slice(&export).unwrap();
    assert_eq!(desktop.home.json("knowledge export -")["knowledge"], export["knowledge"]);
    assert_eq!(desktop.stored_games(), ["14741474", "44"]);
    desktop.home.run("history export all.sgf");
    assert!(fs::read_to_string(desktop.home.path("all.sgf")).unwrap().contains("C[Block!]"));
    assert_eq!(desktop.home.json("match --resume .local/share/inarow")["pairs"][0]["wins"], 4);

    let window = Window::open(&desktop);
    window.see("d2, Red");
    window.see("10:05");
    window.keys("alt+2");
    window.click("Progress");
    for text in ["1 rated game", "Blocking"] {
        window.see(text);
    }
    assert!(!window.names().iter().any(|name| name == "Warning"));
}
