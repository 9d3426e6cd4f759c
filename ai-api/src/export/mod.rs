//! What `export_plugin!` expands to: the safe traits, seen through the C ABI.

#![allow(unsafe_code, reason = "this is the FFI boundary")]

mod foreign_host;
mod learning;
mod lessons;
mod opt_ins;
mod options;
mod search;
mod self_training;

use std::ffi::c_void;
use std::marker::PhantomData;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Duration;

use foreign_host::ForeignHost;

use crate::abi::*;
use crate::{Board, Budget, Host, Level, Plugin, Request, Result, SetUp};

/// Exports a [`Plugin`](crate::Plugin) from a `cdylib`. Call it once.
///
/// Name after the type the extensions that it implements: any of `learning`, `lessons`, `analysis`,
/// `solving`, `proving`, `showing` and `options`, for the traits of those names. A panic in the
/// plugin is caught and reported to the user.
///
/// `self_training`, for [`SelfTraining`](crate::SelfTraining), goes with `learning`.
///
/// Four more have no trait. Name `set_ups` if the plugin can play on a board with a
/// [`set_up`](Board::set_up), whose stones are not among its moves; `nodes` if it keeps to
/// [`Budget::nodes`]; and `renju` or `caro` to be asked about [those](crate::Rules::renju)
/// [games](crate::Rules::caro).
#[macro_export]
macro_rules! export_plugin {
    ($plugin:ty $(, $extension:ident)* $(,)?) => {
        const _: () = {
            impl $crate::export::Extensions for $plugin {
                const ALL: &[$crate::export::Extension] =
                    &[$($crate::export::Exported::<$plugin>::$extension()),*];
            }

            #[unsafe(export_name = "inarow_entry")]
            static ENTRY: $crate::export::Entry = $crate::export::Exported::<$plugin>::ENTRY;
        };
    };
}

/// An entry that can be a `static`.
#[repr(transparent)]
pub struct Entry(InarowEntry);

// SAFETY: it points only to constants.
unsafe impl Sync for Entry {}

/// An extension's id and its table of functions.
pub struct Extension {
    id: &'static str,
    table: *const c_void,
}

impl Extension {
    const fn new<T>(id: &'static str, table: &'static T) -> Extension {
        Extension { id, table: std::ptr::from_ref(table).cast() }
    }
}

/// The extensions that the macro was given.
pub trait Extensions {
    /// Each extension, in the order given.
    const ALL: &[Extension];
}

/// The ABI's tables for the plugin `P`.
pub struct Exported<P>(PhantomData<P>);

impl<P: Plugin + Extensions> Exported<P> {
    const DESCRIPTOR: &InarowDescriptor = &InarowDescriptor {
        id: InarowBytes::text(P::ID),
        name: InarowBytes::text(P::NAME),
        version: InarowBytes::text(P::VERSION),
        description: InarowBytes::text(P::DESCRIPTION),
        levels: P::LEVELS.as_ptr().cast(),
        level_count: P::LEVELS.len(),
    };

    /// What the library exports.
    pub const ENTRY: Entry = Entry(InarowEntry {
        abi: InarowVersion::CURRENT,
        descriptor: Self::DESCRIPTOR,
        create: Some(create::<P>),
        destroy: Some(destroy::<P>),
        supports: Some(supports::<P>),
        choose_move: Some(choose_move::<P>),
        get_extension: Some(get_extension::<P>),
    });
}

struct Instance<P> {
    plugin: P,
    host: ForeignHost,
    /// Where the next position starts, if the plugin takes set-ups.
    set_up: Option<SetUp>,
    /// The limit on the next search, if the plugin takes one.
    nodes: Option<u64>,
}

/// Runs plugin code. A panic that left an `extern "C"` function would abort the process.
fn guarded(host: &ForeignHost, call: impl FnOnce() -> Result<()>) -> InarowStatus {
    match catch_unwind(AssertUnwindSafe(call)) {
        Ok(Ok(())) => INAROW_OK,
        Ok(Err(error)) => {
            host.set_error(&error.to_string());
            INAROW_FAILED
        }
        Err(panic) => {
            let formatted = panic.downcast_ref::<String>().map(String::as_str);
            host.set_error(formatted.or(panic.downcast_ref::<&str>().copied()).unwrap_or_default());
            INAROW_PANICKED
        }
    }
}

/// # Safety
///
/// `instance` came from `create::<P>`, and no other call on it is in progress.
unsafe fn with_instance<P>(
    instance: *mut c_void,
    call: impl FnOnce(&mut P, &dyn Host) -> Result<()>,
) -> InarowStatus {
    // SAFETY: the caller's promise.
    let Instance { plugin, host, .. } = unsafe { &mut *instance.cast::<Instance<P>>() };
    guarded(host, || call(plugin, host))
}

/// # Safety
///
/// As for `with_instance`, and the moves of `position` are valid.
unsafe fn with_board<P>(
    instance: *mut c_void,
    position: InarowPosition,
    call: impl FnOnce(&mut P, &Board, &dyn Host) -> Result<()>,
) -> InarowStatus {
    // SAFETY: the caller's promise.
    unsafe {
        let set_up = (*instance.cast::<Instance<P>>()).set_up.take();
        with_instance(instance, |plugin, host| call(plugin, &position.to_board_from(set_up)?, host))
    }
}

fn level_id<P: Plugin>(index: u32) -> Result<&'static str> {
    Ok(P::LEVELS.get(index as usize).map(Level::id).ok_or("no such level")?)
}

unsafe extern "C" fn create<P: Plugin>(
    host: *const InarowHost,
    instance: *mut *mut c_void,
) -> InarowStatus {
    // SAFETY: the ABI keeps the host valid until `destroy` returns.
    let host = unsafe { ForeignHost::new(host) };
    guarded(&host, || {
        let created = Box::new(Instance { plugin: P::default(), host, set_up: None, nodes: None });
        // SAFETY: the host passes a place to write to.
        unsafe { instance.write(Box::into_raw(created).cast()) };
        Ok(())
    })
}

unsafe extern "C" fn destroy<P: Plugin>(instance: *mut c_void) {
    // SAFETY: `create` boxed it, and the host gives it up here.
    let Instance { plugin, host, .. } = *unsafe { Box::from_raw(instance.cast::<Instance<P>>()) };
    guarded(&host, || {
        drop(plugin);
        Ok(())
    });
}

unsafe extern "C" fn supports<P: Plugin>(
    instance: *mut c_void,
    rules: *const InarowRules,
) -> InarowStatus {
    // SAFETY: the host lends the rules for the call.
    let rules = unsafe { *rules }.known();
    let mut is_supported = false;
    let answer = |plugin: &mut P, _: &dyn Host| {
        is_supported = rules.is_some_and(|rules| plugin.supports(rules));
        Ok(())
    };
    // SAFETY: the host passes our instance, one call at a time.
    let status = unsafe { with_instance(instance, answer) };
    if status == INAROW_OK && !is_supported { INAROW_UNSUPPORTED } else { status }
}

unsafe extern "C" fn choose_move<P: Plugin>(
    instance: *mut c_void,
    request: *const InarowRequest,
    chosen: *mut InarowCell,
) -> InarowStatus {
    // SAFETY: the host passes our instance, one call at a time, and lends the rest for the call.
    unsafe {
        with_request(instance, request, |plugin: &mut P, request, host| {
            chosen.write(plugin.choose_move(request, host)?.into());
            Ok(())
        })
    }
}

/// # Safety
///
/// As for `with_instance`, and `request` and its moves are valid.
unsafe fn with_request<P: Plugin>(
    instance: *mut c_void,
    request: *const InarowRequest,
    call: impl FnOnce(&mut P, &Request, &dyn Host) -> Result<()>,
) -> InarowStatus {
    // SAFETY: the caller's promise.
    let raw = unsafe { &*request };
    // SAFETY: the caller's promise.
    let nodes = unsafe { (*instance.cast::<Instance<P>>()).nodes.take() };
    let answer = |plugin: &mut P, board: &Board, host: &dyn Host| {
        let time = Duration::from_millis(raw.time_ms.into());
        let budget = Budget { time, threads: raw.threads, memory: raw.memory, nodes };
        let level = level_id::<P>(raw.level)?;
        call(plugin, &Request { board, level, seed: raw.seed, budget }, host)
    };
    // SAFETY: the caller's promise.
    unsafe { with_board(instance, raw.position, answer) }
}

unsafe extern "C" fn get_extension<P: Extensions>(id: InarowBytes) -> *const c_void {
    // SAFETY: the host lends the id for the call.
    let id = unsafe { id.as_slice() };
    let found = P::ALL.iter().find(|extension| extension.id.as_bytes() == id);
    found.map_or(std::ptr::null(), |extension| extension.table)
}
