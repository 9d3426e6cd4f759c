//! Any number of games, as files that open again.

use std::io;
use std::path::{Path, PathBuf};

use super::{Format, MAX_FILE_BYTES, MAX_GAMES, RecordError, write};
use crate::game::Game;

/// What [`write_files`] wrote.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct WrittenFiles {
    pub games: usize,
    pub paths: Vec<PathBuf>,
}

/// Writes `games` in the format of the path's ending, or else as SGF. What one file cannot hold
/// goes on to `NAME-2.EXT` and so on. `replace` is given each file whole, and only one is in memory.
pub fn write_files(
    path: &Path,
    games: impl IntoIterator<Item = Game>,
    mut replace: impl FnMut(&Path, String) -> io::Result<()>,
) -> Result<WrittenFiles, RecordError> {
    let named = path.extension().and_then(|ending| Format::from_extension(ending.to_str()?));
    let format = named.unwrap_or(Format::Sgf);
    // Piskvork opens only the first game of a file.
    let most_games = if format == Format::Psq { 1 } else { MAX_GAMES };
    let mut written = WrittenFiles::default();
    let mut finish_file = |text, games| {
        let path = numbered(path, written.paths.len() + 1);
        match replace(&path, text) {
            Ok(()) => written.paths.push(path),
            Err(reason) => return Err(RecordError::NotWritten { path, reason }),
        }
        written.games += games;
        Ok(())
    };
    let (mut text, mut held) = (String::new(), 0);
    for (number, game) in (1..).zip(games) {
        let next = write(&game, format).map_err(|error| error.in_game(number))?;
        if next.len() as u64 > MAX_FILE_BYTES {
            return Err(RecordError::TooLarge.in_game(number));
        }
        if held == most_games || (text.len() + next.len()) as u64 > MAX_FILE_BYTES {
            finish_file(std::mem::take(&mut text), std::mem::take(&mut held))?;
        }
        text += &next;
        held += 1;
    }
    finish_file(text, held)?;
    Ok(written)
}

fn numbered(path: &Path, number: usize) -> PathBuf {
    if number == 1 {
        return path.to_owned();
    }
    let mut name = path.file_stem().unwrap_or_default().to_owned();
    name.push(format!("-{number}"));
    path.with_file_name(name).with_added_extension(path.extension().unwrap_or_default())
}
