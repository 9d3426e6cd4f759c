//! Numbers that could be columns, coordinates, offsets or scores.

use ai_api::{Rules, notation};
use inarow_record::{self as record, Doubt, Options, RulesHint};

use crate::{check, outcome, read_as};

const HINTS: [RulesHint; 3] = [
    RulesHint::None,
    RulesHint::Preferred(Rules::FOUR_IN_A_ROW),
    RulesHint::Preferred(Rules::GOMOKU),
];

#[test]
fn what_is_ambiguous_is_refused_until_the_option_that_it_names_is_given() {
    for (text, doubt, expected) in [
        ("4453 -2\n44 1", Doubt::Scored, "connect4: 4453 | connect4: 44"),
        ("44 1\n4453 0", Doubt::Scored, "connect4: 44 | connect4: 4453"),
        ("position,score\n44,+1\n4453,18", Doubt::Scored, "connect4: 44 | connect4: 4453"),
        ("44 1\n4453 2", Doubt::Scored, "connect4: 44 | connect4: 4453"),
        ("- 1\n4\t-1", Doubt::Scored, "connect4:  | connect4: 4"),
        ("h8 i9 -5", Doubt::Scored, "gomoku: h8 i9"),
        ("3342\n0016", Doubt::FromZero, "connect4: 4453 | connect4: 1127"),
        ("3 3 4 0", Doubt::FromZero, "connect4: 4451"),
        ("7,7 8,6 9,8", Doubt::FromZero, "gomoku: h8 i9 j7"),
        ("(7, 7) (8, 6) (9, 8)", Doubt::FromZero, "gomoku: h8 i9 j7"),
        ("x;y\n7;7\n\"8\",\"6\"\n9\t8", Doubt::FromZero, "gomoku: h8 i9 j7"),
        ("7,7\n8,6\n9,8", Doubt::FromZero, "gomoku: h8 i9 j7"),
    ] {
        for hint in HINTS {
            let error = record::read_text(text, hint).expect_err(text);
            assert_eq!(error.doubt(), Some(doubt), "{text} with {hint:?}: {error}");
            assert_eq!(outcome(text, Options::from(hint).with(doubt)), expected, "{hint:?}");
        }
    }
}

#[test]
fn what_is_legal_in_our_notation_is_read_as_that() {
    check(&[
        ("44 1", "connect4: 441"),
        ("4,4 5,3", "connect4: 4453"),
        ("4,4, 5,3", "connect4: 4453"),
        (
            "4477\n4403",
            "connect4: 4477 | game 2: line 2, move 3: there is no column 0: they run from 1 to 7",
        ),
    ]);
}

#[test]
fn an_option_that_does_not_fit_a_line_refuses_it() {
    for (text, doubt, expected) in [
        ("4453", Doubt::Scored, "line 1: the line does not end in a score"),
        ("337", Doubt::FromZero, "line 1, move 3: there is no column 7: they run from 0 to 6"),
        ("7,7 15,0", Doubt::FromZero, "line 1, move 2: “15,0” is off the 15×15 board"),
        ("h8 i9 j7\nh8", Doubt::Join, "line 2, move 4: h8 is occupied"),
    ] {
        assert_eq!(outcome(text, Options::default().with(doubt)), expected);
    }
}

#[test]
fn offsets_count_from_the_centre_of_the_board_that_is_named() {
    let text = "0,0\n8,-3, 6,-4\n1,1,-1,0";
    let big = "20x20x5".parse().unwrap();
    let expected = "20x20x5: k10 | 20x20x5: s13 q14 | 20x20x5: l9 j10";
    assert_eq!(outcome(text, RulesHint::Given(big)), expected);
    assert_eq!(read_as(&format!("# game: 20x20x5\n{text}")), expected);
    assert!(read_as(text).contains("give --game"));
    let opening = |text| record::read_opening(big, text).map(|it| notation::format_position(&it));
    assert_eq!(opening("8,-3, 6,-4").unwrap(), "s13 q14");
    assert!(opening("7,7 8,6").is_err());
}
