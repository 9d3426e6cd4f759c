use ai_api::{Rules, Side};
use inarow_record::{self as record, Format, RulesHint, Warning};

use crate::{all_read_as, check, ending, first, names, outcome, read_as, warnings};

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
            "(B[hh]W[ig]B[ji])",
            ";B[hh];W[ig];B[ji]",
            "B[hh];W[ig];B[ji]\n",
            "(;GM[4]\n-----\n;B[hh] , ;W[ig]***B[ji]\n=====\n)",
            "(;B[hh]C[one]\n---\n;W[ig]C[two] --- ;B[ji]C[three]\n---\n)",
            "(;PB[Ann]\n---\n;B[hh];W[ig];B[ji])",
            "(;B[hh]C[see [1] (twice)];W[ig];B[ji])",
            "(;B[hh];W[ig];B[ji];W[pp])",
            "(;RE[B+R];B[hh];W[ig];B[ji];AE[ji]AW[aa])",
            "(;GM[1]KM[6.5]RU[Japanese]SZ[15];B[hh];W[ig];B[ji])",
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
    assert_eq!(names(r"(;PB[A\]n\\n]PW[Bob];B[hh])"), [r"A]n\n", "Bob"]);
    assert_eq!(names("(;PB[Ann]PW[Bob];W[hh])"), ["Bob", "Ann"]);
    for name in ["North[3d]", "[3d]North", "North[3d][club] (JP)", "North :-]", "a]b"] {
        assert_eq!(names(&format!("(;PB[{name}]PW[{name}];B[hh])")), [name, name]);
    }
    assert_eq!(names("(;PB[a[b]PW[c];B[hh])"), ["a[b", "c"]);
    assert_eq!(names("(;PB[ ]PW[?];B[hh])"), ["nobody"; 2]);
}

#[test]
fn what_cannot_be_played_is_refused_with_its_place() {
    check(&[
        ("(;B[hh]\n;W[hh])", "line 2, move 2: h8 is occupied"),
        ("(;AB[hh]AW[hh])", "line 1: the set-up is not a position: h8 is given twice"),
        ("(;B[hh];W[tt];B[aa])", "line 1, move 2: the same side moves twice in a row"),
        ("(;B[pq])", "line 1, move 1: “pq” is off the 15×15 board"),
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
        ("(;B[hh]C[one] page 2\n;W[ig])", "line 1: “page 2” is not SGF"),
        ("(;B[hh]\n;Wig])", "line 2: “Wig])” is not SGF"),
    ]);
}

/// Black's sixth move makes six in a row.
const SIX: &str = ";B[eh];W[ao];B[fh];W[co];B[gh];W[eo];B[ih];W[go];B[jh];W[io];B[hh]";

#[test]
fn other_programs_name_the_rules_by_word_or_by_number() {
    for (names, rules, result) in [
        (&["Renju", "4", "RIF", "Soosyrv-8", " renju "][..], "renju", "second by foul"),
        (&["Standard", "1", "Standard Gomoku"], "15x15x5,exact", "unfinished"),
        (&["Caro", "8"], "caro", "first by line"),
        (&["9"], "15x15x5,exact,caro", "unfinished"),
        (&["Freestyle", "0", "free-style"], "gomoku", "first by line"),
    ] {
        for name in names {
            let record = first(&format!("(;RU[{name}]{SIX})"));
            assert_eq!([record.rules().to_string(), ending(&record)], [rules, result], "{name}");
            assert_eq!(record.warnings, []);
            assert!(record::write(&record, Format::Sgf).unwrap().contains(&format!("RU[{name}]")));
        }
    }
    for unclear in ["", "RU[Gomoku]", "RU[Japanese]", "RU[2]"] {
        let record = first(&format!("(;{unclear}{SIX})"));
        assert_eq!(record.warnings, [Warning::RulesAssumed(Rules::GOMOKU)]);
    }
}

#[test]
fn renju_has_passes_and_its_fouls_stay_blacks() {
    check(&[
        ("(;RU[Renju];B[hh];W[];B[ig];W[tt];B[])", "renju: h8 pass i9 pass pass"),
        ("(;RU[Renju];W[hh];B[ig])", "renju: turn=second h8 i9"),
    ]);
    let unclaimed = first(&format!("(;RU[Renju]{SIX};W[aa])"));
    let used = Rules::GOMOKU.with_exact(true);
    assert_eq!(unclaimed.warnings, [Warning::RulesContradicted { named: Rules::RENJU, used }]);
}

#[test]
fn a_file_that_is_cut_anywhere_is_read_as_far_as_it_goes() {
    let whole = "(;SZ[15];B[hh]C[one];W[ig](;B[ji];W[ih])(;B[aa]))";
    for end in whole.find("C[").unwrap()..whole.len() {
        let record = first(&whole[..end]);
        let moves = ["[hh]", "[ig]", "[ji]", "[ih]"].map(|it| whole[..end].contains(it) as usize);
        assert_eq!(record.board().moves().len(), moves.iter().sum::<usize>(), "{}", &whole[..end]);
        assert!(record.warnings.contains(&Warning::CutShort));
    }
}

#[test]
fn a_bad_game_does_not_take_its_neighbours_with_it() {
    let between = |bad| format!("(;GM[4];B[aa])\n{bad}\n(;GM[4];B[bb])");
    for (bad, expected) in [
        ("(;B[hh];Wig])", "game 2: line 2: “Wig])” is not SGF"),
        ("(;GM[2];B[hh])", "game 2: line 2: GM[2] is a record of another kind of game"),
    ] {
        check(&[(&between(bad), &format!("gomoku: a15 | gomoku: b14 | {expected}"))]);
    }
    check(&[(
        &between("(;GM[4];B[hh]\n(;GM[4];B[ig]"),
        "gomoku: a15 | gomoku: h8 | gomoku: i9 | gomoku: b14",
    )]);
}

#[test]
fn what_is_assumed_or_left_out_is_told() {
    for (text, expected) in [
        ("(;B[hh];W[ig];B[])", Warning::PassesLeftOut),
        ("(;AB[hh])", Warning::TurnAssumed),
        ("(;B[hh];AW[ig]AB[ji])", Warning::OrderAssumed),
        ("(;B[hh](;W[ig])(;W[hh]))", Warning::VariationsNotShown),
        ("(;RE[won];B[hh])", Warning::ResultNotUnderstood("won".to_owned())),
        (&format!("(;RU[Freestyle]RE[W+]{SIX})"), Warning::ResultContradicted),
        ("\nHello\n(;B[hh])\nBye", Warning::TextLeftOut { first_line: 2, lines: 2 }),
    ] {
        assert_eq!(warnings(text), [expected], "{text}");
    }
    assert_eq!(first("(;AB[hh]PL[B])").board().to_move(), Side::First);
}

#[test]
fn a_result_corrects_rules_that_were_only_assumed() {
    let double_three = ";B[fh];W[ao];B[gh];W[co];B[hj];W[eo];B[hi];W[go];B[hh]";
    for (result, moves, rules, expected) in [
        ("W+", SIX, "renju", "second by foul"),
        ("W+R", SIX, "renju", "second by foul"),
        ("B+", SIX, "gomoku", "first by line"),
        ("0", SIX, "15x15x5,exact", "draw"),
        ("W+", double_three, "renju", "second by foul"),
        ("W+T", double_three, "gomoku", "second by time"),
    ] {
        let record = first(&format!("(;RE[{result}]{moves})"));
        assert_eq!([record.rules().to_string(), ending(&record)], [rules, expected], "{result}");
        assert_eq!(record.warnings, [Warning::RulesAssumed(record.rules())]);
    }
    let given = RulesHint::Given(Rules::GOMOKU);
    assert!(outcome(&format!("(;RE[W+]{SIX})"), given).starts_with("gomoku"));
}

#[test]
fn gomoku_quest_has_its_opening_in_properties_of_its_own() {
    check(&[
        ("(;QPR[hh,ig,hg];W[hf];B[jh])", "renju: h8 i9 h9 h10 j8"),
        ("(;QPR[hh, ig, hg]QSLW[hf];B[jh])", "renju: h8 i9 h9 h10 j8"),
        ("(;GN[gomokuquest];B[hh];W[ig])", "renju: h8 i9"),
        ("(;RU[Standard];QPR[hh,ig,hg])", "15x15x5,exact: h8 i9 h9"),
        ("(;QPR[hh,ig,hh])", "line 1, move 3: h8 is occupied"),
    ]);
}

#[test]
fn go_is_refused_unless_it_ends_in_five_or_the_user_names_the_rules() {
    let go = "(;GM[1]SZ[19]KM[6.5]RU[Japanese];B[pd];W[dp])";
    for text in [
        go,
        "(;SZ[9]KM[7.5]RU[Chinese];B[ee];W[cc])",
        "(;GM[1]KM[6.5]RU[AGA];B[pd];W[dp])",
        "(;GM[1]SZ[19]RE[W+2.5];B[pd];W[dp];B[pd])",
        "(;GM[1]SZ[19]HA[2]AB[dd][pp];W[dp])",
    ] {
        assert!(read_as(text).contains("this is a game of Go"), "{text}");
    }
    assert_eq!(outcome(go, RulesHint::Given("19x19x5".parse().unwrap())), "19x19x5: p16 d4");
    check(&[("(;GM[1]SZ[19]KM[6.5];B[pd];W[dp])", "19x19x5: p16 d4")]);
    let five = first(&format!("(;GM[1]SZ[19]KM[6.5]RU[Japanese]{SIX})"));
    assert_eq!(ending(&five), "first by line");
}

#[test]
fn a_commentary_after_the_end_is_saved_again() {
    let record = first(&format!("(;{SIX};AE[hh]C[Instead];B[aa];W[hh])"));
    assert_eq!(ending(&record), "first by line");
    let saved = record::write(&record, Format::Sgf).unwrap();
    assert!(saved.contains(";AE[hh]C[Instead];B[aa];W[hh]"), "{saved}");
}

#[test]
fn of_two_games_in_one_tree_each_keeps_its_players_when_it_is_saved() {
    for second in [";B[hh];W[jj]", ";B[hh](;W[jj])(;W[kk])"] {
        let record = first(&format!("(;GM[4](;PB[Ann];B[hh];W[ii])(;PB[Bo]PW[Cy]{second}))"));
        let saved = record::write(&record, Format::Sgf).unwrap();
        assert_eq!(names(&saved), ["Ann", "nobody"]);
        assert!(saved.contains(";W[jj]PB[Bo]PW[Cy]"), "{saved}");
    }
}
