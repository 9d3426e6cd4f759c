use std::ffi::c_void;

use super::{Exported, Extension, with_instance};
use crate::Options;
use crate::abi::*;

impl<P: Options> Exported<P> {
    const OPTIONS: &InarowOptions = &InarowOptions {
        options: P::OPTIONS.as_ptr().cast(),
        option_count: P::OPTIONS.len(),
        set: Some(set::<P>),
    };

    /// The options extension.
    pub const fn options() -> Extension {
        Extension::new(INAROW_EXT_OPTIONS, Self::OPTIONS)
    }
}

unsafe extern "C" fn set<P: Options>(
    instance: *mut c_void,
    index: u32,
    value: f64,
) -> InarowStatus {
    // SAFETY: the host passes our instance, one call at a time.
    unsafe {
        with_instance(instance, |plugin: &mut P, _| {
            let option = P::OPTIONS.get(index as usize).ok_or("no such option")?;
            plugin.set_option(option.id(), value)
        })
    }
}
