//! Any number of games, as files that open again.

use std::io;
use std::path::{Path, PathBuf};

use inarow_game::Game;

use super::{Format, MAX_FILE_BYTES, MAX_GAMES, RecordError, Result, Warning, write};

/// What [`write_files`] wrote, and what it had to leave out.
#[derive(Debug, Default)]
pub struct WrittenFiles {
    pub games: usize,
    pub paths: Vec<PathBuf>,
    /// The games that the format cannot hold at all. Each error names its game.
    pub skipped: Vec<RecordError>,
    /// What the format did not keep of the games that were written, each kind once.
    pub losses: Vec<Warning>,
}

/// The most that one file holds.
#[derive(Clone, Copy)]
struct Capacity {
    games: usize,
    bytes: usize,
}

/// Writes `games` in the format of the path's ending, or as SGF if it has none. What one file
/// cannot hold goes on to `NAME-2.EXT` and so on, past any such names that are taken. `save` is
/// given each file whole, and only one is in memory.
pub fn write_files(
    path: &Path,
    games: impl IntoIterator<Item = Game>,
    save: impl FnMut(&Path, String) -> io::Result<()>,
) -> Result<WrittenFiles> {
    let format = Format::named_by(path)?.unwrap_or(Format::Sgf);
    // Piskvork opens only the first game of a file.
    let most_games = if format == Format::Psq { 1 } else { MAX_GAMES };
    let capacity = Capacity { games: most_games, bytes: MAX_FILE_BYTES as usize };
    write_within(capacity, path, format, games, save)
}

fn write_within(
    capacity: Capacity,
    path: &Path,
    format: Format,
    games: impl IntoIterator<Item = Game>,
    mut save: impl FnMut(&Path, String) -> io::Result<()>,
) -> Result<WrittenFiles> {
    let mut names = (1..).filter_map(|number| free_name(path, number));
    let mut save_next = |text| {
        let path = names.next().unwrap_or_default();
        match save(&path, text) {
            Ok(()) => Ok(path),
            Err(reason) => Err(RecordError::NotWritten { path, reason }),
        }
    };
    let mut written = WrittenFiles::default();
    let mut text = String::new();
    let mut held = 0;
    for (number, game) in (1..).zip(games) {
        let next = match write(&game, format) {
            Ok(next) => next,
            Err(error) => {
                written.skipped.push(error.in_game(number));
                continue;
            }
        };
        if held == capacity.games || text.len() + next.len() > capacity.bytes {
            written.paths.push(save_next(std::mem::take(&mut text))?);
            held = 0;
        }
        text += &next;
        held += 1;
        written.games += 1;
        for loss in format.losses(&game) {
            if !written.losses.contains(&loss) {
                written.losses.push(loss);
            }
        }
    }
    if held > 0 {
        written.paths.push(save_next(text)?);
    } else if !written.skipped.is_empty() {
        return Err(written.skipped.swap_remove(0));
    }
    Ok(written)
}

/// The name of an export's nth file: `path` itself, and then numbered names, unless they are taken.
fn free_name(path: &Path, number: usize) -> Option<PathBuf> {
    if number == 1 {
        return Some(path.to_owned());
    }
    let mut name = path.file_stem().unwrap_or_default().to_owned();
    name.push(format!("-{number}"));
    let numbered =
        path.with_file_name(name).with_added_extension(path.extension().unwrap_or_default());
    // A link counts as taken even if it leads nowhere.
    numbered.symlink_metadata().is_err().then_some(numbered)
}

#[cfg(test)]
mod tests {
    use ai_api::Rules;

    use super::*;

    #[test]
    fn a_file_is_closed_before_it_passes_either_limit() {
        let game = Game::new(Rules::GOMOKU);
        let size = write(&game, Format::Sgf).unwrap().len();
        for capacity in
            [Capacity { games: 2, bytes: usize::MAX }, Capacity { games: 9, bytes: 3 * size - 1 }]
        {
            let mut held = Vec::new();
            let count = |_: &Path, text: String| {
                held.push(text.len() / size);
                Ok(())
            };
            let games = std::iter::repeat_n(game.clone(), 5);
            write_within(capacity, Path::new("all.sgf"), Format::Sgf, games, count).unwrap();
            assert_eq!(held, [2, 2, 1]);
        }
    }
}
