//! The C ABI, from which `include/inarow.h` is generated. A Rust plugin never needs it.
//!
//! The rules that hold throughout are at the top of the header.

#![allow(unsafe_code, reason = "this is the FFI boundary")]

mod analysis;
mod convert;
mod convert_proof;
mod convert_search;
mod convert_steps;
mod entry;
mod game;
mod host;
mod learning;
mod lessons;
mod nodes;
mod options;
mod proving;
mod self_training;
mod set_ups;
mod showing;
mod solving;
mod store;
mod translation;
mod variants;

use std::ffi::c_void;

pub use analysis::*;
pub use convert::{borrowed_slice, collect_into, collect_lessons};
pub use entry::*;
pub use game::*;
pub use host::*;
pub use learning::*;
pub use lessons::*;
pub use nodes::*;
pub use options::*;
pub use proving::*;
pub use self_training::*;
pub use set_ups::*;
pub use showing::*;
pub use solving::*;
pub use store::*;
pub use translation::*;
pub use variants::*;

/// Changes only if old plugins can no longer be loaded.
pub const INAROW_ABI_MAJOR: u32 = 1;
/// Rises when a struct gains a field at its end.
pub const INAROW_ABI_MINOR: u32 = 0;

/// `INAROW_OK` or why not. Treat an unknown value as `INAROW_FAILED`.
pub type InarowStatus = i32;
/// The call did its work.
pub const INAROW_OK: InarowStatus = 0;
/// The call failed. A plugin gives the reason to the host's `set_error` first.
pub const INAROW_FAILED: InarowStatus = 1;
/// A bug in the plugin was caught, such as a Rust panic or a C++ exception.
pub const INAROW_PANICKED: InarowStatus = 2;
/// The plugin does not play by these rules.
pub const INAROW_UNSUPPORTED: InarowStatus = 3;

/// A version of this ABI.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C)]
pub struct InarowVersion {
    /// Must equal the other side's.
    pub major: u32,
    /// Says which fields the structs from this side have.
    pub minor: u32,
}

/// Bytes, or UTF-8 text with no terminating NUL.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct InarowBytes {
    /// May be null when `len` is 0.
    pub data: *const u8,
    /// The length in bytes.
    pub len: usize,
}

/// Takes results whose length or number the caller cannot know.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct InarowSink {
    /// Pass it to `push`.
    pub context: *mut c_void,
    /// Copies one result. Call it on the thread that was given the sink, before returning.
    pub push: unsafe extern "C" fn(context: *mut c_void, item: InarowBytes),
}
