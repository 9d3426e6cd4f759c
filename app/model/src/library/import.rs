//! Games that nobody played here: out of a file, pasted, or set up to be studied.
//!
//! The key of a game out of a file comes from what the game holds. So the same game is found
//! again, in this window or another, however often it is opened.

use std::ops::RangeInclusive;

use ai_api::Board;
use inarow_base::job::lock;
use inarow_game::{Game, Tree};
use inarow_store::{Filing, GameId, Listed, SavedGame, State, fingerprint};

use super::entry::Entry;
use super::{Library, OpenGame};

impl Library {
    /// The stored copy of `game`, with whatever has been added to it, or else a new one. A finished
    /// game without notes is still in its file, so it is stored only once it is changed.
    /// This may wait for the disk.
    pub fn import(&self, game: &Game) -> OpenGame {
        let opened = self.find_or_take_in(game);
        if !game.is_over() || game.tree().is_annotated() {
            opened.keep();
        }
        opened
    }

    /// Like [`import`](Library::import), for a game of a collection. It is stored only once it is changed.
    pub fn look_at(&self, game: &Game) -> OpenGame {
        self.find_or_take_in(game)
    }

    fn find_or_take_in(&self, game: &Game) -> OpenGame {
        let _turn = lock(&self.0.file_turn);
        let keys = GameId::for_fingerprint(fingerprint(game));
        // The game opens even if the file cannot be read. The Games page reports that failure.
        let stored = self.0.file.read(|reader| reader.ids_within(&keys));
        let is_file_known = stored.is_ok();
        let taken = self.with_open_ids(stored.unwrap_or_default(), &keys);
        let copy = self.copies_at(&taken).find(|copy| copy.still_is(game));
        if let Some(copy) = copy.or_else(|| self.saved_as(game)) {
            copy.return_to(game);
            return copy;
        }
        // Two windows agree on the first key that is free. In a file that cannot be read, any of
        // them may be another game's.
        let mut id = if is_file_known { *keys.start() } else { GameId::fresh() };
        while taken.contains(&id) {
            id = id.next();
        }
        self.take_in(game, id)
    }

    /// The game that was edited here and then saved as `game`. Its key comes from what it held before.
    fn saved_as(&self, game: &Game) -> Option<OpenGame> {
        if !game.tree().is_annotated() {
            return None;
        }
        let mut listed = self.list().ok()?;
        listed.retain(|Listed { summary, .. }| {
            let is_imported = summary.foreign || summary.state == Some(State::PutAway);
            is_imported && summary.rules == game.rules() && summary.players == game.players()
        });
        // A tree is slow to read, so all else is compared first.
        let could_be = |SavedGame { game: own, .. }: &SavedGame| {
            own.board().set_up() == game.board().set_up()
                && game.tree().find(own.board().moves()).is_some()
                && (own.ending().is_none() || own.ending() == game.ending())
                && (own.details().date.is_none() || own.details().date == game.details().date)
        };
        let likely = self.get_each_played(&listed).flatten().filter(could_be);
        let ids: Vec<GameId> = likely.map(|saved| saved.filing.id).collect();
        self.copies_at(&ids).find(|copy| copy.is_unchanged_from(game))
    }

    /// Deletes the stored copy of `game`, unless a person has changed it. This may wait for the disk.
    pub fn withdraw(&self, game: &Game) {
        let _turn = lock(&self.0.file_turn);
        let keys = GameId::for_fingerprint(fingerprint(game));
        let stored = self.0.file.read(|reader| reader.ids_within(&keys));
        let taken = self.with_open_ids(stored.unwrap_or_default(), &keys);
        if let Some(copy) = self.copies_at(&taken).find(|copy| copy.is_unchanged_from(game)) {
            copy.delete();
        }
    }

    /// A new game to study, which is stored once it is changed or [kept](OpenGame::keep).
    pub fn begin_study(&self, board: Board) -> OpenGame {
        self.take_in(&board.into(), GameId::fresh())
    }

    fn take_in(&self, game: &Game, id: GameId) -> OpenGame {
        let filing = Filing { id, state: State::PutAway, imported: true, ..Filing::default() };
        let played = SavedGame { game: game.bare(), filing };
        self.shelve(Entry::new(played, game.tree().without_main_line(), self.now()))
    }

    /// Adds to `ids` those of the games in memory that lie within `keys`.
    fn with_open_ids(&self, mut ids: Vec<GameId>, keys: &RangeInclusive<GameId>) -> Vec<GameId> {
        ids.extend(self.open_games().iter().map(OpenGame::id).filter(|id| keys.contains(id)));
        ids.sort();
        ids.dedup();
        ids
    }

    fn copies_at(&self, ids: &[GameId]) -> impl Iterator<Item = OpenGame> {
        ids.iter().filter_map(|&id| self.open_in_turn(id).ok().flatten())
    }
}

impl OpenGame {
    /// Whether this game has all of `original`, and has not become a game that was played here.
    fn still_is(&self, original: &Game) -> bool {
        let (SavedGame { game, filing }, _) = self.played();
        let is_unplayed = filing.imported || (game.board() == original.board() && !game.is_over());
        is_unplayed && self.written().holds(original.tree())
    }

    fn is_unchanged_from(&self, original: &Game) -> bool {
        let (SavedGame { filing, .. }, _) = self.played();
        filing.imported && self.still_is(original) && original.tree().holds(&self.written())
    }

    /// Gives this game the main line and the ending of `original` again.
    fn return_to(&self, original: &Game) {
        let (SavedGame { game, filing }, _) = self.played();
        if game.board() != original.board() || game.ending() != original.ending() {
            self.change(|entry| entry.set_main_line(SavedGame { game: original.bare(), filing }));
        }
    }

    /// A copy of what was written, so that a long look at it holds no lock.
    pub(crate) fn written(&self) -> Tree {
        self.entry().written().clone()
    }
}
