//! A plugin in this process: opened with libloading and called through the ABI.
//!
//! The safety of every call rests on the plugin keeping the ABI. One that does not may crash the
//! process, which is why this runs in a child.

#![allow(unsafe_code, reason = "this is the FFI boundary")]

mod calls;
mod knowledge_cache;
mod options;
mod self_training;
mod services;

use std::error::Error;
use std::ffi::c_void;
use std::os::unix::net::UnixStream;
use std::path::Path;

use ai_api::abi::*;
use libloading::os::unix::{self, RTLD_LOCAL, RTLD_NOW};

use self::services::Services;
use crate::info::{MAX_LEVELS, plain_line};
use crate::{Abilities, Fault, LevelInfo, PluginInfo};
use inarow_base::translation;

/// A loaded plugin and its one instance.
pub struct Library {
    entry: InarowEntry,
    analysis: Option<InarowAnalysis>,
    solving: Option<InarowSolving>,
    learning: Option<InarowLearning>,
    lessons: Option<InarowLessons>,
    self_training: Option<InarowSelfTraining>,
    set_ups: Option<InarowSetUps>,
    options: Option<InarowOptions>,
    info: PluginInfo,
    instance: *mut c_void,
    services: &'static Services,
}

impl Library {
    /// Loads the library at the absolute `path`, for good. Data arriving on `socket` cancels a call.
    pub fn open(path: &Path, socket: Option<UnixStream>) -> Result<Library, Fault> {
        let entry = read_entry(path)?;
        let create = required(entry.create, "create")?;
        required(entry.supports, "supports")?;
        required(entry.choose_move, "choose_move")?;
        // SAFETY: the ABI says which type goes with the id.
        let (learning, lessons, analysis, solving, set_ups) = unsafe {
            (
                extension::<InarowLearning>(&entry, INAROW_EXT_LEARNING),
                extension::<InarowLessons>(&entry, INAROW_EXT_LESSONS),
                extension::<InarowAnalysis>(&entry, INAROW_EXT_ANALYSIS),
                extension::<InarowSolving>(&entry, INAROW_EXT_SOLVING),
                extension::<InarowSetUps>(&entry, INAROW_EXT_SET_UPS),
            )
        };
        set_ups.map(|set_ups| required(set_ups.start_from, "start_from")).transpose()?;
        let mut info = describe(&entry)?;
        // SAFETY: the ABI says which type goes with the id.
        let options = unsafe { extension::<InarowOptions>(&entry, INAROW_EXT_OPTIONS) };
        info.options = options.as_ref().map_or(Ok(Vec::new()), options::describe)?;
        info.abilities.set(Abilities::LEARN, learning.is_some());
        info.abilities.set(Abilities::FORGET, lessons.is_some_and(|it| it.forget.is_some()));
        info.abilities.set(Abilities::ANALYZE, analysis.is_some());
        info.abilities.set(Abilities::SOLVE, solving.is_some());
        info.abilities.set(Abilities::SET_UPS, set_ups.is_some());
        // SAFETY: the ABI says which type goes with the id.
        let self_training = unsafe { extension(&entry, INAROW_EXT_SELF_TRAINING) };
        info.abilities.set(Abilities::SELF_TRAIN, self_training.is_some());
        for (ability, id) in
            [(Abilities::RENJU, INAROW_EXT_RENJU), (Abilities::CARO, INAROW_EXT_CARO)]
        {
            // SAFETY: the ABI says which type goes with the id.
            info.abilities.set(ability, unsafe { extension::<InarowOptIn>(&entry, id) }.is_some());
        }
        let (services, host) = Services::leak(socket);
        let mut instance = std::ptr::null_mut();
        // SAFETY: the host lasts for good, and `instance` is a place to write to.
        check(services, unsafe { create(host, &mut instance) })?;
        Ok(Library {
            entry,
            analysis,
            solving,
            learning,
            lessons,
            self_training,
            set_ups,
            options,
            info,
            instance,
            services,
        })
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
    let given = Some(services.take_error()).filter(|reason| !reason.is_empty());
    let reason = || given.unwrap_or_else(|| format!("status {status}, with no reason given"));
    match status {
        INAROW_OK => Ok(()),
        INAROW_PANICKED => Err(Fault::Panicked(reason())),
        _ => Err(Fault::Failed(reason())),
    }
}

fn required<F>(function: Option<F>, name: &str) -> Result<F, Fault> {
    function.ok_or_else(|| Fault::BadDescriptor(format!("{name} is null")))
}

fn read_entry(path: &Path) -> Result<InarowEntry, Fault> {
    // SAFETY: running the library's constructors is what this process is for.
    let library =
        unsafe { unix::Library::open(Some(path), RTLD_NOW | RTLD_LOCAL) }.map_err(|error| {
            // The error itself says only "dlopen failed".
            let reason = error.source().map_or_else(|| error.to_string(), ToString::to_string);
            let prefix = format!("{}: ", path.display());
            Fault::CannotLoad(plain_line(reason.trim_start_matches(&prefix).as_bytes()))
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

fn describe(entry: &InarowEntry) -> Result<PluginInfo, Fault> {
    // SAFETY: the descriptor is null or valid for good.
    let descriptor = required(unsafe { entry.descriptor.as_ref() }, "descriptor")?;
    // SAFETY: so is all that it points to.
    Ok(unsafe {
        PluginInfo {
            id: text(descriptor.id),
            name: translated(descriptor.name),
            version: text(descriptor.version),
            description: translated(descriptor.description),
            levels: levels(descriptor.levels, descriptor.level_count),
            ..PluginInfo::default()
        }
    })
}

/// # Safety
///
/// `bytes` is valid.
unsafe fn text(bytes: InarowBytes) -> String {
    // SAFETY: the caller's promise.
    plain_line(unsafe { bytes.as_slice() })
}

/// # Safety
///
/// `bytes` is valid.
unsafe fn translated(bytes: InarowBytes) -> String {
    // SAFETY: the caller's promise.
    translation::for_plugin(&unsafe { text(bytes) }, None)
}

/// A count past the limit is not followed, and reads as none.
///
/// # Safety
///
/// `first` points to `count` valid levels.
unsafe fn levels(first: *const InarowLevel, count: usize) -> Vec<LevelInfo> {
    // SAFETY: the caller's promise.
    unsafe {
        let level = |level: &InarowLevel| LevelInfo {
            id: text(level.id),
            name: translated(level.name),
            description: translated(level.description),
        };
        borrowed_slice(first, if count <= MAX_LEVELS { count } else { 0 })
            .iter()
            .map(level)
            .collect()
    }
}
