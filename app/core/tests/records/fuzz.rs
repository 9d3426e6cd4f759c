//! Seeded mutations of small files. No input may panic, and whatever is read must survive being
//! saved again. `FUZZ_SECONDS` and `FUZZ_SEED` make a longer or another run; see `make fuzz`.

use std::time::{Duration, Instant};
use std::{env, panic};

use ai_api::Rules;
use inarow_core::record::{self, Format, RulesHint};
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use crate::round_trip::assert_reopens;

const QUICK_INPUTS: u64 = 3_000;
const MAX_INPUT_BYTES: usize = 4 << 10;
/// Inputs that were read join the samples, so that mutations pile up without leaving the format.
const MAX_SAMPLES: usize = 200;
/// Between the `|`.
const COMMON_PIECES: &str = "\n|\r| |\t|,|0|1|26|27|255|256|-1|2147483647|-2147483648|\
                             99999999999999999999|я|×|\u{feff}|\u{202e}|\0|\"|#";

#[test]
fn sgf() {
    let samples = [
        "(;FF[4]GM[4]CA[UTF-8]SZ[15]PB[Ann]PW[B\\]b]DT[2026];B[hh]C[a [b] c];W[ig](;B[ji])(;B[tt]))",
        "(;SZ[3]AB[aa:ba][ab]AW[bb][cb][ac];B[ca])(;SZ[9:4]RU[9x4x3,exact];W[ia];B[])",
        "text (;SZ[7];B[aa];W[ac];B[ba];W[bd];B[ca];W[cc];B[ea];W[ed];B[fa];W[fc];B[da];W[gg])",
    ];
    let pieces = "(|)|;|[|]|\\|:|(;|;B[aa]|;W[zz]|AB[aa:zz]|AW[bb:cc]|AE[aa]|SZ[26]|RU[4x4x3,gravity]|\
                  CA[GBK]|CA[Shift_JIS]|CA[UTF-16]|C[";
    fuzz(&samples, pieces);
}

#[test]
fn psq() {
    let samples = [
        "Piskvorky 15x15, 11:11, 0\r\n8,8,0\r\n9,7,15\r\n1,15,3\r\na.zip\r\nb.zip\r\n-1\r\n2,Fast\r\n",
        "Piskvorky 7x5\n1,1\n1,3\n2,1\n3,3\n3,1\n5,3\n5,1\n7,3\n6,1\n2,4\n4,1\n7,5\nPiskvorky 3x3\n2;2",
    ];
    fuzz(&samples, "Piskvorky |26x26|x|;|3,3,0\n|1,2\n|1. |name\n");
}

#[test]
fn move_lists() {
    let samples = [
        "# game: 15x15x5,exact\n# first: Ann\n# date: 2026\nh8 i9 j7\n# game: 12x4x4,gravity\n12 1 10",
        "Moves: h8i9j7 wins\n1. h8! {c} i9 (x)\n2. j7 k6 1-0\n",
        "4453\n1. 4 4\n2. 5\n\n1212\n121",
        "b2\na1\nc3",
    ];
    fuzz(
        &samples,
        "# game: |# second: |connect4|26x26x26|,gravity|z26|a1|a0|4|2.|:|(|)|{|-|!|word",
    );
}

fn fuzz(samples: &[&str], pieces: &str) {
    let setting = |name| env::var(name).ok().map(|value| value.parse::<u64>().expect(name));
    let deadline = setting("FUZZ_SECONDS").map(|time| Instant::now() + Duration::from_secs(time));
    let mut random = Xoshiro256PlusPlus::seed_from_u64(setting("FUZZ_SEED").unwrap_or(1));
    let pieces: Vec<&str> = pieces.split('|').chain(COMMON_PIECES.split('|')).collect();
    let originals = samples.len();
    let mut samples: Vec<Vec<u8>> = samples.iter().map(|text| text.as_bytes().to_vec()).collect();
    let hints = [
        RulesHint::None,
        RulesHint::Preferred(Rules::FIVE_IN_A_ROW),
        RulesHint::Given(Rules::FOUR_IN_A_ROW),
        RulesHint::Given(Rules::GOMOKU.with_exact(true)),
    ];
    let (mut tried, mut read) = (0, 0);
    while deadline.map_or(tried < QUICK_INPUTS, |deadline| Instant::now() < deadline) {
        let among = if random.random() { originals } else { samples.len() };
        let mut input = samples[random.random_range(0..among)].clone();
        for _ in 0..random.random_range(1..=4) {
            mutate(&mut input, &pieces, &mut random);
        }
        let hint = *hints.choose(&mut random).unwrap();
        let Ok(was_read) = panic::catch_unwind(|| reads(&input, hint)) else {
            panic!("input {tried}, with {hint:?}: b\"{}\"", input.escape_ascii());
        };
        tried += 1;
        if was_read {
            read += 1;
            if samples.len() == MAX_SAMPLES {
                samples.swap_remove(random.random_range(originals..MAX_SAMPLES));
            }
            samples.push(input);
        }
    }
    println!("{tried} inputs, of which {read} were read");
    assert!(0 < read && read < tried, "the mutations must lead to both games and refusals");
}

fn mutate(input: &mut Vec<u8>, pieces: &[&str], random: &mut Xoshiro256PlusPlus) {
    let start = random.random_range(0..=input.len());
    let end = input.len().min(start + random.random_range(0..16));
    let (replaced, new) = match random.random_range(0..6) {
        0 => (start..end, Vec::new()),
        1 => (start..end.min(start + 1), vec![random.random()]),
        2 => (start..end.min(start + 1), vec![random.random_range(b' '..=b'~')]),
        3 => (start..start, input[start..end].repeat(1 << random.random_range(0..9))),
        4 => (start..end, pieces.choose(random).unwrap().as_bytes().to_vec()),
        _ => (start..start, pieces.choose(random).unwrap().as_bytes().to_vec()),
    };
    input.splice(replaced, new);
    input.truncate(MAX_INPUT_BYTES);
}

fn reads(input: &[u8], hint: RulesHint) -> bool {
    let games = match record::read(input, hint) {
        Ok(games) => games,
        Err(error) => {
            assert!(!error.to_string().contains(char::is_control), "{error:?}");
            return false;
        }
    };
    for game in [&games[0], &games[games.len() - 1]] {
        for format in Format::ALL {
            assert_reopens(game, format, RulesHint::None);
        }
    }
    true
}
