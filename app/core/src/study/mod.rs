//! The Study page without its widgets: a place in a game's tree, and the changes made there.

mod editor;
mod layout;
#[cfg(test)]
mod tests;

use ai_api::{Board, Cell};
pub use editor::Editor;
pub use layout::{Layout, Spot};

use crate::game::{Game, Mark, NodeId, Notes};
use crate::store::{Filing, GameId, SavedGame, State};

#[derive(Clone, Debug)]
pub struct Study {
    saved: SavedGame,
    /// The moves to the position on the board, and on from there to the end of its variation.
    line: Vec<NodeId>,
    board: Board,
}

impl Study {
    /// At the end of the game.
    pub fn new(saved: SavedGame) -> Study {
        let game = &saved.game;
        if game.board().moves().is_empty() && !saved.filing.imported {
            // A move here would be a move in the game, so it is made in a copy.
            return Study::of_position(game.board().clone());
        }
        Study { line: game.tree().main_line().collect(), board: game.board().clone(), saved }
    }

    /// A new game, which nobody played.
    pub fn of_position(board: Board) -> Study {
        let filing = Filing {
            id: GameId::fresh(),
            state: State::PutAway,
            imported: true,
            ..Filing::default()
        };
        Study::new(SavedGame { game: board.into(), filing })
    }

    pub fn saved(&self) -> &SavedGame {
        &self.saved
    }

    pub fn game(&self) -> &Game {
        &self.saved.game
    }

    pub fn board(&self) -> &Board {
        &self.board
    }

    pub fn line(&self) -> &[NodeId] {
        &self.line
    }

    pub fn plies(&self) -> usize {
        self.board.moves().len()
    }

    pub fn node(&self) -> NodeId {
        self.node_after(self.plies())
    }

    pub fn node_after(&self, plies: usize) -> NodeId {
        plies.checked_sub(1).map_or(NodeId::ROOT, |ply| self.line[ply])
    }

    pub fn notes(&self) -> &Notes {
        self.game().tree().notes(self.node())
    }

    /// How many of the line's first moves were played in the game.
    pub fn shared_plies(&self) -> usize {
        let (tree, played) = (self.game().tree(), self.game().board().moves());
        self.line.iter().zip(played).take_while(|&(&id, &cell)| tree.cell(id) == cell).count()
    }

    /// Along the line that is shown.
    pub fn seek(&mut self, plies: usize) {
        let tree = self.saved.game.tree();
        self.board = self.game().board_at(0);
        self.line.iter().take(plies).for_each(|&id| self.board.play(tree.cell(id)));
    }

    /// Along the game as it was played.
    pub fn seek_in_game(&mut self, plies: usize) {
        self.line = self.game().tree().main_line().collect();
        self.seek(plies);
    }

    pub fn go_to(&mut self, node: NodeId) {
        let mut path = Vec::new();
        for (ply, id) in self.game().tree().walk().take_while(|_| node != NodeId::ROOT) {
            path.splice(ply.., [id]);
            if id == node {
                break;
            }
        }
        self.take_path(path);
    }

    /// Turns to the next or an earlier alternative, at the latest move that has any.
    pub fn switch_variation(&mut self, steps: isize) {
        let tree = self.game().tree();
        let forked = (0..self.plies()).rev().find_map(|ply| {
            let siblings = Vec::from_iter(tree.children(self.node_after(ply)));
            let place = siblings.iter().position(|&id| id == self.line[ply])?;
            let other = (place as isize + steps).rem_euclid(siblings.len() as isize);
            (siblings.len() > 1).then(|| [&self.line[..ply], &[siblings[other as usize]]].concat())
        });
        forked.into_iter().for_each(|path| self.take_path(path));
    }

    /// Follows the move if the tree has it, and otherwise adds it. Returns whether it was added.
    pub fn play(&mut self, cell: Cell) -> bool {
        if !self.board.is_legal(cell) {
            return false;
        }
        let mut path = self.line[..self.plies()].to_vec();
        if self.node() == self.game().last_node() && !self.is_open_ended() {
            // The game must stay as long as it was, so what follows hangs on a twin of its last move.
            let Some(last) = path.pop() else { return false };
            let (parent, cell) = (self.node_after(path.len()), self.game().tree().cell(last));
            let twin = self.moves_from(parent, cell).find(|&id| id != last);
            path.push(twin.unwrap_or_else(|| self.saved.game.branch(parent, cell)));
        }
        let parent = path.last().copied().unwrap_or(NodeId::ROOT);
        let known = self.moves_from(parent, cell).next();
        path.push(known.unwrap_or_else(|| self.saved.game.branch(parent, cell)));
        self.take_path(path);
        known.is_none()
    }

    /// The moves of a game that was played stay.
    pub fn can_delete(&self) -> bool {
        let is_played = self.game().tree().main_line().any(|id| id == self.node());
        self.plies() > 0 && (!is_played || self.is_open_ended())
    }

    /// Deletes the move on the board, and all that follows it.
    pub fn delete(&mut self) {
        if self.can_delete() {
            let before = self.board.moves()[..self.plies() - 1].to_vec();
            self.saved.game.prune(self.node());
            self.seek_in_game(0);
            before.into_iter().for_each(|cell| _ = self.play(cell));
        }
    }

    pub fn set_comment(&mut self, comment: String) {
        self.saved.game.notes_mut(self.node()).comment = comment;
    }

    /// Takes any mark off `cell`, and puts `mark` there unless it was that kind. An empty label
    /// stands for the next free letter.
    pub fn toggle_mark(&mut self, cell: Cell, mark: Mark) {
        let marks = &mut self.saved.game.notes_mut(self.node()).marks;
        let old = marks.iter().position(|(marked, _)| *marked == cell).map(|at| marks.remove(at).1);
        if old.is_none_or(|old| std::mem::discriminant(&old) != std::mem::discriminant(&mark)) {
            let mut letters = ('A'..='Z').map(|letter| Mark::Label(letter.into()));
            let free = letters.find(|letter| marks.iter().all(|(_, used)| used != letter));
            marks.extend(
                if matches!(mark, Mark::Label(_)) { free } else { Some(mark) }.map(|it| (cell, it)),
            );
        }
    }

    /// Whether the main line is a line like any other, and no record of a game played to its end.
    fn is_open_ended(&self) -> bool {
        let game = self.game();
        let is_anonymous = game.names == Default::default();
        self.saved.filing.imported
            && (!game.is_over() || is_anonymous && game.board().outcome().is_some())
    }

    fn moves_from(&self, parent: NodeId, cell: Cell) -> impl Iterator<Item = NodeId> {
        let tree = self.game().tree();
        tree.children(parent).filter(move |&id| tree.cell(id) == cell)
    }

    fn take_path(&mut self, path: Vec<NodeId>) {
        let (plies, tree) = (path.len(), self.saved.game.tree());
        if !self.line.starts_with(&path) {
            self.line = path;
        }
        while let Some(next) = tree.children(self.node_after(self.line.len())).next() {
            self.line.push(next);
        }
        self.seek(plies);
    }
}
