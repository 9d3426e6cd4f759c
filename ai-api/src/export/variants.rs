use super::{Exported, Extension};
use crate::Plugin;
use crate::abi::*;

const OPT_IN: &InarowOptIn = &InarowOptIn { reserved: 0 };

impl<P: Plugin> Exported<P> {
    /// The renju extension.
    pub const fn renju() -> Extension {
        Extension { id: INAROW_EXT_RENJU, table: std::ptr::from_ref(OPT_IN).cast() }
    }

    /// The Caro extension.
    pub const fn caro() -> Extension {
        Extension { id: INAROW_EXT_CARO, table: std::ptr::from_ref(OPT_IN).cast() }
    }
}
