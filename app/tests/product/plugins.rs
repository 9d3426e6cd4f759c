//! Finding plugins, and containing their faults.

use std::fs;
use std::process::Stdio;

use serde_json::Value;

use crate::support::{FAULTS, Home, eventually, test_plugin, wait_until};

const FOLDER: &str = ".local/share/inarow/plugins";

fn listed(engines: &Value, field: &str, ending: &str) -> Option<Value> {
    let matches = |row: &&Value| row[field].as_str().is_some_and(|text| text.ends_with(ending));
    engines.as_array().unwrap().iter().find(matches).cloned()
}

#[test]
fn a_plugin_plays_from_its_folder_whatever_its_name_or_from_a_path() {
    let home = Home::new();
    let library = fs::read(test_plugin("opportunist")).unwrap();
    home.write(&format!("{FOLDER}/My: plugin (1).so.2"), &library);
    home.write("odd:folder/x.so", &library);
    for engine in ["opportunist", "odd:folder/x.so", "./odd:folder/x.so:normal"] {
        assert_eq!(home.run(&format!("move {engine} c1_a1_c2_a2 --game tictactoe")).out, "c3");
    }
}

#[test]
fn the_first_folder_with_an_id_wins_and_the_current_folder_is_never_searched() {
    let home = Home::new();
    home.install("narrow");
    home.write("first/mine.so", fs::read(test_plugin("narrow")).unwrap());
    home.write("here.so", fs::read(test_plugin("here")).unwrap());

    let path = format!(":{}:", home.path("first").display());
    let output = home.command("engines --json").env("INAROW_PLUGIN_PATH", path).output().unwrap();
    let engines: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!(listed(&engines, "source", "first/mine.so").unwrap()["id"], "narrow");
    assert_eq!(listed(&engines, "source", "narrow.so").unwrap()["refused_id"], "narrow");
    assert_eq!(listed(&engines, "id", "here"), None);
}

#[test]
fn a_plugin_is_offered_only_for_the_games_it_supports() {
    let home = Home::new();
    home.install("narrow");
    assert!(listed(&home.json("engines --game tictactoe"), "id", "narrow").is_some());
    assert!(listed(&home.json("engines --game five"), "id", "narrow").is_none());
    let ran = home.run("move narrow a1 --game five");
    assert!(ran.status == 2 && ran.err.contains("narrow does not play five"), "{ran:?}");
}

#[test]
fn a_file_that_cannot_be_used_is_listed_with_the_reason() {
    let home = Home::new();
    ["wrong-abi", "no-entry", "Capital", "hangs-on-load"]
        .into_iter()
        .for_each(|id| home.install(id));
    home.write(&format!("{FOLDER}/engine.dll"), "MZ");
    home.write(&format!("{FOLDER}/cut.so"), &fs::read(test_plugin("narrow")).unwrap()[..100]);
    let engines = home.json("engines");
    for (file, reason) in [
        ("wrong-abi.so", "was built for plugin ABI version 2.0, and this program needs version 1"),
        ("no-entry.so", "does not export inarow_entry"),
        ("Capital.so", "the id \"Capital\""),
        ("hangs-on-load.so", "timed out"),
        ("engine.dll", "not a Linux shared library"),
        ("cut.so", "could not be loaded: the file is incomplete"),
    ] {
        let error = listed(&engines, "source", file).unwrap()["error"].as_str().unwrap().to_owned();
        assert!(error.starts_with(file) && error.contains(reason), "{error}");
    }
    assert!(listed(&engines, "id", "classic").is_some());
    assert_eq!(home.plugin_processes(), 0);
}

#[test]
fn each_fault_is_told_with_the_plugins_name_and_the_cause() {
    for (id, cause) in FAULTS {
        let home = Home::new();
        home.install(id);
        let ran = home.run(&format!("move {id} b2 --game tictactoe --time 10"));
        assert!(ran.status == 1 && ran.err.contains(&format!("Test {id} {cause}")), "{ran:?}");
        assert_eq!(home.plugin_processes(), 0);
    }
}

#[test]
fn a_plugins_output_goes_to_a_log_that_keeps_the_last_mebibyte() {
    let home = Home::new();
    let log = |id| {
        fs::read_to_string(home.path(&format!(".local/state/inarow/logs/{id}.so.log"))).unwrap()
    };
    home.install("chatty");
    let ran = home.run("move chatty _ --game tictactoe");
    assert_eq!((ran.out.as_str(), ran.err.as_str()), ("a1", ""));
    assert_eq!(log("chatty"), "read -1 from standard input\n");

    home.install("flood");
    assert!(home.run("move flood _ --game tictactoe").err.contains("logs/flood.so.log"));
    assert_eq!(log("flood").len(), 1 << 20);
}

#[test]
fn a_plugin_is_told_when_its_time_is_up() {
    let home = Home::new();
    home.install("ponders");
    assert_eq!(home.run("move ponders _ --game tictactoe --time 30").out, "a1");
}

#[test]
fn a_fault_forfeits_that_game_and_the_match_goes_on() {
    let home = Home::new();
    home.install("panicking");
    let ran = home.run("match panicking classic --game tictactoe --games 4 --json");
    let pair = &serde_json::from_str::<Value>(&ran.out).unwrap()["pairs"][0];
    assert!(ran.status == 0 && pair["losses"] == 4 && pair["forfeits"] == 4, "{ran:?}");
    assert!(ran.err.contains("game 4 is forfeited: Test panicking panicked"), "{ran:?}");
    let log = fs::read_to_string(home.path(".local/state/inarow/logs/panicking.so.log")).unwrap();
    assert_eq!(log.matches("out of ideas").count(), 4);
}

#[test]
fn nothing_that_a_plugin_started_outlives_kill_9() {
    let home = Home::new();
    home.install("forks");
    let mut command = home.command("move forks _ --game tictactoe --time 600000");
    let mut child = command.stdout(Stdio::null()).spawn().unwrap();
    wait_until("the plugin has forked", || home.plugin_processes() == 2);
    child.kill().unwrap();
    child.wait().unwrap();
    wait_until("both have gone", || home.plugin_processes() == 0);
}

#[test]
fn a_crash_after_a_fork_is_told_as_a_crash() {
    for id in ["orphans", "pbrain-orphans"] {
        let home = Home::new();
        home.install(id);
        let ran = home.run("move orphans _ --game five --time 600000");
        assert!(ran.status == 1 && ran.err.contains("crashed: aborted"), "{ran:?}");
    }
}

#[test]
fn a_library_that_hangs_when_loaded_holds_up_no_other_engine() {
    let home = Home::new();
    ["hangs-on-load", "pbrain-noisy"].into_iter().for_each(|id| home.install(id));
    for engine in ["defender", "noisy"] {
        // Were that library loaded, this would wait for an hour.
        let mut command = home.command(&format!("move {engine} _ --game five"));
        let started = command.args(["--start-time", "3600000"]).stdout(Stdio::null()).spawn();
        let mut child = started.unwrap();
        let ended = eventually(|| child.try_wait().unwrap());
        child.kill().and_then(|()| child.wait()).unwrap();
        assert!(ended.is_some_and(|status| status.success()), "{engine}");
    }
}
