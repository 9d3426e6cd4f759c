use std::path::PathBuf;

use inarow_host::{FileKind, finding, user_folder};
use serde::Serialize;

use super::{Context, Error, Result};

#[derive(clap::Args)]
pub struct Args {
    /// The plugin's file, or its own folder
    path: PathBuf,
}

#[derive(Serialize)]
struct Json {
    installed: String,
}

pub fn run(context: &Context, args: &Args) -> Result {
    let refuse = |reason: String| Error::bad_input(format!("{:?} {reason}", args.path));
    let mut source = args.path.clone();
    if source.is_dir() {
        source = source.canonicalize()?;
        if finding::entry_points(&source).is_empty() {
            return Err(refuse("holds no main.py, and no plugin that is named after it".into()));
        }
    } else {
        FileKind::of(&source).map_err(|fault| refuse(fault.to_string()))?;
    }
    let plugins = context.launcher.folders.user_plugins();
    user_folder::install(&plugins, &source)
        .map_err(|error| Error::other(format!("{:?} was not installed: {error}", args.path)))?;
    let installed = user_folder::destination(&plugins, &source).display().to_string();
    context.output.print(format!("Installed as {installed}"), Json { installed })
}
