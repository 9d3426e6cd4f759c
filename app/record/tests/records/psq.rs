use ai_api::Rules;
use inarow_record::{self as record, Format, RulesHint};

use crate::{all_read_as, check, ending, first, names, outcome, read_as, warnings};

#[test]
fn the_moves_end_where_the_trailer_begins() {
    all_read_as(
        "gomoku: h8 a15 b1",
        &[
            "Piskvorky 15x15, 11:11, 0\n8,8,0\n1,1,10\n2,15,7\n",
            "Piskvorky 15x15, 11:11, 0\n8,8\n1,1\n2,15",
            "Piskvorky 15x15, 11:11, 0\r\n8,8,0\r\n1,1,0\r\n2,15,0\r\na.zip\r\nb.zip\r\n-1\r\n1,15\r\n",
            "Piskvorky 15x15, 11:11, 0\n8,8\n1,1\n2,15\n-1\n2,Freestyle15",
            "Piskvorky 15x15, 11:11, 0\n8,8,0\n1,1,0\n2,15,0\n1,15",
            "Piskvorky 15x15, 11:11, 0\n8,8\n1,1\n2,15\n0,Fast",
            "From: Ann\n\n  PISKVORKY 15X15\n\n8, 8, 0\n\n# odd\n1 ,1 ,0 \n2,15,0\n\nSee you,\nAnn",
            "Piskvorky 15x15; 11:11; 0\n8;8;0\n1\t1\t0\n\"2\",\"15\",\"0\",,",
            "Piskvorky 15x15, 11:11, 0\n1. 8,8,0\n2. 1,1,0\n3. 2,15,0",
        ],
    );
    check(&[("Piskvorky 20x10\n20,1\nPiskvorky 3x3\n2,2", "20x10x5: t10 | tictactoe: b2")]);
}

#[test]
fn two_lines_before_the_error_code_are_the_names() {
    assert_eq!(names("Piskvorky 15x15\n8,8,0\na.zip\nb.zip\n-1\n1,X"), ["a.zip", "b.zip"]);
    assert_eq!(names("Piskvorky 15x15\n8,8,0\nSee you,\nAnn"), ["nobody"; 2]);
}

#[test]
fn play_that_goes_on_after_six_in_a_row_is_exact() {
    let six = "Piskvorky 15x15\n1,1\n1,3\n2,1\n3,3\n3,1\n5,3\n5,1\n7,3\n6,1\n9,3\n4,1\n";
    assert!(read_as(six).starts_with("gomoku: "));
    assert!(read_as(&format!("{six}9,9")).starts_with("15x15x5,exact: "));
    let exact = RulesHint::Given(Rules::GOMOKU.with_exact(true));
    assert!(outcome(six, exact).starts_with("15x15x5,exact: "));
}

#[test]
fn what_cannot_be_played_is_refused_with_its_place() {
    check(&[
        ("Piskvorky 15x15\n8,8,0\n\n8,8,0", "line 4, move 2: h8 is occupied"),
        ("Piskvorky 15x15\n16,8,0", "line 2, move 1: “16,8” is off the 15×15 board"),
        ("Piskvorky 15x15\n8,0,0", "line 2, move 1: “8,0” is off the 15×15 board"),
        ("Piskvorky 15x15\n8,8,0\n9,x,0", "line 3, move 2: “9,x,0” is not a move"),
        ("Piskvorky 15x15\n8,8,0\nx,9,0\n7,7,0", "line 3, move 2: “x,9,0” is not a move"),
        ("Piskvorky 15x15\n8,8,0\n99\n7,7,0", "line 3, move 2: “99” is not a move"),
        (
            "\nPiskvorky 40x40, 1:1, 0",
            "line 2: “40x40” is not a board size: a board is 3 to 26 cells a side",
        ),
    ]);
}

fn in_league(moves: &str, last_line: &str) -> String {
    format!("Piskvorky 15x15, 11:11, 0\n{moves}a.zip\nb.zip\n-1\n{last_line}\n")
}

#[test]
fn the_last_line_gives_the_rules_and_the_ending_and_both_are_saved() {
    for (last_line, rules, result) in [
        ("1,Freestyle15_1", "gomoku", "first by forfeit"),
        ("2,Fastgame", "gomoku", "first by forfeit"),
        ("2,Standard2", "15x15x5,exact", "first by forfeit"),
        ("0,Renju", "renju", "draw"),
        ("1,Caro", "caro", "first by forfeit"),
    ] {
        let record = first(&in_league("8,8,0\n", last_line));
        let saved = first(&record::write(&record, Format::Psq).unwrap());
        for record in [record, saved] {
            assert_eq!([record.rules().to_string(), ending(&record)], [rules, result]);
            assert_eq!(record.warnings, []);
        }
    }
    assert_eq!(ending(&first("Piskvorky 15x15\n8,8,0\n1,15")), "unfinished");
}

#[test]
fn an_illegal_last_move_of_a_whole_record_forfeits() {
    for illegal in ["8,8,0", "16,1,0", "0,0,0"] {
        let text = in_league(&format!("8,8,0\n9,9,0\n{illegal}\n"), "1,Renju");
        let record = first(&text);
        assert_eq!((record.board().moves().len(), &*ending(&record)), (2, "second by forfeit"));
        assert_eq!(warnings(&text).len(), 1);
    }
    check(&[(&in_league("8,8,0\n8,8,0\n1,1,0\n", "1,Renju"), "line 3, move 2: h8 is occupied")]);
}

#[test]
fn a_rec_has_two_names_and_counts_from_0_on_20x20() {
    all_read_as(
        "20x20x5: k10 a20",
        &["Ann\nBob\n10,10,703\n0,0,31\n", "Round 1\n\nAI1000\n2005\n10;10;0\n\n0;0;0\nBye"],
    );
    assert_eq!(names("Ann\nBob\n10,10,703\n"), ["Ann", "Bob"]);
    check(&[
        ("Ann\nBob\n10,10,7\n20,1,0", "line 4, move 2: “20,1” is off the 20×20 board"),
        ("Ann\nBob\n10,10,7\nx,1,0\n2,2,0", "line 4, move 2: “x,1,0” is not a move"),
        ("Ann\nBob\n10,10,7\n9,9", "line 4, move 2: “9,9” is not a move"),
        ("Ann\nBob\n,10,7\n9,9,0", "line 3, move 1: “,10,7” is not a move"),
        ("Ann\nBob\n4,4,5", "connect4: 445"),
    ]);
}
