//! `inarow ladder` and `inarow course`.

use crate::support::{Home, Json};

/// The share of the points that `one` takes from `other`.
fn score(home: &Home, game: &str, [one, other]: [&str; 2], games: usize) -> f64 {
    let played = home
        .json(&format!("match {one} {other} --game {game} --games {games} --time 50 --seed 2027"));
    let count = |field| played["pairs"][0][field].as_f64().unwrap();
    (count("wins") + count("draws") / 2.0) / games as f64
}

fn check_steps(game: &str) {
    let home = Home::new();
    let ladder = home.json(&format!("ladder --game {game}"));
    let engines: Vec<&str> = ladder.rows().iter().map(|rung| rung["engine"].text()).collect();
    let lowest = score(&home, game, [engines[0], "classic:random"], 400);
    let steps: Vec<f64> =
        engines.windows(2).map(|it| score(&home, game, [it[1], it[0]], 400)).collect();
    println!("{game}: {lowest:.3} against chance, then {steps:.3?}");
    assert!(lowest < 0.75 && steps.iter().all(|step| (0.58..=0.85).contains(step)));
}

#[test]
fn each_rung_of_tic_tac_toe_is_a_step_above_the_last() {
    check_steps("tictactoe");
}

#[test]
#[ignore = "it takes minutes; `make check-ladders` runs it"]
fn each_rung_of_the_larger_games_is_a_step_above_the_last() {
    for game in ["connect4", "five", "gomoku", "renju"] {
        check_steps(game);
    }
}

#[test]
fn the_ladder_and_the_course_are_listed_in_order_and_a_game_without_them_has_empty_lists() {
    let home = Home::new();
    let ladder = home.json("ladder --game gomoku");
    assert!(
        ladder[0]["name"] == "Snail" && ladder[0]["rating"].is_u64() && ladder.rows().len() == 10
    );
    let course = home.json("course --game connect4");
    assert!(
        course[0]["position"] == "112233" && course[0]["goal"] == "win" && course[0]["moves"] == 1
    );
    assert_eq!(course[0]["accepted"].rows(), ["4"]);
    for command in ["ladder", "course"] {
        assert!(home.json(&format!("{command} --game 8x8x4")).rows().is_empty());
    }
}
