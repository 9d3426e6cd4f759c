//! A place in a game's tree. What is shown there is read from the library.

use std::sync::{Arc, OnceLock};

use ai_api::{Board, Cell};
use inarow_game::{Game, NodeId, Notes};
use inarow_store::SavedGame;

use super::history::{History, is_open_ended};
use super::layout::Layout;
use crate::library::OpenGame;

#[derive(Debug)]
pub struct Study {
    open_game: OpenGame,
    /// The game as it was at `revision`.
    saved: SavedGame,
    revision: u64,
    /// The moves to the position on the board, and on from there to the end of its variation.
    line: Vec<NodeId>,
    board: Board,
    layout: OnceLock<Arc<Layout>>,
    pub(super) history: History,
}

impl Study {
    /// Begins at the end of the game.
    pub fn new(open_game: OpenGame) -> Study {
        let revision = open_game.revision();
        let saved = open_game.whole();
        Study {
            line: saved.game.tree().main_line().collect(),
            board: saved.game.board().clone(),
            layout: OnceLock::new(),
            history: History::default(),
            open_game,
            saved,
            revision,
        }
    }

    /// Whether the game has changed since it was last read.
    pub fn is_behind(&self) -> bool {
        self.open_game.revision() != self.revision
    }

    /// Reads the game again if it has changed, and keeps the place as far as that is still there.
    pub fn catch_up(&mut self) {
        if !self.is_behind() {
            return;
        }
        let line = self.line_moves();
        let plies = self.plies();
        self.revision = self.open_game.revision();
        self.saved = self.open_game.whole();
        self.go_to(&line);
        self.seek(plies);
    }

    pub fn open_game(&self) -> &OpenGame {
        &self.open_game
    }

    pub fn saved(&self) -> &SavedGame {
        &self.saved
    }

    /// Whether the main line is a line like any other, and no record of what somebody played.
    pub fn is_open_ended(&self) -> bool {
        is_open_ended(&self.saved)
    }

    pub fn game(&self) -> &Game {
        &self.saved.game
    }

    /// The game, or the variation in view as a game of its own, which nobody played.
    pub fn line_as_game(&self) -> SavedGame {
        if self.shared_plies() == self.line.len() {
            return self.saved.clone();
        }
        let mut game = Game::from(self.board_after(self.line.len()));
        game.details_mut().white_began = self.game().details().white_began;
        let mut filing = self.saved.filing.clone();
        filing.imported = true;
        SavedGame { game, filing }
    }

    pub fn board(&self) -> &Board {
        &self.board
    }

    pub fn line(&self) -> &[NodeId] {
        &self.line
    }

    pub(super) fn line_moves(&self) -> Vec<Cell> {
        self.game().tree().moves_to(self.node_after(self.line.len()))
    }

    pub fn plies(&self) -> usize {
        self.board.moves().len()
    }

    pub fn node(&self) -> NodeId {
        self.node_after(self.plies())
    }

    pub fn notes(&self) -> &Notes {
        self.game().tree().notes(self.node())
    }

    pub fn layout(&self) -> Arc<Layout> {
        self.layout.get_or_init(|| Arc::new(Layout::of(self.game().tree(), &self.line))).clone()
    }

    /// How many of the line's first moves were played in the game.
    pub fn shared_plies(&self) -> usize {
        let played = self.game().tree().main_line();
        self.line.iter().zip(played).take_while(|&(&shown, played)| shown == played).count()
    }

    /// Turns to the position after so many moves of the line that is shown.
    pub fn seek(&mut self, plies: usize) {
        self.board = self.board_after(plies);
    }

    /// Turns to the position after so many moves of the game as it was played.
    pub fn seek_in_game(&mut self, plies: usize) {
        self.set_line(self.game().tree().main_line().collect());
        self.seek(plies);
    }

    /// Moves along the line. One step on from the end of the game enters a variation that begins there.
    pub fn step(&mut self, steps: isize) {
        let next = self.game().tree().first_child(self.node());
        match next {
            Some(next) if steps == 1 && self.plies() == self.line.len() => self.turn_to(next),
            _ => self.seek(self.plies().saturating_add_signed(steps)),
        }
    }

    /// Follows `moves` as far as the tree has them.
    pub fn go_to(&mut self, moves: &[Cell]) {
        let tree = self.game().tree();
        let mut node = NodeId::ROOT;
        for &cell in moves {
            let Some(child) = tree.child(node, cell) else { break };
            node = child;
        }
        self.layout.take();
        self.line.clear();
        self.turn_to(node);
    }

    /// Turns to the next or an earlier alternative, at the latest move that has any.
    pub fn switch_variation(&mut self, steps: isize) {
        for ply in (0..self.plies()).rev() {
            let siblings: Vec<NodeId> = self.game().tree().children(self.node_after(ply)).collect();
            if siblings.len() > 1 {
                let place = siblings.iter().position(|&id| id == self.line[ply]).unwrap_or(0);
                let other = (place as isize + steps).rem_euclid(siblings.len() as isize);
                return self.turn_to(siblings[other as usize]);
            }
        }
    }

    /// Turns to a node. The line that is shown stays if it leads through there.
    pub(super) fn turn_to(&mut self, node: NodeId) {
        let tree = self.game().tree();
        let path = tree.path_to(node);
        let plies = path.len();
        let mut line = if self.line.starts_with(&path) { self.line.clone() } else { path };
        let mut last = line.last().copied().unwrap_or(NodeId::ROOT);
        while last != tree.main_line_end()
            && let Some(next) = tree.first_child(last)
        {
            line.push(next);
            last = next;
        }
        self.set_line(line);
        self.seek(plies);
    }

    fn set_line(&mut self, line: Vec<NodeId>) {
        if line != self.line {
            self.line = line;
            self.layout.take();
        }
    }

    fn node_after(&self, plies: usize) -> NodeId {
        plies.checked_sub(1).map_or(NodeId::ROOT, |ply| self.line[ply])
    }

    fn board_after(&self, plies: usize) -> Board {
        let mut board = self.game().board_at(0);
        for &id in self.line.iter().take(plies) {
            board.play(self.game().tree().cell(id));
        }
        board
    }
}
