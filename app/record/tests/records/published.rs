//! Records that other programs wrote. They are not ours to include: `make check-records` names
//! the folder.

use std::path::PathBuf;

use inarow_game::NodeId;
use inarow_record::{self as record, Record, RulesHint, Warning};

use crate::kinds::as_people_save_it;
use crate::{ending, spell};

/// Each file with its rules, its number of moves and its ending.
const EXPECTED: [(&str, &str, usize, &str); 18] = [
    ("gomoku/records/gm1_plain.sgf", "gomoku", 16, "unfinished"),
    ("gomoku/records/gomocup2008_no_five.psq", "20x20x5", 23, "unfinished"),
    ("gomoku/records/gomocup2008_unfinished.psq", "20x20x5", 6, "unfinished"),
    ("gomoku/records/gomocup2024_f15_black_wins.psq", "gomoku", 63, "first by line"),
    ("gomoku/records/gomocup2024_f15_white_wins.psq", "gomoku", 68, "second by line"),
    ("gomoku/records/gomocuponline_20x20.psq", "20x20x5", 16, "second by line"),
    ("gomoku/records/gowrite_variations.sgf", "gomoku", 2, "unfinished"),
    ("gomoku/records/renlib_export_gbk.sgf", "gomoku", 3, "unfinished"),
    ("gomoku/gomocup2005.rec", "20x20x5", 30, "second by line"),
    ("renju/black-five.psq", "renju", 19, "first by line"),
    ("renju/white-six.psq", "renju", 38, "second by line"),
    ("renju/no-five.psq", "renju", 14, "second by forfeit"),
    ("renju/illegal-last-move.psq", "renju", 22, "second by forfeit"),
    ("renju/draw-at-200.psq", "renju", 200, "draw by move-limit"),
    ("renju/tree.lib", "renju", 6, "unfinished"),
    ("renju/comments.lib", "renju", 2, "unfinished"),
    ("renju/pass.lib", "renju", 4, "unfinished"),
    ("renju/pass.pos", "renju", 5, "unfinished"),
];

fn path(file: &str) -> PathBuf {
    PathBuf::from(std::env::var_os("PUBLISHED_RECORDS").expect("PUBLISHED_RECORDS")).join(file)
}

fn open(file: &str) -> Record {
    let mut read = record::read_file(&path(file), RulesHint::None).expect(file);
    assert_eq!((read.len(), read.refused.len()), (1, 0), "{file}");
    read.remove(0)
}

#[test]
#[ignore = "needs the folder that PUBLISHED_RECORDS names"]
fn published_records_open_with_their_moves_and_result() {
    for (file, rules, moves, result) in EXPECTED {
        let game = open(file);
        assert_eq!(
            (&*game.rules().to_string(), game.board().moves().len(), &*ending(&game)),
            (rules, moves, result),
            "{file}"
        );
        let bytes = std::fs::read(path(file)).unwrap();
        let forms = str::from_utf8(&bytes).map_or_else(|_| vec![bytes.clone()], as_people_save_it);
        for bytes in forms {
            let again = record::read(&bytes[..], RulesHint::None).expect(file);
            assert_eq!(again[0].game, game.game, "{file}");
        }
    }
    let warnings = open("renju/illegal-last-move.psq").warnings;
    assert!(matches!(warnings[..], [Warning::IllegalLastMove(_)]));
}

#[test]
#[ignore = "needs the folder that PUBLISHED_RECORDS names"]
fn published_libraries_open_with_their_variations_and_comments() {
    for (file, line, nodes, comments) in [
        ("tree.lib", "h8 f9 h10 h9 g9 i7", 13, &["AA", "BB"][..]),
        ("comments.lib", "h8 g7", 2, &["This comment on 78", "Im from 87"]),
        ("pass.lib", "h8 i9 pass k8", 4, &["Pass"]),
        ("pass.pos", "h8 i8 g8 pass j8", 5, &[]),
    ] {
        let game = open(&format!("renju/{file}"));
        let all = || game.tree().walk().map(|(_, id)| id);
        let found = all().chain([NodeId::ROOT]).map(|id| &*game.tree().notes(id).comment);
        assert_eq!(Vec::from_iter(found.filter(|text| !text.is_empty())), comments);
        assert_eq!(all().count(), nodes);
        assert_eq!(spell(&[game]), format!("renju: {line}"));
    }
}
