//! Seeded random actions in the real window. `make storm` runs the long versions.

use std::collections::BTreeMap;
use std::thread::sleep;
use std::time::Duration;

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rustix::process::{Signal, kill_process};

use super::atspi::{Node, Role};
use super::{Desktop, State, Window};
use crate::club::PROBLEMS;
use crate::guests::client::Client;
use crate::support::{eventually, number_setting, wait_until};

/// From this many actions on, a storm also wanders and hosts guests, and its memory must level off.
const LONG_STORM: u64 = 2000;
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

/// The keys that lead to the course, the ladder, the puzzles, the explorer, the room, People and Play.
const WANDERS: [&str; 7] =
    ["alt+2", "alt+2 ctrl+Page_Down", "alt+2 ctrl+Page_Up", "ctrl+r F4", "alt+4", "F10 e", "alt+1"];
/// These would end the program, or start another.
const NOT_PRESSED: [&str; 7] =
    ["Exit", "Close", "Minimize", "Open Folder", "Open Report", "Teacher’s Page", "Projector"];

struct Storm<'a> {
    desktop: &'a Desktop,
    window: Window<'a>,
    rng: Xoshiro256PlusPlus,
    actions: u64,
    is_long: bool,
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
        wait_until("no guest is left", || {
            let names = self.window.names();
            let shows = |wanted: &str| names.iter().any(|name| name == wanted);
            let button = if shows("Stop Sharing This Game?") { "Stop" } else { "Stop Sharing" };
            if shows("Stop Sharing") {
                self.window.try_activate(button);
                sleep(Duration::from_millis(300));
            }
            !shows("Stop Sharing")
        });
        self.window.focus("In a Row");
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

    /// Presses whatever a page offers, which leads deeper than clicks at random places do.
    fn wander(&mut self) {
        self.press_one_of(&WANDERS);
        for _ in 0..self.rng.random_range(1..12) {
            let is_wanted = |node: &Node| {
                let is_control = node.has_role(Role::Button) || node.is(State::Focusable);
                is_control
                    && node.is(State::Sensitive)
                    && node.name().is_some_and(|it| !NOT_PRESSED.contains(&it.as_str()))
            };
            let nodes = Vec::from_iter(self.window.root().descendants());
            let mut tries = (0..30).filter_map(|_| nodes.choose(&mut self.rng));
            // An open menu has the pointer and the keys, so nobody could press what is behind it.
            if let Some(control) = tries.find(|node| is_wanted(node))
                && !self.desktop.has_menu()
            {
                control.activate();
                // The menu that it may open takes a moment to show.
                if control.has_role(Role::ToggleButton) || control.has_role(Role::ComboBox) {
                    sleep(Duration::from_millis(400));
                }
            }
            self.press_one_of(PAGE_KEYS);
            self.actions += 1;
        }
        self.clear_the_way();
    }

    /// Invites a guest, who acts between the host's clicks and keys.
    fn host_a_guest(&mut self) {
        self.send("key alt+1 ctrl+n");
        self.try_button("Invite");
        sleep(Duration::from_millis(300));
        let link =
            self.window.names().into_iter().find(|name| name.starts_with("http://127.0.0.1:"));
        if let Some(guest) = link.and_then(|link| Client::join(&link, "1").ok()) {
            for _ in 0..self.rng.random_range(0..30) {
                guest.act_at_random(&mut self.rng);
                self.click_in([360, 130, 720, 600]);
                self.press_one_of(&[
                    "Return", "Left", "Up", "4", "ctrl+z", "ctrl+n", "ctrl+r", "ctrl+c",
                ]);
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
            // What these two meet depends on timing, so they do not repeat from the seed.
            28..34 if self.is_long => self.wander(),
            34 if self.is_long => self.host_a_guest(),
            28..110 => self.click_in([360, 130, 880, 705]),
            _ => self.press_one_of(SHORTCUTS),
        }
    }

    /// The window answers, and shows a position that could come about.
    fn check(&mut self) {
        // A dialog that was asked for may open late, and take the keys.
        wait_until("Play shows", || {
            self.clear_the_way();
            self.window.names().iter().any(|name| name == "Board")
        });
        let pieces = || {
            let mut counts = BTreeMap::<String, u32>::new();
            for (_, piece) in self.window.cells() {
                if piece != "empty" && piece != "forbidden" {
                    *counts.entry(piece).or_default() += 1;
                }
            }
            counts
        };
        let legal = eventually(|| {
            let counts = Vec::from_iter(pieces().into_values());
            let count = |index| counts.get(index).copied().unwrap_or(0);
            (counts.len() <= 2 && count(0).abs_diff(count(1)) <= 1).then_some(())
        });
        assert!(legal.is_some(), "{:?} in {}", pieces(), self.desktop.exported());
    }
}

#[test]
fn a_storm_of_actions_leaves_the_window_sound_and_no_process_behind() {
    let desktop = Desktop::animated();
    desktop.settings("preferences.thinking_ms = 100\ninvite_at = '127.0.0.1'");
    desktop.home.write(".local/share/inarow/people/1/person.toml", "name = 'Ann'");
    desktop.home.write("club.txt", format!("# game: connect4\n4453\n4444\n{PROBLEMS}"));
    desktop.home.json("collection import club.txt --name Club");
    let problems = include_str!("../../stored/0.3.0/problem-sets/Forks.json");
    desktop.home.write(".local/share/inarow/problem-sets/Forks.json", problems);
    let rng = Xoshiro256PlusPlus::seed_from_u64(number_setting("STORM_SEED", 1));
    let total = number_setting("STORM_ACTIONS", 300);
    let is_long = total >= LONG_STORM;
    let mut storm =
        Storm { desktop: &desktop, window: Window::open(&desktop), rng, actions: 0, is_long };
    // Each page is made once and kept, which is not growth.
    storm.send("key Return");
    storm.window.see_pieces(2);
    for (keys, sign) in PAGES {
        storm.send(&format!("key {keys}"));
        storm.window.see(sign);
        storm.clear_the_way();
    }

    let mut memory = Vec::new();
    for tenth in 1..=10 {
        while storm.actions < total * tenth / 10 {
            storm.act();
        }
        storm.check();
        memory.push(storm.window.own_memory_kib() / 1024);
    }
    println!("MiB after each tenth of {total} actions: {memory:?}");
    // In its second half, a short storm still meets pages for the first time.
    assert!(!is_long || memory[9] < memory[4] + 25, "{memory:?}");

    storm.window.keys("ctrl+q");
    wait_until("the window exits", || storm.window.has_exited());
    wait_until("no plugin is left", || desktop.home.plugin_processes() == 0);
    // Each is replayed by the rules as it is read.
    assert!(desktop.stored_by_person().iter().any(|(_, games, _)| !games.is_empty()));
    assert_eq!(desktop.home.run("history").err, "");
    assert_eq!(desktop.home.tool("find", &[".", "-name", "*damaged*"]), "");
}
