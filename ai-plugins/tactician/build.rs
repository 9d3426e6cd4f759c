//! Chooses the folder of the networks, so that training can build a plugin round a candidate.

use std::env;

fn main() {
    let bundled = || concat!(env!("CARGO_MANIFEST_DIR"), "/networks").to_owned();
    let folder = env::var("TACTICIAN_NETWORKS").unwrap_or_else(|_| bundled());
    println!("cargo::rerun-if-env-changed=TACTICIAN_NETWORKS");
    println!("cargo::rustc-env=NETWORKS={folder}");
}
