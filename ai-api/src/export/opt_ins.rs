//! The extensions that have no trait: a plugin only says that it can cope with them.

use std::ffi::c_void;

use super::{Exported, Extension, Instance};
use crate::Plugin;
use crate::abi::*;

const OPT_IN: &InarowOptIn = &InarowOptIn { reserved: 0 };

impl<P: Plugin> Exported<P> {
    /// The set-ups extension.
    pub const fn set_ups() -> Extension {
        Extension::new(INAROW_EXT_SET_UPS, &InarowSetUps { start_from: Some(start_from::<P>) })
    }

    /// The extension for a limit in nodes.
    pub const fn nodes() -> Extension {
        Extension::new(INAROW_EXT_NODES, &InarowNodes { limit: Some(limit::<P>) })
    }

    /// The renju extension.
    pub const fn renju() -> Extension {
        Extension::new(INAROW_EXT_RENJU, OPT_IN)
    }

    /// The Caro extension.
    pub const fn caro() -> Extension {
        Extension::new(INAROW_EXT_CARO, OPT_IN)
    }
}

unsafe extern "C" fn start_from<P>(
    instance: *mut c_void,
    set_up: *const InarowSetUp,
) -> InarowStatus {
    // SAFETY: the host passes our instance, one call at a time, and lends the rest for the call.
    unsafe { (*instance.cast::<Instance<P>>()).set_up = Some((*set_up).to_set_up()) };
    INAROW_OK
}

unsafe extern "C" fn limit<P>(instance: *mut c_void, nodes: u64) -> InarowStatus {
    let nodes = if nodes == 0 { None } else { Some(nodes) };
    // SAFETY: the host passes our instance, one call at a time.
    unsafe { (*instance.cast::<Instance<P>>()).nodes = nodes };
    INAROW_OK
}
