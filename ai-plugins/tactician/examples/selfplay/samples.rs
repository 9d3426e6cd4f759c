//! Positions for the trainer, as records of one size for each board. `train/samples.py` reads them.

use std::io::{self, Write};

use ai_api::{Attack, Board, Budget, Cell, Finding, LocalHost, Side};
use tactician::point::Point;
use tactician::position::Position;
use tactician::{prover, score};

use crate::game::Game;

/// The share of a position's target that comes from the next position's, as in TD(λ). The rest is
/// the search's score.
const LAMBDA: f32 = 0.8;
const NO_CELL: u16 = u16::MAX;

/// Writes each position of `game` that tactics do not decide, and returns how many there were.
pub fn write(game: &Game, out: &mut impl Write) -> io::Result<usize> {
    let mut position = Position::new(&game.board);
    let mut board = game.board.clone();
    let mut target = game.points(position.to_move());
    let mut count = 0;
    for (&played, &score) in game.board.moves().iter().rev().zip(game.scores.iter().rev()) {
        position.undo();
        board.undo();
        target = 1.0 - target;
        if position.forced_block().is_some() {
            continue;
        }
        let later = if score::plies_to_end(score).is_some() { 0.0 } else { LAMBDA };
        target = later * target + (1.0 - later) * score::chances(score);
        if !wins_by_fours(&board) {
            // The longest way to lose says little about good moves.
            let is_telling =
                !score::is_loss(score) && position.sensible_moves().contains(played.into());
            out.write_all(&record(&board, &position, target, is_telling.then_some(played)))?;
            count += 1;
        }
    }
    Ok(count)
}

/// Whether a short search for fours wins, as it would in the engine before the network is asked.
fn wins_by_fours(board: &Board) -> bool {
    let proof = prover::prove(board, Attack::Fours, Budget::of_nodes(200), &LocalHost::default());
    matches!(proof.finding, Finding::Win(_))
}

fn record(board: &Board, position: &Position, target: f32, best: Option<Cell>) -> Vec<u8> {
    let rules = board.rules();
    let number = |cell| rules.index(cell) as u16;
    let [last, before] = position.latest_moves().map(|point| point.map(Cell::from));
    let mut bytes = target.to_le_bytes().to_vec();
    for cell in [best, last, before] {
        bytes.extend(cell.map_or(NO_CELL, number).to_le_bytes());
    }
    bytes.extend([position.to_move() as u8, position.danger() as u8]);
    let candidates = position.sensible_moves();
    let mut cells = vec![0; rules.cell_count()];
    for cell in rules.cells() {
        let point = Point::from(cell);
        let [first, second] = Side::BOTH.map(|side| position.threat(side, point) as u8);
        let content =
            board.get(cell).map_or(candidates.contains(point).into(), |side| 2 + side as u8);
        cells[rules.index(cell)] = content << 6 | second << 3 | first;
    }
    bytes.extend(cells);
    bytes
}
