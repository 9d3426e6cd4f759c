//! All that the window does off its own thread: engines, files and sound. Results come back as
//! messages.

use std::sync::Arc;
use std::thread;

use ai_api::{Budget, Rules};
use inarow_core::coach::Adviser;
use inarow_core::host::{Catalog, Launcher};
use inarow_core::play::session::{Effect, SavedGame};
use inarow_core::play::streak::{self, Streak};
use inarow_core::play::worker::EngineWorker;
use inarow_core::store::{Games, History, Preferences, Reporter, Saver, Settings, SettingsFile};

use super::app::Message;
use super::plugins::Watch;
use super::sound::Speaker;
use crate::bundled;

/// Dropping it stores what is still to be stored, and ends the plugins.
pub struct Backend {
    pub launcher: Launcher,
    pub history: History,
    pub adviser: Adviser,
    engines: EngineWorker,
    saver: Saver,
    speaker: Speaker,
    _watch: Watch,
    window: relm4::Sender<Message>,
}

impl Backend {
    /// Also returns what the last run left.
    pub fn start(window: &relm4::Sender<Message>) -> (Backend, Settings, Option<SavedGame>) {
        let report: Reporter = Arc::new(forward(window, Message::StoreTrouble));
        let launcher = bundled::launcher(report.clone());
        let (settings_file, settings) = SettingsFile::open(&launcher.folders, &report);
        let games = Games::new(&launcher.folders, report.clone());
        let saved = games.unfinished().map_err(&*report).unwrap_or_default();
        let history = History::new(&launcher.folders, report.clone());
        let kept = forward(window, Message::Kept);
        let look_for_streak = move |history: &History| {
            let latest = history.latest(streak::GAMES_CONSIDERED).unwrap_or_default();
            let streak = Streak::of(latest.iter().map(|kept| &kept.game));
            kept(latest.into_iter().next().map(|kept| kept.game.board).zip(streak));
        };
        // It must exist to be watched, and to be opened from the Plugins page.
        let _ = inarow_core::create_private_folder(&launcher.folders.user_plugins());
        let watcher = window.clone();
        let backend = Backend {
            _watch: Watch::start(&launcher.folders.plugins, move || {
                drop(watcher.send(Message::PluginFilesChanged))
            }),
            engines: EngineWorker::spawn(launcher.clone(), forward(window, Message::Engine)),
            adviser: Adviser::spawn(launcher.clone(), forward(window, Message::Advised)),
            saver: Saver::spawn((games, history.clone(), settings_file), report, look_for_streak),
            speaker: Speaker::spawn(),
            window: window.clone(),
            history,
            launcher,
        };
        (backend, settings, saved)
    }

    pub fn perform(&self, effect: Effect, preferences: &Preferences) {
        match effect {
            Effect::Ask { ticket, engine, board } => {
                self.engines.ask(
                    ticket,
                    engine,
                    board,
                    Budget::of_time(preferences.thinking_time()),
                );
            }
            Effect::Cancel => self.engines.cancel(),
            Effect::Teach { engine, board, side } => self.engines.teach(engine, board, side),
            Effect::Save(game) => self.saver.save_game(game),
            Effect::Keep(game) => self.saver.keep(game),
            Effect::Sound(cue) if preferences.sound => self.speaker.play(cue),
            Effect::Sound(_) => {}
        }
    }

    /// A long history takes a while to check, which is better done before it is asked for.
    pub fn check_history(&self) {
        let history = self.history.clone();
        thread::spawn(move || history.count());
    }

    pub fn dismiss_engines(&self) {
        self.engines.dismiss();
        self.adviser.dismiss();
    }

    pub fn save_settings(&self, settings: &Settings) {
        self.saver.save_settings(settings.clone());
    }

    /// Asks every plugin about the named games and `others`.
    pub fn survey(&self, others: impl IntoIterator<Item = Rules>) {
        let (launcher, done) = (self.launcher.clone(), forward(&self.window, Message::Surveyed));
        let mut games: Vec<Rules> = Rules::PRESETS.iter().map(|&(_, rules)| rules).collect();
        for rules in others {
            games.extend(Some(rules).filter(|rules| !games.contains(rules)));
        }
        thread::spawn(move || done(Catalog::survey(&launcher, &games)));
    }
}

/// A callback for another thread, which may outlive the window.
fn forward<T>(window: &relm4::Sender<Message>, message: fn(T) -> Message) -> impl Fn(T) + use<T> {
    let window = window.clone();
    move |value| drop(window.send(message(value)))
}
