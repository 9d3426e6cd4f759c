//! Running the program on the GTK and libadwaita under another prefix.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::OnceLock;

pub fn load_into(command: &mut Command, prefix: &str) {
    static PREPARED: OnceLock<PathBuf> = OnceLock::new();
    let folder = PREPARED.get_or_init(|| prepare(prefix));
    command.env("LD_LIBRARY_PATH", format!("{prefix}/lib"));
    command.env("XDG_DATA_DIRS", format!("{prefix}/share:/usr/share"));
    command.env("GSETTINGS_SCHEMA_DIR", folder).env("LD_PRELOAD", folder.join("true-extents.so"));
}

fn prepare(prefix: &str) -> PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("other-gtk");
    fs::create_dir_all(&folder).unwrap();
    let run = |command: &mut Command| {
        assert!(command.current_dir(&folder).status().unwrap().success(), "{command:?}");
    };
    let source = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/product/window/true-extents.c");
    run(Command::new("cc").args(["-shared", "-fPIC", "-o", "true-extents.so", source]));
    let schemas = format!("{prefix}/share/glib-2.0/schemas");
    run(Command::new("glib-compile-schemas").args(["--targetdir", ".", &schemas]));
    folder
}
