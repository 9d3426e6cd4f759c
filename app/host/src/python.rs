//! Which Python runs a script, and where that Python's own files are.

use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

use super::Fault;
use super::paths::listing;

/// The module `inarow`, which a script imports.
pub const SCRIPT_MODULE: &str = include_str!("../../../data/python/inarow/__init__.py");

const ENVIRONMENTS: [&str; 2] = [".venv", "venv"];
/// Marks a virtual environment, and names the Python that it was made from.
const ENVIRONMENT_FILE: &str = "pyvenv.cfg";

/// The Python of a virtual environment beside the script, or else the first `python3` on the path.
pub fn interpreter(script: &Path) -> Result<PathBuf, Fault> {
    let mut beside = ENVIRONMENTS.iter().map(|name| script.with_file_name(name));
    if let Some(environment) = beside.find(|folder| folder.join(ENVIRONMENT_FILE).is_file()) {
        return Ok(environment.join("bin/python3"));
    }
    on_path("python3").ok_or(Fault::NoPython)
}

/// The first program of this name on the path that is a binary. A version manager's shim is a shell
/// script that reads the user's files, and so could not run in the sandbox.
pub fn on_path(name: &str) -> Option<PathBuf> {
    let path = std::env::var_os("PATH").unwrap_or_else(|| "/usr/bin:/bin".into());
    let folders = std::env::split_paths(&path).filter(|folder| folder.is_absolute());
    folders.map(|folder| folder.join(name)).find(|program| is_binary(program))
}

fn is_binary(file: &Path) -> bool {
    let mut magic = [0; 4];
    file.is_file()
        && File::open(file).and_then(|mut file| file.read_exact(&mut magic)).is_ok()
        && magic == *b"\x7fELF"
}

/// What `interpreter` must be able to read. An environment may come with a plugin and point
/// anywhere, so a place counts only if it is plainly a Python's.
pub fn files_of(interpreter: &Path) -> Vec<PathBuf> {
    let mut files = user_packages();
    // Each of these is the `bin` folder of a Python.
    let mut installations = Vec::new();
    if let Ok(program) = interpreter.canonicalize()
        && is_binary(&program)
    {
        installations.extend(program.parent().map(Path::to_owned));
        files.push(program);
    }
    if let Some(environment) = interpreter.ancestors().nth(2)
        && environment.join(ENVIRONMENT_FILE).is_file()
    {
        let settings = fs::read_to_string(environment.join(ENVIRONMENT_FILE)).unwrap_or_default();
        let home = settings.lines().find_map(|line| line.strip_prefix("home = "));
        installations.extend(home.map(PathBuf::from));
        files.push(environment.to_owned());
    }
    for library in installations.iter().filter_map(|bin| Some(bin.parent()?.join("lib"))) {
        let is_pythons = listing(&library).iter().any(|version| version.join("os.py").is_file());
        if is_pythons && !library.is_symlink() {
            files.push(library);
        }
    }
    files
}

/// Where `pip install --user` puts packages, for each version of Python.
fn user_packages() -> Vec<PathBuf> {
    let Some(home) = dirs::home_dir() else { return Vec::new() };
    let mut versions = listing(&home.join(".local/lib"));
    versions
        .retain(|it| it.file_name().is_some_and(|it| it.as_encoded_bytes().starts_with(b"python")));
    versions.iter().map(|version| version.join("site-packages")).collect()
}
