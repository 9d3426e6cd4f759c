//! The lines of a stream, each as soon as it has ended.

use std::io::{self, BufRead};

use encoding_rs::{Decoder, UTF_8};

/// Reads UTF-8, or UTF-16 after a byte-order mark. A line ends in LF, CRLF or CR.
pub struct Lines<R> {
    input: R,
    /// `None` once the input has ended.
    decoder: Option<Decoder>,
    most_bytes: usize,
    /// What has been decoded, and how much of that has been given out.
    text: String,
    taken: usize,
    /// The last line ended in CR, so an LF that comes next belongs to it.
    after_return: bool,
}

/// A line that is past the limit. It has been passed over.
#[derive(Debug, PartialEq, Eq)]
pub struct TooLong;

impl<R: BufRead> Lines<R> {
    pub fn new(input: R, most_bytes: usize) -> Lines<R> {
        let decoder = Some(UTF_8.new_decoder());
        Lines { input, decoder, most_bytes, text: String::new(), taken: 0, after_return: false }
    }

    /// The next line without its end, or `None` after the last.
    pub fn next_line(&mut self) -> io::Result<Option<Result<String, TooLong>>> {
        let mut line = String::new();
        loop {
            if self.taken == self.text.len() && !self.decode_more()? {
                return Ok((!line.is_empty()).then(|| self.within_limit(line)));
            }
            let rest = &self.text[self.taken..];
            if !rest.is_empty() && std::mem::take(&mut self.after_return) && rest.starts_with('\n')
            {
                self.taken += 1;
                continue;
            }
            let end = rest.find(['\r', '\n']);
            if line.len() <= self.most_bytes {
                line += &rest[..end.unwrap_or(rest.len())];
            }
            let Some(end) = end else {
                self.taken = self.text.len();
                continue;
            };
            self.after_return = rest[end..].starts_with('\r');
            self.taken += end + 1;
            return Ok(Some(self.within_limit(line)));
        }
    }

    fn within_limit(&self, line: String) -> Result<String, TooLong> {
        if line.len() > self.most_bytes { Err(TooLong) } else { Ok(line) }
    }

    /// Replaces the text with what the input has ready. Says whether the input was still open.
    fn decode_more(&mut self) -> io::Result<bool> {
        let Some(decoder) = &mut self.decoder else { return Ok(false) };
        let bytes = match self.input.fill_buf() {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => return Ok(true),
            bytes => bytes?,
        };
        let is_last = bytes.is_empty();
        self.text.clear();
        self.taken = 0;
        self.text.reserve(decoder.max_utf8_buffer_length(bytes.len()).unwrap_or_default());
        let (_, read, _) = decoder.decode_to_string(bytes, &mut self.text, is_last);
        self.input.consume(read);
        if is_last {
            self.decoder = None;
        }
        Ok(true)
    }
}

#[cfg(test)]
mod tests {
    use std::io::BufReader;

    use super::*;

    #[test]
    fn lines_end_in_any_way_however_the_bytes_arrive() {
        let text = "\u{feff}44\r4453\r\n\nя\r\r\ntoo long\n7";
        let utf_16: Vec<_> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
        for bytes in [text.as_bytes(), &utf_16] {
            for capacity in [1, 3, 100] {
                let mut lines = Lines::new(BufReader::with_capacity(capacity, bytes), 4);
                let mut read = Vec::new();
                while let Some(line) = lines.next_line().unwrap() {
                    read.push(line.unwrap_or("!".to_owned()));
                }
                assert_eq!(read, ["44", "4453", "", "я", "", "!", "7"]);
            }
        }
    }

    #[test]
    fn a_line_is_given_without_waiting_for_the_next() {
        for first in ["4\n", "4\r"] {
            let (reader, mut writer) = io::pipe().unwrap();
            io::Write::write_all(&mut writer, first.as_bytes()).unwrap();
            let line = Lines::new(BufReader::new(reader), 9).next_line().unwrap();
            assert_eq!(line, Some(Ok("4".to_owned())));
        }
    }
}
