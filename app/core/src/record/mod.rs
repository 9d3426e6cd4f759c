//! Games as files. `docs/game-files.md` describes the forms that are read.

mod contents;
mod details;
mod error;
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
pub use many::{WrittenFiles, write_files};
pub use moves::{PositionError, read_opening, read_position};
pub use options::{Doubt, Options, RulesHint};
pub use reading::{read, read_file, read_text};
pub use warning::Warning;

use crate::game::Game;
use crate::plain_text::one_line as plain;

pub const MAX_FILE_BYTES: u64 = 16 << 20;
pub const MAX_NESTING: usize = 10_000;
/// A game in memory is many times the size of its shortest spelling.
pub const MAX_GAMES: usize = 100_000;
pub const MAX_NAME_CHARACTERS: usize = 64;
pub const MAX_LIBRARY_NODES: usize = 2_000_000;

/// The formats that are written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Moves,
    Sgf,
    Psq,
}

impl Format {
    pub const ALL: [Format; 3] = [Format::Moves, Format::Sgf, Format::Psq];

    pub fn extension(self) -> &'static str {
        match self {
            Format::Moves => "txt",
            Format::Sgf => "sgf",
            Format::Psq => "psq",
        }
    }

    /// In either case, without the dot.
    pub fn from_extension(extension: &str) -> Option<Format> {
        Format::ALL.into_iter().find(|format| format.extension().eq_ignore_ascii_case(extension))
    }

    /// Whether the game can be written so that it reopens with its rules and its position.
    pub fn holds(self, game: &Game) -> bool {
        self != Format::Psq || psq::as_moves(game).is_ok()
    }

    /// What a file in this format would not keep of the game.
    pub fn losses(self, game: &Game) -> Vec<Warning> {
        let notes = self != Format::Sgf && game.tree().is_annotated();
        let ending = self == Format::Psq && !psq::keeps_ending(game);
        let losses = [(notes, Warning::NotesNotWritten), (ending, Warning::EndingNotWritten)];
        losses.into_iter().filter_map(|(lost, warning)| lost.then_some(warning)).collect()
    }
}

/// A whole file, ending in a line break. Several, one after another, read back as several games.
pub fn write(game: &Game, format: Format) -> Result<String, RecordError> {
    match format {
        Format::Moves => Ok(moves::write(game)),
        Format::Sgf => Ok(sgf::write(game)),
        Format::Psq => psq::write(game),
    }
}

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
