//! What each release stored opens, whole, in this one. `tests/stored/VERSION` holds that release's
//! own files, which must never be written anew.

use std::fs;
use std::path::Path;
use std::sync::Arc;

use inarow_base::Folders;
use inarow_game::form::{Edit, Preset, Role};
use inarow_host::Catalog;
use inarow_store::{Reporter, Settings, SettingsFile};
use serde_json::{Value, json};

use super::{Desktop, State, Window};
use crate::guests::Served;
use crate::support::{Home, Json, wait_until};

fn home_of(version: &str) -> Desktop {
    let desktop = Desktop::new();
    let stored = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/stored");
    let data = desktop.home.path(".local/share/inarow");
    desktop.home.tool("mkdir", &["-p", ".local/share", ".config/inarow"]);
    desktop
        .home
        .tool("cp", &["-r", stored.join(version).to_str().unwrap(), data.to_str().unwrap()]);
    for file in fs::read_dir(&data).unwrap().flatten() {
        if file.path().extension().is_some_and(|ending| ending == "toml") {
            fs::rename(file.path(), desktop.home.path(".config/inarow").join(file.file_name()))
                .unwrap();
        }
    }
    desktop
}

fn assert_knowledge_is_as_exported(home: &Home) {
    let export: Value =
        serde_json::from_str(&home.read(".local/share/inarow/export.json")).unwrap();
    assert_eq!(home.json("knowledge export -")["knowledge"], export["knowledge"]);
}

#[test]
fn the_files_of_0_1_0_open_whole() {
    let desktop = home_of("0.1.0");
    assert_knowledge_is_as_exported(&desktop.home);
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
    assert_knowledge_is_as_exported(&desktop.home);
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

#[test]
fn the_people_games_and_progress_of_0_3_0_open_whole() {
    let desktop = home_of("0.3.0");
    assert_knowledge_is_as_exported(&desktop.home);
    let games = desktop.home.json("history");
    assert!(games[0]["result"] == "first" && games[1]["moves"] == "h8 i8", "{games}");
    desktop.home.run("history export ann.sgf --person Ann");
    assert!(desktop.home.read("ann.sgf").contains("C[Aside]"));

    let window = Window::open(&desktop);
    for name in ["Ann is playing", "e1, Yellow", "Red’s Turn"] {
        window.see(name);
    }
    window.click("Switch to Person 1");
    window.see("Person 1 is playing");
    window.click("Practice");
    window.see("Lessons finished: 1 of 11");
    window.click("Ladder");
    window.see("Opponents beaten: 1 of 9");
    window.click("Progress");
    window.see("1 rated game");
    window.click("Puzzles");
    window.pick("Theme", "Home Down");
    window.see("Problem 2 of 2 · Solved: 1");
    assert!(!window.names().iter().any(|name| name == "Warning"));
}

#[test]
fn the_collection_journals_table_and_room_of_0_3_0_go_on() {
    let desktop = home_of("0.3.0");
    let home = &desktop.home;
    let explored =
        home.json("explore h8 --game renju --collection Club --player north --as second");
    assert_eq!(explored["games"], 1);
    assert_eq!(home.json("collection export Club club.sgf")["exported"], 3);
    assert_eq!(home.json("match --resume .local/share/inarow/tournament")["pairs"][0]["wins"], 4);

    let journal = ".local/share/inarow/marks/grading.jsonl";
    let marked = home.read(journal);
    home.write(".local/share/inarow/marks/ann.html", "");
    home.write(
        "class/ann.py",
        "def choose_move(request):\n    return request.board.legal_moves()[0]\n",
    );
    let marks =
        home.json("grade class --game connect4 --games 2 --report .local/share/inarow/marks");
    assert!(marks[0]["against"][0]["score"] == 1.0 && home.read(journal) == marked, "{marks}");

    let resume = || Served::start(home, "--resume --listen 127.0.0.1:0");
    let table = resume();
    let [first, _] = table.seat_both();
    assert_eq!(first.act(json!({ "play": 0 })), 200);
    assert_eq!(first.view()["stones"].rows().len(), 3);
    drop(table);
    fs::remove_dir_all(home.path(".local/share/inarow/serving")).unwrap();
    let room = resume();
    let bo = room.knock("Bo", "3");
    assert_eq!(room.enter("host", "b").post(r#"{"admit-all":9}"#), 200);
    assert_eq!(bo.act(json!({ "play": 0 })), 200);
    assert_eq!(bo.view()["stones"].rows().len(), 2);
}
