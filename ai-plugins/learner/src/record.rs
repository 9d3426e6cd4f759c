//! What both levels keep about a lesson, as text that reads well in an export.

use std::fmt;

use ai_api::{Diagram, Lesson, Result, Store};

/// When a lesson was learned and how often it was used: `game 3, used 12`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Record {
    pub game: u64,
    pub uses: u64,
}

impl Record {
    pub fn new(game: u64) -> Record {
        Record { game, uses: 0 }
    }

    pub fn parse(text: &str) -> Option<Record> {
        let (game, uses) = text.strip_prefix("game ")?.split_once(", used ")?;
        Some(Record { game: game.parse().ok()?, uses: uses.parse().ok()? })
    }

    pub fn count_use(&mut self) {
        self.uses = self.uses.saturating_add(1);
    }

    pub fn lesson(self, key: String, text: String, diagram: Diagram) -> Lesson {
        Lesson { id: key.into_bytes(), text, diagram, game: self.game, uses: self.uses }
    }
}

impl fmt::Display for Record {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "game {}, used {}", self.game, self.uses)
    }
}

/// The entries under `prefix` that are text, with the prefix taken off their keys.
pub fn entries(store: &dyn Store, prefix: &str) -> impl Iterator<Item = (String, String)> {
    store.scan(prefix.as_bytes()).into_iter().filter_map(move |(mut key, value)| {
        String::from_utf8(key.split_off(prefix.len())).ok().zip(String::from_utf8(value).ok())
    })
}

/// Counts one more game for `level`.
pub fn next_game_number(level: &str, store: &dyn Store) -> Result<u64> {
    let key = format!("games {level}");
    let played =
        store.get(key.as_bytes()).and_then(|text| String::from_utf8(text).ok()?.parse().ok());
    let number = played.unwrap_or(0u64).saturating_add(1);
    store.put(key.as_bytes(), number.to_string().as_bytes())?;
    Ok(number)
}
