//! PlayOK's links that hold a whole record, in Base64.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use inarow_base::text_file;
use percent_encoding::percent_decode_str;

use super::{Contents, FileError, Options, Result, find_line, playok};

const HOST: &str = "playok.com/";
const MARKER: &str = "g=gm.";

pub fn start(head: &str) -> Option<usize> {
    find_line(head, &['='], |line| !line.starts_with('#') && !encoded_records(line).is_empty())
}

pub fn read(text: &str, options: Options, mut contents: Contents) -> Result<Contents> {
    for (number, line) in (1..).zip(text.lines()) {
        let records = encoded_records(line);
        if records.is_empty() && !line.trim().is_empty() {
            contents.leave_out(number);
        }
        for encoded in records {
            let record =
                URL_SAFE_NO_PAD.decode(encoded).ok().map(|bytes| text_file::decode(&bytes));
            match record.filter(|record| playok::start(record).is_some()) {
                Some(record) => contents = playok::read(&record, options, contents)?,
                None => contents.add(Err(FileError::Base64.at(number)))?,
            }
        }
    }
    Ok(contents)
}

/// The Base64 of each link on a line, in the alphabet for URLs and without padding.
fn encoded_records(line: &str) -> Vec<String> {
    let mut records = Vec::new();
    for word in line.split_whitespace() {
        let word = percent_decode_str(word).decode_utf8_lossy().replace('+', "-");
        let lower = word.to_ascii_lowercase();
        if let Some(at) = lower.find(MARKER).filter(|&at| lower[..at].contains(HOST)) {
            let record = word[at + MARKER.len()..].replace('/', "_");
            let is_base64 = |c: &char| c.is_ascii_alphanumeric() || "-_".contains(*c);
            records.push(record.chars().take_while(is_base64).collect());
        }
    }
    records
}
