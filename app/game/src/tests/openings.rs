use ai_api::{Cell, IllegalMove, Rules, Side};

use crate::OpeningRule::{Pro, Swap2};
use crate::*;

pub fn step(word: &str) -> Step {
    match word {
        "black" => Step::Choose(Choice::Take(Side::First)),
        "white" => Step::Choose(Choice::Take(Side::Second)),
        "two" => Step::Choose(Choice::PlaceTwo),
        "pass" => Step::Move(Cell::PASS),
        "ten" => Step::Choose(Choice::OfferTen),
        _ if word.starts_with('+') => Step::Choose(Choice::Offer(super::cell(&word[1..]))),
        _ => word
            .parse()
            .map_or_else(|_| Step::Move(super::cell(word)), |n| Step::Choose(Choice::Declare(n))),
    }
}

pub fn game(rule: OpeningRule, steps: &str) -> Game {
    let mut game = Game::opening_with(Rules::RENJU, Some(rule));
    for word in steps.split_whitespace() {
        game.take(step(word), 0).unwrap();
    }
    game
}

#[test]
fn each_way_through_swap2_asks_the_right_seat() {
    for (steps, seats, black, imposed) in [
        ("h8 h9 j10 black g7 f6", "AAABAB", Seat::B, 3),
        ("h8 h9 j10 white g7 f6", "AAABBA", Seat::A, 3),
        ("h8 h9 j10 two g7 f6 black a1 b2", "AAABBBABA", Seat::A, 5),
        ("h8 h9 j10 two g7 f6 white a1 b2", "AAABBBAAB", Seat::B, 5),
    ] {
        let mut played = game(Swap2, steps);
        let asked: String = played.steps().iter().map(|it| format!("{:?}", it.seat)).collect();
        assert_eq!((&*asked, played.seat_of(Side::First)), (seats, black), "{steps}");
        assert_eq!(played.imposed_plies(), imposed);
        played.take_back_to(3);
        assert_eq!(played.steps().len(), 4);
        played.take_back_to(2);
        assert_eq!(played, game(Swap2, "h8 h9"));
    }
}

#[test]
fn a_step_out_of_place_is_refused_with_its_reason() {
    for (rule, before, word, refusal) in [
        (Pro, "", "h9", Refusal::Misplaced(Area::Centre, Rules::RENJU)),
        (Pro, "h8", "pass", Refusal::Pass),
        (Pro, "h8 h9", "j10", Refusal::Misplaced(Area::OutsideCentralFive, Rules::RENJU)),
        (Pro, "h8 h9 k8", "black", Refusal::NoSuchChoice),
        (Swap2, "h8 h9", "white", Refusal::NoSuchChoice),
        (Swap2, "h8 h9 j10", "a1", Refusal::MustChoose),
        (Swap2, "h8 h9 j10 two a1", "pass", Refusal::Pass),
        (Swap2, "h8 h9 j10 two a1 b1", "two", Refusal::NoSuchChoice),
        (Swap2, "h8", "h8", IllegalMove::Occupied(Cell::new(7, 7)).into()),
    ] {
        assert_eq!(game(rule, before).take(step(word), 0), Err(refusal), "{before} {word}");
    }
    let allowed = ["", "h8", "h8 h9", "h8 h9 k8"].map(|it| game(Pro, it).allowed_cells().count());
    assert_eq!(allowed, [1, 224, 200, 222]);
}
