//! A game, its players, and the referee that conducts it. Nothing here does I/O.

pub mod boards;
mod clock;
mod ending;
mod engine_spec;
pub mod form;
pub mod gomocup;
mod notes;
mod opening;
mod player;
mod referee;
mod result;
mod seeds;
#[cfg(test)]
mod tests;
mod tree;

use self::boards::take_back_to;
use ai_api::{Board, BySide, Cell, IllegalMove, Rules, Side};
pub use clock::{Clock, TimeControl, whole_ms};
pub use ending::{Ending, Reason};
pub use engine_spec::{EngineSpec, MAX_ID_BYTES, SpecError, is_id};
pub use notes::{Mark, Notes};
pub use opening::{Choice, Opening, OpeningRule, PRO_DISTANCE, Refusal, Step, Task, Turn};
pub use player::{Agent, Player, lone_person};
pub use referee::{Action, Referee};
pub use result::{GameResult, Tally};
pub use seeds::Seeds;
use serde::{Deserialize, Serialize};
pub use tree::{Branch, NodeId, Tree, TreeEdit};

/// A game, finished or not. Every move in it is legal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    /// At the end of the main line.
    board: Board,
    tree: Tree,
    /// An ending that the board does not show.
    declared: Option<Ending>,
    /// Each one short, plain line. With `agents` they make the [`players`](Game::players); they
    /// lie apart because most files give names alone.
    pub names: BySide<Option<String>>,
    pub agents: BySide<Agent>,
    /// The first side has the white stones, as in some files.
    pub white_began: bool,
    /// As a file spells it; by convention `2026-03-14`.
    pub date: Option<String>,
    pub time_control: Option<TimeControl>,
    /// What the side to move has spent on a move that it has not made.
    pub pending_ms: u32,
    /// The engines' chance: the seeds of its moves are drawn in turn from [`Seeds::new`] of it.
    pub seed: Option<u64>,
    /// How many of the first moves an opening imposed.
    pub opening_plies: usize,
    /// The rule that its first moves follow. See [`Game::turn`].
    pub opening: Option<Opening>,
    pub aids: Aids,
}

/// The help that was had in a game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Aids {
    /// A hint, or the analysis.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub hints: bool,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub undo: bool,
    /// It was played on from a position out of a file or a review.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub set_up: bool,
}

impl Aids {
    pub fn any(self) -> bool {
        self != Aids::default()
    }
}

/// The game whose set-up and moves are the board's.
impl From<Board> for Game {
    fn from(board: Board) -> Game {
        let mut tree = Tree::default();
        board.moves().iter().fold(NodeId::ROOT, |parent, &cell| tree.add(parent, cell, None));
        Game::of_parts(board, tree)
    }
}

impl Game {
    pub fn new(rules: Rules) -> Game {
        Board::new(rules).into()
    }

    /// The game that `tree` plays from `start`, a board with no moves.
    pub fn with_tree(start: Board, mut tree: Tree) -> Result<Game, IllegalMove> {
        tree.check_moves(start.clone())?;
        tree.merge_repeated_moves();
        let mut end = start;
        for id in tree.main_line() {
            end.play(tree.cell(id));
        }
        Ok(Game::of_parts(end, tree))
    }

    /// For a reader that has played every move of `tree`. `end` is where its main line leads.
    pub fn with_played_tree(end: Board, mut tree: Tree) -> Game {
        tree.end_main_line_at(end.moves().len());
        tree.merge_repeated_moves();
        let game = Game::of_parts(end, tree);
        debug_assert_eq!(Game::with_tree(game.board_at(0), game.tree.clone()).as_ref(), Ok(&game));
        game
    }

    /// This game with the variations and notes of `tree` in place of its own. Every move of `tree`
    /// must be legal from this game's start. It costs as much as the main line is long.
    #[must_use]
    pub fn annotated_with(&self, tree: &Tree) -> Game {
        let mut tree = tree.without_main_line();
        for id in self.tree.main_line() {
            tree.lengthen_main_line(self.tree.cell(id), self.tree.time_ms(id));
        }
        Game { tree, ..self.clone() }
    }

    /// This game without its variations and notes.
    #[must_use]
    pub fn bare(&self) -> Game {
        self.annotated_with(&Tree::default())
    }

    fn of_parts(board: Board, tree: Tree) -> Game {
        Game {
            board,
            tree,
            declared: None,
            names: BySide::default(),
            agents: BySide::default(),
            white_began: false,
            date: None,
            time_control: None,
            pending_ms: 0,
            seed: None,
            opening_plies: 0,
            opening: None,
            aids: Aids::default(),
        }
    }

    pub fn rules(&self) -> Rules {
        self.board.rules()
    }

    /// The position at the end of the main line.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The position after the first `plies` moves of the main line.
    pub fn board_at(&self, plies: usize) -> Board {
        let mut board = self.board.clone();
        take_back_to(&mut board, plies);
        board
    }

    pub fn tree(&self) -> &Tree {
        &self.tree
    }

    pub fn notes_mut(&mut self, id: NodeId) -> &mut Notes {
        self.tree.notes_mut(id)
    }

    /// Says how long each move of the main line took, from the first on.
    pub fn set_times(&mut self, times_ms: impl IntoIterator<Item = Option<u32>>) {
        let moves: Vec<NodeId> = self.tree.main_line().collect();
        moves.into_iter().zip(times_ms).for_each(|(id, time)| self.tree.set_time_ms(id, time));
    }

    pub fn players(&self) -> BySide<Player> {
        BySide::from_fn(|side| Player {
            name: self.names[side].clone(),
            agent: self.agents[side].clone(),
        })
    }

    pub fn seat(&mut self, BySide { first, second }: BySide<Player>) {
        self.names = BySide::new(first.name, second.name);
        self.agents = BySide::new(first.agent, second.agent);
    }

    pub fn ending(&self) -> Option<Ending> {
        Ending::shown_by(&self.board).or_else(|| self.declared.clone())
    }

    pub fn is_over(&self) -> bool {
        self.board.outcome().is_some() || self.declared.is_some()
    }

    /// Whether there is nothing to it yet: no stone, and no ending.
    pub fn is_blank(&self) -> bool {
        self.board.stone_count() == 0 && !self.is_over()
    }

    pub fn result_for(&self, side: Side) -> Option<GameResult> {
        Some(self.ending()?.result_for(side))
    }

    /// Ends the game off the board. An ending that the board shows outranks it.
    pub fn declare(&mut self, ending: Ending) {
        self.declared = Some(ending).filter(|_| self.board.outcome().is_none());
    }

    /// Adds a move, which in renju may be [`Cell::PASS`], to the main line. Unlike
    /// [`take`](Game::take), it knows no opening rule.
    pub fn play(&mut self, cell: Cell, time_ms: Option<u32>) -> Result<(), IllegalMove> {
        if self.declared.is_some() {
            return Err(IllegalMove::GameOver);
        }
        self.board.try_play(cell)?;
        self.tree.lengthen_main_line(cell, time_ms);
        self.pending_ms = 0;
        Ok(())
    }

    /// Goes back to the start of the turn after `plies` moves, with the game not ended. A choice
    /// that was made at that point stands. The moves stay as a variation if anything hangs from them.
    pub fn take_back_to(&mut self, plies: usize) {
        take_back_to(&mut self.board, plies);
        self.tree.take_back_to(plies);
        (self.declared, self.pending_ms) = (None, 0);
        self.opening_plies = self.opening_plies.min(plies);
        self.drop_choices_after(plies);
    }
}
