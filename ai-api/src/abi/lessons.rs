use std::ffi::c_void;

use super::{InarowBytes, InarowCell, InarowPosition, InarowRules, InarowSink, InarowStatus};

/// The id of the plugin extension [`InarowLessons`].
pub const INAROW_EXT_LESSONS: &str = "inarow.lessons/1";

/// A piece of the side that the lesson lets win.
pub const INAROW_MARK_WINNER: u8 = 0;
/// A piece of the other side.
pub const INAROW_MARK_LOSER: u8 = 1;
/// A cell that must be free.
pub const INAROW_MARK_FREE: u8 = 2;
/// The move that the lesson is about.
pub const INAROW_MARK_MOVE: u8 = 3;
/// A cell that must not hold a piece of the winning side.
pub const INAROW_MARK_NOT_WINNER: u8 = 4;
/// Under gravity, a free cell where a piece would land now.
pub const INAROW_MARK_PLAYABLE: u8 = 5;

/// One cell of a diagram.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct InarowMark {
    /// The marked cell. A mark outside the diagram is left out.
    pub cell: InarowCell,
    /// An `INAROW_MARK_*`. A mark of an unknown kind is left out.
    pub kind: u8,
}

/// One piece of knowledge, as a diagram with a sentence.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct InarowLesson {
    /// Any bytes by which `forget` knows it. With none, forgetting it is not offered.
    pub id: InarowBytes,
    /// One plain sentence.
    pub text: InarowBytes,
    /// The cells that matter.
    pub marks: *const InarowMark,
    /// The number of `marks`: at most one for each cell.
    pub mark_count: usize,
    /// The number of the game that taught it, from 1; 0 if that is not known.
    pub game: u64,
    /// How many moves it has decided.
    pub uses: u64,
    /// The diagram's columns: 1 to 32.
    pub width: u8,
    /// The diagram's rows: 1 to 32.
    pub height: u8,
}

/// Receives a plugin's lessons.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct InarowLessonSink {
    /// Pass it to `push`.
    pub context: *mut c_void,
    /// Copies one lesson. Call it on the thread that was given the sink, before returning.
    pub push: unsafe extern "C" fn(context: *mut c_void, lesson: *const InarowLesson),
}

/// The plugin extension `INAROW_EXT_LESSONS`: showing what was learned. It goes with
/// `INAROW_EXT_LEARNING`. Each function is optional, runs on the main thread, and has 10 s.
/// `level` is an index into the descriptor's levels.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct InarowLessons {
    /// Pushes every lesson of a level to `lessons`, in the order to show them, and a few sentences
    /// on the knowledge as a whole to `summary`.
    pub list: Option<
        unsafe extern "C" fn(
            instance: *mut c_void,
            rules: *const InarowRules,
            level: u32,
            lessons: *const InarowLessonSink,
            summary: *const InarowSink,
        ) -> InarowStatus,
    >,
    /// Pushes the lesson that decided the last move of `position`, which the plugin has just made,
    /// if one did. Its diagram is the whole board, and its text says what the move did.
    pub explain: Option<
        unsafe extern "C" fn(
            instance: *mut c_void,
            position: *const InarowPosition,
            level: u32,
            lesson: *const InarowLessonSink,
        ) -> InarowStatus,
    >,
    /// Pushes what the latest call of `learn` added, the most telling lesson first. Each diagram is
    /// the whole board of that game.
    pub recap: Option<
        unsafe extern "C" fn(
            instance: *mut c_void,
            lessons: *const InarowLessonSink,
        ) -> InarowStatus,
    >,
    /// Removes a lesson from the store, which it may write as `learn` does. An id that is unknown
    /// is no failure.
    pub forget: Option<
        unsafe extern "C" fn(
            instance: *mut c_void,
            rules: *const InarowRules,
            id: InarowBytes,
        ) -> InarowStatus,
    >,
}
