//! `kill -9` at seeded random moments. `make storm` runs the long version.

use std::thread::sleep;
use std::time::Duration;

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use serde_json::Value;

use super::{Desktop, Window};
use crate::support::{Json, number_setting, wait_until};

/// Random keys on one page, as words for xdotool.
fn keystrokes(count: u32, rng: &mut Xoshiro256PlusPlus) -> String {
    let (page, keys): (&str, &[&str]) = match rng.random_range(0..5) {
        0 => ("alt+2", &["3", "4", "5", "Return"]),
        1 => ("alt+2 ctrl+Page_Down ctrl+Page_Down", &["3", "4", "5", "Return"]),
        2 => ("ctrl+r", &["3", "4", "Left", "Down"]),
        _ => ("alt+1", &["1", "2", "3", "4", "4", "4", "5", "6", "7", "ctrl+n"]),
    };
    let words: String =
        (0..count).map(|_| format!("key {} sleep 0.02 ", keys.choose(rng).unwrap())).collect();
    format!("key {page} sleep 0.1 {words}")
}

#[test]
fn kills_at_random_moments_lose_nobodys_committed_move_game_lesson_or_puzzle() {
    let desktop = Desktop::with_settings(
        "form.game = 'connect4'\nform.choices.connect4.opponent = 'learner'",
    );
    desktop.home.write(".local/share/inarow/people/1/person.toml", "name = 'Ann'");
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(number_setting("STORM_SEED", 1));

    for _ in 0..number_setting("STORM_KILLS", 6) {
        let window = Window::start_until(&desktop, Window::command(&desktop, ""), "Lab");
        window.keys("4");
        window.xdotool(&keystrokes(6, &mut rng));
        let before = desktop.stored_by_person();
        let learned_from = desktop.home.games_learned();

        let mut hands = desktop.home.program("xdotool");
        hands.env("DISPLAY", &desktop.display).args(keystrokes(8, &mut rng).split_whitespace());
        let mut hands = hands.spawn().unwrap();
        if rng.random_ratio(1, 3) {
            window.try_activate(["Switch to Ann", "Switch to Person 1"].choose(&mut rng).unwrap());
        }
        sleep(Duration::from_millis(rng.random_range(0..350)));
        drop(window);
        hands.wait().unwrap();

        let after = desktop.stored_by_person();
        assert_eq!(after.len(), 2);
        for ((name, begun, tried), (same_name, games, entries)) in before.iter().zip(&after) {
            let is_kept =
                |begun: &Value| games.iter().any(|game| game.text().starts_with(begun.text()));
            assert!(begun.iter().all(is_kept) && games.len() >= begun.len(), "{begun:?} {games:?}");
            assert!(name == same_name && tried.iter().all(|key| entries.contains(key)));
        }
        assert!(desktop.home.games_learned() >= learned_from);
        wait_until("no plugin is left", || desktop.home.plugin_processes() == 0);
    }
    assert!(!desktop.stored_games().is_empty());
    assert_eq!(desktop.home.tool("find", &[".", "-name", "*damaged*"]), "");
}
