use std::collections::HashSet;

use ai_api::{Board, Cell, IllegalMove, Rules, Side, notation};

use super::cell;
use super::model::reread;
use super::openings::{game, step};
use crate::OpeningRule::{Rif, Soosyrv8, Taraguchi10, Yamaguchi};
use crate::*;

const TEN: &str = "+a1 +a2 +a3 +a4 +a5 +a6 +a7 +a8 +a9 +a10";

/// Every way through each rule, up to move 7: the steps, the seat that takes each, and who ends as Black.
fn branches() -> Vec<(OpeningRule, String, String, Seat)> {
    let mut branches = Vec::new();
    let mut add = |rule, steps: &[(&str, Seat)], black: Seat| {
        let ending = [("o1", !black), ("o2", black)];
        let steps = steps.iter().chain(&ending);
        let words = steps.flat_map(|&(words, seat)| words.split(' ').map(move |word| (word, seat)));
        let (words, seats): (Vec<_>, Vec<_>) =
            words.map(|(word, seat)| (word, format!("{seat:?}"))).unzip();
        branches.push((rule, words.join(" "), seats.concat(), black));
    };
    // Each swap is a word, and the seat that has Black after `chooser` says it.
    let swaps = |chooser: Seat| [("black", chooser), ("white", !chooser)];
    let opening = ("h8 h9 j10", Seat::A);
    for (word, black) in swaps(Seat::B) {
        let swap = (word, Seat::B);
        let fourth = ("g7", !black);
        add(Rif, &[opening, swap, fourth, ("+a1 +a2", black), ("a2", !black)], black);
        for (count, offers) in [("1", "+a1"), ("3", "+a1 +a2 +a3"), ("8", &TEN[..31])] {
            let steps = [opening, (count, Seat::A), swap, fourth, (offers, black), ("a1", !black)];
            add(Yamaguchi, &steps, black);
            for (word, last) in swaps(black) {
                let steps = [
                    opening,
                    swap,
                    fourth,
                    (count, !black),
                    (word, black),
                    (offers, last),
                    ("a1", !last),
                ];
                add(Soosyrv8, &steps, last);
            }
        }
    }
    for (first, b1) in swaps(Seat::B) {
        for (second, b2) in swaps(b1) {
            for (third, b3) in swaps(!b2) {
                let start = [
                    ("h8", Seat::A),
                    (first, Seat::B),
                    ("h9", !b1),
                    (second, b1),
                    ("j10", b2),
                    (third, !b2),
                    ("e5", !b3),
                ];
                add(
                    Taraguchi10,
                    &[&start[..], &[("ten", b3), (TEN, b3), ("a9", !b3)]].concat(),
                    b3,
                );
                for (fourth, b4) in swaps(b3) {
                    for (fifth, b5) in swaps(!b4) {
                        add(
                            Taraguchi10,
                            &[&start[..], &[(fourth, b3), ("l12", b4), (fifth, !b4)]].concat(),
                            b5,
                        );
                    }
                }
            }
        }
    }
    branches
}

#[test]
fn every_branch_asks_the_right_seats_and_can_be_saved_and_taken_back_at_each_step() {
    let branches = branches();
    assert_eq!(branches.len(), 2 + 6 + 12 + 40);
    for (rule, steps, seats, black) in branches {
        let whole = game(rule, &steps);
        let asked: String = whole.steps().iter().map(|it| format!("{:?}", it.seat)).collect();
        assert_eq!((asked, whole.seat_of(Side::First)), (seats, black), "{rule} {steps}");
        assert_eq!((whole.board().moves().len(), whole.imposed_plies()), (7, 5));

        let mut resumed = game(rule, "");
        for (count, word) in steps.split(' ').enumerate() {
            let mut shortened = whole.clone();
            shortened.keep_steps(count);
            assert_eq!(shortened, resumed);
            resumed.take(step(word), 0).unwrap();
            resumed = reread(&resumed);
        }
        assert_eq!(resumed, whole);
    }
}

#[test]
fn a_step_that_the_rule_forbids_is_refused_with_its_reason() {
    let outside = |side| Refusal::Misplaced(Area::Central(side), Rules::RENJU);
    let offering = "h8 h9 j10 white g7";
    for (rule, before, word, refusal) in [
        (Rif, "", "h9", Refusal::Misplaced(Area::Centre, Rules::RENJU)),
        (Rif, "h8", "h10", outside(3)),
        (Rif, "h8 h9", "h11", outside(5)),
        (Rif, "h8 h9 j10 white", "pass", Refusal::Pass),
        (Rif, offering, "a1", Refusal::MustChoose),
        (Rif, offering, "+h8", IllegalMove::Occupied(cell("h8")).into()),
        (Rif, &format!("{offering} +a1"), "+a1", Refusal::Offered(cell("a1"))),
        (Rif, &format!("{offering} +a1 +a2"), "+a3", Refusal::NoSuchChoice),
        (Rif, &format!("{offering} +a1 +a2"), "a3", Refusal::NotOffered),
        (Rif, &format!("{offering} +a1 +a2 a1"), "black", Refusal::NoSuchChoice),
        (Yamaguchi, "h8 h9 j10", "white", Refusal::NoSuchChoice),
        (Yamaguchi, "h8 h9 j10", "13", Refusal::NoSuchChoice),
        (Soosyrv8, offering, "9", Refusal::NoSuchChoice),
        (Soosyrv8, offering, "0", Refusal::NoSuchChoice),
        (Taraguchi10, "h8 white h9 black j10 white", "d4", outside(7)),
        (Taraguchi10, "h8 white h9 black j10 white e5 black", "c3", outside(9)),
        (Taraguchi10, "h8 white h9 black j10 white e5 white", "ten", Refusal::NoSuchChoice),
    ] {
        assert_eq!(game(rule, before).take(step(word), 0), Err(refusal), "{before} {word}");
    }
    assert_eq!(Game::opening_with(Rules::GOMOKU, Some(Rif)).opening_rule(), None);
}

#[test]
fn symmetrical_offers_count_as_one_about_the_stones_own_axis() {
    for (three, fourth, alike) in [
        ("h8 h9 h7", "h6", "g7 g8 i7 i8"),
        ("h8 h9 i8", "i9", "g8 j8"),
        ("h8 i9 i7", "h6", "g7 j8"),
        ("h8 h9 j10", "g7", "i8"),
    ] {
        for (rule, before) in [
            (Rif, format!("{three} white {fourth}")),
            (Yamaguchi, format!("{three} 2 white {fourth}")),
            (Soosyrv8, format!("{three} white {fourth} 2 black")),
            (Taraguchi10, format!("{} black {fourth} ten", three.replace(' ', " black "))),
        ] {
            let alike: HashSet<Cell> = alike.split(' ').map(cell).collect();
            for offered in &alike {
                let game = game(rule, &format!("{before} +{offered}"));
                let allowed: HashSet<Cell> = game.allowed_cells().collect();
                let closed = game.board().legal_moves().filter(|it| !allowed.contains(it));
                assert_eq!(closed.collect::<HashSet<_>>(), alike, "{rule} {before} {offered}");
            }
        }
    }
}

#[test]
fn the_184_starts_are_the_26_openings() {
    let mut named = Vec::new();
    let centre = game(Rif, "h8");
    for second in centre.allowed_cells() {
        for third in game(Rif, &format!("h8 {second}")).allowed_cells() {
            named.push(
                RenjuOpening::of(game(Rif, &format!("h8 {second} {third}")).board()).unwrap(),
            );
        }
    }
    assert_eq!((named.len(), HashSet::<_>::from_iter(named).len()), (184, 26));

    let name = |moves| {
        RenjuOpening::of(&notation::parse(Rules::RENJU, moves).unwrap()).map(|it| it.to_string())
    };
    assert_eq!(name("h8 g8 g7 a1 a2").as_deref(), Some("Kagetsu (D4)"));
    assert_eq!(name("h8 h9 i10").as_deref(), Some("Keigetsu (D2)"));
    assert_eq!(name("h8 i9 j9").as_deref(), Some("Kyōgetsu (I2)"));
    assert_eq!(name("h8 g7 j10").as_deref(), Some("Suisei (I13)"));
    assert_eq!([name("h8 h9"), name("h8 h10 i9"), name("g8 g9 h9")], [None, None, None]);
    assert_eq!(RenjuOpening::of(&Board::from_moves(Rules::GOMOKU, named_moves()).unwrap()), None);
}

fn named_moves() -> [Cell; 3] {
    RenjuOpening::all().next().unwrap().moves()
}
