use std::time::Duration;

use crate::abi::{InarowBytes, InarowLevel};
use crate::{Board, Cell, Host, Rules};

/// Whatever stopped a plugin. Its text is shown to the user. `"text".into()` makes one.
pub type Error = Box<dyn std::error::Error + Send + Sync>;

/// What a plugin's methods return.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// A way to play. Export it with [`export_plugin!`](crate::export_plugin).
///
/// One instance serves any number of games, on any rules it supports, one call at a time. Each
/// request carries the whole game, so there is nothing to track: keep only caches in `self`.
pub trait Plugin: Default {
    /// Names the plugin on the command line and in stored data: 1 to 64 of `a-z`, `0-9`, `-`, `_`.
    const ID: &str;
    /// The name that people see.
    const NAME: &str;
    /// The plugin's own version.
    const VERSION: &str;
    /// One line on how it plays.
    const DESCRIPTION: &str;
    /// At least one level, from the weakest to the strongest.
    const LEVELS: &[Level];

    /// Whether the plugin can play this game.
    fn supports(&self, _rules: Rules) -> bool {
        true
    }

    /// Chooses a legal move. The game is not over, and its rules are supported.
    ///
    /// A long search polls [`Host::should_stop`] and then returns its best move so far.
    fn choose_move(&mut self, request: &Request, host: &dyn Host) -> Result<Cell>;
}

/// A strength that a plugin offers.
#[derive(Clone, Copy, Debug)]
#[repr(transparent)]
pub struct Level(InarowLevel);

impl Level {
    /// `id` is spelled like [`Plugin::ID`]; `name` and the one-line `description` are for people.
    pub const fn new(id: &'static str, name: &'static str, description: &'static str) -> Level {
        Level(InarowLevel {
            id: InarowBytes::text(id),
            name: InarowBytes::text(name),
            description: InarowBytes::text(description),
        })
    }

    /// What [`Request::level`] holds when this level is chosen.
    #[allow(unsafe_code, reason = "the id is stored in the form that crosses the ABI")]
    pub fn id(&self) -> &'static str {
        // SAFETY: `new` made it from a `&'static str`.
        unsafe { std::str::from_utf8_unchecked(self.0.id.as_slice()) }
    }
}

/// What a plugin may spend on one move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Budget {
    /// Time on the clock.
    pub time: Duration,
    /// Threads that search at once; at least 1.
    pub threads: u32,
    /// Memory for tables, in bytes.
    pub memory: u64,
    /// The most positions to search. Only a plugin that is exported with `nodes` gets a limit. It
    /// then searches on one thread, and lets neither `time` nor earlier searches affect its answer,
    /// so that the answer is the same on any machine. It still obeys [`Host::should_stop`].
    #[cfg_attr(feature = "serde", serde(default))]
    pub nodes: Option<u64>,
}

impl Budget {
    /// The default budget, but for the time.
    pub fn of_time(time: Duration) -> Budget {
        Budget { time, ..Budget::default() }
    }

    /// A budget of so many nodes, with an hour on the clock so that the time does not run out
    /// first.
    pub fn of_nodes(nodes: u64) -> Budget {
        Budget { nodes: Some(nodes), ..Budget::of_time(Duration::from_secs(3600)) }
    }

    /// The limit in nodes, or `u64::MAX` if there is none.
    pub fn most_nodes(self) -> u64 {
        self.nodes.unwrap_or(u64::MAX)
    }
}

impl Default for Budget {
    /// One second, one thread, 64 MiB, and no limit in nodes.
    fn default() -> Budget {
        Budget { time: Duration::from_secs(1), threads: 1, memory: 64 << 20, nodes: None }
    }
}

/// A position that needs a move.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Request<'a> {
    /// The game so far. The plugin plays for the side to move.
    pub board: &'a Board,
    /// The id of one of the plugin's levels.
    pub level: &'a str,
    /// The source of all chance: the same request gives the same move, unless the clock cuts in.
    pub seed: u64,
    /// What the move may cost.
    pub budget: Budget,
}

impl<'a> Request<'a> {
    /// A request with the default budget.
    pub fn new(board: &'a Board, level: &'a str, seed: u64) -> Self {
        Request { board, level, seed, budget: Budget::default() }
    }
}
