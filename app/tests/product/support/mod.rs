mod home;
mod old_kernel;
mod test_plugins;

use std::thread::sleep;
use std::time::{Duration, Instant};

pub use home::Home;
pub use old_kernel::without_landlock;
pub use test_plugins::{FAULTS, test_plugin};

/// The user's plugin folder, in a [`Home`].
pub const PLUGINS: &str = ".local/share/inarow/plugins";
/// A script that takes the first free cell.
pub const FIRST_FREE: &str = "def choose_move(request): return request.board.legal_moves()[0]\n";

/// Generous, because it only bounds how long a failing test takes.
const PATIENCE: Duration = Duration::from_secs(20);

/// Polls until there is a value.
pub fn eventually<T>(mut look: impl FnMut() -> Option<T>) -> Option<T> {
    let deadline = Instant::now() + PATIENCE;
    loop {
        match look() {
            None if Instant::now() < deadline => sleep(Duration::from_millis(15)),
            found => return found,
        }
    }
}

#[track_caller]
pub fn wait_until(what: &str, mut holds: impl FnMut() -> bool) {
    assert!(eventually(|| holds().then_some(())).is_some(), "gave up waiting until {what}");
}
