//! `trust`, and the advice to use it.

use std::path::{Path, PathBuf};

use inarow_host::{Fault, FileKind, PluginError, finding, log_tail};
use serde_json::json;

use super::Context;
use super::failure::Failure;
use super::output::shell_word;

/// How much of a log's end is searched for what the sandbox refused.
const SEARCHED_LOG_BYTES: u64 = 1 << 10;

#[derive(clap::Args)]
pub struct Args {
    /// The plugin's file, or its own folder
    path: PathBuf,
    /// Put it back in the sandbox
    #[arg(long)]
    remove: bool,
}

pub fn run(context: &Context, args: &Args) -> Result<(), Failure> {
    let file = plugin_file(&args.path)?;
    let trust = &context.launcher.sandbox.trust;
    let state = if !args.remove {
        FileKind::of(&file).map_err(|fault| Failure::bad_input(format!("{file:?} {fault}")))?;
        trust.add(&file)?;
        "is trusted: it runs with your rights, until the file changes"
    } else if trust.remove(&file)? {
        "is back in the sandbox"
    } else if file.exists() {
        "was not trusted"
    } else {
        return Err(Failure::bad_input(format!("{file:?} is neither trusted nor a file")));
    };
    let value = json!({ "path": file.to_string_lossy(), "trusted": !args.remove });
    Ok(context.output.print(format!("{} {state}.", file.display()), value)?)
}

fn plugin_file(path: &Path) -> Result<PathBuf, Failure> {
    let path = std::path::absolute(path).map_err(Failure::bad_input)?;
    if !path.is_dir() {
        return Ok(path);
    }
    match &finding::entry_points(&path)[..] {
        [file] => Ok(file.clone()),
        _ => Err(Failure::bad_input(format!("{path:?} is not one plugin's folder: name the file"))),
    }
}

/// The two ways to run `file` outside the sandbox.
pub fn advice(file: &Path) -> String {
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
    // Only a script's runner can tell what was refused. Others often print it.
    if !matches!(error.fault, Fault::Denied(..))
        && let Some(log) = &error.log
        && let Some(line) = log_tail(log, SEARCHED_LOG_BYTES).lines().rfind(|it| is_refusal(it))
    {
        text += &format!("\nIts log says: {}", line.trim());
    }
    format!("{text}\n{}", advice(file))
}

fn is_refusal(line: &str) -> bool {
    let line = line.to_lowercase();
    ["permission denied", "eacces", "accessdenied", "function not implemented"]
        .iter()
        .any(|sign| line.contains(sign))
}
