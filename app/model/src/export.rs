//! Stored games on their way into files.

use std::cell::OnceCell;
use std::io;
use std::path::Path;

use chrono::{DateTime, Local};
use inarow_base::whole_file::replace_file;
use inarow_game::Game;
use inarow_record::{self as record, WrittenFiles};
use inarow_store::{Listed, SavedGame};

use crate::library::Library;

/// Writes games of the store's list.
pub fn to_files(store: &Library, listed: &[Listed], path: &Path) -> ai_api::Result<WrittenFiles> {
    write_with(store, listed, path, |path, text| replace_file(path, &text))
}

/// Says what [`to_files`] would write and leave out, and writes nothing.
pub fn rehearse(store: &Library, listed: &[Listed], path: &Path) -> ai_api::Result<WrittenFiles> {
    write_with(store, listed, path, |_, _| Ok(()))
}

/// If a game cannot be read from the store, the file that it was due in is not written.
fn write_with(
    store: &Library,
    listed: &[Listed],
    path: &Path,
    save: fn(&Path, String) -> io::Result<()>,
) -> ai_api::Result<WrittenFiles> {
    let failure = OnceCell::new();
    let games = store.get_each(listed).map_while(|saved| saved.map_err(|it| failure.set(it)).ok());
    let save_unless_failed = |path: &Path, text: String| match failure.get() {
        Some(error) => Err(io::Error::other(error.clone())),
        None => save(path, text),
    };
    let written = record::write_files(path, games.map(dated), save_unless_failed)?;
    match failure.into_inner() {
        Some(error) => Err(error.into()),
        None => Ok(written),
    }
}

/// The game with a date. One that was played here gets the day of its last move.
pub fn dated(SavedGame { mut game, filing }: SavedGame) -> Game {
    if !filing.imported && game.details().date.is_none() {
        game.details_mut().date = day_of(filing.played_at);
    }
    game
}

pub fn today() -> String {
    Local::now().date_naive().to_string()
}

fn day_of(micros_since_1970: u64) -> Option<String> {
    let moment = DateTime::from_timestamp_micros(micros_since_1970.try_into().ok()?)?;
    Some(moment.with_timezone(&Local).date_naive().to_string())
}
