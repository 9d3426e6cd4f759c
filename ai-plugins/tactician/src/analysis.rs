//! The search's findings, as the application shows them.

use ai_api::{Evaluation, Host, MoveValue, Request, Value};

use crate::network::Network;
use crate::position::Position;
use crate::score;
use crate::search::{self, Limits, Line, Report};

/// How many of the best moves are given a value.
const LINES: usize = 3;
/// An estimate keeps this far from 0 and 1, which would read as certainty.
const LEAST_DOUBT: f32 = 0.01;

/// Reports after every depth and at the end, at full strength whatever the level.
pub fn analyze(request: &Request, host: &dyn Host, tell: &mut dyn FnMut(&Evaluation)) {
    let position = Position::new(request.board);
    let network = Network::of(request.board.rules());
    let limits = Limits { lines: LINES, seed: request.seed, ..Limits::of(request.budget) };
    let last =
        search::search(&position, network, limits, host, &mut |report| tell(&evaluation(report)));
    tell(&evaluation(&last));
}

fn evaluation(report: &Report) -> Evaluation {
    let valued = |line: &Line| {
        let cell = line.moves[0];
        if report.depth == 0 && !score::is_win(line.score) {
            return MoveValue { cell, value: Value::Unknown, score: None };
        }
        MoveValue { cell, value: value(line.score), score: Some(line.score) }
    };
    let moves: Vec<MoveValue> = report.lines.iter().map(valued).collect();
    Evaluation {
        value: moves[0].value,
        moves,
        line: report.lines[0].moves.clone(),
        depth: report.depth,
        nodes: report.nodes,
    }
}

/// What a score says of the result. A selective search proves no draw, so it claims none.
fn value(score: i32) -> Value {
    match score::plies_to_end(score) {
        Some(plies) if score > 0 => Value::Win(plies),
        Some(plies) => Value::Loss(plies),
        None => {
            Value::Estimate(score::calibrated_chances(score).clamp(LEAST_DOUBT, 1.0 - LEAST_DOUBT))
        }
    }
}
