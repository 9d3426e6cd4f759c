//! What the bar under the header is told.

use std::fmt;
use std::rc::Rc;

#[derive(Debug)]
pub enum Notice {
    /// A lasting failure, which is told once however often it is met.
    Failure(String),
    /// Why the game has stopped, until it goes on.
    Stopped(Option<NoticeLine>),
    /// The plugin files that do not work now. Each goes when it is mended.
    Unusable(Vec<NoticeLine>),
    /// What was assumed or left out of the game that was opened last.
    Opened(Option<NoticeLine>),
}

#[derive(Debug)]
pub struct NoticeLine {
    pub text: String,
    pub remedy: Option<Remedy>,
}

/// What a button beside a line does: it trusts the plugin, or reads the game under other rules.
pub struct Remedy(pub Rc<dyn Fn()>);

impl fmt::Debug for Remedy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Remedy")
    }
}
