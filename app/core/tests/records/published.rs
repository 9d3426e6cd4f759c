//! Records that other programs wrote. They are not ours to include: `make check-records` names
//! the folder.

use std::fs;
use std::path::PathBuf;

use ai_api::{Outcome, Side};
use inarow_core::record::{self, RulesHint};

/// The file, its board's side, its moves and its winner.
const EXPECTED: [(&str, u8, usize, Option<Side>); 8] = [
    ("gm1_plain.sgf", 15, 16, None),
    ("gomocup2008_no_five.psq", 20, 23, None),
    ("gomocup2008_unfinished.psq", 20, 6, None),
    ("gomocup2024_f15_black_wins.psq", 15, 63, Some(Side::First)),
    ("gomocup2024_f15_white_wins.psq", 15, 68, Some(Side::Second)),
    ("gomocuponline_20x20.psq", 20, 16, Some(Side::Second)),
    ("gowrite_variations.sgf", 15, 2, None),
    ("renlib_export_gbk.sgf", 15, 3, None),
];

#[test]
#[ignore = "needs the folder that GOMOKU_RECORDS names"]
fn published_records_open_with_their_moves_and_result() {
    let folder = PathBuf::from(std::env::var_os("GOMOKU_RECORDS").expect("GOMOKU_RECORDS"));
    assert_eq!(fs::read_dir(&folder).unwrap().count(), EXPECTED.len());
    for (file, side, moves, winner) in EXPECTED {
        let games = record::read_file(&folder.join(file), RulesHint::None).unwrap();
        let board = games[0].board();
        assert_eq!(
            (games.len(), board.rules().width(), board.moves().len(), board.outcome()),
            (1, side, moves, winner.map(Outcome::Win)),
            "{file}"
        );
    }
}
