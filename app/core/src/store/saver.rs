use std::sync::mpsc::{self, Sender};
use std::thread::{self, JoinHandle};

use super::{Games, Reporter, Settings, SettingsFile};
use crate::session::SavedGame;

enum Save {
    Game(Option<SavedGame>),
    Settings(Settings),
}

/// Saves on a thread of its own, since a commit waits for the disk. Dropping it waits for the last.
pub struct Saver {
    queue: Option<Sender<Save>>,
    thread: Option<JoinHandle<()>>,
}

impl Saver {
    pub fn spawn(games: Games, settings_file: SettingsFile, report: Reporter) -> Saver {
        let (queue, saves) = mpsc::channel();
        let thread = thread::spawn(move || {
            while let Ok(first) = saves.recv() {
                // On a slow disk only the latest of each is worth writing.
                let (mut game, mut settings) = (None, None);
                for save in std::iter::once(first).chain(saves.try_iter()) {
                    match save {
                        Save::Game(latest) => game = Some(latest),
                        Save::Settings(latest) => settings = Some(latest),
                    }
                }
                let game = game.map(|game| games.save_unfinished(game.as_ref()));
                let settings = settings.map(|settings| settings_file.save(&settings));
                game.into_iter().chain(settings).filter_map(Result::err).for_each(&*report);
            }
        });
        Saver { queue: Some(queue), thread: Some(thread) }
    }

    pub fn save_game(&self, game: Option<SavedGame>) {
        self.submit(Save::Game(game));
    }

    pub fn save_settings(&self, settings: Settings) {
        self.submit(Save::Settings(settings));
    }

    fn submit(&self, save: Save) {
        if let Some(queue) = &self.queue {
            let _ = queue.send(save);
        }
    }
}

impl Drop for Saver {
    fn drop(&mut self) {
        self.queue = None;
        let _ = self.thread.take().map(JoinHandle::join);
    }
}
