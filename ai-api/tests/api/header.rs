//! `include/inarow.h` is generated from the Rust types. `make header` writes it.

use std::path::Path;

use ai_api::abi;

/// The string constants, which cbindgen leaves out.
const EXTENSION_IDS: &[(&str, &str)] = &[
    ("INAROW_EXT_LEARNING", abi::INAROW_EXT_LEARNING),
    ("INAROW_EXT_LESSONS", abi::INAROW_EXT_LESSONS),
    ("INAROW_EXT_SELF_TRAINING", abi::INAROW_EXT_SELF_TRAINING),
    ("INAROW_EXT_ANALYSIS", abi::INAROW_EXT_ANALYSIS),
    ("INAROW_EXT_SOLVING", abi::INAROW_EXT_SOLVING),
    ("INAROW_EXT_PROVING", abi::INAROW_EXT_PROVING),
    ("INAROW_EXT_SHOWING", abi::INAROW_EXT_SHOWING),
    ("INAROW_EXT_SET_UPS", abi::INAROW_EXT_SET_UPS),
    ("INAROW_EXT_NODES", abi::INAROW_EXT_NODES),
    ("INAROW_EXT_RENJU", abi::INAROW_EXT_RENJU),
    ("INAROW_EXT_CARO", abi::INAROW_EXT_CARO),
    ("INAROW_EXT_OPTIONS", abi::INAROW_EXT_OPTIONS),
    ("INAROW_EXT_STORE", abi::INAROW_EXT_STORE),
    ("INAROW_EXT_TRANSLATION", abi::INAROW_EXT_TRANSLATION),
];

#[test]
fn the_header_agrees_with_the_rust_types() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let config = cbindgen::Config::from_file(root.join("cbindgen.toml")).unwrap();
    let builder = cbindgen::Builder::new().with_config(config);
    let mut generated = Vec::new();
    builder.with_src(root.join("src/abi/mod.rs")).generate().unwrap().write(&mut generated);
    let ids: Vec<_> =
        EXTENSION_IDS.iter().map(|(name, id)| format!("#define {name} {id:?}")).collect();
    let generated =
        String::from_utf8(generated).unwrap().replace("@EXTENSION_IDS@", &ids.join("\n"));

    let is_in_a_name = |c: char| c.is_ascii_uppercase() || c == '_';
    for name in generated.split(|c| !is_in_a_name(c)).filter(|word| word.starts_with("INAROW_EXT_"))
    {
        assert!(EXTENSION_IDS.iter().any(|&(known, _)| known == name), "{name} is not defined");
    }

    let header = root.join("include/inarow.h");
    if std::env::var_os("INAROW_WRITE_HEADER").is_some() {
        std::fs::write(&header, &generated).unwrap();
    }
    let committed = std::fs::read_to_string(header).unwrap();
    assert!(committed == generated, "include/inarow.h is out of date: run `make header`");
}
