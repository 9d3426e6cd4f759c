//! All of a stored game that its summary does not hold.

use std::collections::BTreeMap;

use ai_api::{Cell, notation};
use serde::{Deserialize, Serialize};

use super::{Filing, GameId, SavedGame, Summary};
use crate::game::{Game, NodeId, Notes, Opening, TimeControl, Tree};

/// Moves are counted in the order of [`Tree::walk`].
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Body {
    /// The set-up and the main line.
    position: String,
    /// Each further move, with the number of moves before it.
    #[serde(skip_serializing_if = "is_default")]
    variations: Vec<(usize, Cell)>,
    #[serde(skip_serializing_if = "is_default")]
    times_ms: Vec<Option<u32>>,
    /// By the move's number, from 1. Those of the game are under 0.
    #[serde(skip_serializing_if = "is_default")]
    notes: BTreeMap<usize, Notes>,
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
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

impl Body {
    pub fn of(SavedGame { game, filing }: &SavedGame) -> Body {
        let tree = game.tree();
        let ids = || tree.walk().map(|(_, id)| id);
        let is_timed = ids().any(|id| tree.time_ms(id).is_some());
        let notes = [NodeId::ROOT].into_iter().chain(ids()).map(|id| tree.notes(id)).enumerate();
        let variations = tree.walk().skip(game.board().moves().len());
        Body {
            position: notation::format_position(game.board()),
            variations: variations.map(|(ply, id)| (ply, tree.cell(id))).collect(),
            times_ms: ids().filter(|_| is_timed).map(|id| tree.time_ms(id)).collect(),
            notes: notes
                .filter(|(_, notes)| !is_default(*notes))
                .map(|(number, notes)| (number, notes.clone()))
                .collect(),
            white_began: game.white_began,
            date: game.date.clone(),
            time_control: game.time_control,
            pending_ms: game.pending_ms,
            seed: game.seed,
            opening_plies: game.opening_plies,
            opening: game.opening.clone(),
            red_began: filing.red_began,
            imported: filing.imported,
            taught: filing.taught.clone(),
        }
    }

    pub fn into_game(
        mut self,
        summary: Summary,
        id: GameId,
        changed: u64,
    ) -> ai_api::Result<SavedGame> {
        let mut board = notation::parse(summary.rules, &self.position)?;
        let (mut tree, mut path) = (Tree::default(), vec![NodeId::ROOT]);
        let mut note = |tree: &mut Tree, number, id| {
            self.notes.remove(&number).into_iter().for_each(|notes| *tree.notes_mut(id) = notes);
        };
        note(&mut tree, 0, NodeId::ROOT);
        let moves = board.moves().iter().copied().enumerate().chain(self.variations);
        for (index, (ply, cell)) in moves.enumerate() {
            let parent = *path.get(ply).ok_or("a variation begins nowhere")?;
            let id = tree.add(parent, cell, self.times_ms.get(index).copied().flatten());
            note(&mut tree, index + 1, id);
            path.splice(ply + 1.., [id]);
        }
        while board.undo().is_some() {}

        let mut game = Game::with_tree(board, tree)?;
        game.seat(summary.players);
        summary.ending.into_iter().for_each(|ending| game.declare(ending));
        (game.white_began, game.date, game.aids) = (self.white_began, self.date, summary.aids);
        (game.time_control, game.pending_ms) = (self.time_control, self.pending_ms);
        (game.seed, game.opening_plies, game.opening) =
            (self.seed, self.opening_plies, self.opening);
        let Body { red_began, imported, taught, .. } = self;
        let state = summary.state.unwrap_or_default();
        Ok(SavedGame { game, filing: Filing { id, changed, state, red_began, imported, taught } })
    }
}
