//! Files that a user gave, as text.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};
use tr::tr;

/// Enough to tell encodings apart, and quick in the largest file.
const SAMPLE_BYTES: usize = 16 << 10;

pub fn open(path: &Path, most_bytes: u64) -> io::Result<String> {
    Ok(decode(&open_bytes(path, most_bytes)?, None))
}

pub fn read(input: impl Read, most_bytes: u64) -> io::Result<String> {
    Ok(decode(&read_bytes(input, most_bytes)?, None))
}

/// Past `most_bytes` the error's kind is [`io::ErrorKind::FileTooLarge`].
pub fn open_bytes(path: &Path, most_bytes: u64) -> io::Result<Vec<u8>> {
    let file = File::open(path)?;
    within(file.metadata()?.len(), most_bytes)?;
    read_bytes(file, most_bytes)
}

pub fn read_bytes(input: impl Read, most_bytes: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    within(input.take(most_bytes + 1).read_to_end(&mut bytes)? as u64, most_bytes)?;
    Ok(bytes)
}

/// A byte-order mark decides. Without one, the first that fits: UTF-16, UTF-8, the encoding that
/// the file declares, a guess. Files often declare the wrong one.
pub fn decode(bytes: &[u8], declared: Option<&'static Encoding>) -> String {
    let fits = |encoding: &&'static Encoding| !encoding.decode(bytes).2;
    let utf_16 = match bytes {
        [1..=255, 0, _, _, ..] => Some(UTF_16LE),
        [0, 1..=255, _, _, ..] => Some(UTF_16BE),
        _ => None,
    };
    let mut candidates = [utf_16, Some(UTF_8), declared].into_iter().flatten();
    candidates.find(fits).unwrap_or_else(|| guess(bytes)).decode(bytes).0.into_owned()
}

fn guess(bytes: &[u8]) -> &'static Encoding {
    let end = bytes.len().min(Encoding::ascii_valid_up_to(bytes) + SAMPLE_BYTES);
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&bytes[..end], end == bytes.len());
    detector.guess(None, Utf8Detection::Allow)
}

fn within(length: u64, most_bytes: u64) -> io::Result<()> {
    if length <= most_bytes {
        return Ok(());
    }
    let message = tr!("it is over the limit of {limit} MiB", limit = most_bytes >> 20);
    Err(io::Error::new(io::ErrorKind::FileTooLarge, message))
}
