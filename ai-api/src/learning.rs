use crate::{Board, Host, Outcome, Plugin, Result, Side};

/// A plugin that learns from its games. Export it with `export_plugin!(Type, learning)`.
pub trait Learning: Plugin {
    /// Writes what `game` teaches to [`Host::store`], and returns a sentence for each thing
    /// learned.
    ///
    /// The writes are committed together if this succeeds, and dropped if it fails.
    fn learn(&mut self, game: &FinishedGame, host: &dyn Host) -> Result<Vec<String>>;
}

/// A game that was played to its end.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct FinishedGame<'a> {
    /// The moves and the final position.
    pub board: &'a Board,
    /// The side that the plugin played.
    pub side: Side,
    /// The id of the level that it played at.
    pub level: &'a str,
}

impl<'a> FinishedGame<'a> {
    /// The game on `board`, as seen by `side`.
    pub fn new(board: &'a Board, side: Side, level: &'a str) -> Self {
        FinishedGame { board, side, level }
    }

    /// Whether the plugin's side lost.
    pub fn is_lost(&self) -> bool {
        self.board.outcome() == Some(Outcome::Win(!self.side))
    }
}
