use std::ffi::c_void;

use super::{InarowCell, InarowStatus};

/// The id of the plugin extension [`InarowSetUps`].
pub const INAROW_EXT_SET_UPS: &str = "inarow.set-ups/1";

/// Stones that were put on the board rather than played, and whose turn they leave. They are on
/// distinct cells of the board, none floats under gravity, and at most one side has a line. Either
/// side may have any number.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct InarowSetUp {
    /// The stones of side 0, the first player.
    pub first: *const InarowCell,
    /// The length of `first`, which may be 0.
    pub first_count: usize,
    /// The stones of side 1, the second player.
    pub second: *const InarowCell,
    /// The length of `second`, which may be 0.
    pub second_count: usize,
    /// The side, 0 or 1, that makes the first move after it.
    pub turn: u32,
}

/// The plugin extension `INAROW_EXT_SET_UPS`: positions that no order of moves reaches. A plugin
/// without it is never shown one. A set-up that moves do reach comes to every plugin as those
/// moves.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct InarowSetUps {
    /// Called just before every call that takes an `InarowPosition`, in any extension. The moves of
    /// that position start from `set_up`, which the plugin copies. For an ordinary game it has no
    /// stones and `turn` is 0. Main thread; be quick.
    pub start_from: Option<
        unsafe extern "C" fn(instance: *mut c_void, set_up: *const InarowSetUp) -> InarowStatus,
    >,
}
