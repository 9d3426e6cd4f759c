use std::ffi::c_void;

use super::{InarowBytes, InarowLevel, InarowStatus};

/// The id of the plugin extension [`InarowOptions`].
pub const INAROW_EXT_OPTIONS: &str = "inarow.options/1";

/// Off or on: 0 or 1.
pub const INAROW_OPTION_SWITCH: u32 = 0;
/// A whole number from `least` to `most`.
pub const INAROW_OPTION_INTEGER: u32 = 1;
/// Any number from `least` to `most`.
pub const INAROW_OPTION_REAL: u32 = 2;
/// An index into `choices`.
pub const INAROW_OPTION_CHOICE: u32 = 3;

/// Something that the user can set. Its value is a number, whatever its kind.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct InarowOption {
    /// Spelled like the plugin's id, and unique among its options.
    pub id: InarowBytes,
    /// The name that people see.
    pub name: InarowBytes,
    /// One line on what it does; may be empty.
    pub description: InarowBytes,
    /// An `INAROW_OPTION_*`.
    pub kind: u32,
    /// The value that a new instance has.
    pub initial: f64,
    /// The least value of a number.
    pub least: f64,
    /// The greatest value of a number.
    pub most: f64,
    /// What a choice offers. Each has an id, a name and a description, as a level has.
    pub choices: *const InarowLevel,
    /// 1 to 32 for a choice, and otherwise 0.
    pub choice_count: usize,
}

/// The plugin extension `INAROW_EXT_OPTIONS`: settings that the window draws, and that
/// `ID:LEVEL,NAME=VALUE` sets. The list stays valid and unchanged for good.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct InarowOptions {
    /// The options, in the order in which they are shown.
    pub options: *const InarowOption,
    /// The number of `options`: at most 32.
    pub option_count: usize,
    /// Called after `create`, before any position, for each option that the user has set. `index`
    /// is into `options`, and `value` is one that the option allows. Main thread; be quick.
    pub set:
        Option<unsafe extern "C" fn(instance: *mut c_void, index: u32, value: f64) -> InarowStatus>,
}
