//! What reading a file gives: its games, those that were refused, and the warnings.

use std::ops::{Deref, DerefMut};

use inarow_game::{Ending, Game};

use super::{Doubt, MAX_GAMES, RecordError, Result, RulesHint, Warning};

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
    /// Why games were refused. Each error names its game.
    pub refused: Vec<RecordError>,
    /// The warnings about the file as a whole.
    pub warnings: Vec<Warning>,
    /// The first line with text that is left out, and the number of such lines.
    left_out: Option<(usize, usize)>,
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

    pub(super) fn of(read: Result<Record>) -> Result<Contents> {
        let mut contents = Contents::default();
        contents.add(read)?;
        Ok(contents)
    }

    pub(super) fn count(&self) -> usize {
        self.records.len() + self.refused.len()
    }

    pub(super) fn add(&mut self, read: Result<Record>) -> Result {
        let number = self.count() + 1;
        if number > MAX_GAMES {
            return Err(RecordError::TooManyGames);
        }
        match read {
            Ok(record) => self.records.push(Record { number, ..record }),
            Err(error) => self.refused.push(error.in_game(number)),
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
        if self.records.is_empty() {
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
