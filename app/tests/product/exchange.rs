//! `knowledge export` and `import`.

use std::fs;
use std::os::unix::fs::{PermissionsExt, symlink};

use serde_json::json;

use crate::support::Home;

const DIAGONAL: &str = "teach learner a1_b1_b2_c1_c3 --game tictactoe --as second";
const ROW: &str = "teach learner a1_b2_b1_c3_c1 --game tictactoe --as second";

fn export_of(words: &str) -> String {
    let home = Home::new();
    home.run(words);
    assert!(home.json("knowledge export out.json")["exported"].as_u64() > Some(0));
    home.read("out.json")
}

#[test]
fn an_export_is_readable_and_imports_whole() {
    let text = export_of(DIAGONAL);
    assert!(
        text.contains("\"version\": 1") && text.contains("\"wins in 1, game 1, used 0\""),
        "{text}"
    );
    let home = Home::new();
    assert_eq!(home.run_with("knowledge import -", &text).status, 0);
    assert_eq!(home.run("knowledge export -").out, text.trim_end());
}

#[test]
fn an_import_merges_and_a_second_one_adds_nothing() {
    let home = Home::new();
    home.run(ROW);
    home.write("other.json", export_of(DIAGONAL));
    assert_eq!(home.json("knowledge import other.json --game five")["imported"], 0);
    assert!(home.json("knowledge import other.json")["imported"].as_u64() > Some(0));
    assert_eq!(
        home.run_with("move learner - --game tictactoe", "a3 a2 b2\na3 c1 a2").out,
        "c1\na1"
    );
    let merged = home.exported();
    assert_eq!(home.json("knowledge import other.json")["imported"], 0);
    assert_eq!(home.exported(), merged);
}

#[test]
fn a_byte_order_mark_crlf_and_utf_16_do_not_matter() {
    let text = format!("\u{feff}{}", export_of(DIAGONAL).replace('\n', "\r\n"));
    for bytes in
        [text.clone().into_bytes(), text.encode_utf16().flat_map(u16::to_le_bytes).collect()]
    {
        let home = Home::new();
        assert_eq!(home.run_with("knowledge import -", bytes).status, 0);
        assert_eq!(home.games_learned(), 1);
    }
}

#[test]
fn entries_that_are_not_text_go_as_hexadecimal() {
    let from = Home::with_plugin("student");
    let to = Home::new();
    from.run("teach student 1212121 --game connect4 --as first");
    assert_eq!(from.exported()["hex_entries"], json!({ "ff00": "0003" }));
    to.run_with("knowledge import -", from.run("knowledge export -").out);
    assert_eq!(to.exported(), from.exported());
}

#[test]
fn a_bad_file_is_refused_with_its_cause_and_changes_nothing() {
    let home = Home::new();
    home.run(ROW);
    let before = home.exported();
    let good = export_of(DIAGONAL);
    let second = |section: &str| good.replace("\n  ]", &format!(", {section}]"));
    for (text, cause) in [
        (String::new(), "not a knowledge file"),
        ("{}".to_owned(), "not a knowledge file"),
        (good[..good.len() / 2].to_owned(), "at line"),
        (good.replace("\"version\": 1", "\"version\": 2"), "version 2"),
        (good.replace("\"L\"", "\"?\""), "not W, L or D"),
        (second(r#"{"engine": "x", "game": "99x3x3", "entries": {}}"#), "3 to 26"),
        (second(r#"{"engine": "../x", "game": "five", "entries": {}}"#), "not the id"),
        (
            second(r#"{"engine": "x", "game": "five", "entries": {}, "hex_entries": {"z": ""}}"#),
            "hex_entries",
        ),
        (format!("{{\"x\": {}", "[".repeat(100_000)), "not valid"),
    ] {
        home.write("bad.json", text);
        let ran = home.run("knowledge import bad.json");
        assert!(
            ran.status == 2 && ran.err.contains("bad.json") && ran.err.contains(cause),
            "{cause}: {ran:?}"
        );
        assert_eq!(home.exported(), before);
    }
    fs::File::create(home.path("huge.json")).unwrap().set_len(1 << 30).unwrap();
    assert!(home.run("knowledge import huge.json").err.contains("limit of 256 MiB"));
}

#[test]
fn an_export_onto_a_store_is_refused_under_any_name() {
    let home = Home::new();
    home.run(ROW);
    home.write(".config/inarow/settings.toml", "");
    let data = home.path(".local/share/inarow");
    let before = fs::read(data.join("knowledge.redb")).unwrap();
    symlink(data.join("knowledge.redb"), home.path("link")).unwrap();
    symlink(data.join("games.redb"), home.path("dangling")).unwrap();
    symlink(&data, home.path("folder")).unwrap();
    fs::hard_link(data.join("knowledge.redb"), home.path("twin")).unwrap();
    for name in [
        ".local/share/inarow/knowledge.redb",
        ".local/share/inarow/progress.redb",
        ".config/inarow/settings.toml",
        ".config/inarow/trusted.toml",
        "link",
        "dangling",
        "twin",
        "folder/games.redb",
    ] {
        home.fails(&format!("knowledge export {name}"), "its own data");
    }
    assert!(fs::read(data.join("knowledge.redb")).unwrap() == before);
    assert!(home.run("knowledge export game.sgf").err.contains("end the name in .json"));
    assert_eq!(home.run("knowledge export folder/mine.json").status, 0);
    assert_eq!(home.run("knowledge export knowledge.redb").status, 0);
}

#[test]
fn our_folders_are_private_whether_new_or_from_an_earlier_release() {
    let home = Home::new();
    let earlier = [".config/inarow", ".local/state/inarow"];
    for folder in earlier {
        fs::create_dir_all(home.path(folder)).unwrap();
        fs::set_permissions(home.path(folder), fs::Permissions::from_mode(0o755)).unwrap();
    }
    home.run(ROW);
    for folder in earlier.into_iter().chain([".local/share", ".local/share/inarow"]) {
        let mode = fs::metadata(home.path(folder)).unwrap().permissions().mode();
        assert_eq!(mode & 0o777, 0o700, "{folder}");
    }
}
