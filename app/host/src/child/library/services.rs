//! The host's side of the ABI: the functions that a plugin calls.

#![allow(unsafe_code, reason = "this is the FFI boundary")]

use std::ffi::c_void;
use std::io::{self, Write};
use std::os::unix::net::UnixStream;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, MutexGuard};
use std::time::{Duration, Instant};

use ai_api::abi::*;
use inarow_base::job::lock;
use inarow_base::translation;

use super::knowledge_cache::KnowledgeCache;
use crate::protocol::is_cancelled;
use crate::text::plain_line;

const MICROS_BETWEEN_POLLS: u64 = 1000;

pub struct Services {
    /// The socket to the application.
    pub socket: Option<UnixStream>,
    started: Instant,
    /// This and `next_poll` are in microseconds since `started`.
    deadline: AtomicU64,
    next_poll: AtomicU64,
    error: Mutex<String>,
    knowledge_cache: Mutex<KnowledgeCache>,
}

impl Services {
    /// Creates the services and their table, which last as long as the process, as the library
    /// does.
    pub fn leak(socket: Option<UnixStream>) -> (&'static Services, &'static InarowHost) {
        let services: &Services = Box::leak(Box::new(Services {
            socket,
            started: Instant::now(),
            deadline: AtomicU64::new(u64::MAX),
            next_poll: AtomicU64::new(0),
            error: Mutex::default(),
            knowledge_cache: Mutex::default(),
        }));
        let context = std::ptr::from_ref(services).cast_mut().cast();
        let abi = InarowVersion::CURRENT;
        let host = InarowHost { abi, context, should_stop, log, set_error, get_extension };
        (services, Box::leak(Box::new(host)))
    }

    /// Starts the clock of a call.
    pub fn allow(&self, time: Option<Duration>) {
        let deadline = time.map_or(u64::MAX, |time| self.now() + time.as_micros() as u64);
        self.deadline.store(deadline, Relaxed);
    }

    pub fn take_error(&self) -> String {
        std::mem::take(&mut lock(&self.error))
    }

    pub fn knowledge_cache(&self) -> MutexGuard<'_, KnowledgeCache> {
        lock(&self.knowledge_cache)
    }

    fn now(&self) -> u64 {
        self.started.elapsed().as_micros() as u64
    }

    fn should_stop(&self) -> bool {
        let now = self.now();
        if let Some(socket) = &self.socket
            && now >= self.next_poll.load(Relaxed)
        {
            self.next_poll.store(now + MICROS_BETWEEN_POLLS, Relaxed);
            if is_cancelled(socket) {
                self.deadline.store(0, Relaxed);
            }
        }
        now >= self.deadline.load(Relaxed)
    }
}

/// # Safety
///
/// `context` is that of a host from [`Services::leak`].
unsafe fn services(context: *mut c_void) -> &'static Services {
    // SAFETY: the caller's promise.
    unsafe { &*context.cast() }
}

unsafe extern "C" fn should_stop(context: *mut c_void) -> u32 {
    // SAFETY: the plugin passes our context back.
    unsafe { services(context) }.should_stop().into()
}

unsafe extern "C" fn log(_context: *mut c_void, line: InarowBytes) {
    // SAFETY: the plugin lends the line for the call.
    let _ = io::stderr().write_all(&[unsafe { line.as_slice() }, b"\n"].concat());
}

unsafe extern "C" fn set_error(context: *mut c_void, message: InarowBytes) {
    // SAFETY: the plugin passes our context back, and lends the message for the call.
    unsafe { *lock(&services(context).error) = plain_line(message.as_slice()) }
}

unsafe extern "C" fn get_extension(_context: *mut c_void, id: InarowBytes) -> *const c_void {
    static STORE: InarowStore = InarowStore { generation, get, scan, put, remove };
    static TRANSLATION: InarowTranslation = InarowTranslation { translate };
    // SAFETY: the plugin lends the id for the call.
    match str::from_utf8(unsafe { id.as_slice() }) {
        Ok(INAROW_EXT_STORE) => std::ptr::from_ref(&STORE).cast(),
        Ok(INAROW_EXT_TRANSLATION) => std::ptr::from_ref(&TRANSLATION).cast(),
        _ => std::ptr::null(),
    }
}

unsafe extern "C" fn translate(
    _context: *mut c_void,
    text: InarowBytes,
    plural: InarowBytes,
    count: u64,
    sink: *const InarowSink,
) {
    // SAFETY: the plugin lends the texts and the sink for the call.
    unsafe {
        let [text, plural] =
            [text, plural].map(|bytes| String::from_utf8_lossy(bytes.as_slice()).into_owned());
        let plural = (!plural.is_empty()).then_some((plural.as_str(), count));
        (*sink).send(translation::for_plugin(&text, plural).as_bytes());
    }
}

unsafe extern "C" fn generation(context: *mut c_void) -> u64 {
    // SAFETY: the plugin passes our context back.
    unsafe { services(context) }.knowledge_cache().generation()
}

unsafe extern "C" fn get(context: *mut c_void, key: InarowBytes, sink: *const InarowSink) {
    // SAFETY: the plugin passes our context back, and lends the key and the sink for the call.
    unsafe {
        if let Some(value) = services(context).knowledge_cache().get(key.as_slice()) {
            (*sink).send(value);
        }
    }
}

unsafe extern "C" fn scan(context: *mut c_void, prefix: InarowBytes, sink: *const InarowSink) {
    // SAFETY: the plugin passes our context back, and lends the prefix and the sink for the call.
    unsafe {
        for (key, value) in services(context).knowledge_cache().scan(prefix.as_slice()) {
            (*sink).send(key);
            (*sink).send(value);
        }
    }
}

unsafe extern "C" fn put(
    context: *mut c_void,
    key: InarowBytes,
    value: InarowBytes,
) -> InarowStatus {
    // SAFETY: the plugin passes our context back, and lends the key and the value for the call.
    status(unsafe {
        services(context).knowledge_cache().write(key.as_slice(), Some(value.as_slice()))
    })
}

unsafe extern "C" fn remove(context: *mut c_void, key: InarowBytes) -> InarowStatus {
    // SAFETY: the plugin passes our context back, and lends the key for the call.
    status(unsafe { services(context).knowledge_cache().write(key.as_slice(), None) })
}

fn status(succeeded: bool) -> InarowStatus {
    if succeeded { INAROW_OK } else { INAROW_FAILED }
}
