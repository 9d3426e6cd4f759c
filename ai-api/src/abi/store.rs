use std::ffi::c_void;

use super::{InarowBytes, InarowSink, InarowStatus};

/// The id of the host extension [`InarowStore`].
pub const INAROW_EXT_STORE: &str = "inarow.store/1";

/// The most bytes in a key and its value together.
pub const INAROW_STORE_MAX_ENTRY: u32 = 1048576;
/// The most bytes of keys and values that one call into the plugin may write.
pub const INAROW_STORE_MAX_WRITTEN: u32 = 8388608;

/// The host extension `INAROW_EXT_STORE`: keys and values that outlive the process, private to
/// one plugin id and the rules of the current call.
///
/// A plugin with the learning extension can read it in any call that concerns a game, and write
/// it in `learn`, `forget` and `save`.
/// For other plugins it is empty. The user may clear it between any two calls.
/// The user may also import entries, of which those with a new key are added. So let a key name
/// what it holds, prefer UTF-8, which is exported readably, and pass over what you cannot read.
/// Any thread may use it during a call, but not from inside a sink.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct InarowStore {
    /// Changes whenever the contents do, except by this instance's own successful writes.
    /// Whatever was cached under another generation is stale.
    pub generation: unsafe extern "C" fn(context: *mut c_void) -> u64,
    /// Pushes the value of `key` to `value`, or nothing if there is none.
    pub get: unsafe extern "C" fn(context: *mut c_void, key: InarowBytes, value: *const InarowSink),
    /// For each key that starts with `prefix`, in byte order, pushes the key and then its value.
    pub scan:
        unsafe extern "C" fn(context: *mut c_void, prefix: InarowBytes, entries: *const InarowSink),
    /// Sets the value of `key`; both are copied. It fails in any other call, and past the limits.
    pub put: unsafe extern "C" fn(
        context: *mut c_void,
        key: InarowBytes,
        value: InarowBytes,
    ) -> InarowStatus,
    /// Removes `key`, if it is there. It fails as `put` does.
    pub remove: unsafe extern "C" fn(context: *mut c_void, key: InarowBytes) -> InarowStatus,
}
