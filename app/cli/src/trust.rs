use std::path::{Path, PathBuf};

use inarow_host::{FileKind, finding};
use serde::Serialize;

use super::{Context, Error, Result};

#[derive(clap::Args)]
pub struct Args {
    /// The plugin's file, or its own folder
    path: PathBuf,
    /// Put it back in the sandbox
    #[arg(long)]
    remove: bool,
}

#[derive(Serialize)]
struct Json {
    path: String,
    trusted: bool,
}

pub fn run(context: &Context, args: &Args) -> Result {
    let file = plugin_file(&args.path)?;
    let trust = &context.launcher.sandbox.trust;
    let state = if !args.remove {
        FileKind::of(&file).map_err(|fault| Error::bad_input(format!("{file:?} {fault}")))?;
        trust.add(&file)?;
        "is trusted: it runs with your rights, until the file changes"
    } else if trust.remove(&file)? {
        "is back in the sandbox"
    } else if file.exists() {
        "was not trusted"
    } else {
        return Err(Error::bad_input(format!("{file:?} is neither trusted nor a file")));
    };
    let json = Json { path: file.display().to_string(), trusted: !args.remove };
    context.output.print(format!("{} {state}.", json.path), json)
}

fn plugin_file(path: &Path) -> Result<PathBuf> {
    let path = std::path::absolute(path).map_err(Error::bad_input)?;
    if !path.is_dir() {
        return Ok(path);
    }
    match &finding::entry_points(&path)[..] {
        [file] => Ok(file.clone()),
        _ => Err(Error::bad_input(format!("{path:?} is not one plugin's folder: name the file"))),
    }
}
