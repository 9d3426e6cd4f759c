//! RenjuNet, Kaggle, Yixin, the Chinese contest, ShowRenju, and PlayOK's links.

use std::fs;

use inarow_game::NodeId;
use inarow_record::{Format, RulesHint, Warning};

use crate::kinds::open;
use crate::round_trip::assert_reopens;
use crate::{check, ending, first, read_as, spell, warnings};

pub fn sample(name: &str) -> Vec<u8> {
    fs::read(format!("{}/../tests/inputs/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

fn text_of(name: &str) -> String {
    inarow_base::text_file::decode(&sample(name))
}

#[test]
fn each_sample_gives_its_games_however_it_was_saved() {
    let cases: [(&str, &[&str]); 8] = [
        (
            "renjunet.rif",
            &[
                "renju: h8 i9 g9 f10 h10 f9 f8 e7 i11 j12 g8 g7 e8 i8 d8; Alex North, Sam South; first by line",
                "renju: h8 i9 h7 h9 j9 i8 i10 j7 g10; Sam South, Alex North; second",
                "15x15x5,exact: h8 i9 h9 h10 j8 i8 i7 g9; Alex North, Sam South; draw",
            ],
        ),
        ("kaggle-episode.json", &["connect4: 54554445524233; North, South; second by line"]),
        ("kaggle-timeout.json", &["connect4: 33425; , ; first by time"]),
        ("yixin.sav", &["gomoku: h8 i9 f8 j8 h10 j9 h9 j10 h7 h6 h11; , ; first by line"]),
        ("yixin-short.sav", &["gomoku: h8 h9 f10; , ; unfinished"]),
        (
            "contest-c5.txt",
            &["renju: h8 h9 i8 j8 g8 f8 i9 e7 g7 j10 g9 j9 g6 g5 g10; 北队, 南队; first by line"],
        ),
        (
            "showrenju.bdt",
            &[
                "renju: h8 i9 j8 i8 i7 g9 k9 h9 l10 m11 h6; North, South; first by line",
                "renju: h8 h9 g7 f6 g9 g6 i7 j6 h6 f10; South, North; draw",
            ],
        ),
        (
            "playok-base64.txt",
            &[
                "15x15x5,exact: h8 i9 h10 h11 h7 h9 g9 i10 i11 j9 j12 k13 f8; south, north; first by line",
            ],
        ),
    ];
    for (name, expected) in cases {
        let read = open(name);
        assert!(read.refused.is_empty(), "{name}");
        let described = read.chunks(1).map(|game| {
            assert_reopens(&game[0], Format::Sgf, RulesHint::None);
            let [first, second] =
                [game[0].names().first, game[0].names().second].map(Option::unwrap_or_default);
            format!("{}; {first}, {second}; {}", spell(game), ending(&game[0]))
        });
        assert_eq!(described.collect::<Vec<_>>(), expected);
    }
}

#[test]
fn a_database_keeps_its_tournaments_and_entities_and_names_its_damage() {
    let whole = text_of("renjunet.rif");
    let game = first(
        &whole.replace("Spring Cup", "Q&amp;A & Co &#233;").replace("2026-03-14", "0000-00-00"),
    );
    let property = |id| game.tree().notes(NodeId::ROOT).unknown_values(id).concat();
    assert_eq!(["RU", "GC"].map(property), ["Soosyrv-8", "swap: R-, alt: g7"]);
    assert_eq!(game.details().date.as_deref(), Some("2026"));
    let game = first(&whole.replace("\"North\"", "\"N&#246;rth &amp; Son\""));
    assert_eq!(game.names().first.as_deref(), Some("Alex Nörth & Son"));

    for (text, end) in [
        (whole.replace("h7 h9 j9", "h7 h7"), "game 2: line 40, move 4: h7 is occupied"),
        (whole.replace("h7 h9 j9", "h7 ??"), "game 2: line 40, move 4: “??” is not a move"),
        (
            whole[..whole.find("<move>h8 i9 h9").unwrap()].to_owned(),
            "game 3: line 44: the database is cut short here",
        ),
    ] {
        let read = read_as(&text);
        assert!(read.starts_with("renju: h8 i9 g9") && read.ends_with(end), "{read}");
    }
    assert!(
        read_as(&whole.replace("</info>\n</game>", "</game>"))
            .contains("game 2: line 42: the XML is damaged")
    );
}

#[test]
fn other_spellings_are_read_and_slips_are_named() {
    check(&[
        ("{[C5][][][][][];B(H,8);\nW(h, 9)}\n{[C5];B(A,15)}", "renju: h8 h9 | renju: a15"),
        ("{[C5][a][b];B(H,8)W(H,9)}", "line 1, move 1: “B(H,8)W(H,9)” is not a move"),
        ("{[C5][a][b];B(H,8);B(H,9)}", "line 1, move 2: the same side moves twice in a row"),
        (",=[a,b,,8800a9,?,,one, two]", "renju: h8 pass j9"),
        (",=[a,b,,889,?,,]", "line 1, move 2: “9” is not a move"),
        ("10\n12\n1\n0 11", "12x10x5: l10"),
        ("15\n15\n1\n7 7\n7 8", "line 5: the count of moves is 1, but the file holds 2"),
        ("playok.com/p/?g=gm.AAAA", "line 1: the link is damaged: its game is not in Base64"),
    ]);
    assert_eq!(warnings("15\n15\n3\n7 7"), [Warning::CutShort]);

    let link = text_of("playok-base64.txt");
    let standard = link.trim().replace('_', "%2F") + "%3D%3D#5";
    assert_eq!(read_as(&format!("See <{standard}>\n{link}")), format!("{0} | {0}", read_as(&link)));

    let episode = text_of("kaggle-timeout.json");
    assert_eq!(ending(&first(&episode.replace("TIMEOUT", "INVALID"))), "first by forfeit");
    assert_eq!(read_as(&format!("[{episode}, {episode}]")), "connect4: 33425 | connect4: 33425");
    assert!(read_as(&episode[..episode.len() - 99]).starts_with("this is not a whole episode"));
}
