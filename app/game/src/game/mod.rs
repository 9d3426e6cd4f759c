//! A game: two seats, and the steps that each has taken.

mod offers;
mod progress;
mod turns;

use ai_api::{Board, BySide, Cell, IllegalMove, Rules, Side};
pub use offers::are_symmetrical;
use serde::{Deserialize, Serialize};

use crate::boards::take_back_to;
use crate::{
    Agent, Ending, GameResult, NodeId, Notes, OpeningRule, Player, Seat, Step, TakenStep,
    TimeControl, Tree,
};

/// A game, finished or not. Every move in it is legal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    /// The players in seats A and B.
    seats: [Player; 2],
    opening_rule: Option<OpeningRule>,
    steps: Vec<TakenStep>,
    /// The position that the steps lead to.
    board: Board,
    /// The moves among the steps as its main line, with variations and notes.
    tree: Tree,
    /// An ending that the board does not show, such as a resignation.
    declared: Option<Ending>,
    details: Details,
}

/// What is known about a game beyond its steps.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Details {
    /// Whether the first side has the white stones, as in some files.
    pub white_began: bool,
    /// The date as a file spells it, by convention `2026-03-14`.
    pub date: Option<String>,
    pub time_control: Option<TimeControl>,
    /// The time that the player on turn has spent on a step that they have not taken.
    pub pending_ms: u32,
    /// The number from which the seeds of the engines' moves are drawn.
    pub seed: Option<u64>,
    /// How many of the first moves a match gave to its players.
    pub opening_plies: usize,
    pub aids: Aids,
}

/// The help that a player had in a game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Aids {
    /// A hint or the analysis was shown.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub hints: bool,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub undo: bool,
    /// The game was played on from a position out of a file or a review.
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
        for &cell in board.moves() {
            tree.lengthen_main_line(cell, None);
        }
        Game::of_parts(board, tree)
    }
}

impl Game {
    pub fn new(rules: Rules) -> Game {
        Board::new(rules).into()
    }

    /// An empty board, under `rule` if that [fits](OpeningRule::fits) the game.
    pub fn opening_with(rules: Rules, rule: Option<OpeningRule>) -> Game {
        let mut game = Game::new(rules);
        game.opening_rule = rule.filter(|rule| rule.fits(rules));
        game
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

    /// Like [`with_tree`](Game::with_tree), for a reader that has checked every move of `tree`.
    /// `end` is where its main line leads.
    pub fn with_played_tree(end: Board, mut tree: Tree) -> Game {
        tree.end_main_line_at(end.moves().len());
        tree.merge_repeated_moves();
        let game = Game::of_parts(end, tree);
        debug_assert_eq!(Game::with_tree(game.board_at(0), game.tree.clone()).as_ref(), Ok(&game));
        game
    }

    fn of_parts(board: Board, tree: Tree) -> Game {
        let step = |(ply, id)| TakenStep {
            seat: Seat::starting_with(board.side_at(ply)),
            step: Step::Move(tree.cell(id)),
            time_ms: tree.time_ms(id),
        };
        Game {
            seats: Default::default(),
            opening_rule: None,
            steps: tree.main_line().enumerate().map(step).collect(),
            board,
            tree,
            declared: None,
            details: Details::default(),
        }
    }

    /// This game with the variations and notes of `tree` in place of its own. Every move of `tree`
    /// must be legal from this game's start. The cost does not depend on the size of `tree`.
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

    pub fn rules(&self) -> Rules {
        self.board.rules()
    }

    pub fn opening_rule(&self) -> Option<OpeningRule> {
        self.opening_rule
    }

    pub fn steps(&self) -> &[TakenStep] {
        &self.steps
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

    pub fn details(&self) -> &Details {
        &self.details
    }

    pub fn details_mut(&mut self) -> &mut Details {
        &mut self.details
    }

    /// Says how long each move of the main line took, from the first on.
    pub fn set_times(&mut self, times_ms: impl IntoIterator<Item = Option<u32>>) {
        let nodes: Vec<NodeId> = self.tree.main_line().collect();
        let moves = self.steps.iter_mut().filter(|taken| taken.is_move());
        for ((taken, node), time_ms) in moves.zip(nodes).zip(times_ms) {
            taken.time_ms = time_ms;
            self.tree.set_time_ms(node, time_ms);
        }
    }

    pub fn seated(&self, seat: Seat) -> &Player {
        &self.seats[seat as usize]
    }

    /// The player who has this colour now.
    pub fn player(&self, side: Side) -> &Player {
        self.seated(self.seat_of(side))
    }

    pub fn player_mut(&mut self, side: Side) -> &mut Player {
        &mut self.seats[self.seat_of(side) as usize]
    }

    /// The players by the colours that they have now.
    pub fn players(&self) -> BySide<Player> {
        BySide::from_fn(|side| self.player(side).clone())
    }

    /// The players by the colours that they had before any swap.
    pub fn starting_players(&self) -> BySide<Player> {
        BySide::from_fn(|side| self.seated(Seat::starting_with(side)).clone())
    }

    pub fn names(&self) -> BySide<Option<String>> {
        BySide::from_fn(|side| self.player(side).name.clone())
    }

    pub fn set_players(&mut self, players: BySide<Player>) {
        *self.player_mut(Side::First) = players.first;
        *self.player_mut(Side::Second) = players.second;
    }

    pub fn set_names(&mut self, names: BySide<Option<String>>) {
        self.player_mut(Side::First).name = names.first;
        self.player_mut(Side::Second).name = names.second;
    }

    pub fn set_agents(&mut self, agents: BySide<Agent>) {
        self.player_mut(Side::First).agent = agents.first;
        self.player_mut(Side::Second).agent = agents.second;
    }

    pub fn ending(&self) -> Option<Ending> {
        Ending::shown_by(&self.board).or_else(|| self.declared.clone())
    }

    pub fn is_over(&self) -> bool {
        self.board.outcome().is_some() || self.is_declared_over()
    }

    /// Whether the game has an ending that the board does not show.
    pub fn is_declared_over(&self) -> bool {
        self.declared.is_some()
    }

    /// Whether the game has no stone and no ending.
    pub fn is_blank(&self) -> bool {
        self.board.stone_count() == 0 && !self.is_over()
    }

    pub fn result_for(&self, side: Side) -> Option<GameResult> {
        Some(self.ending()?.result_for(side))
    }

    /// Ends the game off the board, unless it has ended on the board.
    pub fn declare(&mut self, ending: Ending) {
        if self.board.outcome().is_none() {
            self.declared = Some(ending);
        }
    }

    /// Adds a move to the main line. Unlike [`take`](Game::take), it enforces no opening rule.
    pub fn play(&mut self, cell: Cell, time_ms: Option<u32>) -> Result<(), IllegalMove> {
        if self.is_declared_over() {
            return Err(IllegalMove::GameOver);
        }
        let seat = self.seat_to_place(self.board.to_move());
        self.board.try_play(cell)?;
        self.tree.lengthen_main_line(cell, time_ms);
        self.steps.push(TakenStep { seat, step: Step::Move(cell), time_ms });
        self.details.pending_ms = 0;
        Ok(())
    }

    /// Takes back any ending, and all moves but the first `plies`. A choice that was made right after
    /// those stands.
    pub fn take_back_to(&mut self, plies: usize) {
        let mut moves = (0..).zip(&self.steps).filter(|(_, it)| it.is_move());
        let kept = moves.nth(plies).map_or(self.steps.len(), |(index, _)| index);
        self.keep_steps(kept);
    }

    /// Takes back any ending, and all steps but the first `count`. Moves that are taken back stay
    /// as a variation if anything hangs from them.
    pub fn keep_steps(&mut self, count: usize) {
        self.steps.truncate(count);
        let plies = self.steps.iter().filter(|taken| taken.is_move()).count();
        take_back_to(&mut self.board, plies);
        self.tree.take_back_to(plies);
        self.declared = None;
        self.details.pending_ms = 0;
        self.details.opening_plies = self.details.opening_plies.min(plies);
    }
}
