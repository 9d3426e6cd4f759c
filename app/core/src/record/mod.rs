//! Games as files: SGF, PSQ and move lists. `docs/game-files.md` describes the forms that are read.

mod details;
mod error;
mod many;
mod moves;
mod psq;
mod replay;
mod sgf;

use std::io::Read;
use std::path::Path;

use ai_api::Rules;
pub use error::{FileProblem, MoveProblem, RecordError};
pub use many::{WrittenFiles, write_files};

use crate::game::Game;
use crate::plain_text::one_line as plain;
use crate::text_file;

pub const MAX_FILE_BYTES: u64 = 16 << 20;
pub const MAX_NESTING: usize = 10_000;
/// A game in memory is many times the size of its shortest spelling.
pub const MAX_GAMES: usize = 100_000;
pub const MAX_NAME_CHARACTERS: usize = 64;

/// A game as a file holds it.
pub type Record = Game;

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

    /// Whichever shows itself first, since a comment or a name can quote another.
    fn of(text: &str) -> Format {
        let starts = [
            (Format::Moves, moves::start(text)),
            (Format::Sgf, sgf::start(text)),
            (Format::Psq, psq::start(text)),
        ];
        let found = starts.into_iter().filter_map(|(format, start)| Some((format, start?)));
        found.min_by_key(|&(_, start)| start).map_or(Format::Moves, |(format, _)| format)
    }
}

/// The rules for a file that does not state its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RulesHint {
    /// The user named them. They also complete a file that states only a size, if it is theirs.
    Given(Rules),
    /// For a bare move list, if it can be played under them.
    Preferred(Rules),
    None,
}

/// The games in a file: at least one. A pipe or a device, which could block for ever, is refused.
pub fn read_file(path: &Path, hint: RulesHint) -> Result<Vec<Record>, RecordError> {
    match path.metadata()? {
        file if file.is_file() => read_bytes(&text_file::open_bytes(path, MAX_FILE_BYTES)?, hint),
        folder if folder.is_dir() => Err(RecordError::Folder),
        _ => Err(RecordError::NotAFile),
    }
}

/// The games in a stream, such as standard input: at least one.
pub fn read(input: impl Read, hint: RulesHint) -> Result<Vec<Record>, RecordError> {
    read_bytes(&text_file::read_bytes(input, MAX_FILE_BYTES)?, hint)
}

/// The games in pasted text: at least one.
pub fn read_text(text: &str, hint: RulesHint) -> Result<Vec<Record>, RecordError> {
    if text.len() as u64 > MAX_FILE_BYTES {
        return Err(RecordError::TooLarge);
    }
    parse(text, hint)
}

/// A whole file, ending in a line break. Several, one after another, read back as several games.
pub fn write(game: &Game, format: Format) -> Result<String, RecordError> {
    match format {
        Format::Moves => Ok(moves::write(game)),
        Format::Sgf => Ok(sgf::write(game)),
        Format::Psq => psq::write(game),
    }
}

fn read_bytes(bytes: &[u8], hint: RulesHint) -> Result<Vec<Record>, RecordError> {
    parse(&sgf::decode_as_declared(bytes).unwrap_or_else(|| text_file::decode(bytes)), hint)
}

fn parse(text: &str, hint: RulesHint) -> Result<Vec<Record>, RecordError> {
    // Files joined end to end have a byte-order mark at each seam.
    let text = text.replace("\r\n", "\n").replace('\r', "\n").replace('\u{feff}', "");
    let games = match Format::of(&text) {
        Format::Moves => moves::read(&text, hint),
        Format::Sgf => sgf::read(&text, hint),
        Format::Psq => psq::read(&text, hint),
    }?;
    if games.is_empty() { Err(RecordError::NoGame) } else { Ok(games) }
}

fn add_game(games: &mut Vec<Record>, game: Record) -> Result<(), RecordError> {
    if games.len() == MAX_GAMES {
        return Err(RecordError::TooManyGames);
    }
    games.push(game);
    Ok(())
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
