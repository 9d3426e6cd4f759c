use std::fs::File;
use std::io;
use std::path::Path;

use inarow_core::record::{self, MAX_FILE_BYTES, MAX_GAMES, MAX_NESTING, RecordError, RulesHint};
use rustix::fs::{CWD, Mode, mkfifoat};

use crate::{all_read_as, check};

#[test]
fn more_than_16_mib_is_refused_from_a_file_a_stream_or_the_clipboard() {
    let file = tempfile::NamedTempFile::new().unwrap();
    File::set_len(file.as_file(), MAX_FILE_BYTES + 1).unwrap();
    for result in [
        record::read_file(file.path(), RulesHint::None),
        record::read(io::repeat(b'4'), RulesHint::None),
        record::read_text(&" ".repeat(MAX_FILE_BYTES as usize + 1), RulesHint::None),
    ] {
        assert_eq!(result.unwrap_err().to_string(), "the file is over the limit of 16 MiB");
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
fn games_are_read_up_to_the_limit() {
    for game in ["(;B[aa])", "Piskvorky 3x3\n", "444\n", "[GameType \"61,3\"]"] {
        let read = |count| record::read_text(&game.repeat(count), RulesHint::None);
        assert_eq!(read(MAX_GAMES).unwrap().len(), MAX_GAMES);
        assert!(matches!(read(MAX_GAMES + 1), Err(RecordError::TooManyGames)));
    }
}
