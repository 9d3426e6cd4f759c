use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

/// Reads a file that a user gave: UTF-8, unless a byte-order mark says otherwise. Bytes that are
/// neither become U+FFFD.
pub fn open(path: &Path, most_bytes: u64) -> io::Result<String> {
    let file = File::open(path)?;
    within(file.metadata()?.len(), most_bytes)?;
    read(file, most_bytes)
}

pub fn read(input: impl Read, most_bytes: u64) -> io::Result<String> {
    let mut bytes = Vec::new();
    within(input.take(most_bytes + 1).read_to_end(&mut bytes)? as u64, most_bytes)?;
    Ok(encoding_rs::UTF_8.decode(&bytes).0.into_owned())
}

fn within(length: u64, most_bytes: u64) -> io::Result<()> {
    if length <= most_bytes {
        return Ok(());
    }
    Err(io::Error::other(format!("it is over the limit of {} MiB", most_bytes >> 20)))
}
