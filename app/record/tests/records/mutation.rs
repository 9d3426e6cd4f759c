//! Seeded mutations of small inputs. `FUZZ_SECONDS` and `FUZZ_SEED` make a longer or another run;
//! see `make fuzz`.

use std::env;
use std::panic::{self, AssertUnwindSafe};
use std::time::{Duration, Instant};

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

pub type Random = Xoshiro256PlusPlus;

/// How much longer than the longest sample an input may grow.
const MAX_GROWTH_BYTES: usize = 4 << 10;
/// Inputs that were read join the samples, so that mutations pile up without leaving the format.
const MAX_SAMPLES: usize = 200;
const COMMON_PIECES: &str = "\n|\r| |\t|,|0|1|26|27|255|256|-1|2147483647|-2147483648|4294967295|\
                             18446744073709551615|99999999999999999999|я|×|\u{feff}|\u{202e}|\0|\"|#";

/// Gives `reads` mutants of `samples`, made with the `pieces` between the `|`. `reads` says whether
/// each was read, and must not panic.
pub fn fuzz(
    quick_inputs: u64,
    samples: &[impl AsRef<[u8]>],
    pieces: &str,
    mut reads: impl FnMut(&[u8], &mut Random) -> bool,
) {
    let setting = |name| env::var(name).ok().map(|value| value.parse::<u64>().expect(name));
    let deadline = setting("FUZZ_SECONDS").map(|time| Instant::now() + Duration::from_secs(time));
    let mut random = Random::seed_from_u64(setting("FUZZ_SEED").unwrap_or(1));
    let pieces: Vec<&str> = pieces.split('|').chain(COMMON_PIECES.split('|')).collect();
    let originals = samples.len();
    let mut samples: Vec<Vec<u8>> = samples.iter().map(|text| text.as_ref().to_vec()).collect();
    let most_bytes = samples.iter().map(Vec::len).max().unwrap() + MAX_GROWTH_BYTES;
    let mut tried = 0;
    let mut read = 0;
    while deadline.map_or(tried < quick_inputs, |deadline| Instant::now() < deadline) {
        let among = if random.random() { originals } else { samples.len() };
        let mut input = samples[random.random_range(0..among)].clone();
        for _ in 0..random.random_range(1..=4) {
            mutate(&mut input, &pieces, &mut random);
        }
        input.truncate(most_bytes);
        let Ok(was_read) = panic::catch_unwind(AssertUnwindSafe(|| reads(&input, &mut random)))
        else {
            panic!("input {tried}: b\"{}\"", input.escape_ascii());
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
    assert!(0 < read && read < tried, "some mutants must be read, and some refused");
}

fn mutate(input: &mut Vec<u8>, pieces: &[&str], random: &mut Random) {
    let start = random.random_range(0..=input.len());
    let end = input.len().min(start + random.random_range(0..16));
    let digits = input[start..].iter().take_while(|byte| byte.is_ascii_digit()).count();
    let piece = pieces.choose(random).unwrap().as_bytes().to_vec();
    let (replaced, new) = match random.random_range(0..7) {
        0 => (start..end, Vec::new()),
        1 => (start..end.min(start + 1), vec![random.random()]),
        2 => (start..end.min(start + 1), vec![random.random_range(b' '..=b'~')]),
        3 => (start..start, input[start..end].repeat(1 << random.random_range(0..9))),
        4 => (start..end, piece),
        5 => (start..start + digits, piece),
        _ => (start..start, piece),
    };
    input.splice(replaced, new);
}
