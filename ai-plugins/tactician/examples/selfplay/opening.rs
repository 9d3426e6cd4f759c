//! Varied openings that leave both sides a game.

use ai_api::{Board, Cell, LocalHost, Rules};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use tactician::network::Network;
use tactician::position::Position;
use tactician::search;

use crate::game::limits;

/// What an opening must pass: searches of these many nodes, each with a score within its margin.
pub type Checks<'a> = &'a [(u64, i32)];

pub fn balanced(rules: Rules, network: &Network, seed: u64, checks: Checks) -> Board {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
    loop {
        let board = scattered(rules, &mut rng);
        let position = Position::new(&board);
        let passes = |&(nodes, margin): &(u64, i32)| {
            let host = LocalHost::default();
            let report =
                search::search(&position, network, limits(nodes, seed), &host, &mut |_| {});
            report.lines[0].score.abs() <= margin
        };
        if board.outcome().is_none() && checks.iter().all(passes) {
            return board;
        }
    }
}

/// Two to ten stones round a point that may be near an edge.
fn scattered(rules: Rules, rng: &mut Xoshiro256PlusPlus) -> Board {
    let mut board = Board::new(rules);
    let stones = rng.random_range(2..=10);
    let spread = rng.random_range(2..=5);
    let centre =
        [rules.width(), rules.height()].map(|side| rng.random_range(1..i32::from(side) - 1));
    while board.moves().len() < stones && board.outcome().is_none() {
        let [column, row] = centre.map(|middle| middle + rng.random_range(-spread..=spread));
        let is_fair = |&cell: &Cell| board.is_legal(cell) && !board.is_forbidden(cell);
        if let Some(cell) = rules.cell_at(column, row).filter(is_fair) {
            board.play(cell);
        }
    }
    board
}
