//! No mutant of a game file may panic, and whatever is read must survive being saved again.

use ai_api::Rules;
use inarow_record::{self as record, Format, Options, RulesHint};
use rand::RngExt;
use rand::seq::IndexedRandom;

use crate::mutation;
use crate::other_programs::sample;
use crate::renlib::{assert_reopens_as_library, library};
use crate::round_trip::assert_reopens;

const QUICK_INPUTS: u64 = 3_000;

#[test]
fn sgf() {
    let samples = [
        "(;FF[4]GM[4]CA[UTF-8]SZ[15]PB[Ann]PW[B\\]b]DT[2026];B[hh]C[a [b] c];W[ig](;B[ji])(;B[tt]))",
        "(;SZ[3]AB[aa:ba][ab]AW[bb][cb][ac];B[ca])(;SZ[9:4]RU[9x4x3,exact];W[ia];B[])",
        "text (;SZ[7];B[aa];W[ac];B[ba];W[bd];B[ca];W[cc];B[ea];W[ed];B[fa];W[fc];B[da];W[gg])",
    ];
    let pieces = "(|)|;|[|]|\\|:|(;|;B[aa]|;W[zz]|AB[aa:zz]|AW[bb:cc]|AE[aa]|SZ[26]|RU[4x4x3,gravity]|\
                  CA[GBK]|CA[Shift_JIS]|CA[UTF-16]|C[|RU[Renju]|RU[9]|;W[]|RE[W+R]|PL[W]|(;GM[4]|IRSTART[swap2]|\
                  QPR[hh,ig,hg]|QSLW[hf]|---|PB[a[b]]|KM[6.5]RU[AGA]|RE[W+]";
    fuzz(&samples, pieces);
}

#[test]
fn psq() {
    let samples = [
        "Piskvorky 15x15, 11:11, 0\r\n8,8,0\r\n9,7,15\r\n1,15,3\r\na.zip\r\nb.zip\r\n-1\r\n2,Fast\r\n",
        "Piskvorky 7x5\n1,1\n1,3\n2,1\n3,3\n3,1\n5,3\n5,1\n7,3\n6,1\n2,4\n4,1\n7,5\nPiskvorky 3x3\n2;2",
    ];
    fuzz(&samples, "Piskvorky |26x26|x|;|3,3,0\n|1,2\n|1. |name\n|Renju|Caro|0,Standard\n");
}

#[test]
fn move_lists() {
    let samples = [
        "# game: 15x15x5,exact\n# first: Ann\n# date: 2026\nh8 i9 j7\n# game: 12x4x4,gravity\n12 1 10",
        "Moves: h8i9j7 wins\n1. h8! {c} i9 (x)\n2. j7 k6 1-0\n",
        "4453\n1. 4 4\n2. 5\n\n1212\n121",
        "b2\na1\nc3",
        "Rule: Renju\nBlack: Ann\nGame 1: B h8 → W i9 swap，B j7 White resigns\nSize: 19",
        "a,b\n1,2\n3 . X .\n2 . O .\n15\n15\n1\n7 7",
    ];
    fuzz(
        &samples,
        "# game: |# second: |connect4|26x26x26|,gravity|z26|a1|a0|4|2.|:|(|)|{|-|!|word|W |Red: |1...|Move 2:|½|…",
    );
}

#[test]
fn numbers_and_links() {
    let samples = [
        "4453 -2\n44 1\n- 0",
        "0,0, 1,-1, 2,1\n-3,4, -2,4",
        "7,7 8,6\n(9,8) (0,0)",
        "Black: h8 j7 pass\nWhite: i9 i8 1-0",
        "connect4.gamesolver.org/?pos=4453 playok.com/p/?g=gm+h8i9#1\ngomocalc.com/#/h8",
    ];
    fuzz(&samples, "# game: renju\n|# game: 12x4x4,gravity\n|, |-|+|pass|White: |0-1|%2B|first=a1");
}

#[test]
fn playok() {
    let samples = ["[Black \"a\"]\n[White \"b\"]\n[Result \"0-1\"]\n[Date \"2026.03.14\"]\n\
                    [TimeControl \"300\"][GameType \"61,15\"]\n1. h8 a1 2. h9 {c} black 3. a3 0-1"];
    fuzz(&samples, "[|]|{|}|--|white|4.|z26|1-0|*|[GameType \"61,3\"]|[Event \"x\"]");
}

#[test]
fn renjunet() {
    fuzz(
        &[sample("renjunet.rif")],
        "<game>|</game>|<move>|</move>|&|&amp;|&#0;|<![CDATA[|\"|<!--|category=\"2\"|z26 |pass ",
    );
}

#[test]
fn kaggle() {
    let episode = r#"{"name":"connectx","configuration":{"columns":7,"rows":6,"inarow":4},"info":{"TeamNames":["a",null]},
"steps":[[{"status":"ACTIVE"},{"status":"INACTIVE"}],[{"action":3,"status":"INACTIVE"},{"action":0,"status":"ACTIVE"}],
[{"action":0,"status":"DONE"},{"action":null,"status":"TIMEOUT"}]]}"#;
    fuzz(&[episode], "0|9|26|-1|null|ACTIVE|ERROR|[|]|{}| ");
}

#[test]
fn contest_showrenju_and_yixin() {
    let samples = ["contest-c5.txt", "showrenju.bdt", "yixin.sav"].map(sample);
    fuzz(&samples, "{[C5]|}|;B(A,1)|;W(Z,26)|[|]|=[|,|00|FF|é|26\n|-1 -1\n");
}

#[test]
fn playok_links() {
    fuzz(&[sample("playok-base64.txt")], "%|%2B|=|#|A|g=gm.| playok.com/|é");
}

#[test]
fn rec() {
    fuzz(&["Ann\nBob\n10,10,703\n9,9,31\n0,19,0\n"], "19,0,5\n|;|name\n");
}

#[test]
fn renlib() {
    let samples = [
        library(b"\x00\x08R\0\x78\x00\x69\x99\x00\x01a\x08b\0A\0\x00\x40\x68\x64Ol\xe4\0"),
        b"\x78\x00\x69\x80\x11\x40\x68\x42".to_vec(),
        b"\x05\x70\x71\x6f\xf0\x72".to_vec(),
    ];
    fuzz(&samples, "x\0|x@|i\u{8}|\u{1}\u{1}|\0\0");
}

fn fuzz(samples: &[impl AsRef<[u8]>], pieces: &str) {
    let hints = [
        RulesHint::None,
        RulesHint::Preferred(Rules::FIVE_IN_A_ROW),
        RulesHint::Given(Rules::FOUR_IN_A_ROW),
        RulesHint::Given(Rules::GOMOKU.with_exact(true)),
    ];
    mutation::fuzz(QUICK_INPUTS, samples, pieces, |input, random| {
        let [scored, from_zero, join] = [(); 3].map(|()| random.random_ratio(1, 5));
        reads(input, Options { rules: *hints.choose(random).unwrap(), scored, from_zero, join })
    });
}

fn reads(input: &[u8], hint: Options) -> bool {
    let games = match record::read(input, hint) {
        Ok(games) => games,
        Err(error) => {
            assert!(!error.to_string().contains(char::is_control), "{error:?}");
            return false;
        }
    };
    let warnings = games.warnings.iter().chain(&games[0].warnings).map(ToString::to_string);
    for message in warnings.chain(games.refused.iter().map(ToString::to_string)) {
        assert!(!message.contains(char::is_control), "{message:?}");
    }
    for game in [&games[0], &games[games.len() - 1]] {
        for format in Format::ALL {
            assert_reopens(game, format, RulesHint::None);
        }
        assert_reopens_as_library(game);
    }
    true
}
