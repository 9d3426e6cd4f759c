use std::ffi::c_void;

use super::{InarowPosition, InarowSink, InarowStatus};

/// The id of the plugin extension [`InarowLearning`].
pub const INAROW_EXT_LEARNING: &str = "inarow.learning/1";

/// A game that was played to its end.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct InarowFinishedGame {
    /// All the moves.
    pub position: InarowPosition,
    /// The side that the plugin played: 0 moved first, 1 second.
    pub side: u32,
    /// The side that won, or -1 for a draw.
    pub winner: i32,
    /// The level that the plugin played at: an index into the descriptor's levels.
    pub level: u32,
}

/// The plugin extension `INAROW_EXT_LEARNING`: learning from finished games.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct InarowLearning {
    /// Writes what `game` teaches to the store, and pushes a sentence to `report` for each thing
    /// learned. The writes are committed together after `INAROW_OK`, and dropped otherwise.
    /// Main thread; it has 10 s. The instance need not be the one that played the game.
    pub learn: Option<
        unsafe extern "C" fn(
            instance: *mut c_void,
            game: *const InarowFinishedGame,
            report: *const InarowSink,
        ) -> InarowStatus,
    >,
}
