use std::sync::Arc;

use ai_api::{BySide, Rules, notation};
use inarow_core::Folders;
use inarow_core::game::EngineSpec;
use inarow_core::game::Tally;
use inarow_core::play::session::{Aids, FinishedGame, Seat};
use inarow_core::play::streak::Streak;
use inarow_core::store::History;

fn open(home: &tempfile::TempDir) -> History {
    let path = || home.path().to_owned();
    let folders = Folders { data: path(), config: path(), logs: path(), plugins: Vec::new() };
    History::new(&folders, Arc::new(|error| panic!("{error}")))
}

/// A person's game against `opponent`: `W`on, `L`ost or `D`rawn, and in lower case with a hint.
/// The person wins as the first player and loses as the second.
fn game(result: char, opponent: &str) -> FinishedGame {
    let seats = BySide::new(Seat::Person, Seat::Engine(opponent.parse().unwrap()));
    let (moves, seats) = match result.to_ascii_uppercase() {
        'W' => ("a1 b1 b2 c1 c3", seats),
        'L' => ("a1 b1 b2 c1 c3", seats.swapped()),
        _ => ("b2 a1 c3 a3 a2 c2 b1 b3 c1", seats),
    };
    let aids = Aids { hints: result.is_lowercase(), ..Aids::default() };
    FinishedGame { board: notation::parse(Rules::TIC_TAC_TOE, moves).unwrap(), seats, aids }
}

#[test]
fn games_come_back_latest_first_and_the_results_follow_them_on_either_side() {
    let home = tempfile::tempdir().unwrap();
    let games = [game('W', "a:x"), game('l', "a:x"), game('D', "b"), game('L', "a:x")];
    open(&home).keep(&games[..3]).unwrap();
    open(&home).keep(&games[3..]).unwrap();

    let history = open(&home);
    let latest = history.latest(10).unwrap();
    assert!(latest.iter().map(|kept| &kept.game).eq(games.iter().rev()));
    let results = || -> Vec<(String, Tally)> {
        let results = history.results().unwrap().into_iter();
        results
            .map(|(pairing, tally)| (pairing.engines.second.unwrap().to_string(), tally))
            .collect()
    };
    let tally = |wins, draws, losses| Tally { wins, draws, losses };
    assert_eq!(results(), [("a:x".to_owned(), tally(1, 0, 2)), ("b".to_owned(), tally(0, 1, 0))]);

    for deleted in [&latest[0], &latest[1], &latest[0]] {
        history.delete(deleted).unwrap();
    }
    assert_eq!(
        (history.count().unwrap(), results()),
        (2, vec![("a:x".to_owned(), tally(1, 0, 1))])
    );
    history.clear().unwrap();
    assert_eq!((history.count().unwrap(), results()), (0, Vec::new()));
}

#[test]
fn another_level_is_offered_after_every_third_unaided_win_or_any_defeat_in_a_row() {
    // The latest game first; `-` is a game against someone else.
    let run = |results: &str| {
        let played = |result| if result == '-' { game('D', "other") } else { game(result, "a:x") };
        let games: Vec<FinishedGame> = results.chars().map(played).collect();
        Streak::of(&games).map(|Streak { opponent, won, games }| {
            assert_eq!(opponent, EngineSpec::new("a", Some("x")));
            (won, games)
        })
    };
    assert_eq!(run("WWWL"), Some((true, 3)));
    assert_eq!(run("W-WW"), Some((true, 3)));
    assert_eq!(run("LlLLLL"), Some((false, 6)));
    assert_eq!(["", "WW", "WWWW", "WwW", "WDWW", "DDD", "-WWW"].map(run), [None; 7]);
}
