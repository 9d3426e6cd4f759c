//! The best few moves of a position, each with the play that is expected after it.

use std::cmp::Ordering;

use std::time::Duration;

use ai_api::{Board, Cell, Outcome, Value};
use inarow_host::{Engine, PluginError};

use super::inquiry::{analyse_until, on_all_cores};
use super::value;

pub const MOST_LINES: usize = 3;
const FIRST_TIME: Duration = Duration::from_millis(50);
const LONGEST_TIME: Duration = Duration::from_secs(7 * 24 * 60 * 60);

#[derive(Clone, Debug, PartialEq)]
pub struct Line {
    pub moves: Vec<Cell>,
    /// What the first move is worth to its maker.
    pub value: Value,
    /// How many plies were looked ahead.
    pub depth: u32,
}

/// Tells the lines, the best first, whenever one has changed. It ends once all are proven.
///
/// An evaluation has one line only. So the position gives the best moves, and then each is searched by
/// itself, in rounds that take twice as long as the last.
pub(super) fn deepen(
    engine: &mut Engine,
    board: &Board,
    cancelled: &dyn Fn() -> bool,
    tell: &dyn Fn(Vec<Line>),
) -> Result<(), PluginError> {
    let mut budget = on_all_cores(FIRST_TIME);
    let mut lines: Vec<Line> = Vec::new();
    while let Some(found) = analyse_until(engine, board, (0, budget), cancelled, |_| false)? {
        let best = found.moves.iter().take(MOST_LINES).map(|valued| {
            let known = lines.iter().find(|line| line.moves[0] == valued.cell).cloned();
            known.unwrap_or(Line {
                moves: vec![valued.cell],
                value: valued.value,
                depth: found.depth,
            })
        });
        lines = best.collect();
        for index in 0..lines.len() {
            let first = lines[index].moves[0];
            let after = board.after(first);
            if let Some(outcome) = after.outcome() {
                lines[index] =
                    Line { moves: vec![first], value: value_of(outcome, board), depth: 1 };
            } else if let Some(reply) =
                analyse_until(engine, &after, (0, budget), cancelled, |_| false)?
            {
                let moves = [&[first], &reply.line[..]].concat();
                lines[index] =
                    Line { moves, value: value::of_move(reply.value), depth: reply.depth + 1 };
            }
            let mut ranked = lines.clone();
            ranked.sort_by(|a, b| {
                merit(b.value).partial_cmp(&merit(a.value)).unwrap_or(Ordering::Equal)
            });
            tell(ranked);
        }
        if lines.iter().all(|line| line.value.is_proven()) {
            break;
        }
        // A plugin that answers at once would otherwise be asked without end.
        let Some(longer) = budget.time.checked_mul(2).filter(|time| *time <= LONGEST_TIME) else {
            break;
        };
        budget.time = longer;
    }
    Ok(())
}

/// What a move on `board` is worth if it ends the game so.
fn value_of(outcome: Outcome, board: &Board) -> Value {
    match outcome {
        Outcome::Win(winner) if winner == board.to_move() => Value::Win(1),
        Outcome::Win(_) => Value::Loss(1),
        Outcome::Draw => Value::Draw,
    }
}

/// Orders values: a quick win first, and a quick loss last.
fn merit(value: Value) -> (Option<f32>, i64) {
    let haste = match value {
        Value::Win(plies) => -i64::from(plies),
        Value::Loss(plies) => plies.into(),
        _ => 0,
    };
    (value::chance(value), haste)
}
