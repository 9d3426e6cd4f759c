//! How the games went after each early move. It decides where no lesson does.

use std::collections::HashMap;

use ai_api::{Board, FinishedGame, Outcome, Result, Rules, Store, notation};

use super::memory::Fingerprint;
use crate::{record, turns};

const PREFIX: &str = "played ";
/// Later positions hardly ever come again.
const EARLY_PLIES: usize = 14;
/// On a board this small, exact memory can settle every line that the learner keeps to.
const SMALL_BOARD_CELLS: usize = 16;
const PER_MILLE: u64 = 1000;

/// Stored as `played b2 a1` with the value `won 1, drew 2, lost 0`, for the side that just moved.
struct Played {
    key: String,
    results: [u32; 3],
}

pub struct Experience {
    rules: Rules,
    positions: HashMap<u64, Played>,
}

impl Experience {
    pub fn load(rules: Rules, store: &dyn Store) -> Experience {
        let read = |(moves, text): (String, String)| {
            let position = Fingerprint::of(&notation::parse(rules, &moves).ok()?);
            let (won, rest) = text.strip_prefix("won ")?.split_once(", drew ")?;
            let (drew, lost) = rest.split_once(", lost ")?;
            let results = [won.parse().ok()?, drew.parse().ok()?, lost.parse().ok()?];
            Some((position.key(), Played { key: format!("{PREFIX}{moves}"), results }))
        };
        Experience { rules, positions: record::entries(store, PREFIX).filter_map(read).collect() }
    }

    /// How much the learner likes to move into `position`; more is better.
    pub fn liking(&self, position: Fingerprint) -> u64 {
        let played = self.positions.get(&position.key());
        if self.rules.cell_count() <= SMALL_BOARD_CELLS {
            // Familiar ground is learned sooner, so it keeps to a move until that is banned.
            return played.is_some().into();
        }
        // The share of the points. One imagined draw makes an untried move worth a half.
        let [won, drew, lost] = played.map_or([0; 3], |played| played.results.map(u64::from));
        PER_MILLE * (2 * won + drew + 1) / (2 * (won + drew + lost + 1))
    }

    pub fn learn(&mut self, game: &FinishedGame, store: &dyn Store) -> Result<()> {
        let result = match game.board.outcome().and_then(Outcome::winner) {
            Some(winner) if winner == game.side => 0,
            None => 1,
            Some(_) => 2,
        };
        let own =
            turns(game.board).take(EARLY_PLIES).filter(|(board, _)| board.to_move() == game.side);
        for (mut board, cell) in own {
            board.play(cell);
            let played = self.entry(&board);
            played.results[result] = played.results[result].saturating_add(1);
            let [won, drew, lost] = played.results;
            store.put(
                played.key.as_bytes(),
                format!("won {won}, drew {drew}, lost {lost}").as_bytes(),
            )?;
        }
        Ok(())
    }

    fn entry(&mut self, board: &Board) -> &mut Played {
        self.positions.entry(Fingerprint::of(board).key()).or_insert_with(|| Played {
            key: format!("{PREFIX}{}", notation::format(board.rules(), board.moves())),
            results: [0; 3],
        })
    }
}
