use std::time::{Duration, Instant};

use ai_api::{BySide, notation};

use super::*;
use crate::{Action, Clock, Ending, Reason, Referee, TimeControl};

fn step(word: &str) -> Step {
    match word {
        "black" => Step::Choose(BLACK),
        "white" => Step::Choose(WHITE),
        "two" => Step::Choose(Choice::PlaceTwo),
        cell => Step::Move(notation::parse(Rules::RENJU, cell).unwrap().moves()[0]),
    }
}

/// Between A, who opens, and B.
fn game(rule: OpeningRule, steps: &str) -> Game {
    let mut game = Game::opening_with(Rules::RENJU, Some(rule));
    game.names = BySide::new(Some("A".into()), Some("B".into()));
    steps.split_whitespace().for_each(|word| game.take(step(word), 0).unwrap());
    game
}

#[test]
fn each_way_through_swap2_asks_the_right_player_and_can_be_taken_back() {
    for (steps, players, black) in [
        ("h8 h9 j10 black g7 f6", "AAABAB", "B"),
        ("h8 h9 j10 white g7 f6", "AAABBA", "A"),
        ("h8 h9 j10 two g7 f6 black a1 b2", "AAABBBABA", "A"),
        ("h8 h9 j10 two g7 f6 white a1 b2", "AAABBBAAB", "B"),
    ] {
        let (mut game, mut earlier) = (game(OpeningRule::Swap2, ""), Vec::new());
        for word in steps.split(' ') {
            earlier.push((step(word), game.clone()));
            game.take(step(word), 0).unwrap();
        }
        let asked = earlier.iter().flat_map(|(_, game)| game.names[game.turn().player].clone());
        assert_eq!(asked.collect::<String>(), players, "{steps}");
        assert_eq!(game.names.first.as_deref(), Some(black), "{steps}");

        let mut cut = game.clone();
        cut.take_back_to(2);
        assert_eq!(cut, earlier[2].1);
        while let Some(step) = game.take_back_step() {
            assert_eq!(Some((step, game.clone())), earlier.pop());
        }
        assert!(earlier.is_empty());
    }
}

#[test]
fn a_step_out_of_place_is_refused_with_its_reason() {
    use OpeningRule::*;
    for (rule, before, word, refusal) in [
        (Pro, "", "h9", Refusal::NotCentre(Cell::new(7, 7))),
        (Pro, "h8", "pass", Refusal::Pass),
        (Pro, "h8 h9", "j10", Refusal::TooCentral),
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

#[test]
fn a_clock_follows_its_player_through_a_swap() {
    let (mut game, start) = (game(OpeningRule::Swap2, ""), Instant::now());
    game.time_control = Some(TimeControl::Clock(Clock::of_seconds(60, 0)));
    let (mut referee, at) = (Referee::new(game), |seconds| start + Duration::from_secs(seconds));
    referee.act(Action::Resume, start).unwrap();
    for (word, now) in [("h8", 1), ("h9", 2), ("j10", 3), ("black", 23)] {
        referee.act(step(word).into(), at(now)).unwrap();
    }
    // B thought for 20 seconds and has Black. A, with White, is to move.
    let left = Side::BOTH.map(|side| referee.time_left(side, at(24)).unwrap().as_secs());
    assert_eq!(left, [40, 56]);
    assert!(referee.act(Action::Wake, at(80)).is_err());
    assert_eq!(referee.game().ending(), Some(Ending::win(Side::First, Reason::Time)));
}
