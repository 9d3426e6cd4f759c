//! Which games are listed.

use std::collections::HashMap;
use std::sync::Arc;

use inarow_game::form::Preset;
use inarow_game::{GameResult, lone_person};
use inarow_host::Catalog;
use inarow_store::{GameSummary, Listed};

use super::row::{facts, headline};

#[derive(Clone, Copy, Debug)]
pub enum Outcome {
    Unfinished,
    Finished,
    /// The result of a person against an engine, or any draw.
    Result(GameResult),
}

#[derive(Default)]
pub struct Filter {
    pub text: String,
    pub game: Option<Preset>,
    pub outcome: Option<Outcome>,
}

impl Filter {
    pub fn apply(&self, games: &[Listed], catalog: &Catalog) -> Vec<Listed> {
        // Games that are alike share their summary, so that few have to be put into words.
        let mut verdicts = HashMap::new();
        let text = self.text.to_lowercase();
        let is_wanted = |Listed { summary, .. }: &&Listed| {
            *verdicts.entry(Arc::as_ptr(summary)).or_insert_with(|| {
                self.game.is_none_or(|game| game == Preset::of(summary.rules))
                    && self.outcome.is_none_or(|outcome| outcome.is_that_of(summary))
                    && (text.is_empty() || has_words(summary, &text, catalog))
            })
        };
        games.iter().filter(is_wanted).cloned().collect()
    }
}

fn has_words(summary: &GameSummary, text: &str, catalog: &Catalog) -> bool {
    let shown =
        format!("{} {}", headline(summary, catalog), facts(summary, catalog)).to_lowercase();
    text.split_whitespace().all(|word| shown.contains(word))
}

impl Outcome {
    fn is_that_of(self, game: &GameSummary) -> bool {
        match (self, &game.ending) {
            (Outcome::Unfinished, ending) => ending.is_none(),
            (_, None) => false,
            (Outcome::Finished, _) => true,
            (Outcome::Result(GameResult::Draw), Some(ending)) => ending.winner.is_none(),
            (Outcome::Result(result), Some(ending)) => {
                lone_person(&game.players).is_some_and(|side| ending.result_for(side) == result)
            }
        }
    }
}
