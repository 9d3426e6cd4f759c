//! What the tests of the pages share.

use std::path::Path;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use ai_api::{Board, Rules, Side, notation};
use inarow_base::Folders;
use inarow_base::job::{Background, Delivery};
use inarow_game::{Agent, Game};
use inarow_host::{Abilities, Catalog, FileKind, Launcher, LevelInfo, Listing, PluginInfo, Source};
use inarow_store::database::MemoryDisk;
use inarow_store::{Filing, GameId, SavedGame};
use tempfile::TempDir;

use crate::library::{Library, OpenGame, Progress};

/// The results of a page's background work.
pub struct Inbox<T>(Receiver<Delivery<T>>);

pub fn background<T: Send + 'static>() -> (Background<T>, Inbox<T>) {
    let (sender, receiver) = mpsc::channel();
    (Background::new(move |delivery| drop(sender.send(delivery))), Inbox(receiver))
}

impl<T> Inbox<T> {
    /// A result that is still wanted, if one has come.
    pub fn arrived(&self) -> Option<T> {
        self.0.try_iter().find_map(Delivery::into_current)
    }

    /// Waits for a result that is still wanted.
    pub fn next(&self) -> T {
        loop {
            let delivery = self.0.recv_timeout(Duration::from_secs(60)).expect("work is under way");
            if let Some(result) = delivery.into_current() {
                return result;
            }
        }
    }
}

pub fn folders(home: &Path) -> Folders {
    let path = || home.to_owned();
    Folders { data: path(), config: path(), logs: path(), plugins: Vec::new() }
}

/// A launcher that has no plugins, and nowhere to write.
pub fn launcher() -> Launcher {
    let folders = folders("/dev/null".as_ref());
    Launcher::new("/bin/false".into(), Vec::new(), folders, Arc::new(|error| panic!("{error}")))
}

pub fn library() -> Library {
    Library::in_memory(&MemoryDisk::default())
}

pub fn library_in(home: &TempDir) -> Library {
    library_at(&folders(home.path()))
}

pub fn library_at(folders: &Folders) -> Library {
    Library::new(folders, Arc::new(|error| panic!("{error}")))
}

/// A position of four in a row.
pub fn board(moves: &str) -> Board {
    notation::parse(Rules::FOUR_IN_A_ROW, moves).unwrap()
}

/// A game of four in a row that a person began against `engine`.
pub fn against(engine: &str, moves: &str) -> Game {
    let mut game = Game::from(board(moves));
    game.player_mut(Side::Second).agent = Agent::Engine(engine.parse().unwrap());
    game
}

/// Adds a game as one that was played here.
pub fn add_played(library: &Library, game: Game) -> OpenGame {
    library.add(SavedGame { game, filing: Filing { id: GameId::fresh(), ..Filing::default() } })
}

/// Changes what was played in a game.
pub fn change_played(game: &OpenGame, progress: Progress, change: impl FnOnce(&mut SavedGame)) {
    let (mut played, revision) = game.played();
    change(&mut played);
    game.record(played, progress, revision);
}

/// Every game, the latest first.
pub fn all_games(library: &Library) -> Vec<SavedGame> {
    library.get_each(&library.list().unwrap()).map(Result::unwrap).collect()
}

pub fn positions(library: &Library) -> Vec<String> {
    all_games(library).iter().map(|saved| notation::format_position(saved.game.board())).collect()
}

/// A plugin of one level that plays tic-tac-toe and four in a row. It cannot be started.
pub fn listing(id: &str, abilities: Abilities) -> Listing {
    let level = LevelInfo { id: "only".into(), name: "Only".into(), description: String::new() };
    let info = PluginInfo {
        id: id.into(),
        name: id.into(),
        version: String::new(),
        description: String::new(),
        levels: vec![level],
        options: Vec::new(),
        abilities,
        kind: FileKind::Library,
        is_connectx_agent: false,
        refused_id: None,
    };
    let supported = vec![Rules::TIC_TAC_TOE, Rules::FOUR_IN_A_ROW];
    Listing { info, source: Source::File(id.into()), supported }
}

pub fn catalog(plugins: Vec<Listing>) -> Arc<Catalog> {
    let games = vec![Rules::TIC_TAC_TOE, Rules::FOUR_IN_A_ROW];
    Arc::new(Catalog { plugins, games, ..Catalog::default() })
}
