use encoding_rs::{BIG5, Encoding, GBK, SHIFT_JIS, WINDOWS_1251, WINDOWS_1252};
use inarow_record::{self as record, Record, RulesHint};

use crate::spell;

#[track_caller]
fn read(bytes: &[u8]) -> Record {
    let mut games = record::read(bytes, RulesHint::None).unwrap();
    assert_eq!(spell(&games), "gomoku: h8 i9");
    games.remove(0)
}

#[test]
fn every_format_is_read_in_utf_8_and_utf_16() {
    for text in [
        "# first: Аня\r\nh8 i9\r\n",
        "(;CA[ISO-8859-1]PB[Аня];B[hh];W[ig])",
        "Piskvorky 15x15, 8:8, 0\r\n8,8,0\r\n9,7,0\r\nАня\r\nБоря\r\n-1\r\n",
    ] {
        let marked = format!("\u{feff}{text}");
        for bytes in [
            text.into(),
            utf_16(&marked, u16::to_le_bytes),
            utf_16(&marked, u16::to_be_bytes),
            marked.into(),
        ] {
            assert_eq!(read(&bytes).names().first.as_deref(), Some("Аня"), "{bytes:?}");
        }
    }
}

fn utf_16(text: &str, order: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(order).collect()
}

#[test]
fn utf_16_without_a_byte_order_mark_is_refused_with_that_cause() {
    for text in ["4453", "h8 i9\r\n", "(;B[hh];W[ig])", "Piskvorky 15x15, 8:8, 0\n8,8,0\n"] {
        for order in [u16::to_le_bytes, u16::to_be_bytes] {
            let error = record::read(&utf_16(text, order)[..], RulesHint::None).expect_err(text);
            assert!(error.to_string().contains("UTF-16 without a byte-order mark"), "{error}");
        }
    }
}

/// The second bytes of 表, 功 and 乚 are `\` or `]` in these encodings.
#[test]
fn legacy_encodings_are_read_whether_or_not_they_are_declared() {
    let cases: [(&Encoding, &str); 5] = [
        (WINDOWS_1251, "Александр Петров"),
        (WINDOWS_1252, "André Müller, café"),
        (SHIFT_JIS, "これは日本の代表"),
        (BIG5, "我們這一局終於成功"),
        (GBK, "这是我们的五子棋比赛乚"),
    ];
    for (encoding, name) in cases {
        for declared in [encoding.name(), "UTF-8", "nonsense"] {
            let text = format!("(;CA[{declared}]PB[{name}];B[hh];W[ig])");
            let game = read(&encoding.encode(&text).0);
            assert_eq!(game.names().first.as_deref(), Some(name), "declared as {declared}");
        }
    }
}
