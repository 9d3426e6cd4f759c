//! Several games on their way into files.

use std::fs;
use std::io::ErrorKind;
use std::path::Path;

use ai_api::{Rules, notation};
use inarow_base::whole_file::replace_file;
use inarow_game::{Game, NodeId};
use inarow_record::{self as record, RulesHint, Warning, WrittenFiles};

fn game() -> Game {
    Game::from(notation::parse(Rules::GOMOKU, "h8 i9").unwrap())
}

fn export(path: &Path, games: Vec<Game>) -> WrittenFiles {
    record::write_files(path, games, replace_file).unwrap()
}

/// Each file's name, and how many games it reopens with.
fn reopened(written: &WrittenFiles) -> String {
    let mut files = Vec::new();
    for path in &written.paths {
        let games = record::read_file(path, RulesHint::None).unwrap();
        assert_eq!(games[0].board(), game().board());
        files.push(format!("{}={}", path.file_name().unwrap().display(), games.len()));
    }
    files.join(" ")
}

#[test]
fn what_one_file_cannot_hold_goes_on_to_numbered_files() {
    let folder = tempfile::tempdir().unwrap();
    for (name, expected) in [
        ("all", "all=2"),
        ("Ann vs. Bob", "Ann vs. Bob=2"),
        ("my.games.PSQ", "my.games.PSQ=1 my.games-2.PSQ=1"),
    ] {
        assert_eq!(reopened(&export(&folder.path().join(name), vec![game(); 2])), expected);
    }
}

#[test]
fn only_the_named_file_is_replaced() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name);
    fs::write(path("g.psq"), "old").unwrap();
    fs::write(path("g-2.psq"), "precious").unwrap();
    std::os::unix::fs::symlink(path("elsewhere"), path("g-4.psq")).unwrap();
    let written = export(&path("g.psq"), vec![game(); 3]);
    assert_eq!(reopened(&written), "g.psq=1 g-3.psq=1 g-5.psq=1");
    assert_eq!(fs::read_to_string(path("g-2.psq")).unwrap(), "precious");
    assert!(!path("elsewhere").exists());
}

#[test]
fn a_name_that_promises_another_format_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    for name in ["x.lib", "x.POS", "x.rec", "x.png", "x.sgf.gz"] {
        let path = folder.path().join(name);
        fs::write(&path, "precious").unwrap();
        let error = record::write_files(&path, [game()], replace_file).unwrap_err();
        assert!(error.to_string().ends_with("end the name in .sgf, .txt or .psq"), "{error}");
        assert_eq!(fs::read_to_string(&path).unwrap(), "precious");
    }
}

#[test]
fn a_game_that_cannot_be_written_is_named_and_the_others_are_written() {
    let folder = tempfile::tempdir().unwrap();
    let mut commented = game();
    commented.notes_mut(NodeId::ROOT).comment = "A fine start".to_owned();
    let games = vec![game(), Game::new(Rules::TIC_TAC_TOE), commented];
    let written = export(&folder.path().join("a.psq"), games);
    assert_eq!(reopened(&written), "a.psq=1 a-2.psq=1");
    assert_eq!(written.skipped.len(), 1);
    assert!(written.skipped[0].to_string().starts_with("game 2: PSQ holds only five"));
    assert_eq!(written.losses, [Warning::NotesNotWritten]);
}

#[test]
fn a_failure_names_the_game_or_the_file() {
    let error = |name: &str| {
        let full_disk = |_: &Path, _| Err(ErrorKind::StorageFull.into());
        let games = [Game::new(Rules::TIC_TAC_TOE)];
        record::write_files(Path::new(name), games, full_disk).unwrap_err().to_string()
    };
    assert!(error("a.psq").starts_with("game 1: PSQ holds only five"));
    assert_eq!(error("a.sgf"), "a.sgf was not written: no storage space");
}
