use std::ffi::c_void;

use super::{Exported, Extension, Instance};
use crate::Plugin;
use crate::abi::*;

impl<P: Plugin> Exported<P> {
    const SET_UPS: &InarowSetUps = &InarowSetUps { start_from: Some(start_from::<P>) };

    /// The set-ups extension.
    pub const fn set_ups() -> Extension {
        Extension { id: INAROW_EXT_SET_UPS, table: std::ptr::from_ref(Self::SET_UPS).cast() }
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
