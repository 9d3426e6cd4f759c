use std::ffi::c_void;

use super::{InarowCell, InarowRequest, InarowStatus};

/// The id of the plugin extension [`InarowAnalysis`].
pub const INAROW_EXT_ANALYSIS: &str = "inarow.analysis/1";

/// Nothing is known. A kind that is not listed here counts as this.
pub const INAROW_VALUE_UNKNOWN: u32 = 0;
/// A guess.
pub const INAROW_VALUE_ESTIMATE: u32 = 1;
/// A proven win: every defence was covered.
pub const INAROW_VALUE_WIN: u32 = 2;
/// A proven loss.
pub const INAROW_VALUE_LOSS: u32 = 3;
/// A proven draw.
pub const INAROW_VALUE_DRAW: u32 = 4;

/// What a position or a move is worth to the side to move.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct InarowValue {
    /// An `INAROW_VALUE_*`.
    pub kind: u32,
    /// For a win or a loss: the game ends within so many plies from the position.
    pub plies: u32,
    /// For an estimate: the expected share of the point, from 0 to 1.
    pub chance: f32,
}

/// What one move is worth to the side that makes it.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct InarowMoveValue {
    /// The move's worth. Its plies count this move too.
    pub value: InarowValue,
    /// The plugin's own number for it, where more is better.
    pub score: i32,
    /// Nonzero if `score` is given.
    pub has_score: u8,
    /// A legal move.
    pub cell: InarowCell,
}

/// All that a plugin thinks of a position at one moment.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct InarowEvaluation {
    /// The moves that have a value, the best first. Not every legal move need be here.
    pub moves: *const InarowMoveValue,
    /// The number of `moves`: at least 1.
    pub move_count: usize,
    /// The play that it expects, starting with the best move.
    pub line: *const InarowCell,
    /// The length of `line`, which may be 0.
    pub line_length: usize,
    /// The positions searched.
    pub nodes: u64,
    /// What the position is worth.
    pub value: InarowValue,
    /// How many plies it has looked ahead; 0 if that has no meaning.
    pub depth: u32,
}

/// Receives a plugin's evaluations.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct InarowEvaluationSink {
    /// Pass it to `push`.
    pub context: *mut c_void,
    /// Copies an evaluation, which replaces the last. Call it on the thread that was given the
    /// sink.
    pub push: unsafe extern "C" fn(context: *mut c_void, evaluation: *const InarowEvaluation),
}

/// The plugin extension `INAROW_EXT_ANALYSIS`: streamed values of a position and its moves.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct InarowAnalysis {
    /// Thinks until it knows all that it can, or `should_stop` says so. It pushes an evaluation
    /// whenever it knows more, and at least once. Main thread; it has the time of a move.
    pub analyze: Option<
        unsafe extern "C" fn(
            instance: *mut c_void,
            request: *const InarowRequest,
            evaluations: *const InarowEvaluationSink,
        ) -> InarowStatus,
    >,
}
