//! Files that a user gave, as text.

mod lines;

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;
pub use lines::{Lines, TooLong};
use tr::tr;

/// How much of a file is looked at to guess its encoding.
const SAMPLE_BYTES: usize = 16 << 10;

pub fn open(path: &Path, most_bytes: u64) -> io::Result<String> {
    Ok(decode(&open_bytes(path, most_bytes)?))
}

pub fn read(input: impl Read, most_bytes: u64) -> io::Result<String> {
    Ok(decode(&read_bytes(input, most_bytes)?))
}

/// Reads a file. Past `most_bytes` the error's kind is [`io::ErrorKind::FileTooLarge`].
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

/// A byte-order mark decides the encoding, and otherwise `chardetng` does.
pub fn decode(bytes: &[u8]) -> String {
    guess(bytes).decode(bytes).0.into_owned()
}

/// The encoding of text that has no byte-order mark.
pub fn guess(bytes: &[u8]) -> &'static Encoding {
    let end = bytes.len().min(Encoding::ascii_valid_up_to(bytes) + SAMPLE_BYTES);
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&bytes[..end], end == bytes.len());
    detector.guess(None, Utf8Detection::Allow)
}

/// Whether [`decode`] has to guess the encoding.
pub fn is_guessed(bytes: &[u8]) -> bool {
    Encoding::for_bom(bytes).is_none() && str::from_utf8(bytes).is_err()
}

fn within(length: u64, most_bytes: u64) -> io::Result<()> {
    if length <= most_bytes {
        return Ok(());
    }
    let message = tr!("it is over the limit of {limit} MiB", limit = most_bytes >> 20);
    Err(io::Error::new(io::ErrorKind::FileTooLarge, message))
}
