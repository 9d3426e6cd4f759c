//! The promise to plugins that were written for release 0.1.0.

use serde_json::Value;

use crate::support::{Home, Json};

/// A C binary from the frozen header and template, and frozen Rust sources on today's `ai-api`.
const PLUGINS: [&str; 4] = ["template-c", "template", "opportunist_0_1", "exhaustive"];
const UNREACHABLE: &str = "first=c1,c2_turn=first";

fn with_plugin(id: &str) -> Home {
    let home = Home::new();
    home.copy_plugin(id, "old.so");
    home
}

#[test]
fn each_plays_whole_games_but_not_renju_or_caro() {
    for id in PLUGINS {
        let home = with_plugin(id);
        assert_eq!(home.run("move ./old.so a2_a3_b1_b3_c1_c2 --game tictactoe").out, "a1", "{id}");
        let pair = &home.pair("./old.so classic --game connect4 --games 4");
        assert_eq!(pair["forfeits"], 0, "{id}");

        for game in ["renju", "caro", "9x9x5,exact,caro"] {
            home.refuses(
                &format!("move ./old.so e5 --game {game}"),
                &format!("does not play {game}"),
            );
        }
    }
}

#[test]
fn the_c_binary_passes_check() {
    let report = with_plugin("template-c").json("check old.so");
    for later in ["set-ups", "options"] {
        assert_eq!(report["checks"].row("name", later)["status"], "skipped");
    }
    assert_eq!(report["passed"], true);
}

#[test]
fn each_plays_a_set_up_that_moves_reach_and_is_refused_any_other() {
    for id in PLUGINS {
        let positions = "first=c1,c2 turn=first\nfirst=a2,b1,c1 second=a3,b3,c2\n";
        let ran = with_plugin(id).run_with("move ./old.so - --game tictactoe", positions);
        let (refusal, played) = ran.out.split_once('\n').unwrap();
        assert!(refusal.contains("cannot play from a set-up that no order of moves reaches"));
        assert_eq!((ran.status, played), (2, "a1"), "{id}");
    }
}

#[test]
fn a_refusal_names_an_engine_that_can_do_what_was_asked() {
    let home = with_plugin("template-c");
    let ran = home.run(&format!("move ./old.so {UNREACHABLE} --game tictactoe"));
    let named = ran.err.strip_suffix(" can").unwrap().rsplit(' ').next().unwrap();
    home.prints(&format!("move {named} {UNREACHABLE} --game tictactoe"), "c3");

    home.install("student");
    let ran = home.run(&format!("teach student {UNREACHABLE}_c3 --game tictactoe --as second"));
    assert_eq!(ran.status, 2);
    let named = ran.err.strip_suffix(" can").unwrap().rsplit(' ').next().unwrap();
    home.json(&format!("teach {named} {UNREACHABLE}_c3 --game tictactoe --as second"));
}

#[test]
fn no_extension_of_an_old_plugin_is_shown_an_unreachable_set_up() {
    let home = with_plugin("exhaustive");
    for (command, ending) in [("analyze", ""), ("solve --engine", ""), ("teach --as first", "_c3")]
    {
        home.refuses(
            &format!("{command} ./old.so {UNREACHABLE}{ending} --game tictactoe"),
            "no order of moves",
        );
    }
    assert_eq!(home.games_learned(), 0);
    let taught =
        home.json("teach ./old.so first=c1,c2_second=a1,a2_c3 --game tictactoe --as first");
    assert_eq!(taught["learned"], Value::from(["First won c1 a1 c2 a2 c3."]));
}
