//! Tells the user how to let a plugin out of the sandbox.

use std::path::Path;

use inarow_host::{Fault, PluginError, log_tail};

use super::output::shell_word;

/// How much of a log's end is searched for what the sandbox refused.
const SEARCHED_LOG_BYTES: u64 = 1 << 10;
const SIGNS_OF_REFUSAL: [&str; 4] =
    ["permission denied", "eacces", "accessdenied", "function not implemented"];

/// The two ways to run `file` outside the sandbox.
pub fn to_trust(file: &Path) -> String {
    format!(
        "The sandbox keeps a plugin from your files, the network and other programs. If you trust \
         this one, run `inarow trust {}`, or add --no-sandbox.",
        shell_word(&file.to_string_lossy())
    )
}

/// The error, and where the sandbox may be its cause, what was refused and how to allow it.
pub fn explained(error: &PluginError) -> String {
    let mut text = error.to_string();
    let Some(file) = &error.untrusted else { return text };
    let is_refusal =
        |line: &&str| SIGNS_OF_REFUSAL.iter().any(|it| line.to_lowercase().contains(it));
    // Only a script's runner can tell what was refused. Other plugins often print it.
    if !matches!(error.fault, Fault::Denied(..))
        && let Some(log) = &error.log
        && let Some(line) = log_tail(log, SEARCHED_LOG_BYTES).lines().rfind(is_refusal)
    {
        text += &format!("\nIts log says: {}", line.trim());
    }
    format!("{text}\n{}", to_trust(file))
}
