//! Set-ups on the command line, with real plugins.

use ai_api::{Rules, notation};

use crate::support::{Home, Json};

#[test]
fn every_bundled_engine_moves_legally_on_set_ups_and_ordinary_games_by_turns() {
    let home = Home::new();
    let games = [
        ("tictactoe", ["first=a1,b1,a2,c2,b3,c3 turn=first", "a3 b2", "turn=second b2"]),
        ("connect4", ["second=d1,d2,d3,c1 first=d4 turn=second 4", "444", "first=a2 second=a1"]),
        ("gomoku", ["first=h8,h9,i8,i9 turn=first", "h8 h9", "second=h8 a1"]),
    ];
    for (game, positions) in games {
        let rules: Rules = game.parse().unwrap();
        for plugin in home.json(&format!("engines --game {game}")).rows() {
            let words = format!("move {} - --game {game} --nodes 2000", plugin["id"].text());
            let ran = home.run_with(&words, positions.join("\n"));
            assert_eq!((ran.status, ran.out.lines().count()), (0, 3), "{words}: {ran:?}");
            for (position, played) in positions.iter().zip(ran.out.lines()) {
                assert!(notation::parse(rules, &format!("{position} {played}")).is_ok());
            }
        }
    }
}

#[test]
fn analysis_and_scores_follow_the_turn_and_count_every_stone() {
    let home = Home::new();
    let three = |turn| format!("first=a1,a2,a3_turn={turn} --game connect4");
    for engine in ["solver", "alphabeta"] {
        let found = home.json(&format!("analyze {engine} {} --nodes 5000", three("first")));
        assert!(found["best"] == "1" && found["plies"] == 1, "{found}");
    }
    let found =
        home.json("analyze tactician second=g8,h8,i8_turn=second --game gomoku --nodes 5000");
    assert!(found["proven"] == "win" && found["plies"] == 3, "{found}");
    assert_eq!(home.run(&format!("solve {}", three("first"))).out, "first=a1,a2,a3 turn=first 20");
    home.prints(
        "solve second=a1,b1 --game tictactoe --each",
        "second=a1,b1 turn=first x x -3 -4 -4 -4 -4 -4 -4",
    );
}

#[test]
fn the_learner_learns_from_a_set_up_only_if_moves_reach_it() {
    let home = Home::new();
    let teach = |position| {
        let words = format!("teach learner {position} --game tictactoe --as second");
        home.json(&words)["learned"].rows().len()
    };
    assert_eq!(teach("first=a1,b2_turn=first_c3"), 0);
    assert!(teach("first=a1,b2,c3_second=b1,c1") > 0);
}

#[test]
fn a_gomocup_engine_gets_a_set_up_only_as_moves() {
    let home = Home::with_plugin("pbrain-plain");
    home.prints("move plain first=a15,c15_second=b15 --game gomoku", "d15");
    home.refuses("move plain first=a15,c15 --game gomoku", "no order of moves");
}

#[test]
fn a_bad_or_finished_set_up_is_bad_input() {
    for (position, cause) in
        [("first=a1,a1", "set-up: a1 is given twice"), ("second=a1,a2,a3", "over in the set-up")]
    {
        Home::new().refuses(&format!("move classic {position} --game tictactoe"), cause);
    }
}

#[test]
fn a_c_plugin_that_opts_in_is_told_where_each_position_starts() {
    let home = Home::with_plugin("placer");
    let ran = home.run_with("move placer - --game tictactoe", "first=a1 second=b1,c1 a2\nb2\n");
    assert_eq!(ran.out, "b2\na1");
    assert_eq!(home.json("check placer")["passed"], true);
}

#[test]
fn check_fails_a_plugin_that_opts_in_and_then_overlooks_the_stones() {
    let home = Home::new();
    home.copy_plugin("careless", "it.so");
    let report = home.run("check it.so --json").json();
    let failed = report["checks"].row("status", "failed");
    assert_eq!(failed["name"], "set-ups");
    assert!(failed["reproduce"].text().contains("turn="), "{failed}");
}
