use std::ffi::c_void;

use super::{InarowPosition, InarowRules, InarowSink, InarowStatus};

/// The id of the plugin extension [`InarowSelfTraining`].
pub const INAROW_EXT_SELF_TRAINING: &str = "inarow.self-training/1";

/// A part of a run of self-play.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct InarowTrainingRequest {
    /// Rules that the plugin supports.
    pub rules: InarowRules,
    /// Positions to start from in turn: moves from the empty board, and not over.
    pub openings: *const InarowPosition,
    /// The number of `openings`. With 0, the plugin varies its own.
    pub opening_count: usize,
    /// The run's seed. On one thread, the same seed and games teach the same, however they are
    /// split into calls.
    pub seed: u64,
    /// How many games of the run came before this call.
    pub played: u64,
    /// Memory for tables, in bytes.
    pub memory: u64,
    /// The most games to play in this call; at least 1.
    pub games: u32,
    /// Milliseconds until `should_stop` says so. A plugin that is 10 s later still is killed.
    pub time_ms: u32,
    /// Threads that may work at once; at least 1.
    pub threads: u32,
}

/// How the games of one call ended: for the first side in the even games of the run, counted from
/// 0, and for the second side in the odd ones.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct InarowTally {
    /// Games won.
    pub wins: u32,
    /// Games drawn.
    pub draws: u32,
    /// Games lost.
    pub losses: u32,
}

/// The plugin extension `INAROW_EXT_SELF_TRAINING`: learning by self-play inside the plugin's
/// process. It goes with `INAROW_EXT_LEARNING`. The host calls `train` again and again, for a
/// fraction of a second each time, and `save` every few seconds. Both run on the main thread.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct InarowSelfTraining {
    /// Plays itself and learns, in memory, until it has played the games or `should_stop` says so.
    /// It finishes at least one game. It may push one to `sample`, for people to watch: the bytes
    /// of an `InarowCell` for each move from the empty board. What is not yet saved is dropped when
    /// the store's generation changes.
    pub train: Option<
        unsafe extern "C" fn(
            instance: *mut c_void,
            request: *const InarowTrainingRequest,
            tally: *mut InarowTally,
            sample: *const InarowSink,
        ) -> InarowStatus,
    >,
    /// Writes all that it has learned about `rules` to the store, as `learn` does. It has 10 s.
    pub save: Option<
        unsafe extern "C" fn(instance: *mut c_void, rules: *const InarowRules) -> InarowStatus,
    >,
}
