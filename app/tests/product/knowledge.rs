//! Learning, from the command line.

use std::collections::BTreeSet;

use ai_api::{Outcome, Rules, Side, notation};

use crate::support::{Home, at_once, random_games};

const TEACH_DIAGONAL: &str = "teach learner:original a1_b1_b2_c1_c3 --game tictactoe --as second";

fn answers_to_a_corner(home: &Home) -> BTreeSet<String> {
    let ran =
        home.run_with("move learner:original - --game tictactoe --seed 1", "a1\n".repeat(100));
    ran.out.lines().map(str::to_owned).collect()
}

#[test]
fn a_defeat_is_remembered_until_it_is_cleared() {
    let home = Home::new();
    assert_eq!(answers_to_a_corner(&home).len(), 8);
    assert!(home.run(TEACH_DIAGONAL).out.contains("Remembered"));
    assert_eq!(answers_to_a_corner(&home), BTreeSet::from(["c3".to_owned()]));
    let shown = &home.json("knowledge show")[0];
    assert!(shown["engine"] == "learner" && shown["game"] == "tictactoe" && shown["games"] == 1);

    assert_eq!(home.run("knowledge clear").status, 1);
    assert_eq!(home.run_with("knowledge clear", "no\n").status, 1);
    assert_eq!(home.json("knowledge clear --yes --game five")["cleared"], 0);
    assert_eq!(home.json("knowledge clear --yes --engine classic")["cleared"], 0);
    assert_eq!(home.games_learned(), 1);
    assert_eq!(home.run_with("knowledge clear", "y\n").status, 0);
    assert_eq!((home.games_learned(), answers_to_a_corner(&home).len()), (0, 8));
}

#[test]
fn a_match_teaches_only_when_asked_to() {
    let home = Home::new();
    home.json("match learner classic --game tictactoe --games 20 --seed 1");
    assert_eq!(home.games_learned(), 0);
    home.json("match learner classic --game tictactoe --games 20 --seed 1 --learn");
    assert!(home.games_learned() > 0);
}

#[test]
fn a_game_that_is_half_learned_is_not_stored() {
    let home = Home::with_plugin("panicking");
    home.fails(
        "teach panicking 1212121 --game connect4 --as second",
        "Test panicking panicked: lost the thread",
    );
    assert_eq!(home.games_learned(), 0);
}

#[test]
fn processes_that_learn_at_once_lose_nothing() {
    let defeats = random_games(Rules::FOUR_IN_A_ROW, 1)
        .filter(|board| board.outcome() == Some(Outcome::Win(Side::First)));
    let games: Vec<String> =
        defeats.take(120).map(|board| notation::format(board.rules(), board.moves())).collect();
    let home = Home::new();
    at_once(games.chunks(30), |share| {
        let words = "teach learner:original - --game connect4 --as second";
        let ran = home.run_with(words, share.join("\n"));
        assert_eq!((ran.status, ran.err.as_str()), (0, ""));
    });
    let exported = home.exported();
    let keys = exported["entries"].as_object().unwrap().keys();
    let boards = keys.filter(|key| key.starts_with("board ")).count();
    assert_eq!((home.games_learned(), boards), (120, 120));
}

#[test]
fn a_damaged_knowledge_base_is_set_aside_with_a_message_and_learning_goes_on() {
    let home = Home::new();
    home.run(TEACH_DIAGONAL);
    let file = ".local/share/inarow/knowledge.redb";
    let whole = std::fs::read(home.path(file)).unwrap();
    home.write(file, &whole[..whole.len() / 2]);
    home.run(TEACH_DIAGONAL).reported(0, "knowledge.redb is damaged");
    assert!(home.path(&format!("{file}.damaged")).exists());
    assert_eq!(home.games_learned(), 1);
}
