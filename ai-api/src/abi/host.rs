use std::ffi::c_void;

use super::{InarowBytes, InarowVersion};

/// What the application does for a plugin. It belongs to the host and is valid until `destroy`
/// returns. Any thread may call these functions while a call into the plugin is in progress.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct InarowHost {
    /// The version that the host was built with.
    pub abi: InarowVersion,
    /// Pass it to every host function, those of extensions included.
    pub context: *mut c_void,
    /// Nonzero once the time is up or the answer is no longer wanted. Ask about every millisecond.
    pub should_stop: unsafe extern "C" fn(context: *mut c_void) -> u32,
    /// Adds a line to the plugin's log, where its standard output and error go too.
    pub log: unsafe extern "C" fn(context: *mut c_void, line: InarowBytes),
    /// Gives the user's reason for the failure that the current call is about to return.
    pub set_error: unsafe extern "C" fn(context: *mut c_void, message: InarowBytes),
    /// The host extension with this id, valid as long as the host, or null if there is none.
    pub get_extension: unsafe extern "C" fn(context: *mut c_void, id: InarowBytes) -> *const c_void,
}
