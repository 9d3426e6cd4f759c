use crate::{Cell, Host, Plugin, Request, Result};

/// A plugin whose search can be watched in Show Search. Export it with
/// `export_plugin!(Type, showing)`.
pub trait Showing: Plugin {
    /// Chooses a move as [`Plugin::choose_move`] does, and tells `watcher` of each step. The host
    /// keeps the tree within its limits, so a search reports all that it does.
    fn show_search(
        &mut self,
        request: &Request,
        host: &dyn Host,
        watcher: &mut dyn FnMut(SearchStep),
    ) -> Result<Cell>;
}

/// What a search now knows of one position.
#[derive(Clone, Copy, Debug)]
pub struct SearchStep<'a> {
    /// The moves that lead there from the request's position.
    pub line: &'a [Cell],
    /// What it is worth.
    pub worth: Worth,
    /// How often the search has been there, or to a position below it.
    pub visits: u64,
}

/// What a position in a search is worth to the side that moves at the root. A number is on the
/// plugin's own scale, where more is better, and infinity is a win or a loss.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Worth {
    /// The search has just entered it. At the root this begins the tree anew, so a search that
    /// deepens is shown in its last pass.
    Unknown,
    /// The value, as far as the search looks.
    Value(f64),
    /// The value is this or more.
    AtLeast(f64),
    /// The value is this or less.
    AtMost(f64),
    /// The position is not searched, since it cannot change the choice.
    CutOff,
}
