//! `check`, `new-plugin`, and the promise to plugins that are already built.

use crate::support::{Home, Json, at_once};

#[test]
fn every_bundled_plugin_passes_check() {
    let home = Home::new();
    for plugin in home.json("engines").rows() {
        let ran = home.run(&format!("check {}", plugin["id"].text()));
        assert!(ran.status == 0 && ran.out.ends_with("The plugin passes."), "{}", ran.out);
    }
    assert_eq!(home.games_learned(), 0);
}

#[test]
fn each_faulty_plugin_fails_check_for_the_right_reason() {
    let cases = [
        ("wrong-abi", "ABI version", "version 2.0"),
        ("no-entry", "loading", "does not export"),
        ("Capital", "loading", "the id \"Capital\""),
        ("segfault", "legal moves", "segmentation fault"),
        ("panicking", "legal moves", "out of ideas"),
        ("loop", "legal moves", "timed out"),
        ("flood", "legal moves", "flooded"),
        ("illegal", "legal moves", "off the board"),
        ("exits", "legal moves", "exit status 7"),
        ("fails", "legal moves", "weights"),
        ("late", "time budget", "of a budget of 100 ms"),
        ("wakes", "time budget", "of a budget of"),
        ("deaf", "cancellation", "asked to stop"),
        ("restless", "same seed, same move", "and then"),
        ("stubborn", "lessons", "still listed"),
    ];
    at_once(cases, |(id, check, cause)| {
        let home = Home::new();
        home.copy_plugin(id, "it.so");
        let ran = home.run("check it.so --json");
        let report = ran.json();
        let failed = report["checks"].row("status", "failed");
        assert!(
            ran.status == 1 && failed["name"] == check && failed["advice"].is_string(),
            "{id}: {failed}"
        );
        assert!(failed["detail"].text().contains(cause), "{id}: {failed}");
        if check == "legal moves" {
            let command =
                failed["reproduce"].text().replacen("inarow", env!("CARGO_BIN_EXE_inarow"), 1);
            let again = home.program("sh").args(["-c", &command]).output().unwrap();
            assert!(String::from_utf8_lossy(&again.stderr).contains(cause), "{command}: {again:?}");
        }
    });
}

#[test]
fn check_can_be_held_to_one_game() {
    let source = "def choose_move(request):
    assert request.board.rules.width == 7
    return request.board.legal_moves()[0]";
    let home = Home::with_file("it.py", source);
    assert_eq!(home.run("check it.py").status, 1);
    assert_eq!(home.json("check it.py --game connect4")["checks"][1]["detail"], "connect4");
    home.install("narrow");
    home.run("check narrow --game five").printed(1, "it does not play five");
}

#[test]
fn a_plugin_built_with_the_header_of_abi_1_0_still_plays() {
    let home = Home::with_plugin("frozen");
    home.prints("move frozen a1_b1 --game tictactoe", "c1");
    assert_eq!(home.pair("frozen classic --game connect4 --games 4")["forfeits"], 0);
    assert_eq!(home.json("check frozen")["passed"], true);
}

#[test]
fn new_plugin_replaces_nothing_and_refuses_a_name_that_cannot_be_an_id() {
    let home = Home::with_file("taken/mine.txt", "precious");
    for (name, cause) in [
        ("taken", "already exists"),
        ("my.bot", "cannot name"),
        ("classic", "bundled"),
        ("é", "cannot name"),
    ] {
        home.refuses(&format!("new-plugin {name} --lang c"), cause);
    }
    assert_eq!(std::fs::read_dir(home.path("taken")).unwrap().count(), 1);
}
