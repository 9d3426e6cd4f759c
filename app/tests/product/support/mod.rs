//! What the tests of the product share.

mod disk;
mod home;
mod json;
mod old_kernel;
mod test_plugins;

use std::thread::sleep;
use std::time::{Duration, Instant};

use ai_api::{Board, Rules};
pub use disk::Disk;
pub use home::{Home, PLUGINS, Ran, Running};
pub use json::Json;
pub use old_kernel::without_landlock;
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IteratorRandom;
pub use test_plugins::{FAULTS, test_plugin};

/// A script that takes the first free cell.
pub const FIRST_FREE: &str = "def choose_move(request): return request.board.legal_moves()[0]\n";

/// How long a test waits. It is generous, because it only bounds how long a failing test takes.
const PATIENCE: Duration = Duration::from_secs(60);

/// The number in an environment variable, which makes a run longer or another one.
pub fn number_setting(name: &str, otherwise: u64) -> u64 {
    std::env::var(name).map_or(otherwise, |value| value.parse().unwrap())
}

/// Finished games of random moves that are no fouls, the same ones for the same seed.
pub fn random_games(rules: Rules, seed: u64) -> impl Iterator<Item = Board> {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
    std::iter::repeat_with(move || {
        let mut board = Board::new(rules);
        while let Some(cell) = board.fair_moves().choose(&mut rng) {
            board.play(cell);
        }
        board
    })
}

/// Runs `test` on all `cases` at once, for tests that spend their time waiting.
pub fn at_once<T: Send>(cases: impl IntoIterator<Item = T>, test: impl Fn(T) + Sync) {
    std::thread::scope(|scope| {
        for case in cases {
            scope.spawn(|| test(case));
        }
    });
}

/// Polls until there is a value.
pub fn eventually<T>(mut look: impl FnMut() -> Option<T>) -> Option<T> {
    let deadline = Instant::now() + PATIENCE;
    let mut pause = Duration::from_millis(25);
    loop {
        let found = look();
        if found.is_some() || Instant::now() >= deadline {
            return found;
        }
        sleep(pause);
        // Looking takes processor time from the program that is being waited for.
        pause = (pause * 3 / 2).min(Duration::from_millis(150));
    }
}

#[track_caller]
pub fn wait_until(what: &str, mut holds: impl FnMut() -> bool) {
    assert!(eventually(|| holds().then_some(())).is_some(), "gave up waiting until {what}");
}
