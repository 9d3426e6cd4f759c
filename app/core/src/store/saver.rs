use std::sync::mpsc::{self, Sender};
use std::thread::{self, JoinHandle};

use super::{Games, History, Reporter, Settings, SettingsFile};
use crate::play::session::{FinishedGame, SavedGame};

enum Save {
    Game(Option<SavedGame>),
    Finished(FinishedGame),
    Settings(Settings),
}

/// Saves on a thread of its own, since a commit waits for the disk. Dropping it waits for the last.
pub struct Saver {
    queue: Option<Sender<Save>>,
    thread: Option<JoinHandle<()>>,
}

impl Saver {
    /// `kept` is called on that thread whenever games have been added to the history.
    pub fn spawn(
        (games, history, settings_file): (Games, History, SettingsFile),
        report: Reporter,
        kept: impl Fn(&History) + Send + 'static,
    ) -> Saver {
        let (queue, saves) = mpsc::channel();
        let thread = thread::spawn(move || {
            while let Ok(first) = saves.recv() {
                // On a slow disk only the latest game and settings are worth writing.
                let (mut game, mut finished, mut settings) = (None, Vec::new(), None);
                for save in std::iter::once(first).chain(saves.try_iter()) {
                    match save {
                        Save::Game(latest) => game = Some(latest),
                        Save::Finished(ended) => finished.push(ended),
                        Save::Settings(latest) => settings = Some(latest),
                    }
                }
                // The history first: a crash in between must not leave a game in neither file.
                let outcomes = [
                    (!finished.is_empty())
                        .then(|| history.keep(&finished).map(|()| kept(&history))),
                    game.map(|game| games.save_unfinished(game.as_ref())),
                    settings.map(|settings| settings_file.save(&settings)),
                ];
                outcomes.into_iter().flatten().filter_map(Result::err).for_each(&*report);
            }
        });
        Saver { queue: Some(queue), thread: Some(thread) }
    }

    pub fn save_game(&self, game: Option<SavedGame>) {
        self.submit(Save::Game(game));
    }

    pub fn keep(&self, game: FinishedGame) {
        self.submit(Save::Finished(game));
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
