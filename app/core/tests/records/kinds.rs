//! One file of each kind that players have, in `app/tests/inputs`, in every encoding and line ending.

use std::path::Path;

use ai_api::{Rules, Side};
use inarow_core::record::{
    self, Contents, Doubt, Format, Options, RecordError, RulesHint, Warning,
};

use crate::{ending, spell_reading};

const SIX: &str = "e8 a1 f8 c1 g8 e1 i8 g1 j8 i1 h8";

pub fn as_people_save_it(text: &str) -> Vec<Vec<u8>> {
    let mut forms = Vec::new();
    for line_end in ["\n", "\r\n", "\r"] {
        let text = text.replace("\r\n", "\n").replace('\n', line_end);
        for text in [format!("\u{feff}{text}"), text.trim_end().to_owned(), text] {
            forms.push(text.encode_utf16().flat_map(u16::to_le_bytes).collect());
            forms.push(text.encode_utf16().flat_map(u16::to_be_bytes).collect());
            forms.push(text.into_bytes());
        }
    }
    forms
}

#[track_caller]
fn read(name: &str, options: impl Into<Options>) -> Result<Contents, RecordError> {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../tests/inputs").join(name);
    let options = options.into();
    let read = record::read_file(&path, options);
    for bytes in as_people_save_it(&std::fs::read_to_string(&path).unwrap()) {
        let again = record::read(&bytes[..], options);
        assert_eq!(format!("{again:?}"), format!("{read:?}"), "{}", bytes.escape_ascii());
    }
    read
}

#[test]
fn rules_players_and_results_come_from_the_file() {
    for (name, game, first, result) in [
        ("renju-six.sgf", &*format!("renju: {SIX}"), "", "second by foul"),
        ("rule-number.sgf", &format!("15x15x5,exact: {SIX}"), "", "unfinished"),
        ("standard-league.psq", &format!("15x15x5,exact: {SIX}"), "NORTH.zip", "first by forfeit"),
        ("resigned.sgf", "gomoku: h8 i9 j7 i8", "North", "second by resignation"),
        ("white-begins.sgf", "gomoku: h8 a1 h9 a3 h10 a5 h11 a7 h12", "South", "first by line"),
        (
            "second-name-first.psq",
            "gomoku: h8 a1 h9 a3 h10 a5 h11 a7 h12",
            "South",
            "first by line",
        ),
        ("playok.txt", "15x15x5,exact: h8 a1 h9 a3 h10 a5 h11 a7 h12", "south", "first by line"),
        ("unequal-set-up.sgf", "gomoku: first=g8,h8,i9,i10 second=f8 turn=first", "", "unfinished"),
        ("cut-short.sgf", "gomoku: h8 i9 j7 i8", "", "unfinished"),
        ("by-colour.txt", "gomoku: h8 i9 j7 i8 i7 h7", "", "unfinished"),
        ("link.txt", "connect4: 4453", "", "unfinished"),
    ] {
        let read = read(name, RulesHint::None).unwrap();
        let about = (read[0].names.first.clone().unwrap_or_default(), ending(&read[0]));
        assert_eq!((&*spell_reading(Ok(read)), &*about.0, &*about.1), (game, first, result));
    }
}

#[test]
fn white_keeps_its_colour_and_its_turn() {
    let began = read("white-begins.sgf", RulesHint::None).unwrap();
    let saved = record::write(&began[0], Format::Sgf).unwrap();
    assert!(began[0].white_began && saved.contains("PW[South]") && saved.contains("\n;W[hh]"));

    let to_play = read("white-to-play.sgf", RulesHint::None).unwrap();
    let white = if to_play[0].white_began { Side::First } else { Side::Second };
    assert_eq!(to_play[0].board().to_move(), white);
    assert!(to_play[0].board().would_win(ai_api::Cell::new(7, 6), white));
}

#[test]
fn a_study_is_saved_with_all_that_it_holds() {
    let saved =
        record::write(&read("study.sgf", RulesHint::None).unwrap()[0], Format::Sgf).unwrap();
    let parts = "EV[Club night]|XZ[not ours]|C[A lesson]|C[Direct: см. \\] ниже]|TR[jf]|LB[ii:A]|\
                 W[ig]BM[1]|(;B[ih]N[The other way])";
    parts.split('|').for_each(|part| assert!(saved.contains(part), "{part} in {saved}"));
}

#[test]
fn damage_and_doubt_are_told() {
    assert_eq!(
        spell_reading(read("one-bad-game.sgf", RulesHint::None)),
        "gomoku: h8 i9 j7 | gomoku: g7 g8 | game 2: line 2, move 3: h8 is occupied"
    );
    let cut = read("cut-short.sgf", RulesHint::None).unwrap();
    assert!(cut[0].warnings.contains(&Warning::CutShort));

    let wrapped = read("wrapped.txt", RulesHint::None).unwrap();
    assert_eq!((wrapped.len(), wrapped.doubt()), (3, Some(Doubt::Join)));
    let joined = read("wrapped.txt", Options::default().with(Doubt::Join)).unwrap();
    assert_eq!((joined.len(), joined[0].board().moves().len(), joined.doubt()), (1, 18, None));
}

#[test]
fn numbers_are_refused_with_the_option_that_reads_them() {
    let with = |doubt| Options::default().with(doubt);
    let gomoku = RulesHint::Given(Rules::GOMOKU).into();
    for (name, flag, options, expected) in [
        ("pairs.txt", "--from-zero", with(Doubt::FromZero), "gomoku: h8 i9 j7 i8"),
        ("from-zero.txt", "--from-zero", with(Doubt::FromZero), "connect4: 4453 | connect4: 1127"),
        ("scored.txt", "--scored", with(Doubt::Scored), "connect4: 4453 | connect4: 44"),
        ("offsets.txt", "--game", gomoku, "gomoku: h8 i9 j7 | gomoku: e4 f4 d6 h5"),
    ] {
        assert!(read(name, RulesHint::None).unwrap_err().to_string().contains(flag), "{name}");
        assert_eq!(spell_reading(read(name, options)), expected);
    }
}
