//! Playback through PulseAudio's simple API, which PipeWire serves too. The library is opened at
//! run time, so that neither building nor playing needs it.

#![allow(unsafe_code, reason = "this is an FFI boundary")]

use std::ffi::{c_char, c_int, c_void};
use std::ptr::{NonNull, null, null_mut};
use std::sync::LazyLock;

use libloading::Library;

const PLAYBACK: c_int = 1;
const SIGNED_16_BIT: c_int = if cfg!(target_endian = "little") { 3 } else { 4 };
const SERVER_DEFAULT: u32 = u32::MAX;
const BUFFERED_MILLISECONDS: u32 = 50;

#[repr(C)]
struct SampleSpec {
    format: c_int,
    rate: u32,
    channels: u8,
}

/// The sizes of a stream's buffer, in bytes.
#[repr(C)]
struct Buffering {
    most: u32,
    target: u32,
    before_starting: u32,
    least_request: u32,
    fragment: u32,
}

struct Api {
    new: unsafe extern "C" fn(
        server: *const c_char,
        application: *const c_char,
        direction: c_int,
        device: *const c_char,
        stream: *const c_char,
        spec: *const SampleSpec,
        channel_map: *const c_void,
        buffering: *const Buffering,
        error: *mut c_int,
    ) -> *mut c_void,
    write: unsafe extern "C" fn(
        *mut c_void,
        data: *const c_void,
        bytes: usize,
        error: *mut c_int,
    ) -> c_int,
    free: unsafe extern "C" fn(*mut c_void),
    _library: Library,
}

static API: LazyLock<Option<Api>> = LazyLock::new(|| {
    // SAFETY: these are the types in <pulse/simple.h>, which the library's version number fixes.
    unsafe {
        let library = Library::new("libpulse-simple.so.0").ok()?;
        Some(Api {
            new: *library.get("pa_simple_new").ok()?,
            write: *library.get("pa_simple_write").ok()?,
            free: *library.get("pa_simple_free").ok()?,
            _library: library,
        })
    }
});

/// One channel of 16-bit samples.
pub struct Stream {
    api: &'static Api,
    connection: NonNull<c_void>,
}

impl Stream {
    pub fn open(rate: u32) -> Option<Stream> {
        let api = API.as_ref()?;
        let spec = SampleSpec { format: SIGNED_16_BIT, rate, channels: 1 };
        let buffering = Buffering {
            most: SERVER_DEFAULT,
            target: rate * BUFFERED_MILLISECONDS / 1000 * size_of::<i16>() as u32,
            before_starting: SERVER_DEFAULT,
            least_request: SERVER_DEFAULT,
            fragment: SERVER_DEFAULT,
        };
        let application = c"In a Row".as_ptr();
        let stream = c"Game sounds".as_ptr();
        // SAFETY: all that is pointed to outlives the call, and null asks for a default.
        let connection = unsafe {
            (api.new)(
                null(),
                application,
                PLAYBACK,
                null(),
                stream,
                &spec,
                null(),
                &buffering,
                null_mut(),
            )
        };
        Some(Stream { api, connection: NonNull::new(connection)? })
    }

    /// Returns when all but the end has been played. A failure is only silence.
    pub fn write(&mut self, samples: &[i16]) {
        let data = samples.as_ptr().cast();
        let bytes = size_of_val(samples);
        // SAFETY: the connection is open, and the samples outlive the call.
        unsafe { (self.api.write)(self.connection.as_ptr(), data, bytes, null_mut()) };
    }
}

impl Drop for Stream {
    fn drop(&mut self) {
        // SAFETY: the connection is open, and is not used again.
        unsafe { (self.api.free)(self.connection.as_ptr()) }
    }
}
