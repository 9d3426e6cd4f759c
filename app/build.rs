//! Builds every plugin in `ai-plugins` and embeds the libraries, because `cargo install` copies
//! only binaries. Linking them in statically would not work: they all export the same symbol.

use std::env;
use std::error::Error;
use std::fmt::Write;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

fn main() -> Result<(), Box<dyn Error>> {
    let workspace = Path::new(&env::var("CARGO_MANIFEST_DIR")?).join("..");
    let out = PathBuf::from(env::var("OUT_DIR")?);
    let target = env::var("TARGET")?;
    for input in ["ai-api/src", "ai-plugins", "Cargo.toml", "Cargo.lock"] {
        println!("cargo::rerun-if-changed={}", workspace.join(input).display());
    }

    let mut ids = Vec::new();
    for entry in fs::read_dir(workspace.join("ai-plugins"))? {
        let entry = entry?;
        if entry.path().join("Cargo.toml").exists() {
            ids.push(entry.file_name().to_string_lossy().into_owned());
        }
    }
    ids.sort();

    let status = Command::new(env::var("CARGO")?)
        .current_dir(&workspace)
        .args(["build", "--locked", "--lib", "--profile", "plugin", "--target", &target])
        // A folder of its own: the outer cargo holds the lock on the usual one.
        .arg("--target-dir")
        .arg(out.join("plugins"))
        .args(ids.iter().flat_map(|id| ["--package", id]))
        // Under clippy the plugins are linted as workspace members; here they are only built.
        .env_remove("RUSTC_WORKSPACE_WRAPPER")
        .status()?;
    if !status.success() {
        return Err("the bundled plugins did not build".into());
    }

    let libraries = out.join("plugins").join(target).join("plugin");
    println!("cargo::rustc-env=BUNDLED_PLUGINS_DIR={}", libraries.display());
    let mut table = String::from("&[\n");
    for id in &ids {
        writeln!(table, "({id:?}, include_bytes!({:?})),", libraries.join(format!("lib{id}.so")))?;
    }
    Ok(fs::write(out.join("bundled.rs"), table + "]")?)
}
