//! A test plugin that panics when it moves, and halfway through learning.

use ai_api::{Cell, FinishedGame, Host, Learning, Level, Plugin, Request, Result, export_plugin};

#[derive(Default)]
struct Panicking;

impl Plugin for Panicking {
    const ID: &str = "panicking";
    const NAME: &str = "Test panicking";
    const VERSION: &str = "1";
    const DESCRIPTION: &str = "";
    const LEVELS: &[Level] = &[Level::new("only", "Only", "")];

    fn choose_move(&mut self, _: &Request, host: &dyn Host) -> Result<Cell> {
        // This must be refused: only learning may write.
        let refused = host.store().put(b"key", b"value").is_err();
        panic!("<b>out of ideas</b>, write refused: {refused}");
    }
}

impl Learning for Panicking {
    fn learn(&mut self, _: &FinishedGame, host: &dyn Host) -> Result<Vec<String>> {
        host.store().put(b"half", b"a lesson")?;
        panic!("lost the thread");
    }
}

export_plugin!(Panicking, learning);
