use std::ffi::c_void;

use super::{InarowRequest, InarowStatus};

/// The id of the plugin extension [`InarowSolving`].
pub const INAROW_EXT_SOLVING: &str = "inarow.solving/1";

/// Use no opening book.
pub const INAROW_SOLVE_NO_BOOK: u32 = 1;
/// Forget earlier searches first.
pub const INAROW_SOLVE_COLD: u32 = 2;

/// What is proven of a position's score, for the side to move. 0 is a draw. A win is half the cell
/// count, rounded up, plus one, less the pieces that the winner has played at the end. A loss is
/// the negative of that. After a set-up, the winner counts as having played half of all the pieces
/// on the board, rounded up.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct InarowSolution {
    /// The score is no lower.
    pub at_least: i32,
    /// The score is no higher. The two are equal unless the search was stopped.
    pub at_most: i32,
    /// The positions searched.
    pub nodes: u64,
    /// The time spent searching, without making or emptying tables.
    pub nanoseconds: u64,
}

/// The plugin extension `INAROW_EXT_SOLVING`: exact scores, for any rules that it supports.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct InarowSolving {
    /// Searches until the score is known or `should_stop` says so, and fills in `solution`. Here
    /// the game may be over. `options` are `INAROW_SOLVE_*` bits; ignore any others. Main thread;
    /// it has the time of a move.
    pub solve: Option<
        unsafe extern "C" fn(
            instance: *mut c_void,
            request: *const InarowRequest,
            options: u32,
            solution: *mut InarowSolution,
        ) -> InarowStatus,
    >,
}
