//! The formats that are written, and what each keeps of a game.

use std::path::Path;

use ai_api::Side;
use inarow_game::{Game, NodeId};

use super::{MAX_FILE_BYTES, RecordError, Result, Warning, moves, psq, renlib, sgf};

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

    /// Like [`FileFormat::named_by`], for a file that is to hold several games.
    pub fn named_by(path: &Path) -> Result<Option<Format>> {
        match FileFormat::named_by(path)? {
            Some(FileFormat::Text(format)) => Ok(Some(format)),
            Some(FileFormat::Library) => Err(RecordError::ManyNotForLibrary),
            None => Ok(None),
        }
    }

    /// Whether the game can be written so that it reopens with its rules and its position.
    pub fn holds(self, game: &Game) -> bool {
        self != Format::Psq || psq::as_moves(game).is_ok()
    }

    /// What a file in this format would not keep of the game.
    pub fn losses(self, game: &Game) -> Vec<Warning> {
        let mut losses = Vec::new();
        if self != Format::Sgf && game.tree().is_annotated() {
            losses.push(Warning::NotesNotWritten);
        }
        if self == Format::Psq && !psq::keeps_ending(game) {
            losses.push(Warning::EndingNotWritten);
        }
        if self == Format::Psq && !psq::keeps_details(game) {
            losses.push(Warning::DetailsNotWritten);
        }
        losses
    }
}

/// What one game can be saved as.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileFormat {
    Text(Format),
    /// RenLib's `.lib`.
    Library,
}

impl FileFormat {
    pub fn all() -> impl Iterator<Item = FileFormat> {
        Format::ALL.map(FileFormat::Text).into_iter().chain([FileFormat::Library])
    }

    pub fn extension(self) -> &'static str {
        match self {
            FileFormat::Text(format) => format.extension(),
            FileFormat::Library => "lib",
        }
    }

    /// The format that a file's name asks for, or `None` if the name has no ending. Any other
    /// ending is refused, since it promises bytes that are not written.
    pub fn named_by(path: &Path) -> Result<Option<FileFormat>> {
        let Some(ending) = ending_of(path) else { return Ok(None) };
        let format = FileFormat::all().find(|format| format.extension() == ending);
        format.map(Some).ok_or(RecordError::EndingNotWritten { ending })
    }

    pub fn holds(self, game: &Game) -> bool {
        match self {
            FileFormat::Text(format) => format.holds(game),
            FileFormat::Library => renlib::check(game).is_ok(),
        }
    }

    pub fn losses(self, game: &Game) -> Vec<Warning> {
        let has_facts = || {
            Side::BOTH.iter().any(|&side| game.player(side).label().is_some())
                || game.details().date.is_some()
                || game.is_declared_over()
                || game.opening_rule().is_some()
                || game
                    .tree()
                    .notes(NodeId::ROOT)
                    .unknown
                    .iter()
                    .any(|(id, values)| renlib::loses_property(id, values))
        };
        match self {
            FileFormat::Text(format) => format.losses(game),
            FileFormat::Library if has_facts() => vec![Warning::FactsNotWritten],
            FileFormat::Library => Vec::new(),
        }
    }

    pub fn write(self, game: &Game) -> Result<Vec<u8>> {
        match self {
            FileFormat::Text(format) => Ok(write(game, format)?.into_bytes()),
            FileFormat::Library => renlib::write(game),
        }
    }
}

/// The ending of a file's name, in lower case. What follows the last dot of `Ann vs. Bob` or
/// `2026.03.14` is not one.
pub fn ending_of(path: &Path) -> Option<String> {
    let ending = path.extension()?.to_str()?;
    let is_one_word = ending.bytes().all(|byte| byte.is_ascii_alphanumeric());
    if is_one_word && ending.bytes().any(|byte| byte.is_ascii_alphabetic()) {
        Some(ending.to_ascii_lowercase())
    } else {
        None
    }
}

/// Writes a whole file. Several, one after another, read back as several games. A game is refused
/// if its file would be past a limit of the readers.
pub fn write(game: &Game, format: Format) -> Result<String> {
    let text = match format {
        Format::Moves => moves::write(game),
        Format::Sgf => sgf::write(game),
        Format::Psq => psq::write(game)?,
    };
    if text.len() as u64 > MAX_FILE_BYTES {
        return Err(RecordError::TooLargeToWrite);
    }
    if format == Format::Sgf && sgf::is_nested_too_deep(&text) {
        return Err(RecordError::TooDeepToWrite);
    }
    Ok(text)
}
