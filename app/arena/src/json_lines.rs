//! Journals with a line of JSON for each thing that has happened.

use std::fs::File;
use std::io::{self, Read, Write};

use serde::Serialize;

pub fn append_line(mut file: &File, value: &impl Serialize) -> io::Result<()> {
    file.write_all((serde_json::to_string(value)? + "\n").as_bytes())
}

/// Reads all but a last line that was cut off. Before appending, cut the file to this length.
pub fn whole_lines(mut file: &File) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    file.read_to_end(&mut bytes)?;
    bytes.truncate(memchr::memrchr(b'\n', &bytes).map_or(0, |end| end + 1));
    Ok(bytes)
}
