use std::fs;
use std::io::{self, ErrorKind};
use std::path::Path;

use inarow_game::is_id;
use inarow_host::SCRIPT_MODULE;
use serde::Serialize;

use super::{Context, Error, Result};

type Files = &'static [(&'static str, &'static str)];

macro_rules! template {
    ($path:literal) => {
        include_str!(concat!("../../../data/templates/", $path))
    };
}

const RUST: Files = &[
    ("Makefile", concat!(template!("rust/build.mk"), template!("common.mk"))),
    ("Cargo.toml", template!("rust/manifest.toml")),
    ("src/lib.rs", template!("rust/lib.rs")),
    ("ai-api/Cargo.toml", template!("rust/api-manifest.toml")),
    ("ai-api/LICENSE", include_str!("../../../LICENSE")),
    (".gitignore", "/target\n*.so\n"),
];
const C: Files = &[
    ("Makefile", concat!(template!("c/build.mk"), template!("common.mk"))),
    ("plugin.c", template!("c/plugin.c")),
    ("test.c", template!("c/test.c")),
    ("inarow.h", include_str!("../../../ai-api/include/inarow.h")),
    (".gitignore", "/run-tests\n*.so\n"),
];
const PYTHON: Files = &[
    ("Makefile", concat!(template!("python/build.mk"), template!("common.mk"))),
    ("plugin-id.py", template!("python/engine.py")),
    ("test_engine.py", template!("python/test_engine.py")),
    ("inarow.py", SCRIPT_MODULE),
    (".gitignore", "/.venv\n__pycache__\n"),
];
/// The source of `ai-api`, which `build.rs` lists.
const API_SOURCES: Files = include!(concat!(env!("OUT_DIR"), "/api_sources.rs"));

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Language {
    Rust,
    C,
    Python,
}

#[derive(clap::Args)]
pub struct Args {
    /// The new folder, and the plugin's name: letters, digits, - and _
    name: String,
    #[arg(long)]
    lang: Language,
}

#[derive(Serialize)]
struct Json<'a> {
    id: &'a str,
    folder: &'a str,
}

pub fn run(context: &Context, args: &Args) -> Result {
    let folder = Path::new(&args.name);
    let name = folder.file_name().unwrap_or_default().to_string_lossy();
    let id = name.to_ascii_lowercase();
    if !is_id(&id) || id.starts_with('-') {
        return Err(Error::bad_input(format!(
            "{name:?} cannot name a plugin: use up to 64 of a-z, 0-9, - and _"
        )));
    }
    if context.launcher.bundled.contains(&id) {
        return Err(Error::bad_input(format!(
            "{id} is the id of a bundled plugin: choose another name"
        )));
    }
    if args.lang == Language::Python && ["inarow", "test_engine", "main"].contains(&id.as_str()) {
        return Err(Error::bad_input(format!("{id}.py has another use: choose another name")));
    }
    fs::create_dir(folder).map_err(|error| match error.kind() {
        ErrorKind::AlreadyExists => {
            Error::bad_input(format!("{} already exists", folder.display()))
        }
        _ => Error::other(format!("cannot create {}: {error}", folder.display())),
    })?;
    let title = name[..1].to_uppercase() + &name[1..];
    let files = match args.lang {
        Language::Rust => RUST,
        Language::C => C,
        Language::Python => PYTHON,
    };
    for (path, text) in files {
        let text = text.replace("plugin-id", &id).replace("Plugin Name", &title);
        write(&folder.join(path.replace("plugin-id", &id)), &text)?;
    }
    if args.lang == Language::Rust {
        for (path, text) in API_SOURCES {
            write(&folder.join("ai-api").join(path), text)?;
        }
    }
    let text = format!(
        "Created {0}. Next:\n\n  cd {0}\n  make test      # run its own tests\n  make check     # see that it keeps the rules\n  \
         make install   # offer it as an opponent\n  make rate      # see how strong it is",
        folder.display()
    );
    context.output.print(text, Json { id: &id, folder: &args.name })
}

fn write(path: &Path, text: &str) -> io::Result<()> {
    fs::create_dir_all(path.parent().unwrap_or(path))?;
    fs::write(path, text)
}
