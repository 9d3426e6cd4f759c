//! `match` with many engines, openings, parallel games, a stop rule and saved games.

use std::fs;
use std::process::Stdio;

use rustix::process::{Pid, Signal, kill_process};
use serde_json::Value;

use crate::support::{Home, wait_until};

fn games(row: &Value) -> u64 {
    ["wins", "losses", "draws"].iter().map(|field| row[field].as_u64().unwrap()).sum()
}

#[test]
fn every_pair_plays_and_the_result_does_not_depend_on_how_many_games_run_at_once() {
    let home = Home::new();
    let words = "match classic:random defender alphabeta:easy classic --game 5x5x4 --games 7 --seed 1 --time 60000";
    let result = home.json(words);
    assert_eq!(result["pairs"].as_array().unwrap().iter().map(games).collect::<Vec<_>>(), [7; 6]);
    assert_eq!(
        (&result["standings"][0]["engine"], games(&result["standings"][0])),
        (&"alphabeta:easy".into(), 21)
    );
    assert_eq!(home.json(&format!("{words} --concurrency 3"))["pairs"], result["pairs"]);
    let table = home.run(words).out;
    assert!(
        table.lines().nth(1).unwrap().starts_with("1  alphabeta:easy") && table.contains("v 4"),
        "{table}"
    );
}

#[test]
fn each_opening_is_played_both_ways_and_saved_games_are_never_replaced() {
    let home = Home::new();
    home.write("openings.txt", "\u{feff}# two of them\r\nA1, B1\r\n\r\nc3  # a corner\r\n");
    for _ in 0..2 {
        home.json("match classic:random classic:smart --game tictactoe --games 4 --openings openings.txt --save out");
    }
    for number in 0..8 {
        let text =
            fs::read_to_string(home.path(&format!("out/game-{:05}.txt", number + 1))).unwrap();
        let (first, opening) = (["random", "smart"][number % 2], ["a1 b1 ", "c3 "][number / 2 % 2]);
        assert!(
            text.starts_with(&format!("# game: tictactoe\n# first: classic:{first}\n")),
            "{text}"
        );
        let moves = text.lines().last().unwrap();
        let board = ai_api::notation::parse(ai_api::Rules::TIC_TAC_TOE, moves).unwrap();
        assert!(moves.starts_with(opening) && board.outcome().is_some(), "{text}");
    }
}

#[test]
fn bad_openings_are_refused_with_their_line() {
    let home = Home::new();
    for (text, cause) in [
        ("44\n4444444", "line 2: move 7: column 4 is full"),
        ("1212121", "line 1: the game is already over"),
        ("\n", "no opening"),
    ] {
        home.write("openings.txt", text);
        let ran =
            home.run("match classic classic --game connect4 --games 2 --openings openings.txt");
        assert!(ran.status == 2 && ran.err.contains(cause), "{ran:?}");
    }
}

#[test]
fn sprt_stops_early_with_the_right_verdict() {
    let home = Home::new();
    for (engines, verdict) in [("classic classic:random", "H1"), ("classic:random classic", "H0")] {
        let result = home.json(&format!(
            "match {engines} --game tictactoe --games 100000 --sprt 0,20 --seed 1 -j 2"
        ));
        assert!(
            result["sprt"]["accepted"] == verdict && games(&result["pairs"][0]) < 200,
            "{result}"
        );
    }
    assert_eq!(
        home.run("match classic classic classic --game five --games 2 --sprt 0,5").status,
        2
    );
}

#[test]
fn a_faulty_entrant_forfeits_and_the_others_play_on() {
    let home = Home::new();
    home.install("segfault");
    let result = home.json("match classic segfault defender --game tictactoe --games 4 -j 2");
    let forfeits: Vec<_> = result["pairs"]
        .as_array()
        .unwrap()
        .iter()
        .map(|pair| pair["forfeits"].as_u64().unwrap())
        .collect();
    assert_eq!((forfeits, games(&result["pairs"][1])), (vec![4, 0, 4], 4));
    assert!(
        result["standings"][2]["forfeits"] == 8
            && result["standings"][2]["elo"].as_f64().unwrap().is_finite()
    );
}

#[test]
fn ctrl_c_prints_the_standings_so_far_and_leaves_no_process() {
    let home = Home::new();
    home.install("ponders");
    let mut command = home.command("match classic defender ponders --game tictactoe --games 100 --time 600000 --save out --json");
    let child = command.stdout(Stdio::piped()).spawn().unwrap();
    wait_until("the first pair has played", || home.path("out/game-00002.txt").exists());
    kill_process(Pid::from_child(&child), Signal::INT).unwrap();
    let ended = child.wait_with_output().unwrap();
    let result: Value = serde_json::from_slice(&ended.stdout).unwrap();
    assert_eq!(
        (ended.status.code(), games(&result["pairs"][0]), games(&result["pairs"][1])),
        (Some(130), 2, 0)
    );
    assert_eq!(home.plugin_processes(), 0);
}

#[test]
fn the_bundled_engines_play_renju_and_caro_with_no_fault_and_no_foul() {
    let engines =
        "classic:random classic defender learner alphabeta:easy tactician:novice tactician";
    for game in ["9x9x5,renju", "9x9x5,caro", "9x9x5,exact,caro"] {
        let home = Home::new();
        let words = format!(
            "match {engines} --game {game} --games 2 --time 5 --reserve 60000 --seed 1 --save games"
        );
        let standings = home.json(&words)["standings"].clone();
        assert!(
            standings.as_array().unwrap().iter().all(|row| row["forfeits"] == 0),
            "{standings}"
        );
        for file in fs::read_dir(home.path("games")).unwrap() {
            let text = fs::read_to_string(file.unwrap().path()).unwrap();
            let moves = text.lines().last().unwrap();
            let board = ai_api::notation::parse(game.parse().unwrap(), moves).unwrap();
            assert!(board.outcome().is_some() && board.foul().is_none(), "{text}");
        }
    }
}
