//! Lists the sources of `ai-api`, which `inarow new-plugin` copies since the crate is not published.

use std::error::Error;
use std::fmt::Write;
use std::path::Path;
use std::{env, fs};

fn main() -> Result<(), Box<dyn Error>> {
    let api = Path::new(&env::var("CARGO_MANIFEST_DIR")?).join("../../ai-api");
    let mut waiting = vec![api.join("src"), api.join("examples")];
    for folder in &waiting {
        println!("cargo::rerun-if-changed={}", folder.display());
    }
    let mut table = String::from("&[\n");
    while let Some(path) = waiting.pop() {
        if path.is_dir() {
            waiting.extend(fs::read_dir(path)?.flatten().map(|entry| entry.path()));
            waiting.sort();
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            writeln!(table, "({:?}, include_str!({path:?})),", path.strip_prefix(&api)?)?;
        }
    }
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("api_sources.rs"), table + "]")?)
}
