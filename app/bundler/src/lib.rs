//! Builds the bundled plugins and embeds them, because `cargo install` copies only programs.
//!
//! This is a macro since a build script cannot tell `cargo check` from `cargo build`.

use std::error::Error;
use std::fmt::Write;
use std::path::Path;
use std::process::Command;
use std::{env, fs};

use proc_macro::TokenStream;

/// Expands to the id and the library of each crate in `ai-plugins`, as a `&[(&str, &[u8])]`. The list
/// is empty when the compiler only checks the code.
#[proc_macro]
pub fn plugins(_input: TokenStream) -> TokenStream {
    let makes_program =
        env::args().any(|word| word.starts_with("--emit=") && word.contains("link"));
    let rows = if makes_program { build_plugins() } else { Ok(String::new()) };
    let code = match rows {
        Ok(rows) => format!("&[{rows}]"),
        Err(error) => format!("compile_error!({:?})", error.to_string()),
    };
    code.parse().expect("the table is Rust")
}

/// Each is built as a shared library. Linked in statically they would clash, as all export one symbol.
fn build_plugins() -> Result<String, Box<dyn Error>> {
    let workspace = Path::new(&env::var("CARGO_MANIFEST_DIR")?).join("..");
    let folder = env::var("BUNDLED_TARGET_DIR")?;
    let target = env::var("BUNDLED_TARGET")?;
    let ids = plugin_ids(&workspace.join("ai-plugins"))?;
    let build = Command::new(env::var("CARGO")?)
        .current_dir(workspace)
        .args(["build", "--quiet", "--locked", "--lib", "--profile", "plugin"])
        .args(["--target", &target, "--target-dir", &folder])
        .args(ids.iter().flat_map(|id| ["--package", id]))
        // The compiler does not pass on the pipe that these flags name.
        .env_remove("CARGO_MAKEFLAGS")
        .env_remove("MAKEFLAGS")
        .output()?;
    if !build.status.success() {
        let log = String::from_utf8_lossy(&build.stderr);
        return Err(format!("the plugins could not be built:\n{log}").into());
    }
    let mut rows = String::new();
    for id in &ids {
        let library = format!("{folder}/{target}/plugin/lib{id}.so");
        writeln!(rows, "({id:?}, include_bytes!({library:?})),")?;
    }
    Ok(rows)
}

fn plugin_ids(folder: &Path) -> Result<Vec<String>, Box<dyn Error>> {
    let mut ids = Vec::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        if entry.path().join("Cargo.toml").exists() {
            ids.push(entry.file_name().to_string_lossy().into_owned());
        }
    }
    ids.sort();
    Ok(ids)
}
