use std::ffi::c_void;

use super::{InarowCell, InarowRequest, InarowStatus};

/// The id of the plugin extension [`InarowProving`].
pub const INAROW_EXT_PROVING: &str = "inarow.proving/1";

/// The attacker may only threaten to win with the next move. In five in a row those moves are fours.
pub const INAROW_ATTACK_FOURS: u32 = 0;
/// The attacker may make any move after which, if the defender passed, fours would win.
pub const INAROW_ATTACK_THREATS: u32 = 1;

/// The search was stopped first. A finding that is not listed here counts as this.
pub const INAROW_FINDING_UNKNOWN: u32 = 0;
/// The attack wins against every defence.
pub const INAROW_FINDING_WIN: u32 = 1;
/// No such attack wins.
pub const INAROW_FINDING_NO_WIN: u32 = 2;

/// What a search for a forced win has shown. The host zeroes all but `line` and `line_capacity`.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct InarowProof {
    /// The host's room for the line of a win: both sides' moves against one defence, up to the end
    /// of the game.
    pub line: *mut InarowCell,
    /// How many moves fit in `line`. Any game does.
    pub line_capacity: usize,
    /// How many moves were written to `line`.
    pub line_length: usize,
    /// The positions searched.
    pub nodes: u64,
    /// The time spent searching, without loading what the plugin loads once.
    pub nanoseconds: u64,
    /// An `INAROW_FINDING_*`.
    pub finding: u32,
}

/// The plugin extension `INAROW_EXT_PROVING`: wins in which every move forces the answer.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct InarowProving {
    /// Searches for a win of the side to move, until it knows or `should_stop` says so, and fills in
    /// `proof`. `attack` is an `INAROW_ATTACK_*`; fail at any other. Main thread; it has the time of
    /// a move.
    pub prove: Option<
        unsafe extern "C" fn(
            instance: *mut c_void,
            request: *const InarowRequest,
            attack: u32,
            proof: *mut InarowProof,
        ) -> InarowStatus,
    >,
}
