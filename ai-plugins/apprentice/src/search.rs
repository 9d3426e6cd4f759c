//! Looking ahead: alpha-beta search, in which the network orders the moves and judges the leaves.

use ai_api::{Cell, Host, Outcome, Request, stone_key};
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::SliceRandom;

use crate::network::{Network, Rated, Scratch, value};
use crate::position::Position;
use crate::self_play::last_resort;

/// How many of a position's moves are tried, the best-looking first.
const BEAM: usize = 10;
const MOST_PLIES: u32 = 60;
/// The value of a win that the search has seen. It outranks any guess, and loses `A_PLY` a ply.
const WIN: f32 = 2.0;
const A_PLY: f32 = 0.001;
/// A move is searched one ply less for each such step that its score is below the best move's.
const SCORE_A_PLY: f32 = 0.3;
/// When all moves but one score below this, that one is forced, and costs no depth.
const HOPELESS: f32 = -1.2;
const NODES_BETWEEN_POLLS: u64 = 16;
const TABLE_ENTRIES: usize = 1 << 16;

#[derive(Clone, Copy, Debug)]
pub struct Valued {
    pub cell: Cell,
    pub value: f32,
}

/// What an earlier visit to a position found.
#[derive(Clone, Copy)]
struct Entry {
    key: u64,
    depth: u32,
    best: Cell,
    at_least: f32,
    at_most: f32,
}

pub struct Search<'a> {
    network: &'a Network,
    request: &'a Request<'a>,
    host: &'a dyn Host,
    position: Position<'a>,
    /// The key of the stones that the search has played.
    key: u64,
    table: Vec<Option<Entry>>,
    nodes: u64,
    cells: Vec<Cell>,
    rated: Vec<Rated>,
    scratch: Scratch,
}

impl<'a> Search<'a> {
    pub fn new(network: &'a Network, request: &'a Request<'a>, host: &'a dyn Host) -> Search<'a> {
        let position = Position::new(&network.layout, request.board.clone());
        Search {
            network,
            request,
            host,
            position,
            key: 0,
            table: Vec::new(),
            nodes: 0,
            cells: Vec::new(),
            rated: Vec::new(),
            scratch: Scratch::default(),
        }
    }

    /// Searches ever deeper, as far as the level goes. After each depth `report` gets that depth,
    /// the nodes, and moves with the best first. Only with `values_all` are the others' values
    /// exact.
    pub fn deepen(mut self, values_all: bool, mut report: impl FnMut(u32, u64, &[Valued])) {
        let mut moves = self.instinct();
        report(1, 1, &moves);
        let board = self.request.board;
        let free = (board.rules().cell_count() - board.stone_count()) as u32;
        let deepest = match self.request.level {
            "instinct" => return,
            "careful" => 3,
            _ => MOST_PLIES.min(2 * free),
        };
        moves.truncate(BEAM);
        self.table = vec![None; TABLE_ENTRIES.min(BEAM.saturating_pow(deepest))];
        for depth in 2..=deepest {
            let mut alpha = -WIN;
            for index in 0..moves.len() {
                let Some(found) = self.try_move(moves[index].cell, depth - 1, alpha, WIN, 0) else {
                    // A move that has already beaten the best of the depth before is still good.
                    if index > 1 && !values_all {
                        report(depth, self.nodes, &moves);
                    }
                    return;
                };
                moves[index].value = found;
                moves[..=index].sort_by(|a, b| b.value.total_cmp(&a.value));
                if !values_all {
                    alpha = alpha.max(found);
                }
            }
            report(depth, self.nodes, &moves);
            if moves[0].value.abs() > 1.0 || moves.len() == 1 {
                return;
            }
        }
    }

    /// Every fair move by the network alone. It does not even ask the rules whether a move wins.
    fn instinct(&mut self) -> Vec<Valued> {
        self.cells = self.request.board.fair_moves().collect();
        self.cells.shuffle(&mut Xoshiro256PlusPlus::seed_from_u64(self.request.seed));
        self.network.rate(&self.position, &self.cells, &mut self.scratch, &mut self.rated);
        self.rated.sort_by(|a, b| b.score.total_cmp(&a.score));
        self.rated
            .iter()
            .map(|rated| Valued { cell: rated.cell, value: value(rated.score) })
            .collect()
    }

    /// The value of `cell` to the side that plays it, with `depth` plies to follow. `None` if the
    /// time is up.
    fn try_move(&mut self, cell: Cell, depth: u32, alpha: f32, beta: f32, ply: u32) -> Option<f32> {
        let side = self.position.board().to_move();
        self.position.play(cell);
        self.key ^= stone_key(cell, side);
        let found = match self.position.board().outcome() {
            // No foul is tried, so the winner is the side that moved.
            Some(Outcome::Win(_)) => Some(WIN - A_PLY * ply as f32),
            Some(Outcome::Draw) => Some(0.0),
            None => self.node(depth, -beta, -alpha, ply + 1).map(|reply| -reply),
        };
        self.key ^= stone_key(cell, side);
        self.position.undo();
        found
    }

    /// The value of the position to the side to move.
    fn node(&mut self, depth: u32, alpha: f32, beta: f32, ply: u32) -> Option<f32> {
        self.nodes += 1;
        if self.nodes >= self.request.budget.most_nodes()
            || self.nodes.is_multiple_of(NODES_BETWEEN_POLLS) && self.host.should_stop()
        {
            return None;
        }
        let slot = (self.key % self.table.len() as u64) as usize;
        let known = self.table[slot].filter(|entry| entry.key == self.key);
        if let Some(entry) = known
            && entry.depth >= depth
        {
            if entry.at_least >= beta || entry.at_least == entry.at_most {
                return Some(entry.at_least);
            }
            if entry.at_most <= alpha {
                return Some(entry.at_most);
            }
        }

        let (mut moves, count) = self.best_looking();
        let moves = &mut moves[..count];
        let board = self.position.board();
        let Rated { cell: favourite, score: top } = moves[0];
        if favourite != Cell::PASS && board.would_win(favourite, board.to_move()) {
            return Some(WIN - A_PLY * ply as f32);
        }
        let is_forced = top > HOPELESS && moves.get(1).is_none_or(|next| next.score < HOPELESS);
        let depth_left = depth - u32::from(!is_forced);
        if depth_left == 0 || ply >= MOST_PLIES {
            return Some(value(top));
        }
        if let Some(entry) = known
            && let Some(index) = moves.iter().position(|rated| rated.cell == entry.best)
        {
            moves[..=index].rotate_right(1);
        }

        let mut best = -WIN;
        let mut best_cell = favourite;
        for (index, &Rated { cell, score }) in moves.iter().enumerate() {
            let floor = alpha.max(best);
            let cut = if index == 0 { 0 } else { ((top - score) / SCORE_A_PLY) as u32 };
            let mut found = match depth_left.saturating_sub(cut) {
                0 => value(score),
                reduced => self.try_move(cell, reduced, floor, beta, ply)?,
            };
            if cut > 0 && found > floor {
                found = self.try_move(cell, depth_left, floor, beta, ply)?;
            }
            if found > best {
                best = found;
                best_cell = cell;
            }
            if best >= beta {
                break;
            }
        }
        let at_least = if best > alpha { best } else { -WIN };
        let at_most = if best < beta { best } else { WIN };
        self.table[slot] = Some(Entry { key: self.key, depth, best: best_cell, at_least, at_most });
        Some(best)
    }

    /// The best-looking fair moves, the best first, and their number, which is at least 1.
    fn best_looking(&mut self) -> ([Rated; BEAM], usize) {
        self.position.candidates(&mut self.cells);
        self.network.rate(&self.position, &self.cells, &mut self.scratch, &mut self.rated);
        self.rated.sort_unstable_by(|a, b| b.score.total_cmp(&a.score));
        let board = self.position.board();
        let mut count = 0;
        let mut moves = [Rated { cell: Cell::PASS, score: 0.0 }; BEAM];
        for &fair in self.rated.iter().filter(|rated| !board.is_forbidden(rated.cell)).take(BEAM) {
            moves[count] = fair;
            count += 1;
        }
        if count == 0 {
            moves[0].cell = last_resort(board);
            count = 1;
        }
        (moves, count)
    }
}
