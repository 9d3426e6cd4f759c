//! The limits on a plugin's time and resources.

use std::time::Duration;

use ai_api::Budget;

/// Stands for no limit, and is small enough that a sum of times cannot overflow.
pub const NO_TIMEOUT: Duration = Duration::from_secs(365 * 24 * 3600);
/// The time for loading a library, and for a call that involves no thinking.
pub const CALL_TIMEOUT: Duration = Duration::from_secs(5);
pub const LEARNING_TIMEOUT: Duration = Duration::from_secs(10);
/// The time for starting a script or a Gomocup engine, which may load a large network.
pub const PROGRAM_START: Duration = Duration::from_secs(30);
/// The time that a Gomocup engine has after `END`.
pub const EXIT_TIMEOUT: Duration = Duration::from_secs(1);
/// The time for a plugin that was asked to stop or to quit.
pub const STOP_TIMEOUT: Duration = Duration::from_millis(250);
/// How long past its budget a plugin may think before it counts as hung, outside a match.
pub const GRACE: Duration = Duration::from_secs(2);
/// How often a wait for a plugin checks the clock and whether it was cancelled.
pub const POLL_INTERVAL: Duration = Duration::from_millis(4);

/// The most output in one call.
pub const FLOOD_BYTES: u64 = 4 << 20;
/// The most processes and threads in the sandbox, together.
pub const MOST_TASKS: u32 = 128;
pub const MOST_FILE_MIB: u32 = 64;
pub const MOST_SCRATCH_MIB: u32 = 256;
pub const MOST_SCRATCH_FILES: u32 = 4096;

/// The time of a move for a plugin that cannot count nodes. A budget of nodes alone gives it the
/// default time.
pub fn time_without_nodes(budget: Budget) -> Duration {
    match budget.nodes {
        Some(nodes) if budget.time == Budget::of_nodes(nodes).time => Budget::default().time,
        _ => budget.time,
    }
}

/// The default time for all the late moves of one game.
pub fn usual_reserve(budget: Budget) -> Duration {
    time_without_nodes(budget).saturating_mul(5).max(Duration::from_secs(1))
}
