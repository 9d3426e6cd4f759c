//! Seeded random actions in the real window. `STORM_ACTIONS=5000` and `STORM_KILLS=200` make these
//! the long checks, and `STORM_SEED` varies them.

use std::fs;
use std::sync::Arc;
use std::thread::sleep;
use std::time::Duration;

use ai_api::Board;
use inarow_core::Folders;
use inarow_core::store::{Games, History};
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rustix::process::{Signal, kill_process};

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
const PAGES: &[&str] =
    &["ctrl+r", "ctrl+shift+h", "ctrl+k", "ctrl+t", "ctrl+p", "ctrl+comma", "F1"];

fn setting(name: &str, otherwise: u64) -> u64 {
    std::env::var(name).map_or(otherwise, |value| value.parse().unwrap())
}

fn stores(desktop: &Desktop) -> (Games, History) {
    let folders =
        Folders { data: desktop.home.path(".local/share/inarow"), ..Folders::from_environment() };
    let report = || Arc::new(|trouble| panic!("{trouble}"));
    (Games::new(&folders, report()), History::new(&folders, report()))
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

    /// Left, top, right and bottom.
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

    /// Closes every window but the game's, whatever it is doing.
    fn clear_the_way(&mut self) {
        wait_until("only the game is left", || {
            let others = self.window.other_windows();
            for id in &others {
                self.window.xdotool(&format!("windowfocus {id} key Escape"));
            }
            others.is_empty()
        });
        self.window.focus("In a Row");
    }

    fn visit_a_page(&mut self) {
        self.press_one_of(PAGES);
        sleep(Duration::from_millis(self.rng.random_range(0..400)));
        for _ in 0..self.rng.random_range(0..6) {
            self.click_in([20, 70, 500, 600]);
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
        // Stop Game or Start Game, and then the list of games.
        self.click_in([40, 665, 120, 685]);
        self.click_in([40, 100, 240, 120]);
        self.press_one_of(&["Up Return", "Down Return", "Home Return", "End Return", "Escape"]);
        self.clear_the_way();
    }

    fn act(&mut self) {
        match self.rng.random_range(0..200) {
            0..3 => self.visit_a_page(),
            3 => self.train_and_clear(),
            4..8 => self.change_game(),
            8..12 => {
                let plugins = self.desktop.home.plugin_ids();
                plugins.choose(&mut self.rng).map(|&plugin| kill_process(plugin, Signal::KILL));
                self.actions += 1;
            }
            // The form, and the buttons under it but Exit.
            12..24 => self.click_in([20, 150, 135, 690]),
            24..110 => self.click_in([360, 130, 840, 610]),
            _ => self.press_one_of(SHORTCUTS),
        }
    }

    /// The window answers, and shows a position that could come about.
    fn check(&mut self) {
        self.clear_the_way();
        wait_until("the position is a legal one", || {
            let mut counts = std::collections::BTreeMap::<String, i32>::new();
            let cells = self.window.cells().into_iter().filter(|(_, piece)| piece != "empty");
            cells.for_each(|(_, piece)| *counts.entry(piece).or_default() += 1);
            let count = |index| counts.values().nth(index).copied().unwrap_or(0);
            counts.len() <= 2 && count(0).abs_diff(count(1)) <= 1
        });
    }
}

#[test]
fn a_storm_of_actions_leaves_the_window_sound_and_no_process_behind() {
    let desktop = Desktop::new();
    desktop.settings("preferences.thinking_ms = 100");
    let rng = Xoshiro256PlusPlus::seed_from_u64(setting("STORM_SEED", 1));
    let mut storm = Storm { desktop: &desktop, window: Window::open(&desktop), rng, actions: 0 };
    // Each page is made once and kept, which is not growth.
    for page in PAGES {
        storm.send(&format!("key Return {page}"));
        wait_until("the page opens", || !storm.window.other_windows().is_empty());
        storm.clear_the_way();
    }
    let (total, mut memory) = (setting("STORM_ACTIONS", 300), Vec::new());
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
    let (games, history) = stores(&desktop);
    games.unfinished().unwrap();
    assert_eq!(history.latest(usize::MAX).unwrap().len() as u64, history.count().unwrap());
}

/// All that another process can see to have been committed.
#[derive(Debug)]
struct Committed {
    unfinished: Option<Board>,
    finished: Vec<Board>,
    learned_from: u64,
}

fn committed(desktop: &Desktop) -> Committed {
    let (games, history) = stores(desktop);
    let unfinished = games.unfinished().unwrap().map(|saved| saved.board);
    let finished = history.latest(usize::MAX).unwrap().into_iter().map(|kept| kept.game.board);
    Committed {
        unfinished,
        finished: finished.collect(),
        learned_from: desktop.home.games_learned(),
    }
}

#[test]
fn kills_at_random_moments_lose_no_committed_move_game_or_lesson() {
    let desktop = Desktop::new();
    desktop.settings("form.game = 'connect4'\nform.choices.connect4.opponent = 'learner'");
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(setting("STORM_SEED", 1));
    // Ctrl+N would discard a game on purpose, so Play Again is pressed where it appears.
    let mut play = |moves: u32| {
        let mut next =
            || format!("key {} sleep 0.02 mousemove 650 82 click 1 ", rng.random_range(1..=7));
        let words: String = (0..moves).map(|_| next()).collect();
        (words, Duration::from_millis(rng.random_range(0..150)))
    };
    for _ in 0..setting("STORM_KILLS", 6) {
        let window = Window::open(&desktop);
        window.xdotool(&play(6).0);
        let before = committed(&desktop);
        let (words, delay) = play(8);
        let mut hands = desktop.home.program("xdotool");
        let mut hands =
            hands.env("DISPLAY", &desktop.display).args(words.split_whitespace()).spawn().unwrap();
        sleep(delay);
        drop(window);
        hands.wait().unwrap();

        let after = committed(&desktop);
        assert!(
            after.finished.ends_with(&before.finished) && after.learned_from >= before.learned_from
        );
        if let Some(begun) = &before.unfinished {
            let mut later = after.unfinished.iter().chain(&after.finished);
            assert!(
                later.any(|game| game.moves().starts_with(begun.moves())),
                "{before:?} {after:?}"
            );
        }
        wait_until("no plugin is left", || desktop.home.plugin_processes() == 0);
    }
    let (last, files) =
        (committed(&desktop), fs::read_dir(desktop.home.path(".local/share/inarow")).unwrap());
    println!("{} games kept, {} learned from", last.finished.len(), last.learned_from);
    assert!(last.unfinished.is_some() || !last.finished.is_empty());
    assert!(!files.flatten().any(|file| file.file_name().to_string_lossy().contains("damaged")));
}
