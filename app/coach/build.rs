//! The tests and the miner of puzzles link two engines. Each exports `inarow_entry`, which neither
//! program uses.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    for programs in ["tests", "examples"] {
        println!("cargo::rustc-link-arg-{programs}=-Wl,--allow-multiple-definition");
    }
}
