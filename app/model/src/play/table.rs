//! The session joined to the library: what the session saves goes there, and what others do to its
//! games comes back.

use std::time::Instant;

use inarow_store::{GameId, SavedGame};

use super::seating::Lineup;
use super::session::{Effect, Event, Session};
use crate::library::{Library, OpenGame, Progress};

pub struct Table {
    session: Session,
    library: Library,
    /// The game on the board, and those that wait for their rules to be chosen.
    held: Vec<Held>,
}

struct Held {
    /// The key by which the session knows the game.
    id: GameId,
    game: OpenGame,
    /// The revision of the played moves that the session has.
    revision: u64,
}

impl Held {
    fn has_changed(&self) -> bool {
        self.game.id() != self.id || self.game.played_revision() != self.revision
    }
}

/// What came of an event.
#[derive(Debug, Default)]
pub struct Outcome {
    /// The session's effects, but for saving, which has been done.
    pub effects: Vec<Effect>,
    /// An unfinished game that has left the board for another.
    pub put_away: Option<OpenGame>,
}

impl Table {
    pub fn new(session: Session, library: Library) -> Table {
        Table { session, library, held: Vec::new() }
    }

    pub fn session(&self) -> &Session {
        &self.session
    }

    pub fn set_thinking_time(&mut self, time: std::time::Duration) {
        self.session.thinking_time = time;
    }

    /// The game on the board, once it has begun.
    pub fn open_game(&self) -> Option<OpenGame> {
        self.held_as(self.session.filing().id).map(|held| held.game.clone())
    }

    /// The game on the board, with its variations and notes.
    pub fn whole(&self) -> SavedGame {
        self.open_game().map_or_else(|| self.session.saved(), |game| game.whole())
    }

    pub fn is_up_to_date(&self) -> bool {
        self.held.iter().all(|held| !held.game.is_deleted() && !held.has_changed())
    }

    pub fn handle(&mut self, event: Event, now: Instant) -> Outcome {
        self.handle_made(now, |_| event)
    }

    /// Stops, and puts a stored game on the board. The lineup has its rules.
    pub fn take_up(&mut self, game: OpenGame, lineup: Lineup, now: Instant) -> Outcome {
        self.handle_made(now, |table| Event::TakeUp(Box::new(table.hold(game)), lineup))
    }

    /// Takes the stopped games that an earlier run left.
    pub fn restore(&mut self, mut games: Vec<OpenGame>, now: Instant) -> Outcome {
        games.retain(|game| !game.is_deleted() && self.held.iter().all(|held| held.game != *game));
        self.handle_made(now, |table| {
            Event::Restore(games.into_iter().map(|game| table.hold(game)).collect())
        })
    }

    fn handle_made(&mut self, now: Instant, event: impl FnOnce(&mut Table) -> Event) -> Outcome {
        let mut outcome = Outcome::default();
        for event in self.outside_events() {
            self.tell_session(event, now, &mut outcome);
        }
        let event = event(self);
        self.tell_session(event, now, &mut outcome);
        self.held.retain(|held| self.session.has_game(held.id));
        outcome
    }

    /// What has happened to the session's games outside it.
    fn outside_events(&mut self) -> Vec<Event> {
        let mut events = Vec::new();
        for held in &mut self.held {
            if held.game.is_deleted() {
                events.push(Event::Deleted(held.id));
            } else if held.has_changed() {
                let (played, revision) = held.game.played();
                let old = std::mem::replace(&mut held.id, played.filing.id);
                events.push(Event::Renamed { old, new: held.id });
                if std::mem::replace(&mut held.revision, revision) != revision {
                    events.push(Event::Changed(Box::new(played)));
                }
            }
        }
        self.held.retain(|held| !held.game.is_deleted());
        events
    }

    fn tell_session(&mut self, event: Event, now: Instant, outcome: &mut Outcome) {
        for effect in self.session.handle(event, now) {
            match effect {
                Effect::Save(saved, progress) => self.save(*saved, progress),
                Effect::PutAway(id) => {
                    outcome.put_away = self.held_as(id).map(|held| held.game.clone());
                }
                effect => outcome.effects.push(effect),
            }
        }
    }

    fn save(&mut self, saved: SavedGame, progress: Progress) {
        match self.held.iter_mut().find(|held| held.id == saved.filing.id) {
            Some(held) => held.revision = held.game.record(saved, progress, held.revision),
            None => {
                self.hold(self.library.add(saved));
            }
        }
    }

    /// Returns what was played in the game, under the key by which the session is to know it.
    fn hold(&mut self, game: OpenGame) -> SavedGame {
        let (mut played, revision) = game.played();
        match self.held.iter().find(|held| held.game == game) {
            Some(held) => played.filing.id = held.id,
            None => self.held.push(Held { id: played.filing.id, game, revision }),
        }
        played
    }

    fn held_as(&self, id: GameId) -> Option<&Held> {
        self.held.iter().find(|held| held.id == id)
    }
}
