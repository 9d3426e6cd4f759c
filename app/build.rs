//! Prepares the plugins and the window's resources for embedding, because `cargo install` copies
//! only binaries.

use std::env;
use std::error::Error;
use std::fmt::Write;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

fn main() -> Result<(), Box<dyn Error>> {
    let workspace = Path::new(&env::var("CARGO_MANIFEST_DIR")?).join("..");
    let out = PathBuf::from(env::var("OUT_DIR")?);
    for input in ["ai-api", "ai-plugins", "data", "Cargo.toml", "Cargo.lock"] {
        println!("cargo::rerun-if-changed={}", workspace.join(input).display());
    }
    for bundle in ["resources.gresource", "blank-theme.gresource"] {
        compile_resources(&workspace.join("data"), bundle, &out)?;
    }
    list_api_sources(&workspace.join("ai-api"), &out)?;
    build_plugins(&workspace, &out)
}

/// `inarow new-plugin` copies these, since the crate is not published.
fn list_api_sources(api: &Path, out: &Path) -> Result<(), Box<dyn Error>> {
    let (mut table, mut waiting) =
        (String::from("&[\n"), vec![api.join("src"), api.join("examples")]);
    while let Some(path) = waiting.pop() {
        if path.is_dir() {
            waiting.extend(fs::read_dir(path)?.flatten().map(|entry| entry.path()));
            waiting.sort();
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            writeln!(table, "({:?}, include_str!({path:?})),", path.strip_prefix(api)?)?;
        }
    }
    Ok(fs::write(out.join("api_sources.rs"), table + "]")?)
}

fn compile_resources(data: &Path, bundle: &str, out: &Path) -> Result<(), Box<dyn Error>> {
    run(Command::new("glib-compile-resources")
        .current_dir(data)
        .args([&format!("{bundle}.xml"), "--target"])
        .arg(out.join(bundle)))
}

/// Builds each as a library. Linked in statically they would clash: all export the same symbol.
fn build_plugins(workspace: &Path, out: &Path) -> Result<(), Box<dyn Error>> {
    let target = env::var("TARGET")?;
    let mut ids = Vec::new();
    for entry in fs::read_dir(workspace.join("ai-plugins"))? {
        let entry = entry?;
        if entry.path().join("Cargo.toml").exists() {
            ids.push(entry.file_name().to_string_lossy().into_owned());
        }
    }
    ids.sort();

    // A folder of its own, as the outer cargo holds the lock on the usual one. It is above `out`, so
    // that `cargo build`, `check` and `clippy` do not each build the plugins.
    let folder = out.ancestors().nth(4).ok_or("OUT_DIR is not in a target folder")?.join("bundled");
    run(Command::new(env::var("CARGO")?)
        .current_dir(workspace)
        .args(["build", "--locked", "--lib", "--profile", "plugin", "--target", &target])
        .arg("--target-dir")
        .arg(&folder)
        .args(ids.iter().flat_map(|id| ["--package", id]))
        // Under clippy the plugins are linted as workspace members; here they are only built.
        .env_remove("RUSTC_WORKSPACE_WRAPPER"))?;

    let libraries = folder.join(target).join("plugin");
    println!("cargo::rustc-env=BUNDLED_PLUGINS_DIR={}", libraries.display());
    let mut table = String::from("&[\n");
    for id in &ids {
        writeln!(table, "({id:?}, include_bytes!({:?})),", libraries.join(format!("lib{id}.so")))?;
    }
    Ok(fs::write(out.join("bundled.rs"), table + "]")?)
}

fn run(command: &mut Command) -> Result<(), Box<dyn Error>> {
    let program = command.get_program().display().to_string();
    let status = command.status().map_err(|error| format!("cannot run {program}: {error}"))?;
    if status.success() { Ok(()) } else { Err(format!("{program} failed: {status}").into()) }
}
