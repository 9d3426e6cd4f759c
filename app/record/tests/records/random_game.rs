//! Games with everything that a [`Game`] can hold.

use ai_api::{Board, BySide, Cell, Rules, SetUp, Side};
use inarow_game::{
    Agent, Aids, Clock, Ending, Game, Mark, NodeId, Notes, Reason, TimeControl, Tree,
};
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::{IndexedRandom, IteratorRandom};
use rand::{RngExt, SeedableRng};

/// Lines of text, some of which look like a part of a format.
const LINES: [&str; 8] =
    ["Ann", "(;B[aa])", "a]b\\", "h8 i9 j7", "Аня: №1", "solver:hard", "1.5", "# game: five"];
const PARAGRAPHS: [&str; 3] = ["two\nlines ", "\t] ;B[aa] \\:", "\nPiskvorky 9x9\n"];

pub struct Chance(Xoshiro256PlusPlus);

impl Chance {
    pub fn new(seed: u64) -> Chance {
        Chance(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    pub fn rules(&mut self) -> Rules {
        let longest = self.pick(&[4, 8, 26]);
        let [width, height, line] = [(); 3].map(|()| self.0.random_range(3..=longest));
        let line = self.pick(&[5, line]).min(width.max(height));
        let rules = Rules::new(width, height, line).unwrap();
        let rules = rules.with_gravity(self.one_in(3)).with_exact(self.one_in(3));
        self.pick(&[Ok(rules), rules.with_renju(), rules.with_caro()]).unwrap_or(rules)
    }

    pub fn game(&mut self) -> Game {
        let rules = self.rules();
        self.game_of(rules)
    }

    pub fn game_of(&mut self, rules: Rules) -> Game {
        let start = self.maybe(|chance| chance.set_up(rules)).unwrap_or(Board::new(rules));
        let mut game = Game::with_tree(start.clone(), self.tree(start)).unwrap();
        game.set_names(BySide::new(self.maybe(Self::line), self.maybe(Self::line)));
        game.set_agents(BySide::new(self.agent(), self.agent()));
        let plies = game.board().moves().len();
        let details = game.details_mut();
        details.white_began = self.one_in(3);
        details.date = self.maybe(|_| "2026-03-14".to_owned());
        details.time_control = self.maybe(Self::time_control);
        details.pending_ms = self.maybe(Self::time).unwrap_or(0);
        details.seed = self.maybe(|chance| chance.0.random());
        details.opening_plies = self.0.random_range(0..=plies);
        details.aids = Aids { hints: self.one_in(3), undo: self.one_in(3), set_up: self.one_in(3) };
        if let Some(ending) = self.maybe(Self::ending) {
            game.declare(ending);
        }
        game
    }

    fn one_in(&mut self, count: u32) -> bool {
        self.0.random_ratio(1, count)
    }

    fn maybe<T>(&mut self, make: impl FnOnce(&mut Chance) -> T) -> Option<T> {
        self.one_in(2).then(|| make(self))
    }

    fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices.choose(&mut self.0).unwrap().clone()
    }

    fn line(&mut self) -> String {
        self.pick(&LINES).to_owned()
    }

    fn text(&mut self) -> String {
        self.line() + self.pick(&PARAGRAPHS)
    }

    fn time(&mut self) -> u32 {
        let most = self.pick(&[0, 2_000, 600_000, u32::MAX]);
        self.0.random_range(0..=most)
    }

    fn time_control(&mut self) -> TimeControl {
        let clock = Clock { base_ms: self.time(), increment_ms: self.time() };
        self.pick(&[TimeControl::Clock(clock), TimeControl::MoveMs(clock.base_ms)])
    }

    fn agent(&mut self) -> Agent {
        let engine = Agent::Engine(self.pick(&["solver:hard", "learner"]).parse().unwrap());
        self.pick(&[Agent::Person, Agent::Guest, engine])
    }

    fn ending(&mut self) -> Ending {
        Ending {
            winner: self.maybe(|chance| chance.pick(&Side::BOTH)),
            reason: self.maybe(|chance| chance.pick(&Reason::ALL)),
            remark: self.maybe(Self::line),
        }
    }

    fn legal_move(&mut self, board: &Board) -> Option<Cell> {
        board.legal_moves().choose(&mut self.0)
    }

    fn move_or_pass(&mut self, board: &Board) -> Option<Cell> {
        let passes = board.is_legal(Cell::PASS) && self.one_in(20);
        if passes { Some(Cell::PASS) } else { self.legal_move(board) }
    }

    fn set_up(&mut self, rules: Rules) -> Board {
        let mut filled = Board::new(rules);
        let mut stones = BySide::<Vec<Cell>>::default();
        for _ in 0..self.0.random_range(0..9) {
            let Some(cell) = self.legal_move(&filled) else { break };
            filled.play(cell);
            stones[self.pick(&Side::BOTH)].push(cell);
        }
        let set_up = SetUp::new(stones, self.pick(&Side::BOTH));
        Board::from_set_up(rules, set_up).unwrap_or(Board::new(rules))
    }

    fn tree(&mut self, mut board: Board) -> Tree {
        let mut tree = Tree::default();
        let mut path = vec![NodeId::ROOT];
        *tree.notes_mut(NodeId::ROOT) = self.notes(board.rules());
        let timed = self.one_in(2);
        let most = self.pick(&[3, 30, 300]);
        for _ in 0..self.0.random_range(1..4) {
            for _ in 0..self.0.random_range(0..most) {
                let Some(cell) = self.move_or_pass(&board) else { break };
                board.play(cell);
                let time = (timed && !self.one_in(9)).then(|| self.time());
                let id = tree.add(path[path.len() - 1], cell, time);
                if self.one_in(5) {
                    *tree.notes_mut(id) = self.notes(board.rules());
                }
                path.push(id);
            }
            path.truncate(self.0.random_range(1..=path.len()));
            while board.moves().len() >= path.len() {
                board.undo();
            }
        }
        tree
    }

    fn notes(&mut self, rules: Rules) -> Notes {
        let mark = |chance: &mut Chance| {
            let label = Mark::Label(chance.line());
            let marks = [Mark::Circle, Mark::Square, Mark::Triangle, Mark::Cross, label];
            (rules.cells().choose(&mut chance.0).unwrap(), chance.pick(&marks))
        };
        let property = |chance: &mut Chance| {
            (chance.pick(&["XZ", "EV", "N", "GC"]).to_owned(), vec![chance.line(), chance.text()])
        };
        Notes {
            comment: self.maybe(Self::text).unwrap_or_default(),
            marks: (0..3).filter_map(|_| self.maybe(mark)).collect(),
            unknown: Vec::from_iter(self.maybe(property)),
        }
    }
}
