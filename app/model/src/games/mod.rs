//! The Games page: every stored game, with search, filters and the results.

mod filter;
mod results;
mod row;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use filter::Filter;
pub use filter::Outcome;
use inarow_base::job::Background;
use inarow_game::form::Preset;
use inarow_host::Catalog;
use inarow_store::{GameId, Listed, SavedGame, Scores, StoreError};
pub use results::ResultLine;
pub use row::{aids, facts, headline};
use tr::tr;

use crate::library::{Library, OpenGame};
use crate::wording;

#[derive(Debug)]
pub enum Event {
    /// The page has come into view, or the games or the plugins have changed.
    Refresh(Arc<Catalog>),
    Search(String),
    Game(Option<Preset>),
    Outcome(Option<Outcome>),
    /// Continues a game or reviews it, whichever it is ready for.
    Open(GameId),
    Delete(GameId),

    Listed(Result<(Vec<Listed>, Scores), StoreError>),
    Fetched(Purpose, Result<Option<OpenGame>, StoreError>),
}

/// What is done with a game once it has been fetched from the library.
type Purpose = fn(OpenGame) -> Effect;

#[derive(Debug)]
pub enum Effect {
    ShowGames(Vec<Listed>),
    ShowResults(Vec<ResultLine>),
    Study(OpenGame),
    Continue(OpenGame),
    /// This game has been deleted, and can be restored.
    OfferUndo(OpenGame),
    /// Nothing was done, for this reason.
    Failure(String),
}

pub struct Model {
    library: Library,
    background: Background<Event>,
    catalog: Arc<Catalog>,
    /// Every game, the latest first. `None` until they have been read.
    all: Option<Result<Vec<Listed>, StoreError>>,
    filter: Filter,
    /// One read runs at a time. `is_stale` asks for another after it.
    is_reading: bool,
    is_stale: bool,
}

impl Model {
    pub fn new(library: Library, background: Background<Event>) -> Model {
        Model {
            library,
            background,
            catalog: Arc::default(),
            all: None,
            filter: Filter::default(),
            is_reading: false,
            is_stale: false,
        }
    }

    /// The stored games, whatever the filter.
    pub fn all(&self) -> &[Listed] {
        match &self.all {
            Some(Ok(games)) => games,
            _ => &[],
        }
    }

    /// A title and a description for a list that shows no game. `None` until the games are read.
    pub fn why_empty(&self) -> Option<(String, String)> {
        Some(match self.all.as_ref()? {
            Err(error) => (tr!("The Games Cannot Be Read"), wording::store_failure(error)),
            Ok(games) if games.is_empty() => (
                tr!("No Games Yet"),
                tr!("Every game that you begin is kept here, to continue or to review."),
            ),
            Ok(_) => (tr!("No Games Found"), tr!("Try another search, or other filters.")),
        })
    }

    pub fn handle(&mut self, event: Event) -> Vec<Effect> {
        match event {
            Event::Refresh(catalog) => {
                self.catalog = catalog;
                self.read();
            }
            Event::Search(text) => return self.refilter(|filter| filter.text = text),
            Event::Game(game) => return self.refilter(|filter| filter.game = game),
            Event::Outcome(outcome) => return self.refilter(|filter| filter.outcome = outcome),
            Event::Open(id) => self.fetch(open, id),
            Event::Delete(id) => self.fetch(delete, id),
            Event::Listed(listed) => return self.take_list(listed),
            Event::Fetched(purpose, Ok(Some(game))) => return vec![purpose(game)],
            // Another window has deleted the game.
            Event::Fetched(_, Ok(None)) => self.read(),
            Event::Fetched(_, Err(error)) => {
                return vec![Effect::Failure(wording::store_failure(&error))];
            }
        }
        Vec::new()
    }

    fn read(&mut self) {
        self.is_stale = self.is_reading;
        if self.is_reading {
            return;
        }
        self.is_reading = true;
        let library = self.library.clone();
        self.background.run(move || {
            Event::Listed(library.list().map(|all| {
                let scores = Scores::of(&all);
                (all, scores)
            }))
        });
    }

    fn take_list(&mut self, listed: Result<(Vec<Listed>, Scores), StoreError>) -> Vec<Effect> {
        let results = match &listed {
            Ok((_, scores)) => results::lines(scores, &self.catalog),
            Err(_) => Vec::new(),
        };
        self.all = Some(listed.map(|(all, _)| all));
        self.is_reading = false;
        if self.is_stale {
            self.read();
        }
        vec![self.show_games(), Effect::ShowResults(results)]
    }

    fn refilter(&mut self, change: impl FnOnce(&mut Filter)) -> Vec<Effect> {
        change(&mut self.filter);
        vec![self.show_games()]
    }

    fn show_games(&self) -> Effect {
        Effect::ShowGames(self.filter.apply(self.all(), &self.catalog))
    }

    fn fetch(&self, purpose: Purpose, id: GameId) {
        let library = self.library.clone();
        self.background.run(move || Event::Fetched(purpose, library.open(id)));
    }
}

fn open(open_game: OpenGame) -> Effect {
    let SavedGame { game, filing } = open_game.whole();
    let is_for_study =
        game.is_over() || game.is_blank() || (filing.imported && game.tree().is_annotated());
    if is_for_study { Effect::Study(open_game) } else { Effect::Continue(open_game) }
}

fn delete(game: OpenGame) -> Effect {
    game.delete();
    Effect::OfferUndo(game)
}
