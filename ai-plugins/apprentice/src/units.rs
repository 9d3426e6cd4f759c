//! A layer of hidden units, as one vector that the processor can work on at once.

use std::ops::{Add, Mul, Sub};

pub const UNITS: usize = 16;
/// The limit on a weight's size, however high the learning rate.
pub const LARGEST_WEIGHT: f32 = 16.0;

#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(align(64))]
pub struct Units(pub [f32; UNITS]);

impl Units {
    pub const ZERO: Units = Units([0.0; UNITS]);
    /// For each unit, 1 if it speaks for the side that has moved and -1 if against.
    pub const SIDES: Units = {
        let mut signs = [1.0; UNITS];
        signs.split_at_mut(UNITS / 2).1.copy_from_slice(&[-1.0; UNITS / 2]);
        Units(signs)
    };

    #[inline(always)]
    pub fn zip(mut self, other: Units, join: impl Fn(f32, f32) -> f32) -> Units {
        for unit in 0..UNITS {
            self.0[unit] = join(self.0[unit], other.0[unit]);
        }
        self
    }

    /// The outputs for these inputs (ReLU). A unit stays silent until its inputs pass zero, so it
    /// can answer to two things together and to neither alone, which no plain sum can.
    #[inline(always)]
    pub fn activated(self) -> Units {
        self.zip(Units::ZERO, |input, zero| if input > zero { input } else { zero })
    }

    /// Zero for the units that these inputs leave silent, which had no part in an error.
    #[inline(always)]
    pub fn where_active(self, inputs: Units) -> Units {
        self.zip(inputs, |unit, input| if input > 0.0 { unit } else { 0.0 })
    }

    /// These weights after one step of learning.
    #[inline(always)]
    pub fn nudged(self, direction: Units, step: f32) -> Units {
        self.zip(direction, |unit, along| {
            (unit + step * along).clamp(-LARGEST_WEIGHT, LARGEST_WEIGHT)
        })
    }

    /// The first half of the units less the second half.
    #[inline(always)]
    pub fn balance(self) -> f32 {
        self.zip(Units::SIDES, |unit, sign| unit * sign).sum()
    }

    /// The sum of the units, added in a fixed order so that every processor gives the same result.
    #[inline(always)]
    pub fn sum(self) -> f32 {
        let mut sums = self.0;
        let mut count = UNITS / 2;
        while count > 0 {
            for unit in 0..count {
                sums[unit] += sums[unit + count];
            }
            count /= 2;
        }
        sums[0]
    }
}

impl Mul<f32> for Units {
    type Output = Units;

    #[inline(always)]
    fn mul(self, factor: f32) -> Units {
        self.zip(self, |unit, _| unit * factor)
    }
}

impl Add for Units {
    type Output = Units;

    #[inline(always)]
    fn add(self, other: Units) -> Units {
        self.zip(other, |a, b| a + b)
    }
}

impl Sub for Units {
    type Output = Units;

    #[inline(always)]
    fn sub(self, other: Units) -> Units {
        self.zip(other, |a, b| a - b)
    }
}
