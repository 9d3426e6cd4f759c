//! The environment of a plugin in the sandbox.

use std::ffi::OsString;
use std::path::Path;

/// The user's variables that a plugin sees. The others often hold secrets.
const KEPT: [&str; 9] = [
    "HOME",
    "LANG",
    "LC_ALL",
    "LD_LIBRARY_PATH",
    "LOGNAME",
    "PATH",
    "RUST_BACKTRACE",
    "TZ",
    "USER",
];
/// Numerical libraries start a thread for each core, which on a large machine passes the limit.
const MOST_POOL_THREADS: usize = 8;

pub fn variables(scratch: &Path, memory_mib: u32) -> Vec<(&'static str, OsString)> {
    let mut variables = Vec::new();
    for name in KEPT {
        if let Some(value) = std::env::var_os(name) {
            variables.push((name, value));
        }
    }
    variables.push(("TMPDIR", scratch.into()));
    variables.push(("XDG_CACHE_HOME", scratch.into()));
    let threads = std::thread::available_parallelism().map_or(1, usize::from);
    variables.push(("OMP_NUM_THREADS", threads.min(MOST_POOL_THREADS).to_string().into()));
    // Java ignores TMPDIR, and collects no garbage until it has a share of the machine's memory.
    let heap_mib = u64::from(memory_mib) * 5 / 8;
    let mut java = OsString::from(format!("-Xmx{heap_mib}m -Djava.io.tmpdir=\""));
    java.push(scratch);
    java.push("\"");
    variables.push(("JAVA_TOOL_OPTIONS", java));
    variables
}
