//! The results by game and players.

use std::cmp::Reverse;

use inarow_game::Tally;
use inarow_host::Catalog;
use inarow_store::Scores;

use crate::wording::{self, Roster};

/// The pairs who have played each other least are left out past this many.
const MOST_LINES: usize = 100;

#[derive(Debug, PartialEq)]
pub struct ResultLine {
    /// The game's name, on its first line only.
    pub heading: Option<String>,
    pub players: String,
    pub tally: Tally,
}

pub fn lines(Scores(scores): &Scores, catalog: &Catalog) -> Vec<ResultLine> {
    let mut scores: Vec<_> = scores.iter().collect();
    scores.sort_by_key(|&(pairing, score)| {
        let players = &pairing.players;
        (Reverse(score.tally.games()), pairing.rules, &players.first, &players.second)
    });
    scores.truncate(MOST_LINES);
    scores.sort_by_key(|(pairing, _)| pairing.rules);
    let mut lines = Vec::new();
    for same_game in scores.chunk_by(|(one, _), (other, _)| one.rules == other.rules) {
        let mut heading = Some(wording::rules_name(same_game[0].0.rules));
        for (pairing, score) in same_game {
            let roster = Roster::plain(pairing.players.clone(), pairing.rules, catalog);
            let players = wording::versus(&roster.full_names());
            lines.push(ResultLine { heading: heading.take(), players, tally: score.tally });
        }
    }
    lines
}
