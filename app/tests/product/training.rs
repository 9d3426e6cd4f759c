//! `train`: what it achieves, and what survives a kill, a second writer and a clear.

use std::time::Duration;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use serde_json::Value;

use crate::support::{Home, Json, Running, at_once, wait_until};

fn score(home: &Home, opponent: &str, game: &str) -> f64 {
    let pair = &home.pair(&format!("learner {opponent} --game {game} --games 100 --seed 2"));
    (pair["wins"].number() + pair["draws"].number() / 2.0) / 100.0
}

#[test]
fn on_seven_by_six_it_learns_to_beat_classic() {
    let home = Home::new();
    assert!(score(&home, "classic:smart", "connect4") <= 0.2);
    let trained =
        home.json("train learner --against classic:smart --game connect4 --games 500 --seed 1");
    let curve = trained["curve"].rows();
    assert_eq!((curve.len(), &curve[9]["games"]), (10, &trained["games"]));
    assert!(curve[0]["score"].as_f64() < curve[9]["score"].as_f64());
    assert!(score(&home, "classic:smart", "connect4") >= 0.6);
}

#[test]
fn on_ten_by_ten_what_it_learns_from_a_stronger_engine_beats_defender() {
    let home = Home::new();
    home.json(
        "train learner --against alphabeta:easy --game five --games 30 --seed 1 --time 60000 --no-exam",
    );
    assert!(score(&home, "defender", "five") >= 0.8);
}

#[test]
fn the_same_seed_learns_the_same() {
    let learned = || {
        let home = Home::new();
        home.json("train learner --against classic:random --game connect4 --games 150 --seed 1");
        home.exported()
    };
    assert_eq!(learned(), learned());
}

#[test]
fn a_fault_ends_training_with_its_cause() {
    let home = Home::with_plugin("segfault");
    home.fails(
        "train learner --against segfault --game tictactoe --games 5",
        "Test segfault crashed",
    );
    assert_eq!(home.run("train classic --against learner --game tictactoe --games 5").status, 2);
}

/// Starts training that goes on until it is killed.
pub fn train_endlessly(home: &Home) -> Running {
    home.start(
        "train learner --against classic:random --game tictactoe --games 100000000 --no-exam",
    )
}

/// The number of games learned, once three things that each game writes are seen to agree on it:
/// the learner's counter, the host's results, and the tallies of the learner's first moves.
#[track_caller]
pub fn whole_games(stored: &Value) -> usize {
    let games = stored["results"]["patterns"].as_str().map_or(0, str::len);
    assert_eq!(stored["entries"]["games patterns"].as_str().unwrap_or("0"), games.to_string());
    let entries = stored["entries"].as_object().into_iter().flatten();
    let first_moves =
        entries.filter(|(key, _)| key.starts_with("played ") && key.split(' ').count() <= 3);
    let counts = first_moves
        .flat_map(|(_, tally)| tally.text().split([' ', ',']).flat_map(str::parse::<usize>));
    assert_eq!(counts.sum::<usize>(), games);
    games
}

#[test]
fn a_hundred_kills_leave_no_half_game_and_lose_no_committed_one() {
    at_once(1..=4, |seed| {
        let home = Home::new();
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
        let mut committed = 0;
        for round in 0..25 {
            let training = train_endlessly(&home);
            if round == 20 {
                wait_until("a game is stored", || whole_games(&home.exported()) > 0);
            }
            std::thread::sleep(Duration::from_millis(rng.random_range(0..500)));
            if round % 4 == 0 {
                committed = committed.max(whole_games(&home.exported()));
            }
            drop(training);
            let after = whole_games(&home.exported());
            assert!(after >= committed, "{after} games are left of {committed}");
            committed = after;
        }
        assert!(committed > 0 && !home.path(".local/share/inarow/knowledge.redb.damaged").exists());
    });
}

#[test]
fn two_trainings_at_once_lose_nothing() {
    let home = Home::new();
    at_once(0..2, |_| {
        home.json("train learner --against classic:random --game tictactoe --games 1500");
    });
    assert_eq!(whole_games(&home.exported()), 3000);
}

#[test]
fn what_is_cleared_during_training_stays_cleared() {
    let home = Home::new();
    home.run("teach learner:original a1_b1_b2_c1_c3 --game tictactoe --as second");
    let training = train_endlessly(&home);
    wait_until("training is under way", || whole_games(&home.exported()) > 0);
    home.json("knowledge clear --yes");
    wait_until("it has learned afresh", || whole_games(&home.exported()) > 0);
    drop(training);
    let stored = home.exported();
    assert!(whole_games(&stored) > 0 && !stored.to_string().contains("original"), "{stored}");
}

#[test]
fn an_exam_shows_the_memory_of_one_line_for_what_it_is() {
    let gap = |words: &str| {
        let trained = Home::new().json(&format!(
            "train learner --against alphabeta:normal --game connect4 --games 500 --seed 1 {words}"
        ));
        trained["curve"][9]["score"].number() - trained["exam"].number()
    };
    assert!(gap("") > 0.35);
    assert!(gap("--random-openings").abs() < 0.2);
}

#[test]
fn the_shortest_run_has_exams_of_enough_games() {
    for length in ["--games 1", "--seconds 0.001"] {
        let words = format!("train learner --against classic:random --game tictactoe {length}");
        let trained = Home::new().json(&words);
        let exams = trained["exam_curve"].rows();
        assert_eq!(exams.len(), 2, "{trained}");
        assert!(exams.iter().all(|exam| exam.games() >= 24), "{trained}");
    }
}
