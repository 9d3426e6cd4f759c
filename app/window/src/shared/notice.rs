//! What the bar under the header is told.

use std::fmt;
use std::rc::Rc;

#[derive(Debug)]
pub enum Notice {
    /// Lasting trouble, which is told once however often it is met.
    Trouble(String),
    /// Why the game has stopped, until it goes on.
    Fault(Option<Complaint>),
    /// The plugin files that do not work now. Each goes when it is mended.
    Unusable(Vec<Complaint>),
    /// What was assumed or left out of the game that was opened last.
    Opened(Option<Complaint>),
}

#[derive(Debug)]
pub struct Complaint {
    pub text: String,
    pub remedy: Option<Remedy>,
}

/// What a button beside a complaint does: it trusts the plugin, or reads the game under other rules.
#[derive(Clone)]
pub struct Remedy(pub Rc<dyn Fn()>);

impl fmt::Debug for Remedy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Remedy")
    }
}
