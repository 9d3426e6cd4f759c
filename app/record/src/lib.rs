//! Games as files. `docs/game-files.md` describes the forms that are read.

mod contents;
mod details;
mod error;
mod foreign;
mod format;
mod many;
mod moves;
mod options;
mod playok;
mod psq;
mod reading;
mod rec;
mod renlib;
mod replay;
mod sgf;
mod warning;

pub use contents::{Contents, Record};
pub use error::{ByteProblem, FileProblem, MoveProblem, RecordError};
pub use foreign::Foreign;
pub use format::{Format, ending_of, write};
pub use many::{WrittenFiles, write_files};
pub use moves::{PositionError, read_opening, read_position};
pub use options::{Doubt, Options, RulesHint};
pub use reading::{read, read_file, read_text};
pub use warning::Warning;

use inarow_base::plain_text::one_line as plain;

pub const MAX_FILE_BYTES: u64 = 256 << 20;
pub const MAX_NESTING: usize = 10_000;
/// A game in memory is many times the size of its shortest spelling.
pub const MAX_GAMES: usize = 1_000_000;
pub const MAX_NAME_CHARACTERS: usize = 64;
pub const MAX_LIBRARY_NODES: usize = 2_000_000;

/// Where the first line that is `wanted` starts. Only those that hold one of `marks` are tried.
fn find_line(text: &str, marks: &[char], wanted: impl Fn(&str) -> bool) -> Option<usize> {
    let mut end = 0;
    loop {
        let mark = end + text[end..].find(marks)?;
        let start = text[..mark].rfind('\n').map_or(0, |before| before + 1);
        end = text[mark..].find('\n').map_or(text.len(), |length| mark + length);
        if wanted(&text[start..end]) {
            return Some(start);
        }
    }
}

/// A name or a date. Programs write `?` for one that they do not know.
pub fn label(text: &str) -> Option<String> {
    Some(plain(text, MAX_NAME_CHARACTERS)).filter(|text| !text.is_empty() && text != "?")
}
