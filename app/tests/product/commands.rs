//! The command line's contract.

use std::io::{BufRead, BufReader, Write};

use serde_json::json;

use crate::support::{Home, Json};

#[test]
fn engines_lists_the_bundled_plugins_with_their_levels() {
    let listed = Home::new().json("engines --game connect4");
    for (id, levels) in [
        ("alphabeta", json!(["easy", "normal", "hard"])),
        ("apprentice", json!(["instinct", "careful", "deep"])),
        ("classic", json!(["random", "smart"])),
        ("defender", json!(["normal"])),
        ("learner", json!(["original", "patterns"])),
    ] {
        let plugin = listed.row("id", id);
        assert_eq!((&plugin["levels"], &plugin["source"]), (&levels, &json!("bundled")));
        assert!(plugin["name"].is_string() && plugin["version"].is_string());
    }
}

#[test]
fn a_move_is_printed_in_the_notation_of_its_game() {
    let home = Home::new();
    home.prints("move classic A1,b1_a2 --game tictactoe", "a3");
    home.prints("move classic _ --game tictactoe", "b2");
    assert_eq!(home.json("move alphabeta:easy 17171 --game connect4"), json!({ "move": "1" }));
    home.prints("move classic 12_1_12_1_12 --game 12x6x4,gravity", "12");
}

#[test]
fn bad_input_exits_with_2_and_names_the_cause() {
    let home = Home::new();
    for (words, cause) in [
        ("move classic 4444444 --game connect4", "move 7: column 4 is full"),
        ("move classic 1212121 --game connect4", "already over"),
        ("move classic a1 --game chess", "unknown game \"chess\""),
        ("move classic a1 --game 30x3x3", "3 to 26 cells a side"),
        ("move nobody a1 --game five", "no plugin \"nobody\""),
        ("move ./missing.so a1 --game five", "no plugin \"./missing.so\""),
        ("move classic:genius a1 --game five", "it has random, smart"),
        ("move classic: a1 --game five", "not an engine"),
        ("teach learner a1 --game five --as first", "not finished"),
        ("teach classic 1212121 --game connect4 --as first", "classic does not learn"),
        ("match classic classic --game five --games 0", "--games"),
        ("move classic a1 --game five --nodes 0", "--nodes"),
    ] {
        home.refuses(words, cause);
    }
}

#[test]
fn a_bad_line_gets_an_error_in_its_place_and_the_rest_go_on() {
    let home = Home::new();
    let input =
        [b"\xef\xbb\xbfa1 b1 a2\r\n\na1 a1\n\xff\n", &[b' '; 2 << 20][..], b"\nA1B1A2"].concat();
    let ran = home.run_with("move classic - --game tictactoe", &input);
    let expected = [
        "a3",
        "b2",
        "error: move 2: a1 is occupied",
        "error: move 1: \"\u{fffd}\" is not a cell such as b2",
        "error: the line is over the limit of 1 MiB",
        "a3",
    ];
    assert_eq!((ran.status, ran.out.lines().collect::<Vec<_>>()), (2, expected.to_vec()));
    let ran = home.run_with("move classic - --game tictactoe --json", "a1 a1\n\n");
    assert_eq!(ran.out, "{\"error\":\"move 2: a1 is occupied\"}\n{\"move\":\"b2\"}");
}

#[test]
fn each_line_is_answered_before_the_next_is_read_and_a_closed_pipe_ends_quietly() {
    let home = Home::new();
    let mut child = home.start_piped("move classic - --game tictactoe");
    let mut input = child.stdin.take().unwrap();
    let output = child.stdout.take().unwrap();
    writeln!(input).unwrap();
    assert_eq!(BufReader::new(output).lines().next().unwrap().unwrap(), "b2");
    writeln!(input).unwrap();
    drop(input);
    let ended = child.wait_with_output().unwrap();
    assert!(ended.status.success() && ended.stderr.is_empty(), "{ended:?}");
}

#[test]
fn a_seed_fixes_the_run_and_not_each_line() {
    let home = Home::new();
    let run = |seed| {
        home.run_with(&format!("move classic:random - --game gomoku --seed {seed}"), "\n".repeat(8))
            .out
    };
    let first = run(1);
    assert_eq!(first, run(1));
    assert_ne!(first, run(2));
    assert!(first.lines().any(|line| !first.starts_with(line)));
}

#[test]
fn a_limit_in_nodes_makes_a_search_repeatable_and_leaves_other_plugins_their_time() {
    let home =
        Home::with_file("it.py", "def choose_move(request):\n print(request.time)\n return 0, 0");
    let analyse = |nodes| {
        home.json(&format!("analyze alphabeta h8_h9 --game gomoku --seed 1 --nodes {nodes}"))
    };
    let small = analyse(500);
    assert_eq!(small["moves"], analyse(500)["moves"]);
    assert!(small["depth"].count() < analyse(50_000)["depth"].count());
    home.json("move ./it.py _ --game tictactoe --nodes 500");
    assert_eq!(home.log("it.py"), "1.0\n");
}

#[test]
fn a_match_is_counted_for_the_first_engine_and_repeats_with_its_seed() {
    let home = Home::new();
    let words = "classic classic:random --game tictactoe --games 50 --seed 1";
    let result = home.pair(words);
    assert_eq!(result, home.pair(words));
    assert_eq!([&result["a"], &result["b"]], ["classic:smart", "classic:random"]);
    assert_eq!([result.games(), result["forfeits"].count()], [50, 0]);
    assert!(result["elo"].number() > result["elo_margin"].number());
}

#[test]
fn every_engine_fills_a_board_to_the_last_cell() {
    let home = Home::new();
    let is_drawn = |engine: &str, game| {
        let result =
            home.pair(&format!("{engine} classic --game {game} --games 2 --nodes 500 --seed 1"));
        assert_eq!(result["draws"], 2, "{result}");
    };
    for plugin in home.json("engines --game 3x8x8,gravity").rows() {
        for level in plugin["levels"].rows() {
            is_drawn(&format!("{}:{}", plugin["id"].text(), level.text()), "3x8x8,gravity");
        }
    }
    is_drawn("alphabeta", "9x9x9");
    is_drawn("defender", "9x9x9");
}

#[test]
fn each_level_beats_the_one_below_and_simple_play_beats_each_games_easiest_opponent() {
    let home = Home::new();
    for (stronger, weaker, game) in [
        ("classic:smart", "classic:random", "tictactoe"),
        ("classic:smart", "learner:original", "tictactoe"),
        ("classic:smart", "classic:random", "connect4"),
        ("alphabeta:easy", "classic:smart", "connect4"),
        ("alphabeta:normal", "alphabeta:easy", "connect4"),
        ("alphabeta:hard", "alphabeta:normal", "connect4"),
        ("classic:smart", "defender", "five"),
    ] {
        let result = home
            .pair(&format!("{stronger} {weaker} --game {game} --games 40 --time 60000 --seed 1"));
        assert!(result["wins"].as_u64() > result["losses"].as_u64(), "{game}: {result}");
    }
}

#[test]
fn with_no_display_the_window_says_so() {
    Home::new().fails("", "no display");
}
