use ai_api::Rules;
use encoding_rs::{GBK, WINDOWS_1251};
use inarow_game::{Game, NodeId};
use inarow_record::{
    self as record, FileFormat, Format, MAX_LIBRARY_NODES, Record, RulesHint, Warning,
};

use crate::random_game::Chance;
use crate::spell_reading;

pub fn library(nodes: &[u8]) -> Vec<u8> {
    [b"\xffRenLib\xff\x03\x04", &[0xff; 10][..], nodes].concat()
}

fn outcome(bytes: &[u8]) -> String {
    spell_reading(record::read(bytes, RulesHint::None))
}

#[track_caller]
fn read(nodes: &[u8]) -> Record {
    record::read(&library(nodes)[..], RulesHint::None).unwrap().remove(0)
}

/// A record's SGF after the header, on one line.
fn tree(record: &Record) -> String {
    let sgf = record::write(record, Format::Sgf).unwrap().replace("\n(", "(").replace("\n;", ";");
    sgf.split_once("renju]").unwrap().1.trim_end().to_owned()
}

#[test]
fn a_library_keeps_its_variations_comments_and_signs() {
    for (nodes, expected) in [
        (&b"\x78\x00\x69\x80\x11\x40\x68\x40"[..], ";B[hh](;W[ig];B[ab])(;W[hg]))"),
        (b"\x00\x08Root\0\0\x78\x00\x00\x00\xef\x40", "C[Root];B[hh];W[];B[oo])"),
        (b"\x78\x48One\x08Two\r\n]\0?", ";B[hh]C[One\nTwo\n\\]])"),
        (b"\x78\x20Ol\xe4?\x69\x44", ";B[hh]C[Old];W[ig]HO[1])"),
        (b"\x78\x00\x69\x59\x00\x01c\0A\0", ";B[hh]CR[ig]LB[ig:A];W[ig]C[c])"),
        (b"\x78\x00\x69\xc3\x00\x01A\0\x68\x40", ";B[hh]LB[ig:A];W[hg])"),
    ] {
        let record = read(nodes);
        assert_eq!(tree(&record), expected);
        assert_eq!(record.warnings, [Warning::RulesAssumed(Rules::RENJU)]);
    }
    let comment = WINDOWS_1251.encode("Чёрные начинают и выигрывают\0\0").0;
    assert!(tree(&read(&[b"\x78\x48", &*comment].concat())).contains("Чёрные начинают и"));
}

#[test]
fn what_is_left_out_of_a_library_is_told() {
    for (nodes, expected, warning) in [
        (&b"\x78\x00\x69\x80"[..], ";B[hh];W[ig])", Warning::CutShort),
        (b"\x78\x48cut", ";B[hh]C[cut])", Warning::CutShort),
        (b"\x78\x40\x69\x40", ";B[hh])", Warning::BytesLeftOut(22)),
        (b"\x78\x00\x78\x80\x11\x40\x69\x40", ";B[hh];W[ig])", Warning::MovesLeftOut(2)),
    ] {
        let record = read(nodes);
        assert_eq!((&*tree(&record), &record.warnings[1..]), (expected, &[warning][..]));
    }
}

#[test]
fn a_library_that_plays_on_after_a_foul_is_gomoku() {
    let double_three = [0x76, 0x01, 0x77, 0x03, 0x58, 0x05, 0x68, 0x07, 0x78, 0x09];
    let nodes = Vec::from_iter(double_three.into_iter().flat_map(|place| [place, 0]));
    assert_eq!(read(&nodes[..18]).rules(), Rules::RENJU);
    assert_eq!(read(&nodes).rules(), Rules::GOMOKU);
}

#[test]
fn files_without_a_signature_are_told_from_text() {
    assert_eq!(outcome(b"\x78\x00\x69\x40"), "renju: h8 i9");
    assert_eq!(outcome(b"\x03\x70\xf0\x00"), "renju: h8 pass a15");
    assert_eq!(outcome(b"\nh8i9j7k6\r\n"), "gomoku: h8 i9 j7 k6");
    assert_eq!(outcome(b"x h8 o i9 x j7\n"), "gomoku: h8 i9 j7");
    assert!(outcome(b"xylophone lessons\n").starts_with("no game was found"));
}

#[test]
fn damage_is_refused_with_its_byte() {
    let folder = tempfile::tempdir().unwrap();
    let too_many = library(&b"\x78\xc0".repeat(MAX_LIBRARY_NODES + 1));
    for (name, bytes, expected) in [
        ("a.lib", &library(b"\x78\x00\x10\x40")[..], "byte 22: 16 is no cell of the 15×15 board"),
        ("a.lib", &library(b"")[..12], "byte 12: the library ends inside its header"),
        ("a.lib", &too_many, "byte 4000020: the library is over the limit of 2000000 moves"),
        ("a.POS", b"\x03\x70\x71", "byte 0: the count of moves is 3, but the file holds 2"),
        ("a.pos", b"\x02\x70\x70", "byte 2: move 2: h8 is occupied"),
        ("a.pos", b"\x01\xe1", "byte 1: 225 is no cell of the 15×15 board"),
    ] {
        std::fs::write(folder.path().join(name), bytes).unwrap();
        let read = record::read_file(&folder.path().join(name), RulesHint::None);
        assert_eq!(spell_reading(read), expected);
    }
}

/// Asserts that a library keeps every move, comment, mark and label of a game that it can hold.
#[track_caller]
pub fn assert_reopens_as_library(game: &Game) {
    if !FileFormat::Library.holds(game) {
        return;
    }
    let bytes = FileFormat::Library.write(game).unwrap();
    let read = record::read(&bytes[..], RulesHint::Given(game.rules())).unwrap().remove(0);
    let content = |game: &Game| {
        let tree = game.tree();
        let node = |(ply, id)| {
            let mut marks = tree.notes(id).marks.clone();
            marks.sort();
            (ply, tree.moves_to(id).pop(), tree.notes(id).comment.clone(), marks)
        };
        Vec::from_iter([(0, NodeId::ROOT)].into_iter().chain(tree.walk()).map(node))
    };
    assert_eq!(content(&read), content(game));
}

#[test]
fn random_studies_are_saved_whole() {
    let mut chance = Chance::new(1);
    for _ in 0..300 {
        assert_reopens_as_library(&chance.game_of(Rules::RENJU));
    }
}

#[test]
fn a_library_is_saved_as_it_came_and_in_its_own_encoding_while_that_has_the_letters() {
    for (encoding, text) in [
        (WINDOWS_1251, "Чёрные начинают\u{8}и выигрывают"),
        (GBK, "黑先胜\u{8}这是花月开局的一个变化"),
    ] {
        let mut comment = encoding.encode(text).0.into_owned();
        comment.resize((comment.len() + 1).next_multiple_of(2), 0);
        let nodes =
            [b"\x00\x00\x78\x08", &*comment, b"\x69\xd5\x00\x01A\0\x11\x43\x00\x01[]\0\0"].concat();
        let mut record = read(&nodes);
        assert_eq!(FileFormat::Library.write(&record).unwrap(), library(&nodes));
        record.notes_mut(NodeId::ROOT).comment = "한국어".into();
        assert_reopens_as_library(&record);
    }
}
