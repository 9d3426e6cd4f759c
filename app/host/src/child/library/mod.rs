//! A plugin in this process: opened with libloading and called through the ABI.
//!
//! The safety of every call rests on the plugin keeping the ABI. One that does not may crash the
//! process, which is why this runs in a child.

#![allow(unsafe_code, reason = "this is the FFI boundary")]

mod calls;
mod descriptor;
mod knowledge_cache;
mod services;

use std::error::Error;
use std::ffi::c_void;
use std::os::unix::net::UnixStream;
use std::path::Path;

use ai_api::abi::*;
use libloading::os::unix::{self, RTLD_LOCAL, RTLD_NOW};

use crate::text::plain_line;
use crate::{Abilities, Fault, PluginInfo};
use descriptor::required;
use services::Services;

/// A loaded plugin and its one instance.
pub struct Library {
    entry: InarowEntry,
    analysis: Option<InarowAnalysis>,
    solving: Option<InarowSolving>,
    proving: Option<InarowProving>,
    showing: Option<InarowShowing>,
    learning: Option<InarowLearning>,
    lessons: Option<InarowLessons>,
    self_training: Option<InarowSelfTraining>,
    set_ups: Option<InarowSetUps>,
    options: Option<InarowOptions>,
    nodes: Option<InarowNodes>,
    info: PluginInfo,
    instance: *mut c_void,
    services: &'static Services,
}

impl Library {
    /// Loads the library at the absolute `path`, for good. Data arriving on `socket` cancels a
    /// call.
    pub fn open(path: &Path, socket: Option<UnixStream>) -> Result<Library, Fault> {
        let entry = read_entry(path)?;
        let create = required(entry.create, "create")?;
        required(entry.supports, "supports")?;
        required(entry.choose_move, "choose_move")?;
        let (services, host) = Services::leak(socket);
        // SAFETY: the ABI says which type goes with each id.
        let mut library = unsafe {
            Library {
                analysis: extension(&entry, INAROW_EXT_ANALYSIS),
                solving: extension(&entry, INAROW_EXT_SOLVING),
                proving: extension(&entry, INAROW_EXT_PROVING),
                showing: extension(&entry, INAROW_EXT_SHOWING),
                learning: extension(&entry, INAROW_EXT_LEARNING),
                lessons: extension(&entry, INAROW_EXT_LESSONS),
                self_training: extension(&entry, INAROW_EXT_SELF_TRAINING),
                set_ups: extension(&entry, INAROW_EXT_SET_UPS),
                options: extension(&entry, INAROW_EXT_OPTIONS),
                nodes: extension(&entry, INAROW_EXT_NODES),
                info: PluginInfo::default(),
                instance: std::ptr::null_mut(),
                // There is no instance to destroy yet.
                entry: InarowEntry { destroy: None, ..entry },
                services,
            }
        };
        library.info = library.describe()?;
        // SAFETY: the host lasts for good, and `instance` is a place to write to.
        check(services, unsafe { create(host, &mut library.instance) })?;
        library.entry = entry;
        Ok(library)
    }

    fn describe(&self) -> Result<PluginInfo, Fault> {
        if let Some(set_ups) = self.set_ups {
            required(set_ups.start_from, "start_from")?;
        }
        if let Some(nodes) = self.nodes {
            required(nodes.limit, "limit")?;
        }
        let mut info = descriptor::plugin(&self.entry)?;
        if let Some(options) = &self.options {
            info.options = descriptor::options(options)?;
        }
        // SAFETY: the ABI gives this type to the ids of the rules.
        let opts_in = |id| unsafe { extension::<InarowOptIn>(&self.entry, id) }.is_some();
        for (ability, is_offered) in [
            (Abilities::LEARN, self.learning.is_some()),
            (Abilities::FORGET, self.lessons.is_some_and(|it| it.forget.is_some())),
            (Abilities::ANALYZE, self.analysis.is_some()),
            (Abilities::SOLVE, self.solving.is_some()),
            (Abilities::PROVE, self.proving.is_some()),
            (Abilities::SHOW_SEARCH, self.showing.is_some()),
            (Abilities::SET_UPS, self.set_ups.is_some()),
            (Abilities::SELF_TRAIN, self.self_training.is_some()),
            (Abilities::NODES, self.nodes.is_some()),
            (Abilities::RENJU, opts_in(INAROW_EXT_RENJU)),
            (Abilities::CARO, opts_in(INAROW_EXT_CARO)),
        ] {
            info.abilities.set(ability, is_offered);
        }
        Ok(info)
    }
}

impl Drop for Library {
    fn drop(&mut self) {
        if let Some(destroy) = self.entry.destroy {
            // SAFETY: the instance is the plugin's own, and is not used again.
            unsafe { destroy(self.instance) }
        }
    }
}

fn check(services: &Services, status: InarowStatus) -> Result<(), Fault> {
    let mut reason = services.take_error();
    if status == INAROW_OK {
        return Ok(());
    } else if reason.is_empty() {
        reason = format!("status {status}, with no reason given");
    }
    Err(if status == INAROW_PANICKED { Fault::Panicked(reason) } else { Fault::Failed(reason) })
}

fn read_entry(path: &Path) -> Result<InarowEntry, Fault> {
    // SAFETY: running the library's constructors is what this process is for.
    let library =
        unsafe { unix::Library::open(Some(path), RTLD_NOW | RTLD_LOCAL) }.map_err(|error| {
            // The error itself says only "dlopen failed".
            let reason = error.source().map_or_else(|| error.to_string(), ToString::to_string);
            let prefix = format!("{}: ", path.display());
            Fault::CannotLoad(plain_line(reason.trim_start_matches(&prefix)))
        })?;
    // Unloading could pull code from under a thread that the plugin started.
    let library = Box::leak(Box::new(library));
    // SAFETY: in every version of the ABI the symbol is a struct that starts with its version.
    // The rest is read only once that is known.
    unsafe {
        let symbol = library.get::<*const InarowEntry>(ENTRY_SYMBOL).map_err(|_| Fault::NoEntry)?;
        match *symbol.cast::<InarowVersion>() {
            InarowVersion { major: INAROW_ABI_MAJOR, .. } => Ok(**symbol),
            InarowVersion { major, minor } => Err(Fault::WrongAbi { major, minor }),
        }
    }
}

/// # Safety
///
/// `T` is the type that the ABI gives to `id`.
unsafe fn extension<T: Copy>(entry: &InarowEntry, id: &str) -> Option<T> {
    // SAFETY: the id outlives the call, and the result is null or a `T`.
    unsafe { entry.get_extension?(InarowBytes::text(id)).cast::<T>().as_ref().copied() }
}
