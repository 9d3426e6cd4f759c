//! The network's last layer, which sees the whole board at once. It can learn that a threat in one
//! corner makes another, far away, worth more or worth nothing.
//!
//! In every layer, half of the units speak for the side that has moved, and half against.

use crate::units::{UNITS, Units};

/// The head's rows of weights: one for each pooled unit, and the bias.
pub const ROWS: usize = UNITS + 1;
/// What a pooled unit counts for in the score directly, and what one of the head's own does.
const POOLED_WEIGHT: f32 = 0.2;
const HIDDEN_WEIGHT: f32 = 0.4;

#[inline(always)]
pub fn score(weights: &[Units], pooled: Units) -> f32 {
    (pooled * POOLED_WEIGHT + inputs(weights, pooled).activated() * HIDDEN_WEIGHT).balance()
}

/// Takes a `step` against the `error`, and returns which way each pooled unit should go.
#[inline(always)]
pub fn correct(weights: &mut [Units], pooled: Units, error: f32, step: f32) -> Units {
    let gradient = (Units::SIDES * (HIDDEN_WEIGHT * error)).where_active(inputs(weights, pooled));
    let mut pooled_gradient = Units::SIDES * (POOLED_WEIGHT * error);
    for (unit, row) in weights[..UNITS].iter_mut().enumerate() {
        pooled_gradient.0[unit] += row.zip(gradient, |weight, gradient| weight * gradient).sum();
        *row = row.nudged(gradient, step * pooled.0[unit]);
    }
    weights[UNITS] = weights[UNITS].nudged(gradient, step);
    pooled_gradient
}

#[inline(always)]
fn inputs(weights: &[Units], pooled: Units) -> Units {
    // Two sums, so that no addition has to wait for the one before.
    let mut even = weights[UNITS];
    let mut odd = Units::ZERO;
    for unit in (0..UNITS).step_by(2) {
        even = even + weights[unit] * pooled.0[unit];
        odd = odd + weights[unit + 1] * pooled.0[unit + 1];
    }
    even + odd
}
