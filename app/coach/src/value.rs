//! Arithmetic on what positions and moves are worth.

use ai_api::Value;

/// The share of the point, from 0 to 1.
pub fn chance(value: Value) -> Option<f32> {
    match value {
        Value::Win(_) => Some(1.0),
        Value::Loss(_) => Some(0.0),
        Value::Draw => Some(0.5),
        Value::Estimate(chance) => chance.is_finite().then(|| chance.clamp(0.0, 1.0)),
        Value::Unknown => None,
    }
}

/// A chance in percent. It is never 0 or 100, which would read as certainty.
pub fn percent(chance: f32) -> u32 {
    ((100.0 * chance).round() as u32).clamp(1, 99)
}

/// What a move is worth to its maker, given what the position after it is worth to the other side.
pub fn of_move(reply: Value) -> Value {
    match reply {
        Value::Win(plies) => Value::Loss(plies.saturating_add(1)),
        Value::Loss(plies) => Value::Win(plies.saturating_add(1)),
        Value::Estimate(chance) => Value::Estimate(1.0 - chance),
        Value::Draw | Value::Unknown => reply,
    }
}

/// The winner's own moves among so many plies, which is how people count.
pub fn moves_to_end(plies: u32) -> u32 {
    plies.div_ceil(2)
}
