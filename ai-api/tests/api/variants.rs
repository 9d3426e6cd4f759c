//! Renju and Caro.

use ai_api::abi::{INAROW_PASS, InarowRules};
use ai_api::testing::board;
use ai_api::{Board, Cell, Foul, IllegalMove, Outcome, Rules, Side, notation};
use rand::RngExt;

use crate::plain_judge::PlainJudge;
use crate::{cases, set_up_of};

const H8: Cell = Cell::new(7, 7);

#[test]
fn each_foul_is_named_and_loses_and_a_five_outranks_it() {
    for (stones, foul) in [
        ("first=f8,g8,h6,h7", Some(Foul::DoubleThree)),
        ("first=e8,f8,g8,h5,h6,h7", Some(Foul::DoubleFour)),
        ("first=e8,g8,i8,k8", Some(Foul::DoubleFour)),
        ("first=e8,f8,i8,k8,l8", Some(Foul::DoubleFour)),
        ("first=d8,e8,f8,j8,k8,l8", Some(Foul::DoubleFour)),
        ("first=e8,f8,g8,i8,j8", Some(Foul::Overline)),
        // A straight four, a four with a three, and a three with no room to open.
        ("first=e8,f8,g8", None),
        ("first=e8,f8,g8,h6,h7", None),
        ("first=f8,g8,h6,h7 second=d8,j8", None),
        // The row's only straight four, at i8, would be an overline.
        ("first=f8,g8,h6,h7,i5,i6,i7,i9,i10 second=d8,j10", None),
        ("first=d8,e8,f8,g8,h5,h6,h7,h9,h10", None),
    ] {
        let before = board("renju", &format!("{stones} turn=first"));
        assert_eq!(before.would_foul(H8, Side::First), foul, "{stones}");
        assert_eq!(before.would_foul(H8, Side::Second), None);
        let mut after = before.after(H8);
        assert_eq!(after.foul(), foul);
        assert_eq!(after.outcome() == Some(Outcome::Win(Side::Second)), foul.is_some());
        after.undo();
        assert_eq!(after, before);
    }
}

#[test]
fn white_wins_with_six_and_by_a_four_whose_block_is_a_foul() {
    let six = board("renju", "second=e8,f8,g8,i8,j8 turn=second h8");
    assert_eq!(six.outcome(), Some(Outcome::Win(Side::Second)));
    assert_eq!(six.winning_lines()[0].len(), 6);
    let trap = board("renju", "first=f8,g8,h6,h7,m13 second=i9,j10,k11,l12 turn=first h8");
    assert_eq!((trap.foul(), trap.winning_lines().len()), (Some(Foul::DoubleThree), 0));
}

#[test]
fn a_pass_gives_the_turn_away_and_two_in_a_row_draw() {
    let mut game = board("renju", "h8 PASSi9,pass");
    assert_eq!(notation::format_position(&game), "h8 pass i9 pass");
    assert_eq!((game.stone_count(), game.stones().count(), game.outcome()), (2, 2, None));
    game.play(Cell::new(INAROW_PASS, INAROW_PASS));
    assert_eq!(game.outcome(), Some(Outcome::Draw));
    game.undo();
    game.undo();
    assert_eq!(game, board("renju", "h8 pass i9"));
    assert_eq!(board("caro", "").check(Cell::PASS), Err(IllegalMove::NoPassing));
}

#[test]
fn black_passes_when_only_fouls_are_left() {
    let stones = "first=a1,b1,c1,e1,f1,a2,c2,e2,b3,d3,f3 second=b2,d2,f2,a3,c3,e3";
    let fair =
        |turn| Vec::from_iter(board("6x3x5,renju", &format!("{stones} {turn}")).fair_moves());
    assert_eq!(fair("turn=first"), [Cell::PASS]);
    assert_eq!(fair("turn=second"), [Cell::new(3, 0)]);
}

#[test]
fn in_caro_a_five_blocked_at_both_ends_does_not_win() {
    for (position, plain, exact) in [
        ("first=d8,e8,f8,g8 second=c8,i8 turn=first h8", false, false),
        ("first=d8,e8,f8,g8 second=c8,j8 turn=first h8", true, true),
        ("first=a8,b8,c8,d8 second=f8 turn=first e8", true, true),
        ("first=d8,e8,f8,g8,i8 second=c8,j8 turn=first h8", true, false),
    ] {
        let wins = |game| board(game, position).outcome().is_some();
        assert_eq!((wins("caro"), wins("caro,exact")), (plain, exact), "{position}");
    }
}

#[test]
fn each_game_has_one_spelling_and_crosses_the_abi() {
    for (read, written, flags) in [
        ("15x15x5,renju", "renju", 4),
        ("9x9x5, Renju", "9x9x5,renju", 4),
        ("gomoku,caro", "caro", 8),
        ("caro,exact", "15x15x5,exact,caro", 10),
        ("standard", "15x15x5,exact", 2),
    ] {
        let rules: Rules = read.parse().unwrap();
        assert_eq!((rules.to_string().as_str(), written.parse()), (written, Ok(rules)));
        let raw = InarowRules::from(rules);
        assert_eq!((raw.flags, raw.known()), (flags, Some(rules)));
        assert_eq!(InarowRules { flags: flags | 16, ..raw }.known(), None);
    }
}

#[test]
fn a_set_up_is_put_in_an_order_without_a_foul_or_an_early_five() {
    for (game, stones) in [
        ("renju", "first=f8,g8,h6,h7,h8 second=a1,c1,e1,g1"),
        ("caro", "first=d8,e8,f8,g8,h8,a1 second=a15,c15,e15,g15,c8,i8"),
    ] {
        let moves = board(game, stones).as_moves().unwrap();
        assert_eq!((moves.to_string(), moves.outcome()), (board(game, stones).to_string(), None));
    }
    let overline = "first=c8,d8,e8,f8,g8,h8 second=a1,c1,e1,g1,i1,k1";
    assert_eq!(board("renju", overline).as_moves(), None);
}

#[test]
fn the_fouls_of_crowded_boards_are_those_of_a_plain_judge() {
    let rules: Rules = "11x11x5,renju".parse().unwrap();
    let mut fouls = 0;
    let mut false_threes = 0;
    for mut rng in cases() {
        let piece = |_| match rng.random_range(0..23) {
            0 => Some(Side::Second),
            1..=6 => Some(Side::First),
            _ => None,
        };
        let pieces: Vec<_> = rules.cells().map(piece).collect();
        let board = Board::from_set_up(rules, set_up_of(rules, &pieces, Side::First)).unwrap();
        let mut judge = PlainJudge::new(&board);
        for cell in rules.cells().filter(|&cell| board.get(cell).is_none()) {
            let expected = judge.foul((cell.column.into(), cell.row.into()));
            assert_eq!(board.would_foul(cell, Side::First), expected, "{cell} in\n{board}");
            fouls += u32::from(expected.is_some());
        }
        false_threes += judge.false_threes;
    }
    assert!(fouls > 500 && false_threes > 100, "{fouls}, {false_threes}");
}

/// Each line of `fouls.txt` is `black stones | white stones | every forbidden cell`.
#[test]
#[ignore = "needs a folder of boards: make check-fouls BOARDS=FOLDER"]
fn published_boards_have_their_listed_fouls() {
    let folder = std::env::var("RENJU_BOARDS").expect("RENJU_BOARDS names the folder");
    let text = std::fs::read_to_string(format!("{folder}/fouls.txt")).unwrap();
    for line in text.lines() {
        let parts = line.split('|').map(|part| part.split_whitespace().collect());
        let [black, white, mut listed]: [Vec<&str>; 3] = Vec::from_iter(parts).try_into().unwrap();
        let stones = format!("first={} second={} turn=first", black.join(","), white.join(","));
        let board = board("renju", &stones);
        let mut found: Vec<_> = board.forbidden_cells().map(|(cell, _)| cell.to_string()).collect();
        found.sort();
        listed.sort();
        assert_eq!(found, listed, "\n{board}");
    }
    assert!(!text.is_empty());
    println!("all {} boards agree", text.lines().count());
}
