//! Seeded random actions in the real window. `make storm` runs the long versions.

use std::fs;
use std::sync::Arc;
use std::thread::sleep;
use std::time::Duration;

use inarow_base::Folders;
use inarow_store::Journal;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rustix::process::{Signal, kill_process};
use serde_json::Value;

use super::{Desktop, Window};
use crate::support::wait_until;

const SHORTCUTS: &[&str] = &[
    "ctrl+n",
    "ctrl+z",
    "ctrl+z",
    "ctrl+shift+z",
    "ctrl+h",
    "ctrl+e",
    "ctrl+c",
    "ctrl+v",
    "Return",
    "Return",
    "Left Return",
    "Up Return",
    "Right Return",
    "Down Return",
    "4",
    "Tab",
    "space",
];
/// Keys that act in Practice and Study.
const PAGE_KEYS: &[&str] = &["1", "4", "5", "Return", "Left", "Right", "Down", "End", "F2", "Tab"];
/// The keys that open each page, and a name that shows there.
const PAGES: [(&str, &str); 8] = [
    ("alt+2", "Ladder"),
    ("ctrl+r", "Next Mistake"),
    ("ctrl+shift+h", "Search"),
    ("ctrl+k", "Learning Curve"),
    ("ctrl+t", "Start Tournament"),
    ("ctrl+p", "Opponents"),
    ("ctrl+comma", "Learned Data"),
    ("F1", "Game Files"),
];

fn setting(name: &str, otherwise: u64) -> u64 {
    std::env::var(name).map_or(otherwise, |value| value.parse().unwrap())
}

struct Storm<'a> {
    desktop: &'a Desktop,
    window: Window<'a>,
    rng: Xoshiro256PlusPlus,
    actions: u64,
}

impl Storm<'_> {
    fn send(&mut self, words: &str) {
        self.window.xdotool(words);
        self.actions += 1;
    }

    fn click_in(&mut self, [left, top, right, bottom]: [u32; 4]) {
        let (x, y) = (self.rng.random_range(left..right), self.rng.random_range(top..bottom));
        self.send(&format!("mousemove {x} {y} click 1"));
    }

    fn press_one_of(&mut self, keys: &[&str]) {
        let keys = keys.choose(&mut self.rng).unwrap();
        self.send(&format!("key --delay 1 {keys}"));
    }

    /// Works a named button if it is there now.
    fn try_button(&mut self, name: &str) {
        self.window.try_activate(name);
        self.actions += 1;
    }

    /// Closes every window but the game's, whatever it is doing, and turns to Play.
    fn clear_the_way(&mut self) {
        wait_until("only the game is left", || {
            let is_in_the_way = self.desktop.has_dialog_or_menu();
            if is_in_the_way {
                if let Some(dialog) = self.desktop.dialogs().pop() {
                    self.desktop.focus(dialog);
                }
                self.window.keys("Escape");
            }
            !is_in_the_way
        });
        // Tab and Enter can reach Exit.
        wait_until("the window shows or has exited", || {
            self.window.is_showing() || self.window.has_exited()
        });
        if self.window.has_exited() {
            self.window =
                Window::start_until(self.desktop, Window::command(self.desktop, ""), "Lab");
        }
        self.window.focus("In a Row");
        self.window.keys("alt+1");
    }

    fn visit_a_page(&mut self) {
        self.press_one_of(&PAGES.map(|(keys, _)| keys));
        sleep(Duration::from_millis(self.rng.random_range(0..400)));
        for _ in 0..self.rng.random_range(0..20) {
            if self.rng.random() {
                self.click_in([20, 70, 1060, 705]);
            } else {
                self.press_one_of(PAGE_KEYS);
            }
        }
        self.clear_the_way();
    }

    /// Training and clearing at once, each closed before it is done.
    fn train_and_clear(&mut self) {
        self.send("key ctrl+k ctrl+comma");
        self.try_button("Train");
        self.try_button("Clear Learned Data");
        sleep(Duration::from_millis(400));
        self.try_button("Clear");
        sleep(Duration::from_millis(self.rng.random_range(200..500)));
        self.clear_the_way();
    }

    fn change_game(&mut self) {
        // Stop Game or Start Game, and then the pictures of the games.
        self.click_in([40, 680, 120, 700]);
        self.click_in([30, 75, 280, 100]);
    }

    fn act(&mut self) {
        match self.rng.random_range(0..200) {
            0..8 => self.visit_a_page(),
            8 => self.train_and_clear(),
            9..13 => self.change_game(),
            13..17 => {
                let plugins = self.desktop.home.plugin_ids();
                if let Some(&plugin) = plugins.choose(&mut self.rng) {
                    // The plugin may have ended meanwhile.
                    let _ = kill_process(plugin, Signal::KILL);
                }
                self.actions += 1;
            }
            // The form, and the buttons under it but Exit.
            17..28 => self.click_in([20, 150, 135, 690]),
            28..110 => self.click_in([360, 130, 880, 705]),
            _ => self.press_one_of(SHORTCUTS),
        }
    }

    /// The window answers, and shows a position that could come about.
    fn check(&mut self) {
        self.clear_the_way();
        wait_until("the position is a legal one", || {
            let mut counts = std::collections::BTreeMap::<String, i32>::new();
            let cells = self.window.cells().into_iter().filter(|(_, piece)| piece != "empty");
            for (_, piece) in cells {
                *counts.entry(piece).or_default() += 1;
            }
            let count = |index| counts.values().nth(index).copied().unwrap_or(0);
            counts.len() <= 2 && count(0).abs_diff(count(1)) <= 1
        });
    }
}

#[test]
fn a_storm_of_actions_leaves_the_window_sound_and_no_process_behind() {
    let desktop = Desktop::animated();
    desktop.settings("preferences.thinking_ms = 100");
    let rng = Xoshiro256PlusPlus::seed_from_u64(setting("STORM_SEED", 1));
    let mut storm = Storm { desktop: &desktop, window: Window::open(&desktop), rng, actions: 0 };
    // Each page is made once and kept, which is not growth.
    storm.send("key Return");
    storm.window.see_pieces(2);
    for (keys, sign) in PAGES {
        storm.send(&format!("key {keys}"));
        storm.window.see(sign);
        storm.clear_the_way();
    }
    let total = setting("STORM_ACTIONS", 300);
    let mut memory = Vec::new();
    for tenth in 1..=10 {
        while storm.actions < total * tenth / 10 {
            storm.act();
        }
        storm.check();
        memory.push(storm.window.own_memory_kib() / 1024);
    }
    println!("MiB after each tenth of {total} actions: {memory:?}");
    assert!(memory[9] < memory[4] + 25, "{memory:?}");

    storm.window.keys("ctrl+q");
    wait_until("the window exits", || storm.window.has_exited());
    wait_until("no plugin is left", || desktop.home.plugin_processes() == 0);
    // Each is replayed by the rules as it is read.
    assert!(!desktop.stored_games().is_empty());
}

#[test]
fn kills_at_random_moments_lose_no_committed_move_game_lesson_or_puzzle() {
    let desktop = Desktop::with_settings(
        "form.game = 'connect4'\nform.choices.connect4.opponent = 'learner'",
    );
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(setting("STORM_SEED", 1));
    let mut play = |moves: u32| {
        let game = ["1", "2", "3", "4", "4", "4", "5", "6", "7", "ctrl+n"];
        let (page, keys) = match rng.random_range(0..4) {
            0 => ("alt+2", &["3", "4", "5", "Return"][..]),
            1 => ("ctrl+r", &["3", "4", "Left", "Down"][..]),
            _ => ("alt+1", &game[..]),
        };
        let mut next = || format!("key {} sleep 0.02 ", keys.choose(&mut rng).unwrap());
        let words: String = (0..moves).map(|_| next()).collect();
        (format!("key {page} sleep 0.1 {words}"), Duration::from_millis(rng.random_range(0..350)))
    };
    let folders =
        Folders { data: desktop.home.path(".local/share/inarow"), ..Folders::from_environment() };
    let journal = || Journal::new(&folders, Arc::new(|trouble| panic!("{trouble}")));
    for _ in 0..setting("STORM_KILLS", 6) {
        let window = Window::open(&desktop);
        window.keys("4");
        window.xdotool(&play(6).0);
        let before = desktop.stored_games();
        let learned_from = desktop.home.games_learned();
        let tried = journal().entries::<Value>().unwrap();
        let (words, delay) = play(8);
        let mut hands = desktop.home.program("xdotool");
        let mut hands =
            hands.env("DISPLAY", &desktop.display).args(words.split_whitespace()).spawn().unwrap();
        sleep(delay);
        drop(window);
        hands.wait().unwrap();

        let after = desktop.stored_games();
        let is_kept = before.iter().zip(&after).all(|(begun, game)| game.starts_with(begun));
        assert!(is_kept && after.len() >= before.len(), "{before:?} {after:?}");
        assert!(desktop.home.games_learned() >= learned_from);
        let entries = journal().entries::<Value>().unwrap();
        assert!(tried.keys().all(|key| entries.contains_key(key)));
        wait_until("no plugin is left", || desktop.home.plugin_processes() == 0);
    }
    assert!(!desktop.stored_games().is_empty());
    let files = fs::read_dir(&folders.data).unwrap();
    assert!(!files.flatten().any(|file| file.file_name().to_string_lossy().contains("damaged")));
}
