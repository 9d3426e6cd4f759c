//! Tells `inarow-bundler` where to build the plugins, and has it do so again when they change.

use std::env;
use std::error::Error;
use std::path::PathBuf;

fn main() -> Result<(), Box<dyn Error>> {
    for source in ["../ai-api", "../ai-plugins", "../Cargo.toml", "../Cargo.lock"] {
        println!("cargo::rerun-if-changed={source}");
    }
    // The outer cargo holds the lock on the usual folder. This one lies beside it, so that debug and
    // release builds share their plugins.
    let out = PathBuf::from(env::var("OUT_DIR")?);
    let folder = out.ancestors().nth(4).ok_or("OUT_DIR is not in a target folder")?.join("bundled");
    println!("cargo::rustc-env=BUNDLED_TARGET_DIR={}", folder.display());
    println!("cargo::rustc-env=BUNDLED_TARGET={}", env::var("TARGET")?);
    Ok(())
}
