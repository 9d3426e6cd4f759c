//! `make bench`: whole commands, at the sizes that the limits allow.

mod game_files;
mod shared;

use std::path::Path;

use shared::{Result, STORED_GAMES, run};

fn main() -> Result {
    let home = tempfile::tempdir()?;
    migration(home.path())?;
    openings(home.path())?;
    game_files::measure(home.path())?;
    namespaces(home.path())
}

fn migration(home: &Path) -> Result {
    shared::write_old_history(home)?;
    for step in ["migrating and listing", "listing"] {
        let (time, peak) = run("history", home)?;
        println!("{step} {STORED_GAMES} games: {time:.2?}, {peak} MB");
    }
    Ok(())
}

/// The shortest lines make the most openings, and UTF-16 and Windows-1251 must be decoded.
fn openings(home: &Path) -> Result {
    let utf_16 = Vec::from_iter("\u{feff}a1\n".encode_utf16().flat_map(u16::to_le_bytes));
    let files: [(&str, &[u8], &[u8]); 4] = [
        ("26x26x5", b"", b"a1\n"),
        ("26x26x5,gravity", b"", b"1\n"),
        ("26x26x5", &utf_16[..2], &utf_16[2..]),
        ("26x26x5", b"a1 #", b"\xe4\xe0"),
    ];
    for (rules, head, line) in files {
        let lines = line.repeat(((16 << 20) - head.len()) / line.len());
        std::fs::write(home.join("openings.txt"), [head, &lines].concat())?;
        let words = format!("match classic classic:random --game {rules} --games 2");
        let (time, peak) = run(&format!("{words} --openings openings.txt"), home)?;
        println!(
            "16 MiB of `{}` as openings of {rules}: {time:.2?}, {peak} MB",
            line.escape_ascii()
        );
    }
    Ok(())
}

/// Four times the namespaces should take four times as long.
fn namespaces(home: &Path) -> Result {
    for count in [2_500, 10_000, 40_000] {
        let section = |number| serde_json::json!({ "engine": format!("e{number}"), "game": "five", "entries": { "k": "v" } });
        let knowledge = Vec::from_iter((0..count).map(section));
        let export = serde_json::json!({ "format": "inarow-knowledge", "version": 1, "knowledge": knowledge });
        std::fs::write(home.join("export.json"), export.to_string())?;
        run("knowledge import export.json", home)?;
        let (time, peak) = run("knowledge show", home)?;
        println!("knowledge show with {count} namespaces: {time:.2?}, {peak} MB");
    }
    Ok(())
}
