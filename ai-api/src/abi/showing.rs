use std::ffi::c_void;

use super::{InarowCell, InarowRequest, InarowStatus};

/// The id of the plugin extension [`InarowShowing`].
pub const INAROW_EXT_SHOWING: &str = "inarow.showing/1";

/// The search has just entered the position. At the root this begins the tree anew. A kind that is
/// not listed here counts as this.
pub const INAROW_WORTH_UNKNOWN: u32 = 0;
/// The position is worth `value`, as far as the search looks.
pub const INAROW_WORTH_VALUE: u32 = 1;
/// The position is worth `value` or more.
pub const INAROW_WORTH_AT_LEAST: u32 = 2;
/// The position is worth `value` or less.
pub const INAROW_WORTH_AT_MOST: u32 = 3;
/// The position is not searched, since it cannot change the choice.
pub const INAROW_WORTH_CUT_OFF: u32 = 4;

/// What a search now knows of one position.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct InarowSearchStep {
    /// The moves that lead there from the request's position. May be null at the root.
    pub line: *const InarowCell,
    /// How many moves `line` has.
    pub line_length: usize,
    /// How often the search has been there, or to a position below it.
    pub visits: u64,
    /// For the side that moves at the root, on the plugin's own scale. More is better, and infinity
    /// is a win or a loss.
    pub value: f64,
    /// An `INAROW_WORTH_*`.
    pub kind: u32,
}

/// Receives the steps of a search.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct InarowSearchSink {
    /// Pass it to `push`.
    pub context: *mut c_void,
    /// Copies a step. Call it on the thread that was given the sink.
    pub push: unsafe extern "C" fn(context: *mut c_void, step: *const InarowSearchStep),
}

/// The plugin extension `INAROW_EXT_SHOWING`: a search that can be watched.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct InarowShowing {
    /// Does what `choose_move` does, and pushes each step of its search. The host keeps the tree
    /// within its limits, so push them all. Main thread; it has the time of a move.
    pub show_search: Option<
        unsafe extern "C" fn(
            instance: *mut c_void,
            request: *const InarowRequest,
            sink: *const InarowSearchSink,
            chosen: *mut InarowCell,
        ) -> InarowStatus,
    >,
}
