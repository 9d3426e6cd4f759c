//! `convert`, and the flags for reading files that other commands share.

use crate::support::Home;

const SGF: &str = "(;GM[4]SZ[15]PB[Ann];B[hh];W[ig](;B[ji])(;B[aa]))(;SZ[15];B[ao])";

#[test]
fn moves_are_one_line_a_game_whatever_the_extension() {
    let home = Home::with_file("games.psq", SGF);
    let ran = home.run("convert games.psq --to moves");
    assert_eq!((ran.status, &*ran.out, &*ran.err), (0, "h8 i9 j7\na1", ""));
}

#[test]
fn a_game_passes_through_every_format_on_standard_input() {
    let home = Home::new();
    let sgf = home.run_with("convert - --to sgf --game 20x12x5", "t12 a1").out;
    let psq = home.run_with("convert - --to psq", sgf).out;
    assert_eq!(psq, "Piskvorky 20x12, 0:0, 0\n20,1,0\n1,12,0\n-1");
    let ran = home.run_with("convert - --to moves --game five", psq);
    assert_eq!(ran.out, "t12 a1");
    assert!(ran.err.contains("holds 20x12x5, which is used in place of five"), "{ran:?}");
}

#[test]
fn a_set_up_is_printed_as_moves_when_some_lead_to_it() {
    let sgf = "(;AB[hh][ji]AW[ig])(;SZ[3]AB[aa:ca][ab]AW[bb][cb][ac])(;AB[aa][bb])";
    let ran = Home::new().run_with("convert - --to moves", sgf);
    assert_eq!(ran.out, "h8 i9 j7\na3 b2 b3 c2 a2 a1 c3\nfirst=a15,b14 turn=second");
}

#[test]
fn a_saved_tournament_game_opens_with_its_rules_and_players() {
    let home = Home::new();
    home.json("match classic:random defender --game 5x4x3,gravity --games 1 --save out");
    let game = home.json("convert out/game-00001.txt --to moves");
    assert_eq!(game["game"], "5x4x3,gravity");
    assert_eq!(game["first"], "classic:random");
    assert!(game["result"].is_string(), "{game}");
}

#[test]
fn a_refusal_names_the_file_the_place_and_the_cause_and_prints_no_game() {
    let home = Home::with_file("twice.sgf", "\n(;B[hh]\n;W[hh])");
    home.write("mixed.txt", "# game: gomoku\nh8\n# game: connect4\n44");
    for (words, cause) in [
        ("twice.sgf --to moves", "twice.sgf: line 3, move 2: h8 is occupied"),
        ("mixed.txt --to psq", "not connect4"),
        ("missing.sgf --to moves", "missing.sgf: the file cannot be read"),
        ("- --to moves", "standard input: no game was found"),
    ] {
        home.refuses(&format!("convert {words}"), cause);
    }
}

#[test]
fn a_bad_game_among_good_ones_is_named_and_the_rest_are_printed() {
    let ran =
        Home::new().run_with("convert - --to moves", include_str!("../inputs/one-bad-game.sgf"));
    assert_eq!((ran.status, &*ran.out), (2, "h8 i9 j7\ng7 g8"));
    assert_eq!(ran.err.trim(), "error: standard input: game 2: line 2, move 3: h8 is occupied");
}

#[test]
fn warnings_are_in_the_json_and_are_told_once_for_all_games() {
    let home = Home::with_file("cut.sgf", include_str!("../inputs/cut-short.sgf"));
    assert_eq!(
        home.json("convert cut.sgf --to sgf --game renju")["warnings"],
        serde_json::json!(["The record is cut short, and is read as far as it goes."])
    );
    let ran = home.run_with("convert - --to psq", SGF);
    let warnings =
        ran.err.lines().filter_map(|line| line.strip_prefix("warning: standard input: "));
    assert_eq!(
        Vec::from_iter(warnings),
        [
            "game 1: Variations, comments and marks are left out: SGF and RenLib libraries hold them.",
            "The rules are not stated, so gomoku is assumed."
        ]
    );
}

#[test]
fn convert_and_solve_take_the_flags_that_their_refusals_name() {
    let home = Home::new();
    for (text, flag, moves) in [
        (include_str!("../inputs/scored.txt"), "--scored", ["4453", "44"]),
        (include_str!("../inputs/from-zero.txt"), "--from-zero", ["4453", "1127"]),
    ] {
        for command in ["convert - --to moves", "solve - --game connect4"] {
            let refused = home.run_with(command, text);
            let said = refused.out + &refused.err;
            assert!(refused.status == 2 && said.contains(flag), "{said}");
            let out = home.run_with(&format!("{command} {flag}"), text).out;
            assert_eq!(Vec::from_iter(out.lines().filter_map(|it| it.split(' ').next())), moves);
        }
    }
    assert_eq!(home.run_with("convert - --to moves --join", "h8 i9 j7\nk6").out, "h8 i9 j7 k6");
}

#[test]
fn a_match_starts_from_gomocups_openings() {
    let home = Home::with_file("offsets.txt", include_str!("../inputs/offsets.txt"));
    home.json(
        "match classic classic:random --game gomoku --games 4 --openings offsets.txt --save out",
    );
    for (file, opening) in
        [("out/game-00001.txt", "h8 i9 j7 "), ("out/game-00003.txt", "e4 f4 d6 h5 ")]
    {
        assert!(home.run(&format!("convert {file} --to moves")).out.starts_with(opening));
    }
}

#[test]
fn positions_on_standard_input_may_end_in_cr_and_be_utf_16() {
    let text = include_str!("../inputs/positions-cr.txt");
    let utf_16 = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [text.as_bytes().to_vec(), utf_16] {
        assert_eq!(Home::new().run_with("solve - --game connect4", bytes).out, "44 1\n4453 -2");
    }
}

#[test]
fn an_animation_or_a_web_page_is_of_the_first_game_and_says_so() {
    let home = Home::with_file("games.sgf", SGF);
    let gif = home.command("convert games.sgf --to gif").output().unwrap();
    assert!(gif.status.success() && gif.stdout.starts_with(b"GIF89a"));
    assert!(String::from_utf8_lossy(&gif.stderr).contains("only the first of 2 is printed"));
    home.refuses("convert games.sgf --to gif --json", "--json cannot hold it");

    let page = home.run("convert games.sgf --to html");
    assert_eq!((page.status, page.out.matches("<!doctype html>").count()), (0, 1));
    assert!(page.out.contains("<title>Ann — White</title>"));
    assert!(page.err.contains("only the first of 2 is printed"));
    let pages = home.run("convert games.sgf --to html --json").json_lines();
    assert!(pages.len() == 2 && pages[0]["text"] == page.out);
}
