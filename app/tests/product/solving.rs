//! `solve` and `analyze`.

use ai_api::{Outcome, Rules, Side, notation};
use serde_json::Value;

use crate::support::{Home, Json};

#[test]
fn solve_gives_the_published_scores() {
    let home = Home::new();
    let ran = home.run_with("solve - --game connect4 --each", "\n4\n");
    assert_eq!(ran.out, " -2 -1 0 1 0 -1 -2\n4 -4 -2 -2 -1 -2 -2 -4");
    home.prints("solve 4455 --game connect4", "4455 18");

    home.prints("solve a1_b1_a2_b2 --game tictactoe --each", "a1 b1 a2 b2 x x -3 x x -3 3 0 -3");
    assert_eq!(home.json("solve 444444 --game connect4 --each")["scores"][3], Value::Null);
}

#[test]
fn the_book_and_the_table_can_be_left_out() {
    let home = Home::new();
    let nodes = |flags: &str| {
        let words = format!("solve - --game connect4 --json {flags}");
        let answers = home.run_with(&words, "44444432\n44444432\n").json_lines();
        assert!(answers[0]["score"] == answers[1]["score"] && answers[0]["micros"].is_u64());
        [0, 1].map(|line| answers[line]["nodes"].count())
    };
    let [first, again] = nodes("--no-book");
    assert!(again < first);
    assert_eq!(nodes("--no-book --cold"), [first, first]);
    assert_eq!(nodes(""), [0, 0]);
}

#[test]
fn at_either_limit_they_say_that_nothing_is_proven() {
    let home = Home::new();
    assert!(home.run("solve _ --game 9x6x4,gravity --time 20").out.ends_with(" (not proven)"));
    let solved = home.json("solve _ --game 9x6x4,gravity --nodes 5000");
    assert!(solved["proven"] == false && solved["score"].is_null(), "{solved}");
    let analysed = home.json("analyze solver _ --game 9x6x4,gravity --time 20");
    assert!(analysed["proven"].is_null() && analysed["best"].is_string(), "{analysed}");
}

#[test]
fn analyze_streams_every_move_and_its_line_ends_as_it_says() {
    let home = Home::new();
    let reports =
        home.run("analyze solver 4 --game connect4 --time 60000 --stream --json").json_lines();
    let last = reports.last().unwrap();
    assert!(reports.len() > 7 && reports[0]["moves"][6]["proven"].is_null());
    assert!(last["best"] == "4" && last["proven"] == "loss" && last["plies"] == 40, "{last}");
    assert_eq!(last["moves"].column("score"), [-1, -2, -2, -2, -2, -4, -4]);
    let line: String = last["line"].rows().iter().map(Json::text).collect();
    let end = notation::parse(Rules::FOUR_IN_A_ROW, &format!("4{line}")).unwrap();
    assert_eq!((end.outcome(), end.moves().len()), (Some(Outcome::Win(Side::First)), 41));
}

#[test]
fn what_cannot_be_solved_or_analysed_is_bad_input() {
    let home = Home::new();
    home.refuses("solve _ --game gomoku", "no plugin can solve gomoku");
    home.refuses("solve 1212121 --game connect4", "already over");
    home.refuses("solve 4 --game connect4 --engine classic", "does not solve");
    home.refuses("analyze classic 4 --game connect4", "does not analyse");
}

#[test]
fn prove_gives_the_line_of_a_win_and_says_none_only_when_it_knows() {
    let home = Home::new();
    let double_three = "f8 a1 g8 o1 h6 a15 h7 o15";
    let trap = "first=f8,g8,h6,h7,m13 second=j10,k11,l12,a1,a3 turn=second";
    let ran =
        home.run_with("prove - --game renju --fours", format!("{trap}\n{double_three}\nh8 h8\n"));
    let lines = Vec::from_iter(ran.out.lines());
    assert!(
        lines[..2] == ["win i9 h8", "none"] && lines[2].starts_with("error: ") && ran.status == 2,
        "{ran:?}"
    );

    let found = home
        .run_with("prove - --game gomoku --json --nodes 100000", double_three)
        .json_lines()
        .remove(0);
    assert!(
        found["result"] == "win" && found["micros"].is_u64() && found["nodes"].is_u64(),
        "{found}"
    );
    let line = Vec::from_iter(found["line"].rows().iter().map(Json::text)).join(" ");
    let end = notation::parse(Rules::GOMOKU, &format!("{double_three} {line}")).unwrap();
    assert_eq!(end.outcome(), Some(Outcome::Win(Side::First)));

    home.prints(
        &format!("prove {} --game gomoku --nodes 1", double_three.replace(' ', "_")),
        "unknown",
    );
    home.prints("prove h8_h9 --game caro --time 60000", "none");
    let refused = home.run("prove 44 --game connect4");
    assert!(refused.status == 2 && refused.err.contains("five in a row"), "{refused:?}");
    assert_eq!(
        home.run("prove h8 --game gomoku --engine alphabeta").err,
        "error: alphabeta does not prove"
    );
}
