//! Learning from a game: each position is worth what came of it, seen a little later.
//!
//! This is Watkins's Q(λ), on the positions after moves. The last one's value is the result. Every
//! other is corrected towards the value of the best reply, which is a guess too, but a guess made
//! closer to the end. Game by game the truth seeps back to the first move.

use ai_api::{Board, Outcome};

use crate::network::{Network, Scratch, value};
use crate::position::Position;

/// How much of a later surprise is passed back one move. At 0 it learns only from the next move;
/// at 1 from the result, which is truer but owes much to luck.
const LAMBDA: f32 = 0.8;
/// A result counts a little less for each move that it is away, so a quick win is the better one.
const DISCOUNT: f32 = 0.98;

/// What the network thought when a move was made.
#[derive(Clone, Copy)]
pub struct Estimates {
    /// The value of the best move.
    pub best: f32,
    /// The value of the move made, or `None` if it was random. What follows a random move says
    /// nothing of the position before it.
    pub made: Option<f32>,
}

/// Learns from a game that ended in `position`. The `estimates` go with its last moves.
pub fn learn(network: &mut Network, mut position: Position, estimates: &[Estimates], rate: f32) {
    let mut target = match position.board().outcome() {
        Some(Outcome::Win(side)) if side == position.board().to_move() => -1.0,
        Some(Outcome::Win(_)) => 1.0,
        _ => 0.0,
    };
    let mut estimates = estimates.iter().rev();
    let scratch = &mut Scratch::default();
    loop {
        network.correct(position.rows(!position.board().to_move()), target, rate, scratch);
        let Some(&Estimates { best, made }) = estimates.next() else { break };
        let surprise = made.map_or(0.0, |expected| target - expected);
        // One move earlier it is the other side's value, so the sign turns.
        target = -DISCOUNT * (best + LAMBDA * surprise).clamp(-1.0, 1.0);
        position.undo();
    }
    network.games = network.games.saturating_add(1);
}

/// Learns from both sides of a game that was played elsewhere.
pub fn learn_from(network: &mut Network, game: &Board, rate: f32) {
    let layout = network.layout.clone();
    let mut start = game.clone();
    while start.undo().is_some() {}
    let mut position = Position::new(&layout, start);
    let mut cells = Vec::new();
    let mut rated = Vec::new();
    let mut scratch = Scratch::default();
    let mut estimates = Vec::new();
    for &cell in game.moves() {
        position.candidates(&mut cells);
        cells.retain(|&cell| !position.board().is_forbidden(cell));
        cells.push(cell);
        network.rate(&position, &cells, &mut scratch, &mut rated);
        let best = rated.iter().map(|rated| rated.score).fold(f32::MIN, f32::max);
        let made = rated.last().map(|rated| value(rated.score));
        estimates.push(Estimates { best: value(best), made });
        position.play(cell);
    }
    learn(network, position, &estimates, rate);
}
