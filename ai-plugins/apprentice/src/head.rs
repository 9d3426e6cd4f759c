//! The network's last layer, which sees the whole board at once. It can learn that a threat in one
//! corner makes another, far away, worth more or worth nothing.
//!
//! In every layer, half of the units speak for the side that has moved, and half against.

use crate::units::{UNITS, Units};

/// One for each pooled unit, and the bias.
pub const ROWS: usize = UNITS + 1;
/// What a pooled unit counts for in the score directly, and what one of the head's own does.
const POOLED_VOICE: f32 = 0.2;
const OWN_VOICE: f32 = 0.4;

#[inline(always)]
pub fn score(weights: &[Units], pooled: Units) -> f32 {
    (pooled * POOLED_VOICE + inputs(weights, pooled).activated() * OWN_VOICE).balance()
}

/// Takes a `step` against the `error`, and returns which way each pooled unit should go.
#[inline(always)]
pub fn correct(weights: &mut [Units], pooled: Units, error: f32, step: f32) -> Units {
    let blame = (Units::SIDES * (OWN_VOICE * error)).where_active(inputs(weights, pooled));
    let mut pushes = Units::SIDES * (POOLED_VOICE * error);
    for (unit, row) in weights[..UNITS].iter_mut().enumerate() {
        pushes.0[unit] += row.zip(blame, |weight, blame| weight * blame).sum();
        *row = row.nudged(blame, step * pooled.0[unit]);
    }
    weights[UNITS] = weights[UNITS].nudged(blame, step);
    pushes
}

#[inline(always)]
fn inputs(weights: &[Units], pooled: Units) -> Units {
    // Two sums, so that no addition has to wait for the one before.
    let (mut even, mut odd) = (weights[UNITS], Units::ZERO);
    for unit in (0..UNITS).step_by(2) {
        even = even + weights[unit] * pooled.0[unit];
        odd = odd + weights[unit + 1] * pooled.0[unit + 1];
    }
    even + odd
}
