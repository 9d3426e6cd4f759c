//! An opponent that only defends, and sees only the last move.

use ai_api::{Board, Cell, Direction, Host, Level, Plugin, Request, Result, export_plugin};
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;

/// The shortest run of the opponent's that the defender blocks.
const ALARMING_RUN: i32 = 3;

#[derive(Default)]
struct Defender;

impl Plugin for Defender {
    const ID: &str = "defender";
    const NAME: &str = "Defender";
    const VERSION: &str = env!("CARGO_PKG_VERSION");
    const DESCRIPTION: &str = "Stays close to your last move and blocks three in a row";
    const LEVELS: &[Level] = &[Level::new("normal", "Normal", "Blocks, and never attacks")];

    fn choose_move(&mut self, request: &Request, _host: &dyn Host) -> Result<Cell> {
        let board = request.board;
        // Before any move, the opponent's last stone of a set-up stands in for one.
        let choices = match board.stones().filter(|&(_, side)| side != board.to_move()).last() {
            Some((last, _)) => blocks(board, last).unwrap_or_else(|| nearest(board, last)),
            None => {
                let rules = board.rules();
                let centre = Cell::new(rules.width() / 2, rules.height() / 2);
                let reach = nearest(board, centre).first().map_or(0, |cell| cell.distance(centre));
                board.fair_moves().filter(|cell| cell.distance(centre) <= reach.max(1)).collect()
            }
        };
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(request.seed);
        Ok(*choices.choose(&mut rng).ok_or("no legal move")?)
    }
}

export_plugin!(Defender, set_ups, renju, caro);

/// The free ends of the longest alarming run through `last` that has any.
fn blocks(board: &Board, last: Cell) -> Option<Vec<Cell>> {
    let mut longest = ALARMING_RUN;
    let mut blocks = None;
    for direction in Direction::ALL {
        let (behind, ahead) = board.run_around(last, direction, !board.to_move());
        let length = behind + 1 + ahead;
        let ends = [-behind - 1, ahead + 1].map(|steps| board.rules().step(last, direction, steps));
        let mut free: Vec<Cell> = ends.into_iter().flatten().collect();
        free.retain(|&end| board.is_legal(end) && !board.is_forbidden(end));
        if length >= longest && !free.is_empty() {
            longest = length;
            blocks = Some(free);
        }
    }
    blocks
}

/// The legal moves closest to `target`: its free neighbours, when it has any.
fn nearest(board: &Board, target: Cell) -> Vec<Cell> {
    let least = board.fair_moves().map(|cell| cell.distance(target)).min();
    board.fair_moves().filter(|cell| Some(cell.distance(target)) == least).collect()
}

#[cfg(test)]
mod tests;
