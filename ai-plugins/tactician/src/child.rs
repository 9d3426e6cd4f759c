//! The lowest levels, which play as a small child does. They know no patterns, only unbroken runs
//! of stones, and look along them without a thought for what comes next.

use ai_api::{Board, Cell, Direction, Side};
use rand::seq::{IndexedRandom, IteratorRandom};
use rand::{Rng, RngExt};

/// The chances, on one move, of looking along a row or a column, and along a diagonal.
struct Alertness {
    straight: f64,
    diagonal: f64,
}

const TO_OWN_STONES: Alertness = Alertness { straight: 0.92, diagonal: 0.5 };
const TO_THEIR_STONES: Alertness = Alertness { straight: 0.5, diagonal: 0.18 };

/// The urge to make a run of one to five stones, by whether one of its ends is free or both are.
const BUILDING: [[f64; 2]; 5] = [[0.0, 0.0], [1.0, 4.0], [6.0, 12.0], [60.0, 200.0], [1e7, 1e7]];
/// The urge to take the cell where the opponent would make such a run.
const BLOCKING: [[f64; 2]; 5] = [[0.0, 0.0], [0.5, 1.0], [2.0, 4.0], [15.0, 100.0], [1e5, 1e5]];
/// How much stronger an urge is for a cell beside one of the last two stones.
const NEARBY: f64 = 3.0;
/// The chance of a move is its urge to this power.
const FOCUS: i32 = 2;

/// How far from the opponent's last stone an absent-minded move may lie.
const IDLE_REACH: u8 = 2;

/// Chooses a move, unless the game is over. `attention` is the chance that it looks at any line.
pub fn choose(board: &Board, attention: f64, rng: &mut impl Rng) -> Option<Cell> {
    if !rng.random_bool(attention)
        && let Some(cell) = idle_move(board, rng)
    {
        return Some(cell);
    }
    let own = board.to_move();
    let building = TO_OWN_STONES.directions(rng);
    let blocking = TO_THEIR_STONES.directions(rng);
    let latest = Side::BOTH.map(|owner| board.stones().filter(|&(_, side)| side == owner).last());
    let weigh = |cell: Cell| {
        let build = building.iter().map(|&way| urge(board, cell, way, own, &BUILDING));
        let block = blocking.iter().map(|&way| urge(board, cell, way, !own, &BLOCKING));
        let total: f64 = build.chain(block).sum();
        let is_nearby = latest.iter().flatten().any(|&(stone, _)| stone.distance(cell) == 1);
        // The weight is never 0, so that there is a move even where no line is left to make.
        let total = if is_nearby { NEARBY * (total + 1.0) } else { total + 1e-3 };
        (cell, total.powi(FOCUS))
    };
    let moves: Vec<(Cell, f64)> = board.fair_moves().map(weigh).collect();
    moves.choose_weighted(rng, |&(_, weight)| weight).ok().map(|&(cell, _)| cell)
}

/// Any free cell near the opponent's last stone.
fn idle_move(board: &Board, rng: &mut impl Rng) -> Option<Cell> {
    let (watched, _) = board.stones().filter(|&(_, side)| side != board.to_move()).last()?;
    board.fair_moves().filter(|cell| cell.distance(watched) <= IDLE_REACH).choose(rng)
}

impl Alertness {
    /// The directions that it looks along this time.
    fn directions(&self, rng: &mut impl Rng) -> Vec<Direction> {
        let chance = |direction| match direction {
            Direction::Horizontal | Direction::Vertical => self.straight,
            Direction::Rising | Direction::Falling => self.diagonal,
        };
        Direction::ALL.into_iter().filter(|&way| rng.random_bool(chance(way))).collect()
    }
}

/// The entry of `urges` for the run that a stone of `side` on `cell` would make.
fn urge(board: &Board, cell: Cell, direction: Direction, side: Side, urges: &[[f64; 2]; 5]) -> f64 {
    let rules = board.rules();
    let (behind, ahead) = board.run_around(cell, direction, side);
    let length = (behind + 1 + ahead) as usize;
    let ends = [-behind - 1, ahead + 1].map(|steps| rules.step(cell, direction, steps));
    let free_ends = ends.into_iter().flatten().filter(|&end| board.get(end).is_none()).count();
    match (length, free_ends) {
        _ if board.wins_along(cell, direction, side) => urges[4][0],
        (5.., _) | (_, 0) => 0.0,
        _ => urges[length - 1][free_ends - 1],
    }
}
