//! `solve` and `analyze`.

use ai_api::{Outcome, Rules, Side, notation};
use serde_json::{Value, json};

use crate::support::Home;

#[test]
fn solve_gives_the_published_scores() {
    let home = Home::new();
    let ran = home.run_with("solve - --game connect4 --each", "\n4\n");
    assert_eq!(ran.out, " -2 -1 0 1 0 -1 -2\n4 -4 -2 -2 -1 -2 -2 -4");
    assert_eq!(home.run("solve 4455 --game connect4").out, "4455 18");
    assert_eq!(home.run("solve _ --game 6x4x4,gravity").out, " -1");
    assert_eq!(
        home.run("solve a1_b1_a2_b2 --game tictactoe --each").out,
        "a1 b1 a2 b2 x x -3 x x -3 3 0 -3"
    );
    assert_eq!(home.json("solve 444444 --game connect4 --each")["scores"][3], Value::Null);
}

#[test]
fn the_book_and_the_table_can_be_left_out() {
    let home = Home::new();
    let nodes = |flags: &str| {
        let ran = home
            .run_with(&format!("solve - --game connect4 --json {flags}"), "44444432\n44444432\n");
        let answers: Vec<Value> =
            ran.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
        assert!(answers[0]["score"] == answers[1]["score"] && answers[0]["micros"].is_u64());
        [0, 1].map(|line| answers[line]["nodes"].as_u64().unwrap())
    };
    let ([first, again], cold) = (nodes("--no-book"), nodes("--no-book --cold"));
    assert!(again < first);
    assert_eq!((nodes(""), cold), ([0, 0], [first, first]));
}

#[test]
fn out_of_time_they_say_that_nothing_is_proven() {
    let home = Home::new();
    assert!(home.run("solve _ --game 9x6x4,gravity --time 20").out.ends_with(" (not proven)"));
    let solved = home.json("solve _ --game 9x6x4,gravity --time 20");
    assert!(solved["proven"] == false && solved["score"].is_null(), "{solved}");
    let analysed = home.json("analyze solver _ --game 9x6x4,gravity --time 20");
    assert!(analysed["proven"].is_null() && analysed["best"].is_string(), "{analysed}");
}

#[test]
fn analyze_streams_every_move_and_its_line_ends_as_it_says() {
    let home = Home::new();
    let ran = home.run("analyze solver 4 --game connect4 --time 60000 --stream --json");
    let reports: Vec<Value> =
        ran.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let last = reports.last().unwrap();
    assert!(reports.len() > 7 && reports[0]["moves"][6]["proven"].is_null());
    assert_eq!(
        (&last["best"], &last["proven"], &last["plies"]),
        (&json!("4"), &json!("loss"), &json!(40))
    );
    let scores: Vec<_> = last["moves"]
        .as_array()
        .unwrap()
        .iter()
        .map(|each| each["score"].as_i64().unwrap())
        .collect();
    assert_eq!(scores, [-1, -2, -2, -2, -2, -4, -4]);
    let line: String =
        last["line"].as_array().unwrap().iter().map(|column| column.as_str().unwrap()).collect();
    let end = notation::parse(Rules::FOUR_IN_A_ROW, &format!("4{line}")).unwrap();
    assert_eq!((end.outcome(), end.moves().len()), (Some(Outcome::Win(Side::First)), 41));
}

#[test]
fn what_cannot_be_solved_or_analysed_is_bad_input() {
    let home = Home::new();
    for (words, cause) in [
        ("solve _ --game gomoku", "no plugin can solve gomoku"),
        ("solve 1212121 --game connect4", "already over"),
        ("solve 4 --game connect4 --engine classic", "does not solve"),
        ("analyze classic 4 --game connect4", "does not analyse"),
    ] {
        let ran = home.run(words);
        assert!(ran.status == 2 && ran.err.contains(cause), "{ran:?}");
    }
}
