//! One file of each kind that players have, in `app/tests/inputs`, in every encoding and line
//! ending.

use std::path::Path;

use ai_api::{Rules, Side};
use inarow_base::text_file;
use inarow_record::{
    self as record, Contents, Doubt, Format, Options, RecordError, RulesHint, Warning,
};

use crate::round_trip::assert_reopens;
use crate::{ending, spell_reading};

const SIX: &str = "e8 a1 f8 c1 g8 e1 i8 g1 j8 i1 h8";

pub fn as_people_save_it(text: &str) -> Vec<Vec<u8>> {
    let mut forms = Vec::new();
    for line_end in ["\n", "\r\n", "\r"] {
        let text = text.replace("\r\n", "\n").replace('\n', line_end);
        let marked = format!("\u{feff}{text}");
        forms.push(marked.encode_utf16().flat_map(u16::to_le_bytes).collect());
        forms.push(marked.encode_utf16().flat_map(u16::to_be_bytes).collect());
        forms.extend([marked, text.trim_end().to_owned(), text].map(String::into_bytes));
    }
    forms
}

#[track_caller]
fn read(name: &str, options: impl Into<Options>) -> Result<Contents, RecordError> {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../tests/inputs").join(name);
    let options = options.into();
    let read = record::read_file(&path, options);
    for bytes in as_people_save_it(&text_file::decode(&std::fs::read(&path).unwrap())) {
        let again = record::read(&bytes[..], options);
        // Only the file itself may be in an encoding that has to be guessed.
        let again = again.map(|mut again| {
            let guessed = read
                .iter()
                .flat_map(|read| &read.warnings)
                .filter(|it| **it == Warning::EncodingGuessed);
            again.warnings.extend(guessed.cloned());
            again
        });
        assert_eq!(format!("{again:?}"), format!("{read:?}"), "{}", bytes.escape_ascii());
    }
    read
}

#[track_caller]
pub fn open(name: &str) -> Contents {
    read(name, RulesHint::None).expect(name)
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
        let read = open(name);
        assert_eq!(read[0].names().first.unwrap_or_default(), first);
        assert_eq!([ending(&read[0]), spell_reading(Ok(read))], [result, game]);
    }
}

#[test]
fn white_keeps_its_colour_and_its_turn() {
    let began = open("white-begins.sgf");
    let saved = record::write(&began[0], Format::Sgf).unwrap();
    assert!(
        began[0].details().white_began && saved.contains("PW[South]") && saved.contains("\n;W[hh]")
    );

    let to_play = open("white-to-play.sgf");
    let white = if to_play[0].details().white_began { Side::First } else { Side::Second };
    assert_eq!(to_play[0].board().to_move(), white);
    assert!(to_play[0].board().would_win(ai_api::Cell::new(7, 6), white));
}

#[test]
fn a_study_is_saved_with_all_that_it_holds() {
    let saved = record::write(&open("study.sgf")[0], Format::Sgf).unwrap();
    let parts = "EV[Club night]|XZ[not ours]|C[A lesson]|C[Direct: см. \\] ниже]|TR[jf]|LB[ii:A]|\
                 W[ig]BM[1]|(;B[ih]N[The other way])";
    for part in parts.split('|') {
        assert!(saved.contains(part), "{part} in {saved}");
    }
}

#[test]
fn damage_and_doubt_are_told() {
    assert_eq!(
        spell_reading(read("one-bad-game.sgf", RulesHint::None)),
        "gomoku: h8 i9 j7 | gomoku: g7 g8 | game 2: line 2, move 3: h8 is occupied"
    );
    let cut = open("cut-short.sgf");
    assert!(cut[0].warnings.contains(&Warning::CutShort));

    let wrapped = open("wrapped.txt");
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

#[test]
fn what_people_type_and_careless_programs_write_is_read() {
    for (name, game, result) in [
        ("connect4-cells.txt", "connect4: 535334552443422", "first by line"),
        ("rule-line.txt", "renju: h8 h9 i8 g9 j9 f10 j10 e12 j8", "second by foul"),
        ("typed-commas.txt", "gomoku: h8 h9 g8 i8 g10 g9", "unfinished"),
        ("typed-arrows.txt", "gomoku: h8 i9 g9 i7 i8 j8", "unfinished"),
        ("typed-underscores.txt", "gomoku: h8 h9 g9 f10 g8 f8", "unfinished"),
        ("typed-slashes.txt", "gomoku: h8 h9 g8 i8 j7 i6", "unfinished"),
        ("typed-swap.txt", "gomoku: h8 i9 g9 f10 h10 f8", "unfinished"),
        ("typed-colours.txt", "gomoku: h8 i9 f8 i8 i7 g9", "unfinished"),
        ("gomoku-quest.sgf", "renju: h8 i9 h9 h10 j8 i11 i8 g9 k8 l8 g8", "first by line"),
        (
            "result-says-foul.sgf",
            "renju: h8 i9 g8 h10 f8 e8 j8 j10 k8 l8 d12 m12 i8",
            "second by foul",
        ),
        ("date.sgf", "gomoku: h8 h9 g7 f8", "unfinished"),
        ("bracket-in-name.sgf", "gomoku: h8 i9 j8 j9 i8", "unfinished"),
        ("no-semicolons.sgf", "gomoku: h8 h9 f6 i9 g9", "unfinished"),
        ("text-before.sgf", "gomoku: h8 h9 i9 j10 i8", "unfinished"),
        ("dashes.sgf", "gomoku: h8 i9 i7 j6 g9 f10", "unfinished"),
        ("pass-off-board.sgf", "renju: h8 i9 i8 g8 h9 pass", "unfinished"),
        ("edit-after-end.sgf", "gomoku: h8 h9 i8 g8 i10 g9 i9 g7 i11 i7 i12", "first by line"),
    ] {
        let read = open(name);
        assert_eq!(ending(&read[0]), result, "{name}");
        assert_reopens(&read[0], Format::Sgf, RulesHint::None);
        assert_eq!(spell_reading(Ok(read)), game);
    }
    assert_eq!(open("gomoku-quest.sgf")[0].names().first.as_deref(), Some("North (1520)"));
    assert_eq!(open("bracket-in-name.sgf")[0].names().first.as_deref(), Some("North[3d]"));
    assert_eq!(open("date.sgf")[0].details().date.as_deref(), Some("14.03.2026"));
    assert_eq!(open("dashes.sgf").warnings, [Warning::TextLeftOut { first_line: 3, lines: 1 }]);
    assert!(open("edit-after-end.sgf")[0].warnings.contains(&Warning::EditsAfterTheEnd));
}

#[test]
fn what_is_not_read_is_refused_by_name_whatever_game_is_expected() {
    for (name, cause) in [
        ("diagram-connect4.txt", "line 1: this is a board diagram"),
        ("diagram-gomoku.txt", "line 1: this is a board diagram"),
        ("table.csv", "line 2: this is a table of numbers"),
        ("go.sgf", "line 1: this is a game of Go"),
    ] {
        for hint in [
            RulesHint::None,
            RulesHint::Preferred(Rules::GOMOKU),
            RulesHint::Given(Rules::FOUR_IN_A_ROW),
        ] {
            let error = read(name, hint).expect_err(name).to_string();
            assert!(error.contains(cause), "{name} with {hint:?}: {error}");
        }
    }
}
