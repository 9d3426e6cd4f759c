use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::{LazyLock, Mutex, PoisonError};

/// The plugins that load but cannot move, and the cause that the user is told.
pub const FAULTS: &[(&str, &str)] = &[
    ("segfault", "crashed: segmentation fault"),
    ("panicking", "panicked: <b>out of ideas</b>, write refused: true"),
    ("loop", "timed out"),
    ("flood", "flooded its output"),
    ("illegal", "made an illegal move: column 31, row 31 is off the board"),
    ("exits", "quit unexpectedly, with exit status 7"),
    ("fails", "failed: no  [31mweights"),
];

/// Builds a plugin from `tests/plugins`, or the example in `ai-api`, and returns its library.
pub fn test_plugin(id: &str) -> PathBuf {
    static BUILT: LazyLock<Mutex<HashMap<String, PathBuf>>> = LazyLock::new(Mutex::default);
    let mut built = BUILT.lock().unwrap_or_else(PoisonError::into_inner);
    built.entry(id.to_owned()).or_insert_with(|| build(id)).clone()
}

fn build(id: &str) -> PathBuf {
    let out = Path::new(env!("CARGO_TARGET_TMPDIR"));
    let run = |command: &mut Command| {
        let status = command.current_dir(env!("CARGO_MANIFEST_DIR")).status().unwrap();
        assert!(status.success(), "{command:?}");
    };
    let cargo = |what: &[&str], library: &str| {
        run(Command::new(env!("CARGO"))
            .args(["build", "--quiet", "--locked", "--target-dir"])
            .arg(out)
            .args(what));
        out.join("debug").join(library)
    };
    match id {
        "panicking" => cargo(&["--package", id], "libpanicking.so"),
        "opportunist" => cargo(
            &["--package", "panicking", "--example", "present_opportunist"],
            "examples/libpresent_opportunist.so",
        ),
        "template" | "opportunist_0_1" | "exhaustive" => cargo(
            &["--package", "released-plugins", "--example", id],
            &format!("examples/lib{id}.so"),
        ),
        _ => {
            // The file is renamed into place, in case the tests run in several processes.
            let unfinished = out.join(format!("{id}.{}", std::process::id()));
            let library = out.join(format!("{id}.so"));
            let source = if id.starts_with("pbrain-") {
                "tests/plugins/brain.c"
            } else if id == "template-c" {
                // This source includes the header beside it.
                "-shared -fPIC tests/plugins/abi-1.0/plugin.c"
            } else {
                "-shared -fPIC tests/plugins/quirky.c"
            };
            let header =
                if id == "frozen" { "-Itests/plugins/abi-1.0" } else { "-I../ai-api/include" };
            run(Command::new("cc")
                .args(["-std=c11", "-Wall", "-Wextra", "-Werror", header])
                .args(source.split(' '))
                .args(id.ends_with("prober").then_some("tests/plugins/prober.c"))
                .arg(format!("-DID=\"{id}\""))
                .args((id == "wrong-abi").then_some("-DMAJOR=2"))
                .args((id == "no-entry").then_some("-Dinarow_entry=misspelt"))
                .arg("-o")
                .arg(&unfinished));
            std::fs::rename(unfinished, &library).unwrap();
            library
        }
    }
}
