use inarow_core::record::RulesHint;

use crate::{all_read_as, check, named, names, outcome};

#[test]
fn the_main_line_is_read_from_every_form() {
    all_read_as(
        "gomoku: h8 i9 j7",
        &[
            "(;FF[4]GM[4]SZ[15];B[hh];W[ig];B[ji])",
            "(;GM[1]RU[Japanese];B[hh];W[ig];B[ji])",
            "(;GM[5];;B[hh];;W[ig];B[ji];)",
            "(;B[hh]W[ig]B[ji]SZ[15])",
            "(SZ[15];B[hh];W[ig];B[ji])",
            "(;SZ[15];B[HH];W[IG];B[JI])",
            "(;sz[15];b[hh];w[ig];b[ji])",
            "(;SiZe[15];Black[hh];White[ig];Black[ji])",
            "(\r\n ;SZ [ 15 ]\r\n\r\n ;B [hh]\r\n ;W[ig] ;B[ji]\r\n)",
            "(;B[hh](;W[ig](;B[ji])(;B[hh]))(;W[aa];B[bb];W[cc]))",
            r"(;C[a \] ;B[aa\] ) \\];B[hh]C[see [1] there];W[ig];B[ji])",
            "(;B[hh];W[ig];B[ji];W[tt];B[])",
            "(;B[hh];AW[ig]AB[ji])",
            "(;W[hh];B[ig];W[ji])",
            "My game (a short one):\n(;B[hh];W[ig];B[ji])\nBye (;)",
            "(;C[\nPiskvorky 20x20\n# game: five\n];B[hh];W[ig];B[ji])",
        ],
    );
}

#[test]
fn each_game_has_its_own_size_and_rules() {
    check(&[
        ("(;SZ[20];B[tt])\n(;SZ[3];B[aa])", "20x20x5: t1 | tictactoe: a3"),
        ("(;SZ[9:4]RU[9x4x3,exact];B[ia])", "9x4x3,exact: i4"),
    ]);
    let given = RulesHint::Given("6x6x4".parse().unwrap());
    assert_eq!(outcome("(;SZ[6];B[aa])", given), "6x6x4: a6");
    assert_eq!(outcome("(;B[aa])", given), "6x6x4: a6");
    assert_eq!(outcome("(;SZ[6]RU[6x6x3];B[aa])", given), "6x6x3: a6");
}

#[test]
fn set_up_stones_stay_a_set_up() {
    check(&[
        ("(;AE[aa:oo]AB[hh][ji]AW[ig])", "gomoku: first=h8,j7 second=i9 turn=second"),
        ("(;AB[hh];W[ig];B[ji])", "gomoku: first=h8 turn=second i9 j7"),
        ("(;SZ[5]AB[aa:ba]AW[ac:bc])", "5x5x5: first=a5,b5 second=a3,b3 turn=first"),
        ("(;AB[aa][bb][cc]AW[dd]PL[B])", "gomoku: first=a15,b14,c13 second=d12 turn=first"),
    ]);
}

#[test]
fn names_follow_their_colour() {
    assert_eq!(names(r"(;PB[A\]n\\n]PW[Bob];B[hh])"), named(r"A]n\n", "Bob"));
    assert_eq!(names("(;PB[Ann]PW[Bob];W[hh])"), named("Bob", "Ann"));
    assert_eq!(names("(;PB[ ]PW[?];B[hh])"), [None, None]);
}

#[test]
fn what_cannot_be_played_is_refused_with_its_place() {
    check(&[
        ("(;B[hh]\n;W[hh])", "line 2, move 2: h8 is occupied"),
        ("(;AB[hh]AW[hh])", "line 1: the set-up is not a position: h8 is given twice"),
        ("(;B[hh];W[tt];B[aa])", "line 1, move 2: the same side moves twice in a row"),
        ("(;B[pp])", "line 1, move 1: “pp” is off the 15×15 board"),
        ("(;B[h8])", "line 1, move 1: “h8” is not a move"),
        (
            "(;SZ[3];B[aa];W[ab];B[ba];W[bb];B[ca];W[cb])",
            "line 1, move 6: the game is already over",
        ),
        (
            "(;B[hh];\nAB[aa][bb][cc]AW[dd])",
            "line 2: 3 black and 1 white set-up stones fit no game in which turns alternate",
        ),
        (
            "(;SZ[3]AB[aa:ca]AW[ac:cc])",
            "line 1: the set-up stones fit no game: it would have ended before they were all played",
        ),
        ("(;B[hh];AE[hh])", "line 1: stones are taken off the board, which no move can do"),
        ("(;SZ[27])", "line 1: “27” is not a board size: a board is 3 to 26 cells a side"),
        ("(;SZ[big])", "line 1: “big” is not a board size: a board is 3 to 26 cells a side"),
        ("(;SZ[9]RU[8x8x5])", "line 1: the rules 8x8x5 do not match the board size “9”"),
        ("(;GM[2];B[dd])", "line 1: GM[2] is a record of another kind of game"),
        (
            "\n(;B[hh]\n;W[ig]",
            "line 2: the game that starts here is cut off before its closing parenthesis",
        ),
        ("(;B[hh]\n;W[ig", "line 2: the value that starts here has no closing bracket"),
        ("(;B[hh]\n;Wig])", "line 2: “Wig])” is not SGF"),
    ]);
}
