//! Opening rules in matches, and the `openings` command.

use std::collections::HashSet;

use ai_api::{Board, Cell, notation};

use crate::support::{Home, Json};

/// The black player and the board of each game that a match saved in `games`.
fn saved(home: &Home, count: usize) -> Vec<(String, Board)> {
    let read = |number| {
        let game = home.json(&format!("convert games/game-{number:05}.txt --to moves"));
        let board = notation::parse(game["game"].text().parse().unwrap(), game["text"].text());
        (game["first"].text().to_owned(), board.unwrap())
    };
    (1..=count).map(read).collect()
}

#[test]
fn under_pro_every_engine_begins_in_the_centre_and_then_keeps_away() {
    let home = Home::new();
    home.json("match classic tactician:easy --game standard --games 4 --nodes 2000 --opening pro --save games");
    for (_, board) in saved(&home, 4) {
        let moves = board.moves();
        let centre = Cell::new(7, 7);
        assert!(moves[0] == centre && moves[2].distance(centre) > 2, "\n{board}");
    }
}

#[test]
fn under_swap2_results_follow_the_engines_whichever_colour_they_take() {
    let home = Home::new();
    let words =
        "match tactician:hard classic:random --game gomoku --games 8 --nodes 20000 --seed 1";
    let pair = &home.json(&format!("{words} --opening swap2 --save games"))["pairs"][0];
    assert_eq!((&pair["wins"], &pair["forfeits"]), (&8.into(), &0.into()));
    // Random stones mostly favour Black, so it takes Black in some of the games that it does not
    // open.
    let as_black = saved(&home, 8).into_iter().filter(|(black, _)| black == "tactician:hard");
    assert!(as_black.count() > 4);
}

#[test]
fn an_opening_rule_is_refused_where_it_makes_no_sense() {
    for (rest, cause) in [
        ("connect4 --opening pro", "five in a row"),
        ("5x5x5 --opening pro", "7×7"),
        ("gomoku --opening soosyrv8", "soosyrv8 is for renju"),
        ("gomoku --opening swap3", "pro or swap2"),
        ("gomoku --opening pro --openings file", "cannot be used with"),
    ] {
        Home::new().refuses(&format!("match classic defender --games 1 --game {rest}"), cause);
    }
}

#[test]
fn openings_differ_and_a_match_can_start_from_them() {
    // The solver judges the last game, and must be able to prove a draw.
    for (game, nodes) in
        [("tictactoe", 5000), ("gomoku", 5000), ("renju", 5000), ("5x5x4,gravity", 1_000_000)]
    {
        let home = Home::new();
        let ran = home.run(&format!("openings --game {game} --count 4 --nodes {nodes} --seed 1"));
        let distinct: HashSet<&str> = ran.out.lines().collect();
        assert!(ran.status == 0 && distinct.len() == 4, "{ran:?}");
        home.write("openings", ran.out);
        home.json(&format!("match classic defender --game {game} --games 8 --openings openings"));
    }
}

#[test]
fn openings_are_drawn_with_best_play_and_run_out_when_only_mirror_images_are_left() {
    let home = Home::new();
    // Of the 12 ways to begin tic-tac-toe with two moves, 5 are drawn.
    let ran = home.run("openings --game tictactoe --count 12 --plies 2 --nodes 1000000 --seed 1");
    ran.reported(1, "only 5");
    let scores = home.run_with("solve - --game tictactoe", &ran.out).out;
    assert!(scores.lines().all(|line| line.ends_with(" 0")), "{scores}");
}

#[test]
fn under_renjus_rules_engines_with_and_without_analysis_finish_games_that_open_again() {
    for rule in ["rif", "yamaguchi", "soosyrv8", "taraguchi10"] {
        let home = Home::new();
        let pair = home.pair(&format!(
            "tactician:hard classic --game renju --games 2 --nodes 20000 --opening {rule} --save games"
        ));
        assert_eq!((&pair["wins"], &pair["forfeits"]), (&2.into(), &0.into()), "{rule}");
        for (number, (_, board)) in (1..).zip(saved(&home, 2)) {
            let sgf = home.run(&format!("convert games/game-{number:05}.txt --to sgf")).out;
            assert!(sgf.contains(&format!("IRSTART[{rule} ")), "{sgf}");
            let position = notation::format_position(&board).replace(' ', "_");
            assert!(home.json(&format!("position {position} --game renju"))["opening"].is_string());
        }
    }
}
