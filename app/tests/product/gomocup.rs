//! The Gomocup protocol both ways: other engines as opponents, and `pbrain`.

use std::cell::Cell;
use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::sync::Arc;
use std::time::Duration;

use ai_api::{Budget, Rules, notation};
use inarow_base::Folders;
use inarow_host::{Engine, Launcher};

use crate::support::{Home, Json, PLUGINS, at_once};

fn with_engine(quirk: &str) -> Home {
    Home::with_plugin(&format!("pbrain-{quirk}"))
}

/// The numbers that follow `key` in what the engine was sent.
fn sent_numbers(home: &Home, key: &str) -> Vec<u32> {
    home.log("pbrain").lines().filter_map(|line| line.strip_prefix(key)?.parse().ok()).collect()
}

#[test]
fn an_engine_with_any_of_the_known_quirks_plays_whole_games() {
    let quirks = "plain grumbles cr noisy suggests mute basic homely slow deaf picky";
    at_once(quirks.split(' '), |quirk| {
        let home = with_engine(quirk);
        home.write("openings", "h8 i9 j7");
        for openings in ["", "--openings openings"] {
            let limits = "--time 50 --reserve 60000";
            let pair =
                home.pair(&format!("{quirk} classic --game gomoku --games 2 {limits} {openings}"));
            assert!(pair["a"] == format!("{quirk}:full") && pair["forfeits"] == 0, "{pair}");
        }
        assert_eq!(home.plugin_processes(), 0);
    });
}

#[test]
fn it_is_told_the_rule_the_limits_and_the_moves_in_order_from_the_top_left() {
    let home = with_engine("plain");
    let ran = home.run_with(
        "move plain - --game 9x7x5,exact --time 70 --threads 2",
        "a7 b1 c2\na7 b1 c2 b7 d3\ne4",
    );
    assert_eq!(ran.out, "b7\nc7\na7");
    let log = home.log("pbrain");
    let mut rest = log.as_str();
    for sent in [
        "RECTSTART 9,7",
        "rule 1",
        "thread_num 2",
        "timeout_match 0\nINFO timeout_turn 70\nINFO time_left 2147483647",
        "BOARD\n0,0,2\n1,6,1\n2,5,2\nDONE",
        "TURN 3,4",
        "\nRESTART",
        "BOARD\n4,3,2\nDONE",
        "END",
    ] {
        rest =
            rest.split_once(sent).unwrap_or_else(|| panic!("no {sent:?} in its place in\n{log}")).1;
    }
}

#[test]
fn it_is_offered_for_the_games_that_it_accepts() {
    let home = with_engine("plain");
    home.install("pbrain-picky");
    home.install("pbrain-mute");
    let cases = [
        ("gomoku", "mute; Test pbrain-picky; Test pbrain-plain"),
        ("renju", "mute; Test pbrain-picky; Test pbrain-plain"),
        ("caro", "mute; Test pbrain-plain"),
        ("five", "mute; Test pbrain-plain"),
        ("9x7x5", "Test pbrain-plain"),
        ("connect4", ""),
    ];
    at_once(cases, |(game, offered)| {
        let engines = home.json(&format!("engines --game {game}"));
        let outside = engines.rows().iter().filter(|engine| engine["source"] != "bundled");
        assert_eq!(Vec::from_iter(outside.map(|engine| engine["name"].text())).join("; "), offered);
    });
}

#[test]
fn it_can_live_in_a_folder_with_its_data_and_must_be_executable() {
    let home = with_engine("homely");
    let from = home.path(&format!("{PLUGINS}/pbrain-homely"));
    let to = home.path(&format!("{PLUGINS}/mine/pbrain-homely"));
    home.write(&format!("{PLUGINS}/mine/weights.bin"), "data");
    fs::rename(from, &to).unwrap();
    home.prints("move homely _ --game five", "a10");
    assert!(!home.run("engines").out.contains("weights"));
    fs::set_permissions(to, fs::Permissions::from_mode(0o644)).unwrap();
    assert!(home.run("engines").out.contains("is not marked as executable"));
}

#[test]
fn its_faults_are_told_like_a_plugins() {
    let cases = [
        ("crashes", "crashed: aborted"),
        ("hangs", "timed out"),
        ("errs", "failed: out of memory"),
        ("strays", "made an illegal move: 99,0 is off the board"),
        ("floods", "flooded its output"),
    ];
    at_once(cases, |(quirk, cause)| {
        let time = if quirk == "floods" { 20_000 } else { 10 };
        let words = format!("move {quirk} _ --game five --time {time}");
        with_engine(quirk).fails(&words, &format!("Test pbrain-{quirk} {cause}"));
    });
}

#[test]
fn it_is_told_renju_and_caro_and_of_a_pass_by_a_new_board() {
    for (game, moves, sent) in [
        ("renju", "h8_pass", ["rule 4", "BOARD\n7,7,1\nDONE"]),
        ("caro", "h8", ["rule 8", "7,7,2"]),
        ("caro,exact", "h8", ["rule 9", "7,7,2"]),
    ] {
        let home = with_engine("plain");
        home.prints(&format!("move plain {moves} --game {game}"), "a15");
        assert!(sent.iter().all(|sent| home.log("pbrain").contains(sent)), "{game}");
    }
}

#[test]
fn an_opponents_pass_forfeits_no_engine() {
    let home = with_engine("plain");
    home.install("pbrain-basic");
    home.write("passer.py", "from inarow import PASS\ndef choose_move(request): return PASS");
    let result = home.json("match plain basic ./passer.py --game renju --games 2 --time 2000");
    let rows = result["standings"].rows();
    assert!(rows.iter().all(|row| row["forfeits"] == 0) && rows[2]["losses"] == 4, "{result}");
}

#[test]
fn one_process_plays_every_game_unless_it_does_not_know_restart() {
    for (quirk, starts) in [("plain", 1), ("basic", 4)] {
        let home = with_engine(quirk);
        home.json(&format!("match {quirk} classic --game gomoku --games 4"));
        assert_eq!(home.log("pbrain").matches("\nSTART 15").count(), starts, "{quirk}");
    }
}

#[test]
fn it_is_told_the_real_clock() {
    let home = with_engine("slow");
    home.json("match slow classic --game gomoku --games 1 --clock 600");
    assert_eq!(sent_numbers(&home, "INFO timeout_match "), [600_000]);
    let left = sent_numbers(&home, "INFO time_left ");
    assert!(left[0] == 600_000 && left.is_sorted_by(|a, b| *a >= b + 150), "{left:?}");
}

#[test]
fn an_engine_that_ignores_swap2board_is_found_out_off_its_clock() {
    let home = with_engine("mute");
    assert_eq!(
        home.pair("mute classic --game gomoku --games 1 --time 300 --opening swap2")["forfeits"],
        0
    );
}

#[test]
fn check_tries_it_on_gomocups_boards() {
    let report = with_engine("plain").json("check plain");
    assert_eq!(report["checks"][1]["detail"], "gomoku 20x20x5");
}

#[test]
fn starting_has_a_limit_of_its_own_and_ending_has_a_second() {
    let home = with_engine("ponders");
    home.prints("move ponders h8 --game gomoku --time 1", "a15");
    home.fails("move ponders h8 --game gomoku --start-time 100", "within 0.1 s");

    assert!(with_engine("loads").run("engines").out.contains("Test pbrain-loads"));

    let home = with_engine("saves");
    home.run("move saves h8 --game gomoku");
    assert!(home.log("pbrain").contains("saved"));
}

#[test]
fn an_engine_plays_swap2_by_its_own_answers_or_else_for_want_of_them() {
    let home = with_engine("swaps");
    home.install("pbrain-plain");
    let play = |rival: &str| {
        let words = format!("swaps {rival} --game standard --games 2 --opening swap2");
        // The match is seeded, since a random opening can take a cell that the test engine plays.
        assert_eq!(home.pair(&format!("{words} --seed 2 --save {rival}"))["forfeits"], 0);
        home.run(&format!("convert {rival}/game-00001.txt --to moves")).out
    };
    assert!(play("swaps").starts_with("a1 c1 e1 g1 i1 a15 "));
    assert!(play("plain").starts_with("a1 c1 e1 a15 "));
}

/// A home in which `inarow pbrain` is the Gomocup engine `own`.
fn with_own_pbrain(flags: &str) -> Home {
    let home = Home::new();
    let file = format!("{PLUGINS}/pbrain-own");
    let folder = home.path("");
    let program = env!("CARGO_BIN_EXE_inarow");
    home.write_program(
        &file,
        &format!("#!/bin/sh\nexec env -i HOME={folder:?} {program:?} pbrain {flags}"),
    );
    home.json(&format!("trust {file}"));
    home
}

#[test]
fn a_yixin_engine_analyses() {
    let trap = "f8_j10_g8_k11_h6_l12_h7_a1_m13";
    let found = with_own_pbrain("--nodes 50000")
        .json(&format!("analyze own {trap} --game renju --time 600000"));
    assert_eq!([&found["best"], &found["proven"]], ["i9", "win"], "{found}");
    assert!(found["plies"] == 3 && found["moves"].rows().len() == 3, "{found}");
}

#[test]
fn a_yixin_engine_is_stopped_and_goes_on_without_a_restart() {
    let home = with_own_pbrain("");
    let folders = Folders {
        data: home.path("data"),
        config: home.path(".config/inarow"),
        logs: home.path(".local/state/inarow/logs"),
        plugins: vec![home.path(PLUGINS)],
    };
    let report = Arc::new(|error| panic!("{error}"));
    let launcher = Launcher::new(env!("CARGO_BIN_EXE_inarow").into(), Vec::new(), folders, report);
    let mut engine = Engine::start(&launcher, &"own".parse().unwrap(), Rules::RENJU).unwrap();
    let board = notation::parse(Rules::RENJU, "h8 h9").unwrap();
    for _ in 0..2 {
        // An engine that had to be ended would give a fault.
        let depth = Cell::new(0);
        let budget = Budget::of_time(Duration::from_secs(600));
        engine.analyze(&board, 0, budget, &|| depth.get() > 3, |it| depth.set(it.depth)).unwrap();
    }
}

/// Sends everything at once, without waiting for `OK`, and returns the answers.
fn pbrain(engine: &str, commands: &str) -> String {
    let ran = Home::new().run_with(&format!("pbrain {engine} --seed 1"), commands);
    assert_eq!((ran.status, ran.err.as_str()), (0, ""));
    ran.out.replace('\n', " | ")
}

#[test]
fn pbrain_takes_any_line_ending_and_case_and_ignores_unknown_keys() {
    let commands =
        "about\rInfo colour blue\r\nINFO time_left -5\nstart 15\r\rbegin\nSWAP5BOARD\nEND\nBEGIN\n";
    let about = concat!("name=\"In a Row Classic\", version=\"", env!("CARGO_PKG_VERSION"));
    assert_eq!(pbrain("classic", commands), format!("{about}\" | OK | 7,7 | UNKNOWN command"));
}

#[test]
fn pbrain_takes_stones_in_any_order_and_repeated_starts() {
    let own = "0,9,1\n2,9,1\n4,9,1\n6,9,1\n";
    let theirs = "0,0,2\n1,0,2\n2,0,2\n3,0,2\n";
    let commands = format!(
        "START 15\nSTART 10\nBOARD\n{own}{theirs}DONE\nRECTSTART 12,10\nBOARD\n{theirs}9,5,2\n{own}done\n"
    );
    assert_eq!(pbrain("", &format!("INFO timeout_turn 0\n{commands}")), "OK | OK | 4,0 | OK | 4,0");
}

#[test]
fn pbrain_takes_a_board_whose_sides_have_unequal_stones() {
    for (owner, rule) in [(1, 0), (2, 0), (1, 4), (2, 4)] {
        let four = String::from_iter((0..4).map(|x| format!("{x},0,{owner}\n")));
        let commands = format!("START 15\nINFO rule {rule}\nBOARD\n{four}DONE");
        assert_eq!(pbrain("--nodes 1000", &commands), "OK | 4,0", "{commands}");
    }
    let answers = pbrain("classic", "START 15\nBOARD\n0,0,2\n9,9,2\nDONE\nTURN 14,14");
    assert!(!answers.contains("ERROR") && answers.matches(',').count() == 2, "{answers}");
}

#[test]
fn pbrain_follows_turns_takebacks_and_restarts() {
    let commands = "START 5\nBEGIN\nTAKEBACK 2,2\nPLAY 0,0\nTURN 0,0\nTURN 4,4\nRESTART\nTURN 0,0\nTURN 5,0\nTAKEBACK 1,1";
    let expected = "OK | 2,2 | OK | 0,0 | ERROR that cell is occupied | 2,2 | OK | 2,2 | ERROR 5,0 is off the board | ERROR that cell is free";
    assert_eq!(pbrain("classic", commands), expected);
}

#[test]
fn pbrain_plays_exactly_five_and_refuses_what_it_cannot_play() {
    // Six in a row, listed so that five of them come first.
    let six = "0,0,2\n1,0,2\n2,0,2\n3,0,2\n4,0,2\n5,0,2\n0,9,1\n2,9,1\n4,9,1\n6,9,1\n8,9,1\n";
    assert_eq!(pbrain("classic", &format!("START 11\nINFO rule 1\nBOARD\n{six}DONE")), "OK | 5,5");
    for (commands, refusal) in [
        (format!("START 11\nBOARD\n{six}DONE"), "the game is over"),
        ("START 15\nINFO rule 2\nBEGIN".to_owned(), "rule 2 is not supported"),
        ("START 15\nBOARD\n1,1,3\n2,2,1\nDONE".to_owned(), "x,y,1 or x,y,2"),
        ("START 40".to_owned(), "3 to 26"),
        ("TURN 1,1".to_owned(), "send START first"),
    ] {
        let answers = pbrain("classic", &commands);
        let last = answers.rsplit(" | ").next().unwrap();
        assert!(last.starts_with("ERROR ") && last.contains(refusal), "{answers}");
    }
}

#[test]
fn pbrain_gives_the_plugin_less_time_than_the_manager_allows() {
    let home = with_engine("plain");
    let limits = [
        "timeout_turn 1000\nINFO timeout_match 0\nINFO time_left 0",
        "timeout_match 9000\nINFO time_left 5000",
        "time_left -1",
    ];
    home.run_with(
        "pbrain plain",
        limits.map(|info| format!("START 15\nINFO {info}\nBEGIN\n")).concat(),
    );
    let given = sent_numbers(&home, "INFO timeout_turn ");
    assert!(matches!(given[..], [500..=950, 100..=304, 0]), "{given:?}");
}

#[test]
fn pbrain_plays_renju_and_caro() {
    // Own stones that make six at 3,0, and the opponent's four that wins at 4,5 unless shut in.
    let stones = "0,0,1\n1,0,1\n2,0,1\n4,0,1\n5,0,1\n0,5,2\n1,5,2\n2,5,2\n3,5,2\n9,9,2\n";
    for (rule, reply) in [(0, "3,0"), (4, "4,5"), (8, "3,0"), (9, "4,5")] {
        let commands = format!("START 15\nINFO rule {rule}\nBOARD\n{stones}DONE");
        assert_eq!(pbrain("--nodes 1000", &commands), format!("OK | {reply}"), "rule {rule}");
    }
}

#[test]
fn pbrain_answers_swap2board_once() {
    let shape = |stones: &str| {
        let answers =
            pbrain("--nodes 20000 --time 600000", &format!("START 15\nSWAP2BOARD\n{stones}DONE"));
        let words = answers.split(' ').map(|word| if word.contains(',') { "x,y" } else { word });
        Vec::from_iter(words).join(" ")
    };
    assert_eq!(shape(""), "OK | x,y x,y x,y");
    assert_eq!(shape("7,7\n0,0\n8,8\n"), "OK | SWAP");
    assert_eq!(shape("0,0,2\n7,7,1\n14,14,2\n"), "OK | x,y");
    assert_eq!(shape("7,7\n0,0\n8,8\n0,14\n8,7\n"), "OK | SWAP");
    assert_eq!(shape("7,7\n"), "OK | ERROR SWAP2BOARD takes x,y 3 or 5 stones");
}

#[test]
fn pbrain_shows_fouls_and_analysis_to_a_yixin_manager() {
    let stones = "5,7,1\n0,0,2\n6,7,1\n-1,-1,2\n7,9,1\n0,14,2\n7,8,1\n14,0,2\n";
    let commands = format!(
        "START 15 15\nINFO rule 2\nINFO show_detail 2\nINFO timeout_turn 600000\n\
         YXBOARD\n{stones}DONE\nYXSHOWFORBID\nYXNBEST 2\nYXSTOP\n"
    );
    let answers = pbrain("", &commands);
    assert!(answers.starts_with("OK | FORBID 0707. | INFO PV 0 | INFO NUMPV 2 | "), "{answers}");
    let (_, played) = answers.rsplit_once("INFO PV DONE | ").unwrap();
    assert!(answers.contains(&format!("BESTLINE {played}")) && played != "7,7", "{answers}");
}

#[test]
fn pbrain_waits_for_the_move_of_a_plugin_that_is_slow_to_stop() {
    let script = "import time\ndef choose_move(request):\n    time.sleep(0.5)\n    \
                  return request.board.legal_moves()[0]\n";
    let home = Home::with_file("slow.py", script);
    let commands = "START 15\nINFO timeout_turn 600000\nBEGIN\nYXSTOP\n";
    assert_eq!(home.run_with("pbrain ./slow.py", commands).out, "OK\n0,14");
}
