//! What reading a file gives: its games, those that were refused, and the warnings.

use std::fmt;
use std::ops::{Deref, DerefMut};
use std::sync::Arc;

use ai_api::Side;
use inarow_game::{Ending, Game, NodeId};

use super::{Brief, Doubt, MAX_GAMES, RecordError, Result, RulesHint, Warning, remark};

/// A game as a file holds it.
#[derive(Clone, Debug)]
pub struct Record {
    pub game: Game,
    /// The game's place in the file, from 1. Refused games count too.
    pub number: usize,
    pub warnings: Vec<Warning>,
}

/// All that a file holds. It dereferences to `records`, of which there is at least one.
#[derive(Debug, Default)]
pub struct Contents {
    pub records: Vec<Record>,
    /// What [`read_briefs`](crate::read_briefs) gives in place of `records`.
    pub briefs: Vec<Brief>,
    watcher: Option<Watcher>,
    /// Why games were refused. Each error names its game.
    pub refused: Vec<RecordError>,
    /// The warnings about the file as a whole.
    pub warnings: Vec<Warning>,
    /// The first line with text that is left out, and the number of such lines.
    left_out: Option<(usize, usize)>,
}

/// Is told how many games of a file have been read, and says whether to go on.
#[derive(Clone)]
pub struct Watcher(pub Arc<dyn Fn(usize) -> bool + Send + Sync>);

impl fmt::Debug for Watcher {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Watcher")
    }
}

impl Record {
    pub(super) fn new(game: impl Into<Game>, warning: Option<Warning>) -> Record {
        Record { game: game.into(), number: 0, warnings: Vec::from_iter(warning) }
    }

    /// Whether neither the file nor the user has named the rules.
    pub fn has_assumed_rules(&self) -> bool {
        self.warnings.iter().any(|warning| matches!(warning, Warning::RulesAssumed(_)))
    }

    pub(super) fn warn(&mut self, warning: Warning) {
        add_once(&mut self.warnings, warning);
    }

    /// Keeps a fact that has no meaning here, as the SGF property `id`.
    pub(super) fn keep(&mut self, id: &str, text: &str) {
        if let Some(text) = remark(text) {
            self.notes_mut(NodeId::ROOT).unknown.push((id.to_owned(), vec![text]));
        }
    }

    /// Takes a result that has no reason: the winner, or `None` for a draw.
    pub(super) fn end_with(&mut self, winner: Option<Side>) {
        self.end(Ending { winner, reason: None, remark: None });
    }

    /// Takes the file's word for the ending, unless the board shows one.
    pub(super) fn end(&mut self, stated: Ending) {
        if Ending::shown_by(self.board()).is_some_and(|shown| shown.winner != stated.winner) {
            self.warn(Warning::ResultContradicted);
        }
        self.game.declare(stated);
    }
}

impl Contents {
    /// Another way to read the file, which the user may want to be asked about.
    pub fn doubt(&self) -> Option<Doubt> {
        self.warnings.iter().find_map(Warning::doubt)
    }

    /// Empty contents that keep each game as a [`Brief`].
    pub(super) fn of_briefs(watcher: Watcher) -> Contents {
        Contents { watcher: Some(watcher), ..Contents::default() }
    }

    /// Empty contents that keep their games as these do.
    pub(super) fn blank(&self) -> Contents {
        Contents { watcher: self.watcher.clone(), ..Contents::default() }
    }

    pub(super) fn good_games(&self) -> usize {
        self.records.len() + self.briefs.len()
    }

    pub(super) fn count(&self) -> usize {
        self.good_games() + self.refused.len()
    }

    pub(super) fn add(&mut self, read: Result<Record>) -> Result {
        let number = self.count() + 1;
        if number > MAX_GAMES {
            return Err(RecordError::TooManyGames);
        }
        let added = match &self.watcher {
            Some(Watcher(goes_on)) if !goes_on(number) => return Err(RecordError::Cancelled),
            Some(_) => read.and_then(|record| self.add_brief(&record)),
            None => read.map(|record| self.records.push(Record { number, ..record })),
        };
        if let Err(error) = added {
            self.refused.push(error.in_game(number));
        }
        Ok(())
    }

    fn add_brief(&mut self, record: &Record) -> Result {
        if record.board().stone_count() == 0 {
            return Err(RecordError::NoMoves);
        }
        self.briefs.push(Brief::of(record)?);
        for warning in record.warnings.iter().filter(|warning| warning.is_about_a_loss()) {
            self.warn(warning.clone());
        }
        Ok(())
    }

    pub(super) fn warn(&mut self, warning: Warning) {
        add_once(&mut self.warnings, warning);
    }

    pub(super) fn leave_out(&mut self, line: usize) {
        let (first, count) = self.left_out.unwrap_or((line, 0));
        self.left_out = Some((first.min(line), count + 1));
    }

    /// Adds the last warnings. A file with no good game is refused with its first error.
    pub(super) fn finish(mut self, hint: RulesHint) -> Result<Contents> {
        if self.good_games() == 0 && (self.watcher.is_none() || self.refused.is_empty()) {
            let alone = self.refused.len() == 1;
            return Err(match self.refused.into_iter().next() {
                Some(RecordError::Game { error, .. }) if alone => *error,
                first => first.unwrap_or(RecordError::NoGame),
            });
        }
        if let Some((first_line, lines)) = self.left_out {
            self.warn(Warning::TextLeftOut { first_line, lines });
        }
        if let RulesHint::Given(given) = hint {
            for record in self.records.iter_mut().filter(|record| record.rules() != given) {
                record.warn(Warning::RulesOverruled { own: record.rules(), given });
            }
        }
        Ok(self)
    }
}

/// Adds a warning, unless one of its kind is there already.
fn add_once(warnings: &mut Vec<Warning>, warning: Warning) {
    let kind = std::mem::discriminant(&warning);
    if warnings.iter().all(|known| std::mem::discriminant(known) != kind) {
        warnings.push(warning);
    }
}

impl Deref for Record {
    type Target = Game;

    fn deref(&self) -> &Game {
        &self.game
    }
}

impl DerefMut for Record {
    fn deref_mut(&mut self) -> &mut Game {
        &mut self.game
    }
}

impl Deref for Contents {
    type Target = Vec<Record>;

    fn deref(&self) -> &Vec<Record> {
        &self.records
    }
}

impl DerefMut for Contents {
    fn deref_mut(&mut self) -> &mut Vec<Record> {
        &mut self.records
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn games_are_taken_up_to_the_limit() {
        let mut contents = Contents::default();
        for _ in 0..MAX_GAMES {
            contents.add(Err(RecordError::NoGame)).unwrap();
        }
        assert!(matches!(contents.add(Err(RecordError::NoGame)), Err(RecordError::TooManyGames)));
    }
}
