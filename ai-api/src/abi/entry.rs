use std::ffi::c_void;

use super::{
    InarowBytes, InarowCell, InarowHost, InarowRequest, InarowRules, InarowStatus, InarowVersion,
};

/// The name of the one symbol that a plugin exports: an [`InarowEntry`].
pub const ENTRY_SYMBOL: &str = "inarow_entry";

/// A strength that a plugin offers.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct InarowLevel {
    /// Spelled like the plugin's id, and unique among its levels.
    pub id: InarowBytes,
    /// The name that people see.
    pub name: InarowBytes,
    /// One line on how this level plays; may be empty.
    pub description: InarowBytes,
}

/// Who a plugin is. It and all that it points to stay valid and unchanged for good.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct InarowDescriptor {
    /// Names the plugin on the command line and in stored data: 1 to 64 of `a-z`, `0-9`, `-`, `_`.
    pub id: InarowBytes,
    /// The name that people see.
    pub name: InarowBytes,
    /// The plugin's own version.
    pub version: InarowBytes,
    /// One line on how it plays.
    pub description: InarowBytes,
    /// The levels, from the weakest to the strongest.
    pub levels: *const InarowLevel,
    /// The number of `levels`: 1 to 32.
    pub level_count: usize,
}

/// What a plugin exports as `inarow_entry`. The host calls these functions on its main thread,
/// one at a time. Those not marked optional must be set.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct InarowEntry {
    /// The version that the plugin was built with. With another major, nothing else is read.
    pub abi: InarowVersion,
    /// Who the plugin is.
    pub descriptor: *const InarowDescriptor,
    /// Makes an instance, which the plugin owns, and stores any pointer, null included, in
    /// `instance`. It may keep `host`. It is also called just to ask `supports`, so be quick.
    pub create: Option<
        unsafe extern "C" fn(host: *const InarowHost, instance: *mut *mut c_void) -> InarowStatus,
    >,
    /// Optional. Frees an instance. The process may also be killed without it.
    pub destroy: Option<unsafe extern "C" fn(instance: *mut c_void)>,
    /// `INAROW_OK` if the instance can play by `rules`, else `INAROW_UNSUPPORTED`.
    pub supports: Option<
        unsafe extern "C" fn(instance: *mut c_void, rules: *const InarowRules) -> InarowStatus,
    >,
    /// Stores a legal move in `chosen`. When `should_stop` says so, it gives its best so far.
    /// One instance serves any number of games, on any rules that it supports.
    pub choose_move: Option<
        unsafe extern "C" fn(
            instance: *mut c_void,
            request: *const InarowRequest,
            chosen: *mut InarowCell,
        ) -> InarowStatus,
    >,
    /// Optional. The plugin extension with this id, valid for good, or null if there is none.
    pub get_extension: Option<unsafe extern "C" fn(id: InarowBytes) -> *const c_void>,
}
