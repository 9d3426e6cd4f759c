use crate::support::Home;

const SGF: &str = "(;GM[4]SZ[15]PB[Ann];B[hh];W[ig](;B[ji])(;B[aa]))(;SZ[15];B[ao])";

#[test]
fn moves_are_one_line_a_game_whatever_the_extension() {
    let home = Home::new();
    home.write("games.psq", SGF);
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
    let home = Home::new();
    home.write("twice.sgf", "(;B[aa])\n(;B[hh]\n;W[hh])");
    home.write("mixed.txt", "# game: gomoku\nh8\n# game: connect4\n44");
    for (words, cause) in [
        ("twice.sgf --to moves", "twice.sgf: line 3, move 2: h8 is occupied"),
        ("mixed.txt --to psq", "not connect4"),
        ("missing.sgf --to moves", "missing.sgf: the file cannot be read"),
        ("- --to moves", "standard input: no game was found"),
    ] {
        let ran = home.run(&format!("convert {words}"));
        assert!(ran.status == 2 && ran.out.is_empty() && ran.err.contains(cause), "{ran:?}");
    }
}
