//! An engine's knowledge: the child's copy kept in step with the store, and changes committed.

use ai_api::{Board, Lesson, Outcome, Side, Syllabus};
use inarow_game::GameResult;
use inarow_store::{Change, Revision, Snapshot, Update};
use serde::de::DeserializeOwned;

use super::{Engine, Studied};
use crate::limits::LEARNING_TIMEOUT;
use crate::protocol::{Call, Played};
use crate::{EngineError, Learned, PluginError};

/// Knowledge goes to the child in parts of about this size, well inside a frame.
const PART_BYTES: usize = 4 << 20;

impl Engine {
    /// Learns from a finished game and stores the result.
    pub fn learn(&mut self, board: &Board, side: Side) -> Result<Learned, EngineError> {
        self.study(board, side)?;
        self.commit()
    }

    /// Learns from a finished game, for this engine's next moves. [`commit`](Self::commit) stores
    /// it.
    pub fn study(&mut self, board: &Board, side: Side) -> Result<(), PluginError> {
        if self.info.learns() {
            let position = self.position(board)?;
            let winner = board.outcome().and_then(Outcome::winner);
            self.refresh()?;
            let studied = self.study_game(Played { position, side, winner, level: self.level })?;
            self.uncommitted.push(studied);
        }
        Ok(())
    }

    /// Stores all that was studied, or none of it. Returns what the last game taught.
    pub fn commit(&mut self) -> Result<Learned, EngineError> {
        if self.uncommitted.is_empty() {
            return Ok(Learned::default());
        }
        self.commit_with(|_| Ok(Vec::new()))
    }

    /// Removes lessons, by the ids that [`syllabus`](Self::syllabus) gave.
    pub fn forget(&mut self, ids: &[Vec<u8>]) -> Result<(), EngineError> {
        let call = Call::forget(self.rules(), ids.to_vec());
        self.commit_with(|engine| engine.ask(call)).map(drop)
    }

    /// All that this level knows. It is empty if the plugin does not show its lessons.
    pub fn syllabus(&mut self) -> Result<Syllabus, PluginError> {
        self.refresh()?;
        self.ask(Call::list(self.rules(), self.level))
    }

    /// The lesson that decided the last move on `board`, which this engine has just chosen.
    pub fn explain(&mut self, board: &Board) -> Result<Option<Lesson>, PluginError> {
        if !self.info.learns() {
            return Ok(None);
        }
        self.ask(Call::explain(self.position(board)?, self.level))
    }

    /// Brings the child's copy of its knowledge up to date.
    pub(super) fn refresh(&mut self) -> Result<(), PluginError> {
        if self.info.learns()
            && let Some(snapshot) = self.launcher.knowledge.newer_than(&self.namespace, self.loaded)
        {
            self.load(snapshot)?;
        }
        Ok(())
    }

    /// Stores the studied games and `more` changes. If the knowledge was changed from elsewhere
    /// meanwhile, the games are studied again on top of that, under the write lock.
    fn commit_with(
        &mut self,
        more: impl FnOnce(&mut Engine) -> Result<Vec<Change>, PluginError>,
    ) -> Result<Learned, EngineError> {
        let knowledge = self.launcher.knowledge.clone();
        let namespace = self.namespace.clone();
        let revision = knowledge.update(&namespace, self.loaded, |newer| {
            if let Some(snapshot) = newer {
                self.load(snapshot)?;
            }
            let mut update = Update { level: self.level_id().to_owned(), ..Update::default() };
            for Studied { game, changes, .. } in &self.uncommitted {
                update.changes.extend_from_slice(changes);
                update.results.push(GameResult::of(game.winner, game.side));
            }
            update.changes.extend(more(self)?);
            Ok::<_, EngineError>(update)
        })?;
        self.loaded = Some(revision);
        Ok(std::mem::take(&mut self.uncommitted).pop().map(|last| last.learned).unwrap_or_default())
    }

    fn study_game(&mut self, game: Played) -> Result<Studied, PluginError> {
        let (learned, changes) = self.ask(Call::learn(game.clone()))?;
        Ok(Studied { game, learned, changes })
    }

    fn load(&mut self, Snapshot { revision, entries }: Snapshot) -> Result<(), PluginError> {
        if revision == Revision::default() && self.loaded.is_some_and(|loaded| loaded != revision) {
            // The knowledge was cleared, and with it the games that were not stored yet.
            self.uncommitted.clear();
        }
        let mut entries = entries.into_iter().peekable();
        let mut first = true;
        while first || entries.peek().is_some() {
            let mut part = Vec::new();
            let mut bytes = 0;
            while bytes < PART_BYTES
                && let Some((key, value)) = entries.next()
            {
                bytes += size_of::<u64>() + key.len() + value.len();
                part.push((key, value));
            }
            self.with_process(|process| process.ask(Call::load(first, part)))?;
            first = false;
        }
        for studied in std::mem::take(&mut self.uncommitted) {
            let again = self.study_game(studied.game)?;
            self.uncommitted.push(again);
        }
        self.loaded = Some(revision);
        Ok(())
    }

    pub(super) fn ask<R: DeserializeOwned>(&mut self, call: Call<R>) -> Result<R, PluginError> {
        self.with_process(|process| process.call(call, LEARNING_TIMEOUT, &|| false))
    }
}
