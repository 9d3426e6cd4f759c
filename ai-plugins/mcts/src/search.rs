//! The tree, and the four phases that grow it: selection, expansion, simulation and backing up.

use ai_api::{Board, Cell, Outcome, Request, SearchStep, Side, Worth};
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};

const ROOT: usize = 0;

/// A position in the tree.
struct Node {
    /// The move that leads here. The root has none.
    cell: Option<Cell>,
    children: Vec<usize>,
    /// The moves that have no child yet, in random order.
    untried: Vec<Cell>,
    /// The playouts that went through here.
    visits: u64,
    /// What those playouts gave the side that moves at the root: 1 for a win, and ½ for a draw.
    points: f64,
}

impl Node {
    fn mean(&self) -> f64 {
        self.points / self.visits as f64
    }
}

pub struct Tree {
    nodes: Vec<Node>,
    /// The tree stops growing here, so that it keeps to the budget's memory.
    most_nodes: usize,
    /// The position at the root. Each playout moves on it, and then takes its moves back.
    board: Board,
    own_side: Side,
    exploration: f64,
    rng: Xoshiro256PlusPlus,
}

impl Tree {
    pub fn new(request: &Request, exploration: f64) -> Tree {
        let board = request.board.clone();
        // A vector may have twice the room that it uses.
        let node_bytes = 2 * (size_of::<Node>() + size_of::<Cell>() * board.legal_moves().count());
        let mut tree = Tree {
            nodes: Vec::new(),
            most_nodes: (request.budget.memory as usize / node_bytes).max(2),
            own_side: board.to_move(),
            board,
            exploration,
            rng: Xoshiro256PlusPlus::seed_from_u64(request.seed),
        };
        tree.add_node(None);
        tree
    }

    pub fn run_one_playout(&mut self, watcher: &mut dyn FnMut(SearchStep)) {
        let moves_at_root = self.board.moves().len();
        let mut path = self.select();
        path.extend(self.expand(path[path.len() - 1]));
        let points = self.simulate();

        // Backing up: each position on the path learns the result, the deepest first.
        let line = &self.board.moves()[moves_at_root..];
        for (depth, &index) in path.iter().enumerate().rev() {
            let node = &mut self.nodes[index];
            node.visits += 1;
            node.points += points;
            let worth = Worth::Value(node.mean());
            watcher(SearchStep { line: &line[..depth], worth, visits: node.visits });
        }
        while self.board.moves().len() > moves_at_root {
            self.board.undo();
        }
    }

    /// The count of visits is steadier than the mean, which a few lucky playouts can raise.
    pub fn most_visited_move(&self) -> Option<Cell> {
        let children = self.nodes[ROOT].children.iter().map(|&child| &self.nodes[child]);
        children.max_by_key(|child| child.visits)?.cell
    }

    /// Selection: goes down from the root, for as long as every move of a position has been tried.
    fn select(&mut self) -> Vec<usize> {
        let mut path = vec![ROOT];
        let mut index = ROOT;
        while self.nodes[index].untried.is_empty()
            && let Some(child) = self.most_urgent_child(index)
            && let Some(cell) = self.nodes[child].cell
        {
            self.board.play(cell);
            path.push(child);
            index = child;
        }
        path
    }

    /// UCB1: a move is urgent if it has done well for the side that makes it, or has had few tries.
    fn most_urgent_child(&self, index: usize) -> Option<usize> {
        let parent = &self.nodes[index];
        let log_of_visits = (parent.visits as f64).ln();
        let is_own_turn = self.board.to_move() == self.own_side;
        let urgency = |child: usize| {
            let child = &self.nodes[child];
            let success = if is_own_turn { child.mean() } else { 1.0 - child.mean() };
            success + self.exploration * (log_of_visits / child.visits as f64).sqrt()
        };
        let rated = parent.children.iter().map(|&child| (urgency(child), child));
        rated.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, child)| child)
    }

    /// Expansion: makes one untried move, and adds its position to the tree.
    fn expand(&mut self, index: usize) -> Option<usize> {
        if self.nodes.len() >= self.most_nodes {
            return None;
        }
        let cell = self.nodes[index].untried.pop()?;
        self.board.play(cell);
        let child = self.add_node(Some(cell));
        self.nodes[index].children.push(child);
        Some(child)
    }

    /// Simulation: plays at random to the end of the game, and returns our points.
    fn simulate(&mut self) -> f64 {
        loop {
            match self.board.outcome() {
                Some(Outcome::Win(winner)) if winner == self.own_side => return 1.0,
                Some(Outcome::Win(_)) => return 0.0,
                Some(Outcome::Draw) => return 0.5,
                None => {
                    let cell = self.random_move();
                    self.board.play(cell);
                }
            }
        }
    }

    /// Draws places until one is free, which is much quicker than listing the free ones.
    fn random_move(&mut self) -> Cell {
        let rules = self.board.rules();
        loop {
            let column = self.rng.random_range(0..rules.width());
            let cell = if rules.gravity() {
                self.board.landing(column)
            } else {
                Some(Cell::new(column, self.rng.random_range(0..rules.height())))
            };
            if let Some(cell) = cell
                && self.board.get(cell).is_none()
            {
                return cell;
            }
        }
    }

    /// Adds a node for the position on the board.
    fn add_node(&mut self, cell: Option<Cell>) -> usize {
        let mut untried: Vec<Cell> = self.board.fair_moves().collect();
        untried.shuffle(&mut self.rng);
        self.nodes.push(Node { cell, children: Vec::new(), untried, visits: 0, points: 0.0 });
        self.nodes.len() - 1
    }
}
