use ai_api::{Rules, Side};
use inarow_game::{Ending, Reason};
use inarow_record::{RulesHint, Warning};

use crate::{all_read_as, check, ending, first, names, outcome, read_as, warnings};

#[test]
fn cells_are_read_however_they_are_typed() {
    all_read_as(
        "gomoku: h8 i9 j7 k6",
        &[
            "h8i9j7k6",
            "H8, I9, J7, K6.",
            "h8-i9-j7-k6",
            "h8;i9;j7;k6;;",
            r#"["h8", "i9", "j7", "k6"]"#,
            "1. h8 i9 2. j7 k6",
            "1.h8 2.i9 3.j7 4.k6",
            "1.h8i9 2.j7k6",
            "1.h8,2.i9,3.j7,4.k6",
            "1) h8 i9\r\n\r\n2) j7 k6 resigns\r\n",
            "1. h8\n1... i9\n2. j7\n2... k6",
            "Move\tBlack\tWhite\n1\th8\ti9\n2\tj7\tk6",
            "h8\ri9\rj7\rk6",
            "h8 i9\n\nj7 k6",
            "h8,i9,as usual\nj7,k6,too slow",
            "h8\ni9\nj7\nk6 resigns\ni9 was the mistake",
            "1. h8! {the centre} i9?! (or h9) 2. j7 k6 0-1 # short",
            "Club night, 3 May 2026\n2026\n2026-05-03 19:30\n15x15\n\nh8 i9 j7 k6\n\nSent from my phone",
            "1. Opening\nI should have played g7 here.\nMoves: h8 i9 j7 k6 and Black resigned",
            "```\n> h8 i9 j7 k6\n```",
            "# Game: my best yet\nh8 i9 j7 k6",
            "h8 -> i9 => j7 > k6",
            "h8→i9–j7—k6",
            "h8.i9.j7.k6",
            "h8\\i9+j7:k6",
            "h8、i9；j7、k6。",
            "Ｈ８　Ｉ９　Ｊ７　Ｋ６",
            "1.h8/2.i9/3.j7/4.k6",
            "Move 1: h8 i9\nMove 2: j7 k6",
            "h8 i9 j7 (swap) k6",
            "h8 i9 j7 SWAP white k6",
            "1. h8 2. i9 3. j7 swap2 4. k6 5.",
            "Black h8, White i9, Black j7, White k6",
            "B:h8 W:i9 B:j7 W:k6",
            "Bh8 Wi9 Bj7 Wk6",
            "B[h8];W[i9];B[j7];W[k6]",
            "1. B h8\n2. W i9\n3. B j7\n4. W k6",
            "黑h8白i9黑j7白k6",
            "●h8 ○i9 ●j7 ○k6",
            "Ann vs Bob: h8 i9 j7 k6",
            "h8 i9 j7 k6\ng7 would have been better\nBlack threatens l5, m4 and more here.",
            "h8 i9 j7 k6\n3 . . .\n2 . X .\n1 X . O\n  1 2 3",
        ],
    );
}

#[test]
fn columns_are_read_however_they_are_typed() {
    all_read_as(
        "connect4: 4453",
        &[
            "4453",
            "4 4 5 3",
            "4,4,5,3",
            "4-4-5-3",
            "4\n4\n5\n3\n",
            "1. 4 4 2. 5 3",
            "1. 4\n2. 4\n3. 5\n4. 3",
            "Game 1\n3 May 2026\n25.12.2026\n2026-12-25\n12:30\nRound: 3\n4453\nThanks!",
            "Moves: 4453",
            "4453 unfinished",
            "4 4 5 3.",
            "4/4/5/3",
            "4→4→5→3",
            "[4, 4, 5, 3]",
            "1.4 2.4 3.5 4.3",
            "Red 4 Yellow 4 Red 5 Yellow 3",
            "Red,Yellow\n4,4\n5,3",
            "My best game ever\n4 4 5 3",
            "Red: 1523\nYellow: 1476\nMoves: 42\n4453",
            "Red: 3\nYellow: 2\n\nGame 6: 4453",
            "Moves: 4453\n| | | |\n| |O| |\n|O|X|X|\n 3 4 5",
            "d1 d2 e1 c1",
        ],
    );
}

#[test]
fn a_line_is_a_game_unless_the_lines_belong_together() {
    check(&[
        ("4453\n\n1122\n7", "connect4: 4453 | connect4: 1122 | connect4: 7"),
        ("1212\n121", "connect4: 1212121"),
        ("1. h8 i9\n2. j7\n1. h8 h9", "gomoku: h8 i9 j7 | gomoku: h8 h9"),
        ("h8 i9\nh8 h9", "gomoku: h8 i9 | gomoku: h8 h9"),
        (
            "# game: five\nb2\n# game: five\n# game: 12x4x4,gravity\n12 1",
            "five: b2 | five:  | 12x4x4,gravity: 12 1",
        ),
    ]);
    let many = "4453\n".repeat(1000);
    assert_eq!(read_as(&many), vec!["connect4: 4453"; 1000].join(" | "));
}

#[test]
fn a_bare_list_takes_the_named_game_then_the_current_one_then_the_usual_one() {
    let big: Rules = "20x20x5".parse().unwrap();
    let unnamed = "line 1: t20 is outside 15×15 and no board is named: put a line such as \
                   “# game: 20x20x5” first";
    for (text, hint, expected) in [
        ("b2 a1", RulesHint::None, "tictactoe: b2 a1"),
        ("b2 d1", RulesHint::None, "gomoku: b2 d1"),
        ("t20", RulesHint::None, unnamed),
        ("t20", RulesHint::Preferred(Rules::GOMOKU), unnamed),
        ("t20", RulesHint::Preferred(big), "20x20x5: t20"),
        ("t20 t20", RulesHint::Preferred(big), "line 1, move 2: t20 is occupied"),
        ("b2 a1", RulesHint::Preferred(Rules::FIVE_IN_A_ROW), "five: b2 a1"),
        ("k11", RulesHint::Preferred(Rules::FIVE_IN_A_ROW), "gomoku: k11"),
        ("44", RulesHint::Preferred(Rules::GOMOKU), "connect4: 44"),
        (
            "k11",
            RulesHint::Given(Rules::FIVE_IN_A_ROW),
            "line 1, move 1: “k11” is off the 10×10 board",
        ),
        ("# game: five\nb2", RulesHint::Given(big), "five: b2"),
    ] {
        assert_eq!(outcome(text, hint), expected, "{text} with {hint:?}");
    }
}

#[test]
fn a_damaged_game_is_refused_and_not_read_short() {
    check(&[
        ("h8 i9\nj7 h8 k6 k6", "gomoku: h8 i9 | game 2: line 2, move 4: k6 is occupied"),
        ("h8\ni9\nj7\ni9", "line 4, move 4: i9 is occupied"),
        ("h8 i9 jj7 k6", "line 1, move 3: “jj7” is not a move"),
        ("h8 i9 j7 k", "line 1, move 4: “k” is not a move"),
        ("h8\njj7\ni9", "line 2, move 2: “jj7” is not a move"),
        ("h8i9j0", "line 1, move 3: “j0” is not a move"),
        (
            "h8 i9 (or\nj7) k6",
            "line 1: a bracket is not closed: in a list of moves, a remark must end on its line",
        ),
        ("h8\ni9 too slow\nj7", "line 2, move 2: “too” is not a move"),
        ("4\n4 good\n5", "line 2, move 2: “good” is not a move"),
        ("4 4 then 5 3", "line 1, move 3: “then” is not a move"),
        ("Threats: h8 i9 j7", "line 1, move 1: “Threats” is not a move"),
        ("h8 j7 black i9 i8 white", "line 1, move 3: “black” is not a move"),
        ("B h8 W i9 W j7", "line 1, move 3: the same side moves twice in a row"),
        ("1. 445\n2. 112", "line 2, move 4: the move number 2 is out of order"),
        ("# game: connect4\n44x3", "line 2, move 1: “44x3” is not a move"),
        ("12 games were played", "line 1: “games” is not a move"),
        ("1,23,Ann\n2,16,Bob", "line 1: “Ann” is not a move"),
        ("Moves: 42", "line 1: “42” is not a move"),
        ("1. h8 i9\n2. j7 kk6", "line 2, move 4: “kk6” is not a move"),
        ("1. h8 i9\n4. j7", "line 2, move 3: the move number 4 is out of order"),
        ("445x3", "line 1: “445x3” is not a move"),
        ("4444444", "line 1, move 7: column 4 is full"),
        ("448", "line 1, move 3: there is no column 8: they run from 1 to 7"),
        ("12121211", "line 1, move 8: the game is already over"),
        ("# game: connect4\nd2", "line 2, move 1: d2 has a free cell below it"),
        (
            "# game: five\n44",
            "line 2, move 1: 44 is a column number, but five has no gravity and needs cells such as b2",
        ),
        (
            "\n# game: 30x30x5\nh8",
            "line 2: “30x30x5” is not a known game: write one such as gomoku or 7x6x4,gravity",
        ),
    ]);
    all_read_as(
        "no game was found: it is not SGF, PSQ or a list of moves such as h8 i9 or 4453",
        &["", "\n \n", "Dear Ann (;) see you at 7 or so", "# first: Ann"],
    );
}

#[test]
fn a_saved_forfeit_reopens_with_its_ending() {
    let text = "# game: gomoku\n# first: a\n# second: b\n# result: second wins\n\
                # forfeit: a crashed\nh8 i9\n";
    let remark = Some("a crashed".to_owned());
    assert_eq!(
        first(text).ending(),
        Some(Ending { remark, ..Ending::win(Side::Second, Reason::Forfeit) })
    );
}

#[test]
fn names_are_short_plain_lines() {
    let text =
        format!("# game: five\n# FIRST: \u{1b}[1m<b>A\u{202e}nn\n# second: {}\nb2", "я".repeat(99));
    assert_eq!(names(&text), ["[1m<b>A nn", &"я".repeat(64)]);
}

#[test]
fn each_sides_moves_may_have_a_line() {
    all_read_as(
        "gomoku: h8 i9 j7",
        &[
            "Black: h8 j7\nWhite: i9",
            "white: i9\n\nBLACK: h8, j7",
            "X: 1. h8 3. j7\nO: 2. i9",
            "Black: h8\nWhite: i9\nBlack: j7",
            "Чёрные: h8 j7\nБелые: i9",
            "Black: Ann\nWhite: Bob\nh8 i9 j7",
            "Black: h8 j7 White: i9",
            "Black: h8 j7\nAnd for the other side:\nWhite: i9",
        ],
    );
    check(&[
        (
            "Black: h8 i9 j7",
            "line 1: one side has 3 moves and the other 0, so they cannot have taken turns",
        ),
        ("Red: 4 5 6\nYellow: 4 5 6", "connect4: 445566"),
        ("B: h8 j7\nW: i9\nB: a1 a2\nW: b1", "gomoku: h8 i9 j7 | gomoku: a1 b1 a2"),
        (
            "Black: h8 j7 k6\nWhite: i9",
            "line 1: one side has 3 moves and the other 1, so they cannot have taken turns",
        ),
    ]);
}

#[test]
fn a_link_is_read_from_its_text() {
    check(&[
        ("See <https://connect4.gamesolver.org/de/?pos=4453>.", "connect4: 4453"),
        ("https://www.playok.com/p/?g=gm+h8i9#1", "15x15x5,exact: h8 i9"),
        ("playok.com/p/?g=gm%2Bh8i9", "15x15x5,exact: h8 i9"),
        ("https://www.gomocalc.com/#/b2a1\ngomocalc.com/#/h8.", "gomoku: b2 a1 | gomoku: h8"),
        ("https://www.gomocalc.com/#/h8h8", "line 1, move 2: h8 is occupied"),
        ("https://www.playok.com/p/?g=gm1234\nh8 i9", "gomoku: h8 i9"),
        (
            "https://www.playok.com/p/?g=gm1234",
            "line 1: the link holds no moves: download the game from its page, and open that file",
        ),
    ]);
    assert_eq!(outcome("gomocalc.com/#/h8", RulesHint::Given(Rules::RENJU)), "renju: h8");
}

#[test]
fn a_pass_means_renju_and_a_result_ends_the_game() {
    check(&[
        ("h8 PASS j7", "renju: h8 pass j7"),
        ("h8\npass\nj7", "renju: h8 pass j7"),
        ("# game: gomoku\nh8 i9 pass", "line 2, move 3: only renju allows a pass"),
    ]);
    for (text, result) in [("h8 i9 1-0", "first"), ("h8\ni9\n0-1", "second"), ("44 ½-½", "draw")]
    {
        assert_eq!(ending(&first(text)), result);
    }
}

#[test]
fn what_is_assumed_or_left_out_is_told() {
    for (text, expected) in [
        ("Hello\nh8 i9 j7 {good}\n# a comment", Warning::TextLeftOut { first_line: 1, lines: 2 }),
        ("h8 i9\nj7 k6", Warning::LinesJoined { first_line: 1 }),
        ("\nh8 i9 j7\nk6", Warning::MayBeOneGame { first_line: 2 }),
        ("1212121 0-1", Warning::ResultContradicted),
        ("44 1", Warning::MayBeScored),
    ] {
        assert_eq!(warnings(text), [expected], "{text}");
    }
    assert_eq!(first("# game: renju\nh8 pass").warnings, []);
    assert_eq!(first("h8").warnings, [Warning::RulesAssumed(Rules::GOMOKU)]);
}

#[test]
fn cells_are_four_in_a_row_if_they_stack_up() {
    check(&[
        ("d1 d2 d3 e1", "connect4: 4445"),
        ("d1 d3", "gomoku: d1 d3"),
        ("a1 a2 b1", "tictactoe: a1 a2 b1"),
        ("a1 a2 b1 b2 c1 c2 d1 d2", "gomoku: a1 a2 b1 b2 c1 c2 d1 d2"),
        ("d1 d2 d3\nd1 d1 d2", "connect4: 444 | game 2: line 2, move 2: d1 is occupied"),
    ]);
}

#[test]
fn labelled_lines_give_the_rules_the_names_and_the_result() {
    all_read_as(
        "renju: h8 i9 j7",
        &[
            "Rule: Renju\nh8 i9 j7",
            "RULES = Soosyrv-8\nMoves: h8 i9 j7",
            "Game: renju\nBoard: 3\nh8 i9 j7",
            "Renju\nh8 i9 j7",
            "h8 i9 j7\nRule: RIF",
            "# game: renju\nSize: 15\nh8 i9 j7",
            "规则：连珠\nh8 i9 j7",
        ],
    );
    check(&[
        ("Size: 19\nh8 s19", "19x19x5: h8 s19"),
        ("Rule: Standard\nBoard: 20x20\nh8", "20x20x5,exact: h8"),
        ("Rule: Gomoku\nSize: 19\nh8", "19x19x5: h8"),
        ("Size: 8x7\n4488", "8x7x4,gravity: 4488"),
        ("Game: Connect Four\nd1", "connect4: 4"),
        ("Rule: renju\nh8\nRule: caro\nh8", "renju: h8 | caro: h8"),
        ("Game 1: h8 i9\nGame 2: j7 k6", "gomoku: h8 i9 | gomoku: j7 k6"),
        (
            "Rule: Pente\nh8",
            "line 1: “Pente” is not a known game: write one such as gomoku or 7x6x4,gravity",
        ),
    ]);
    let game =
        first("Black: Ann\nWhite: Bob (3d)\nDate: 14.03.2026\nh8 i9\nResult: Black resigned");
    assert_eq!(ending(&game), "second by resignation");
    assert_eq!(game.details().date.as_deref(), Some("14.03.2026"));
    assert_eq!(game.names().second.as_deref(), Some("Bob (3d)"));

    let white_first = first("Black: Ann\nWhite: Bob\nW h8 B i9 W j7 White wins");
    assert!(white_first.details().white_began && ending(&white_first) == "first");
    assert_eq!(white_first.names().first.as_deref(), Some("Bob"));
}

#[test]
fn a_result_corrects_rules_that_were_only_assumed() {
    let six = "e8 a1 f8 c1 g8 e1 i8 g1 j8 i1 h8";
    for (text, rules, result) in [
        (format!("{six} 0-1"), "renju", "second by foul"),
        (format!("{six} 1-0"), "gomoku", "first by line"),
        (format!("{six} draw"), "15x15x5,exact", "draw"),
        (format!("{six} o15"), "15x15x5,exact", "unfinished"),
        (format!("# game: gomoku\n{six} 0-1"), "gomoku", "first by line"),
    ] {
        let game = first(&text);
        assert_eq!([game.rules().to_string(), ending(&game)], [rules, result], "{text}");
    }
}

#[test]
fn diagrams_and_tables_are_refused_with_their_place() {
    for text in [
        "1234567\n.......\n...O...\n..OXX..",
        "1 2 3\n| | | |\n| |O| |\n|O|X|X|",
        "+---+---+\n| R | Y |\n+---+---+\n  1   2",
        "⚪⚪⚪\n⚪🟡⚪\n🔴🔴🟡\n1 2 3",
        "0 0 0 0\n0 2 0 0\n1 1 2 0",
        "[[0, 0, 0],\n [0, 2, 0],\n [1, 1, 2]]",
        ". . . .\n. 1 2 .\n. 3 . .",
        "3 . . .\n2 . X .\n1 X . O\nc3 c2",
    ] {
        assert!(read_as(text).contains(": this is a board diagram"), "{text}");
    }
    for text in [
        "game;winner;plies\n1;1;23",
        "game\twinner\tplies\r\n1\t1\t23\r\n2\t2\t16",
        "Results\n\"game\",\"winner\",\"plies\"\n1,1,23\n2,2,16",
        "| game | winner |\n|---|---|\n| 4 | 1 |\n| 5 | 2 |",
        "game winner\n4 1\n5 2",
        "game,plies\n1,19\n2,20",
        "1,1,23\n2,2,16",
        "1 4 4\n2 5 3\n3 1 1",
        "a,b,c,d\n4,4,5,3",
    ] {
        let refusal = read_as(text);
        assert!(
            refusal.ends_with(": this is a table of numbers, not a list of moves"),
            "{text}: {refusal}"
        );
    }
    check(&[
        ("4,4,5,3\n1,1,2,2\n3,3,4,4", "connect4: 4453 | connect4: 1122 | connect4: 3344"),
        (
            "# game: 12x4x4,gravity\n12 1 10\n12 11 1",
            "12x4x4,gravity: 12 1 10 | 12x4x4,gravity: 12 11 1",
        ),
    ]);
}
