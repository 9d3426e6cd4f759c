use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::PathBuf;

use ai_api::BySide;
use inarow_record::{self as record, Format};
use tr::tr;

use super::{Field, TournamentGame};

/// A folder with a move list for each game.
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

    /// Saves a game under the next number that is free, so that no earlier game is replaced.
    pub fn save(&mut self, played: &TournamentGame, field: &Field) -> io::Result<()> {
        let mut game = played.game.clone();
        game.set_names(BySide::from_fn(|side| {
            Some(field.entrants[played.entrants[side]].label.to_string())
        }));
        let text = record::write(&game, Format::Moves).map_err(io::Error::other)?;
        loop {
            self.last_number += 1;
            let path = self.folder.join(format!("game-{:05}.txt", self.last_number));
            match File::create_new(path).and_then(|mut file| file.write_all(text.as_bytes())) {
                Err(error) if error.kind() == ErrorKind::AlreadyExists => {}
                written => return written.map_err(|error| self.named(error)),
            }
        }
    }

    fn named(&self, error: io::Error) -> io::Error {
        let folder = self.folder.display();
        io::Error::other(tr!("cannot save games in {folder}: {error}", folder, error))
    }
}
