use std::ffi::c_void;

use super::InarowStatus;

/// The id of the plugin extension [`InarowNodes`].
pub const INAROW_EXT_NODES: &str = "inarow.nodes/1";

/// The plugin extension `INAROW_EXT_NODES`: a limit on a search that no machine's speed affects.
/// Under a limit the plugin searches on one thread, and its answer depends only on the request, the
/// limit, its options and its store: not on `time_ms` or on earlier searches. It still obeys
/// `should_stop`. The plugin decides what a node is, and may overshoot by a repeatable amount.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct InarowNodes {
    /// Sets the most nodes for the next call that takes an `InarowRequest`, in any extension. The
    /// host calls it before every such call, with 0 for no limit. Main thread; be quick.
    pub limit: Option<unsafe extern "C" fn(instance: *mut c_void, nodes: u64) -> InarowStatus>,
}
