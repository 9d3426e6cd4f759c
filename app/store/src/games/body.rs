//! All that was played in a stored game, beyond what its summary holds.

use std::collections::BTreeMap;

use ai_api::{Cell, Rules, notation};
use inarow_game::{Details, Game, NodeId, Notes, Opening, TimeControl, Tree};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::{Filing, GameId, SavedGame, Summary};

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Body {
    /// The set-up and the main line.
    position: String,
    /// The time of each move. In schema 2 those of the variations follow.
    #[serde(skip_serializing_if = "is_default")]
    times_ms: Vec<Option<u32>>,
    #[serde(skip_serializing_if = "is_default")]
    white_began: bool,
    #[serde(skip_serializing_if = "is_default")]
    date: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    time_control: Option<TimeControl>,
    #[serde(skip_serializing_if = "is_default")]
    pending_ms: u32,
    #[serde(skip_serializing_if = "is_default")]
    seed: Option<u64>,
    #[serde(skip_serializing_if = "is_default")]
    opening_plies: usize,
    #[serde(skip_serializing_if = "is_default")]
    opening: Option<Opening>,
    #[serde(skip_serializing_if = "is_default")]
    red_began: bool,
    #[serde(skip_serializing_if = "is_default")]
    imported: bool,
    #[serde(skip_serializing_if = "is_default")]
    taught: Vec<String>,
    /// Only in schema 2: each further move in the order of [`Tree::walk`], with the number of
    /// moves before it.
    #[serde(skip_serializing)]
    variations: Vec<(usize, Cell)>,
    /// Only in schema 2: by the move's number in that order, from 1. The game's are under 0.
    #[serde(skip_serializing)]
    notes: BTreeMap<usize, Notes>,
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

impl Body {
    pub fn of(SavedGame { game, filing }: &SavedGame) -> Body {
        let tree = game.tree();
        let mut times_ms: Vec<_> = tree.main_line().map(|id| tree.time_ms(id)).collect();
        if times_ms.iter().all(Option::is_none) {
            times_ms.clear();
        }
        Body {
            position: notation::format_position(game.board()),
            times_ms,
            white_began: game.details().white_began,
            date: game.details().date.clone(),
            time_control: game.details().time_control,
            pending_ms: game.details().pending_ms,
            seed: game.details().seed,
            opening_plies: game.details().opening_plies,
            opening: game.opening(),
            red_began: filing.red_began,
            imported: filing.imported,
            taught: filing.taught.clone(),
            ..Body::default()
        }
    }

    /// The game without variations and notes.
    pub fn played(
        &self,
        summary: Summary,
        id: GameId,
        played_at: u64,
    ) -> ai_api::Result<SavedGame> {
        let mut game = Game::from(notation::parse(summary.rules, &self.position)?);
        game.set_times(self.times_ms.iter().copied());
        game.set_players(summary.players);
        if let Some(ending) = summary.ending {
            game.declare(ending);
        }
        *game.details_mut() = Details {
            white_began: self.white_began,
            date: self.date.clone(),
            time_control: self.time_control,
            pending_ms: self.pending_ms,
            seed: self.seed,
            opening_plies: self.opening_plies,
            aids: summary.aids,
        };
        if let Some(opening) = &self.opening {
            game.follow_opening(opening);
        }
        let filing = Filing {
            id,
            played_at,
            state: summary.state.unwrap_or_default(),
            red_began: self.red_began,
            imported: self.imported,
            taught: self.taught.clone(),
        };
        Ok(SavedGame { game, filing })
    }

    /// What a person wrote or opened, which schema 2 kept here among the moves that were played.
    pub fn tree_of_schema_2(self, rules: Rules) -> ai_api::Result<Tree> {
        if !self.imported && self.variations.is_empty() && self.notes.is_empty() {
            return Ok(Tree::default());
        }
        let board = notation::parse(rules, &self.position)?;
        let mut notes = self.notes;
        let mut tree = Tree::default();
        if let Some(notes) = notes.remove(&0) {
            *tree.notes_mut(NodeId::ROOT) = notes;
        }
        let mut path = vec![NodeId::ROOT];
        let moves = board.moves().iter().copied().enumerate().chain(self.variations);
        for (index, (ply, cell)) in moves.enumerate() {
            let parent = *path.get(ply).ok_or("a variation begins nowhere")?;
            let id = tree.add(parent, cell, self.times_ms.get(index).copied().flatten());
            if let Some(notes) = notes.remove(&(index + 1)) {
                *tree.notes_mut(id) = notes;
            }
            path.truncate(ply + 1);
            path.push(id);
        }
        Ok(Game::with_tree(Game::from(board).board_at(0), tree)?.tree().without_main_line())
    }
}

/// A number that is the same for the same game, in every run and every release.
pub fn fingerprint(game: &Game) -> u64 {
    let facts = (
        game.rules(),
        notation::format_position(game.board()),
        game.players(),
        game.ending(),
        &game.details().date,
        game.tree(),
    );
    let digest = Sha256::digest(serde_json::to_vec(&facts).unwrap_or_default());
    digest[..8].iter().fold(0, |number, &byte| number << 8 | u64::from(byte))
}
