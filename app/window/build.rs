//! Compiles the window's style sheets and icons, to be embedded.

use std::env;
use std::error::Error;
use std::process::Command;

const DATA: &str = "../../data";

fn main() -> Result<(), Box<dyn Error>> {
    let out = env::var("OUT_DIR")?;
    for bundle in ["resources.gresource", "blank-theme.gresource"] {
        let list = format!("{bundle}.xml");
        let contents = compile_resources(&[&list, "--generate-dependencies"])?;
        for file in contents.lines().chain([list.as_str()]) {
            println!("cargo::rerun-if-changed={DATA}/{file}");
        }
        compile_resources(&[&list, "--target", &format!("{out}/{bundle}")])?;
    }
    Ok(())
}

/// Returns what the tool prints.
fn compile_resources(arguments: &[&str]) -> Result<String, Box<dyn Error>> {
    let output = Command::new("glib-compile-resources").current_dir(DATA).args(arguments).output();
    let output = output.map_err(|error| format!("cannot run glib-compile-resources: {error}"))?;
    if !output.status.success() {
        return Err(String::from_utf8_lossy(&output.stderr).into());
    }
    Ok(String::from_utf8(output.stdout)?)
}
