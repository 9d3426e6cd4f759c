use std::fs::File;
use std::io;
use std::path::Path;

use ai_api::{Cell, Rules};
use inarow_game::{Game, NodeId};
use inarow_record::{self as record, Format, MAX_FILE_BYTES, MAX_NESTING, RecordError, RulesHint};
use rustix::fs::{CWD, Mode, mkfifoat};

use crate::{all_read_as, check, first, games};

#[test]
fn more_than_256_mib_is_refused_from_a_file_a_stream_or_the_clipboard() {
    let file = tempfile::NamedTempFile::new().unwrap();
    File::set_len(file.as_file(), MAX_FILE_BYTES + 1).unwrap();
    for result in [
        record::read_file(file.path(), RulesHint::None),
        record::read(io::repeat(b'4'), RulesHint::None),
        record::read_text(&" ".repeat(MAX_FILE_BYTES as usize + 1), RulesHint::None),
    ] {
        assert_eq!(result.unwrap_err().to_string(), "the file is over the limit of 256 MiB");
    }
}

#[test]
fn what_is_not_a_file_is_refused_without_being_opened() {
    let folder = tempfile::tempdir().unwrap();
    let pipe = folder.path().join("game.sgf");
    mkfifoat(CWD, &pipe, Mode::RWXU).unwrap();
    let error = |path: &Path| record::read_file(path, RulesHint::None).unwrap_err();
    assert!(matches!(error(folder.path()), RecordError::Folder));
    assert!(matches!(error(&pipe), RecordError::NotAFile));
    assert!(matches!(error(Path::new("/dev/zero")), RecordError::NotAFile));
}

#[test]
fn nesting_is_read_up_to_the_limit() {
    let nested = |depth: usize| format!("{}B[hh]{}", "(;".repeat(depth), ")".repeat(depth));
    check(&[(&nested(MAX_NESTING), "gomoku: h8")]);
    all_read_as(
        "line 1: the variations are nested over the limit of 10000 deep",
        &[&nested(MAX_NESTING + 1), &"(".repeat(1 << 20)],
    );
}

#[test]
fn a_file_may_be_as_large_as_a_real_database() {
    assert_eq!(games(&"(;SZ[3];B[aa])".repeat(100_001)).len(), 100_001);
    let padded = format!("(;B[hh]){}", " ".repeat(16 << 20));
    assert_eq!(games(&padded).len(), 1);
}

#[test]
fn a_game_that_could_not_be_opened_again_is_not_written() {
    let mut huge = Game::new(Rules::GOMOKU);
    let kept = ("variations".to_owned(), vec![" ".repeat(MAX_FILE_BYTES as usize)]);
    huge.notes_mut(NodeId::ROOT).unknown.push(kept);
    assert!(matches!(record::write(&huge, Format::Sgf), Err(RecordError::TooLargeToWrite)));

    // A variation that cannot be played is kept as text, and a fork before it nests it deeper.
    let depth = MAX_NESTING - 1;
    let text = format!("(;B[hh];W[ig](;B[ji]){}{})", "(;B[hh]".repeat(depth), ")".repeat(depth));
    let deep = first(&text).game;
    assert_eq!(first(&record::write(&deep, Format::Sgf).unwrap()).game, deep);
    let mut tree = deep.tree().clone();
    tree.add(NodeId::ROOT, Cell::new(0, 0), None);
    let deep = Game::with_tree(deep.board_at(0), tree).unwrap();
    assert!(matches!(record::write(&deep, Format::Sgf), Err(RecordError::TooDeepToWrite)));
}
