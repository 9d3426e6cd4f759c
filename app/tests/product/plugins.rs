//! Finding plugins, and containing their faults.

use std::fs;

use serde_json::Value;

use crate::support::{FAULTS, Home, Json, PLUGINS, Ran, eventually, test_plugin, wait_until};

fn listed(engines: &Value, field: &str, ending: &str) -> Option<Value> {
    let matches = |row: &&Value| row[field].as_str().is_some_and(|text| text.ends_with(ending));
    engines.rows().iter().find(matches).cloned()
}

#[test]
fn a_plugin_plays_from_its_folder_whatever_its_name_or_from_a_path() {
    let home = Home::new();
    home.copy_plugin("opportunist", format!("{PLUGINS}/My: plugin (1).so.2"));
    home.copy_plugin("opportunist", "odd:folder/x.so");
    for engine in ["opportunist", "odd:folder/x.so", "./odd:folder/x.so:normal"] {
        home.prints(&format!("move {engine} c1_a1_c2_a2 --game tictactoe"), "c3");
    }
}

#[test]
fn the_first_folder_with_an_id_wins_and_the_current_folder_is_never_searched() {
    let home = Home::with_plugin("narrow");
    home.copy_plugin("narrow", "first/mine.so");
    home.copy_plugin("here", "here.so");

    let path = format!(":{}:", home.path("first").display());
    let engines =
        Ran::from(home.command("engines --json").env("INAROW_PLUGIN_PATH", path).output()).json();
    assert_eq!(listed(&engines, "source", "first/mine.so").unwrap()["id"], "narrow");
    assert_eq!(listed(&engines, "source", "narrow.so").unwrap()["refused_id"], "narrow");
    assert_eq!(listed(&engines, "id", "here"), None);
}

#[test]
fn a_plugin_is_offered_only_for_the_games_it_supports() {
    let home = Home::with_plugin("narrow");
    assert!(listed(&home.json("engines --game tictactoe"), "id", "narrow").is_some());
    assert!(listed(&home.json("engines --game five"), "id", "narrow").is_none());
    home.refuses("move narrow a1 --game five", "narrow does not play five");
}

#[test]
fn a_file_that_cannot_be_used_is_listed_with_the_reason() {
    let home = Home::new();
    for id in ["wrong-abi", "no-entry", "Capital", "hangs-on-load"] {
        home.install(id);
    }
    home.write(&format!("{PLUGINS}/engine.dll"), "MZ");
    home.write(&format!("{PLUGINS}/cut.so"), &fs::read(test_plugin("narrow")).unwrap()[..100]);
    let engines = home.json("engines");
    for (file, reason) in [
        ("wrong-abi.so", "was built for plugin ABI version 2.0, and this program needs version 1"),
        ("no-entry.so", "does not export inarow_entry"),
        ("Capital.so", "the id \"Capital\""),
        ("hangs-on-load.so", "timed out"),
        ("engine.dll", "not a Linux shared library"),
        ("cut.so", "could not be loaded: the file is incomplete"),
    ] {
        let error = listed(&engines, "source", file).unwrap()["error"].text().to_owned();
        assert!(error.starts_with(file) && error.contains(reason), "{error}");
    }
    assert!(listed(&engines, "id", "classic").is_some());
    assert_eq!(home.plugin_processes(), 0);
}

#[test]
fn each_fault_is_told_with_the_plugins_name_and_the_cause() {
    for (id, cause) in FAULTS {
        let home = Home::with_plugin(id);
        home.fails(
            &format!("move {id} b2 --game tictactoe --time 10"),
            &format!("Test {id} {cause}"),
        );
        assert_eq!(home.plugin_processes(), 0);
    }
}

#[test]
fn a_plugins_output_goes_to_a_log_that_keeps_the_last_mebibyte() {
    let home = Home::with_plugin("chatty");
    let ran = home.run("move chatty _ --game tictactoe");
    assert_eq!((ran.out.as_str(), ran.err.as_str()), ("a1", ""));
    assert_eq!(home.log("chatty.so.log"), "read -1 from standard input\n");

    home.install("flood");
    assert!(home.run("move flood _ --game tictactoe").err.contains("logs/flood.so.log"));
    assert_eq!(home.log("flood.so.log").len(), 1 << 20);
}

#[test]
fn a_plugin_is_told_when_its_time_is_up() {
    let home = Home::with_plugin("ponders");
    home.prints("move ponders _ --game tictactoe --time 30", "a1");
}

#[test]
fn a_fault_forfeits_that_game_and_the_match_goes_on() {
    let home = Home::with_plugin("panicking");
    let ran = home.run("match panicking classic --game tictactoe --games 4 --json");
    let pair = &ran.json()["pairs"][0];
    assert!(ran.status == 0 && pair["losses"] == 4 && pair["forfeits"] == 4, "{ran:?}");
    assert!(ran.err.contains("game 4 is forfeited: Test panicking panicked"), "{ran:?}");
    assert_eq!(home.log("panicking.so.log").matches("out of ideas").count(), 4);
}

#[test]
fn nothing_that_a_plugin_started_outlives_kill_9() {
    let home = Home::with_plugin("forks");
    let running = home.start("move forks _ --game tictactoe --time 600000");
    wait_until("the plugin has forked", || home.plugin_processes() == 2);
    drop(running);
    wait_until("both have gone", || home.plugin_processes() == 0);
}

#[test]
fn a_crash_after_a_fork_is_told_as_a_crash() {
    for id in ["orphans", "pbrain-orphans"] {
        let home = Home::with_plugin(id);
        home.fails("move orphans _ --game five --time 600000", "crashed: aborted");
    }
}

#[test]
fn a_library_that_hangs_when_loaded_holds_up_no_other_engine() {
    let home = Home::with_plugin("hangs-on-load");
    home.install("pbrain-noisy");
    for engine in ["defender", "noisy"] {
        // Were that library loaded, this would wait for an hour.
        let mut running = home.start(&format!("move {engine} _ --game five --start-time 3600000"));
        let ended = eventually(|| running.0.try_wait().unwrap());
        assert!(ended.is_some_and(|status| status.success()), "{engine}");
    }
}
