//! `match` with many engines, openings, parallel games, a stop rule and saved games.

use rustix::process::{Pid, Signal, kill_process};

use crate::support::{Home, Json, Ran, wait_until};

#[test]
fn every_pair_plays_and_the_result_does_not_depend_on_how_many_games_run_at_once() {
    let home = Home::new();
    let words = "match classic:random defender alphabeta:easy classic --game 5x5x4 --games 7 --seed 1 --time 60000";
    let result = home.json(words);
    assert_eq!(Vec::from_iter(result["pairs"].rows().iter().map(Json::games)), [7; 6]);
    let winner = &result["standings"][0];
    assert!(winner["engine"] == "alphabeta:easy" && winner.games() == 21, "{winner}");
    assert_eq!(home.json(&format!("{words} --concurrency 3"))["pairs"], result["pairs"]);
    let table = home.run(words).out;
    assert!(
        table.lines().nth(1).unwrap().starts_with("1  alphabeta:easy") && table.contains("v 4"),
        "{table}"
    );
}

#[test]
fn each_opening_is_played_both_ways_and_saved_games_are_never_replaced() {
    let home = Home::with_file(
        "openings.txt",
        "\u{feff}# two of them\r\nA1, B1\r\n\r\nc3  # a corner\r\n",
    );
    for _ in 0..2 {
        home.json("match classic:random classic:smart --game tictactoe --games 4 --openings openings.txt --save out");
    }
    for number in 0..8 {
        let text = home.read(&format!("out/game-{:05}.txt", number + 1));
        let first = ["random", "smart"][number % 2];
        let opening = ["a1 b1 ", "c3 "][number / 2 % 2];
        let header = format!("# game: tictactoe\n# first: classic:{first}\n");
        assert!(text.starts_with(&header), "{text}");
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
        home.refuses(
            "match classic classic --game connect4 --games 2 --openings openings.txt",
            cause,
        );
    }
}

#[test]
fn sprt_stops_early_with_the_right_verdict() {
    let home = Home::new();
    for (engines, verdict) in [("classic classic:random", "H1"), ("classic:random classic", "H0")] {
        let result = home.json(&format!(
            "match {engines} --game tictactoe --games 100000 --sprt 0,20 --seed 1 -j 2"
        ));
        assert_eq!(result["sprt"]["accepted"], verdict);
        assert!(result["pairs"][0].games() < 200, "{result}");
    }
    home.refuses("match classic classic classic --game five --games 2 --sprt 0,5", "two");
}

#[test]
fn a_faulty_entrant_forfeits_and_the_others_play_on() {
    let home = Home::with_plugin("segfault");
    let result = home.json("match classic segfault defender --game tictactoe --games 4 -j 2");
    assert_eq!(result["pairs"].column("forfeits"), [4, 0, 4]);
    assert_eq!(result["pairs"][1].games(), 4);
    let last = &result["standings"][2];
    assert!(last["forfeits"] == 8 && last["elo"].number().is_finite(), "{last}");
}

#[test]
fn ctrl_c_prints_the_standings_so_far_and_leaves_no_process() {
    let home = Home::with_plugin("ponders");
    let child = home.start_piped("match classic defender ponders --game tictactoe --games 100 --time 600000 --save out --json");

    wait_until("the first pair has played", || home.path("out/game-00002.txt").exists());
    kill_process(Pid::from_child(&child), Signal::INT).unwrap();
    let ran = Ran::from(child.wait_with_output());
    let result = ran.json();
    assert_eq!(ran.status, 130);
    assert_eq!([result["pairs"][0].games(), result["pairs"][1].games()], [2, 0]);
    assert_eq!(home.plugin_processes(), 0);
}

#[test]
fn the_bundled_engines_play_renju_and_caro_with_no_fault_and_no_foul() {
    let engines =
        "classic:random classic defender learner alphabeta:easy tactician:novice tactician";
    for game in ["9x9x5,renju", "9x9x5,caro", "9x9x5,exact,caro"] {
        let home = Home::new();
        let words =
            format!("match {engines} --game {game} --games 2 --nodes 500 --seed 1 --save games");
        assert_eq!(home.json(&words)["standings"].column("forfeits"), [0; 7]);
        for text in home.read_all("games") {
            let moves = text.lines().last().unwrap();
            let board = ai_api::notation::parse(game.parse().unwrap(), moves).unwrap();
            assert!(board.outcome().is_some() && board.foul().is_none(), "{text}");
        }
    }
}
