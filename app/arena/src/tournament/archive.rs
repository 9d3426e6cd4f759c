use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::PathBuf;

use ai_api::BySide;
use tr::tr;

use super::{Standings, TournamentGame};
use inarow_record::{self as record, Format};

/// A folder of games, a file each: the moves, under comment lines that say whose they are.
pub struct Archive {
    folder: PathBuf,
    last_number: u64,
}

impl Archive {
    pub fn create(folder: PathBuf) -> io::Result<Archive> {
        let archive = Archive { folder, last_number: 0 };
        fs::create_dir_all(&archive.folder).map_err(|error| archive.named(error))?;
        Ok(archive)
    }

    /// Under the next number that is free, so that no earlier game is replaced.
    pub fn save(&mut self, game: &TournamentGame, standings: &Standings) -> io::Result<()> {
        let text = describe(game, standings)?;
        loop {
            self.last_number += 1;
            match File::create_new(self.folder.join(format!("game-{:05}.txt", self.last_number))) {
                Err(error) if error.kind() == ErrorKind::AlreadyExists => {}
                created => {
                    return created
                        .and_then(|mut file| file.write_all(text.as_bytes()))
                        .map_err(|error| self.named(error));
                }
            }
        }
    }

    fn named(&self, error: io::Error) -> io::Error {
        io::Error::other(tr!(
            "cannot save games in {folder}: {error}",
            folder = self.folder.display(),
            error
        ))
    }
}

fn describe(played: &TournamentGame, standings: &Standings) -> io::Result<String> {
    let mut game = played.game.clone();
    game.set_names(BySide::from_fn(|side| {
        Some(standings.field.entrants[played.entrants[side]].label.to_string())
    }));
    record::write(&game, Format::Moves).map_err(io::Error::other)
}
