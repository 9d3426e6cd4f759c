use crate::{Cell, Host, Plugin, Request, Result};

/// A plugin that can say what it thinks of a position. Export it with
/// `export_plugin!(Type, analysis)`.
pub trait Analysis: Plugin {
    /// Thinks until it knows all that it can, or [`Host::should_stop`] says so. It calls `report`
    /// whenever it knows more, and at least once. Each report replaces the one before.
    fn analyze(
        &mut self,
        request: &Request,
        host: &dyn Host,
        report: &mut dyn FnMut(&Evaluation),
    ) -> Result<()>;
}

/// What a position or a move is worth to the side to move.
///
/// The first three are proofs: claim one only when every defence was covered.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Value {
    /// The side to move wins within so many plies, counting both sides' moves.
    Win(u32),
    /// The side to move loses within so many plies.
    Loss(u32),
    /// Neither side can force a win.
    Draw,
    /// A guess at its share of the point, from 0 to 1.
    Estimate(f32),
    /// Nothing is known yet.
    #[default]
    Unknown,
}

impl Value {
    /// Whether it is a win, a loss or a draw, and not a guess.
    pub fn is_proven(self) -> bool {
        matches!(self, Value::Win(_) | Value::Loss(_) | Value::Draw)
    }
}

/// What one move is worth to the side that makes it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct MoveValue {
    /// A legal move.
    pub cell: Cell,
    /// The move's worth. Its plies count this move too.
    pub value: Value,
    /// The plugin's own number for it, on a scale of its own where more is better.
    pub score: Option<i32>,
}

/// All that a plugin thinks of a position at one moment.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Evaluation {
    /// What the position is worth.
    pub value: Value,
    /// The moves that have a value, the best first. There is at least one, but not always all.
    pub moves: Vec<MoveValue>,
    /// The play that it expects, starting with the best move. It may be empty.
    pub line: Vec<Cell>,
    /// How many plies it has looked ahead; 0 if that has no meaning.
    pub depth: u32,
    /// The positions that it has searched.
    pub nodes: u64,
}
