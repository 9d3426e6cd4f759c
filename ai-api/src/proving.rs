use std::time::Duration;

use crate::{Cell, Host, Plugin, Request, Result};

/// A plugin that looks for wins in which every move forces the answer. Export it with
/// `export_plugin!(Type, proving)`.
pub trait Proving: Plugin {
    /// Searches for a win of the side to move, until it knows or [`Host::should_stop`] says so. The
    /// game is not over.
    fn prove(&mut self, request: &Request, attack: Attack, host: &dyn Host) -> Result<Proof>;
}

/// The moves that the attacker may use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Attack {
    /// Only moves that threaten to win with the next. In five in a row those are fours.
    Fours,
    /// Any move after which, if the defender passed, fours would win.
    Threats,
}

/// What a search for a forced win has shown.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Finding {
    /// The attack wins against every defence. The moves are both sides' against one of them, up to
    /// the end of the game.
    Win(Vec<Cell>),
    /// No such attack wins. Quieter play still may.
    NoWin,
    /// The search was stopped first.
    Unknown,
}

/// A [`Finding`], and what it cost.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Proof {
    /// What was shown.
    pub finding: Finding,
    /// The positions searched.
    pub nodes: u64,
    /// The time spent searching, without loading what the plugin loads once.
    pub time: Duration,
}
