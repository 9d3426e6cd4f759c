//! The value of a position, to the side that has just moved: from -1, a loss, to 1, a win.
//!
//! Each window picks a row of weights. A region adds its rows up into hidden units, and the units
//! of all regions are *pooled* into one sum. The `head` turns that into a *score*, and the value is
//! the score's `tanh`.

use std::sync::Arc;

use ai_api::{Cell, Rules};
use inarow_vectors::Instructions;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use crate::head;
use crate::layout::Layout;
use crate::position::Position;
use crate::units::{UNITS, Units};

/// The size of the noise that weights start as. Units that started alike would learn alike.
const NOISE: f32 = 0.02;
const HEAD_NOISE: f32 = 0.15;
/// The squared errors of a row that has learned nothing.
pub const INITIAL_SQUARED_ERRORS: f32 = 1.0;
/// The least error that is worth the time of a correction.
const CLOSE_ENOUGH: f32 = 0.05;

#[derive(Clone)]
pub struct Network {
    pub layout: Arc<Layout>,
    /// The layout's rows, and then the head's.
    pub weights: Vec<Units>,
    /// For each row, its squared errors so far. The more, the smaller its steps (AdaGrad): common
    /// patterns settle, while rare ones still learn fast. It is infinite for a row that never
    /// changes.
    pub squared_errors: Vec<f32>,
    /// How many games the network has learned from.
    pub games: u64,
    pub instructions: Instructions,
}

/// Room for each region's units, kept to spare an allocation for every position.
#[derive(Default)]
pub struct Scratch(Vec<Units>);

/// A move and what it is thought to be worth.
#[derive(Clone, Copy, Debug)]
pub struct Rated {
    pub cell: Cell,
    pub score: f32,
}

impl Network {
    /// Creates a network that knows nothing. Each row's halves are equal, so every value is 0.
    pub fn blank(rules: Rules) -> Network {
        let layout = Layout::new(rules);
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(0);
        let row = |row| {
            let noise = if row < layout.rows() { NOISE } else { HEAD_NOISE };
            let half: [f32; UNITS / 2] = std::array::from_fn(|_| rng.random_range(-noise..noise));
            Units(std::array::from_fn(|unit| half[unit % half.len()]))
        };
        let mut weights: Vec<_> = (0..layout.rows() + head::ROWS).map(row).collect();
        let mut squared_errors = vec![INITIAL_SQUARED_ERRORS; weights.len()];
        if layout.has_a_region_for_each_cell() {
            // Hundreds of empty windows share a row, and together they would take a huge step.
            for &row in layout.empty_rows.first.iter().chain(&layout.empty_rows.second) {
                weights[row as usize] = Units::ZERO;
                squared_errors[row as usize] = f32::INFINITY;
            }
        }
        Network {
            layout: Arc::new(layout),
            weights,
            squared_errors,
            games: 0,
            instructions: Instructions::best(),
        }
    }

    /// The score of the position that these rows describe.
    pub fn score(&self, rows: &[u32], scratch: &mut Scratch) -> f32 {
        head::score(self.head(), self.pool(rows, scratch))
    }

    /// The score that the side to move would have after each of `cells`. A move changes few
    /// windows, so only the differences are worked out.
    pub fn rate(
        &self,
        position: &Position,
        cells: &[Cell],
        scratch: &mut Scratch,
        rated: &mut Vec<Rated>,
    ) {
        let rows = position.rows(position.board().to_move());
        let weights = &self.weights[..];
        rated.clear();
        self.instructions.compiled(
            #[inline(always)]
            || {
                let before = self.pool(rows, scratch);
                let head = self.head();
                let regions = &scratch.0[..];
                for &cell in cells {
                    let mut pooled = before;
                    let mut difference = Units::ZERO;
                    for change in self.layout.changes_at(cell) {
                        let row = rows[usize::from(change.window)];
                        let next = row.wrapping_add_signed(change.own.into());
                        difference = difference + (weights[next as usize] - weights[row as usize]);
                        if change.ends_region {
                            let inputs = regions[usize::from(change.region)];
                            pooled =
                                pooled + ((inputs + difference).activated() - inputs.activated());
                            difference = Units::ZERO;
                        }
                    }
                    rated.push(Rated { cell, score: head::score(head, pooled) });
                }
            },
        );
    }

    /// Moves the value of the position that these rows describe a step towards `target`. This is
    /// backpropagation: the error goes to the head, and from there to the rows that fed it.
    pub fn correct(&mut self, rows: &[u32], target: f32, rate: f32, scratch: &mut Scratch) {
        self.instructions.compiled(
            #[inline(always)]
            || {
                let pooled = self.pool(rows, scratch);
                let error = target - value(head::score(self.head(), pooled));
                if error.abs() < CLOSE_ENOUGH {
                    return;
                }
                let (weights, head) = self.weights.split_at_mut(self.layout.rows());
                let (squared_errors, heads_errors) =
                    self.squared_errors.split_at_mut(weights.len());
                for total in heads_errors.iter_mut() {
                    *total += error * error;
                }
                let pooled_gradient =
                    head::correct(head, pooled, error, rate / heads_errors[0].sqrt());
                for (region, inputs) in self.layout.regions.iter().zip(&scratch.0) {
                    let gradient = pooled_gradient.where_active(*inputs);
                    for row in rows[region.clone()].iter().map(|&row| row as usize) {
                        let total = squared_errors[row] + error * error;
                        if total < f32::INFINITY {
                            let learned = weights[row].nudged(gradient, rate / total.sqrt());
                            let twin = self.layout.twins[row] as usize;
                            weights[row] = learned;
                            squared_errors[row] = total;
                            weights[twin] = learned;
                            squared_errors[twin] = total;
                        }
                    }
                }
            },
        );
    }

    #[inline(always)]
    fn head(&self) -> &[Units] {
        &self.weights[self.layout.rows()..][..head::ROWS]
    }

    /// Leaves each region's inputs in `scratch`, and returns the sum of their outputs.
    #[inline(always)]
    fn pool(&self, rows: &[u32], scratch: &mut Scratch) -> Units {
        scratch.0.resize(self.layout.regions.len(), Units::ZERO);
        let weights = &self.weights[..];
        let mut pooled = Units::ZERO;
        for (region, kept) in self.layout.regions.iter().zip(&mut scratch.0) {
            let mut inputs = Units::ZERO;
            for &row in &rows[region.clone()] {
                inputs = inputs + weights[row as usize];
            }
            *kept = inputs;
            pooled = pooled + inputs.activated();
        }
        pooled
    }
}

pub fn value(score: f32) -> f32 {
    score.tanh()
}

/// A value as a share of the point, from 0 to 1.
pub fn chance(value: f32) -> f32 {
    (value.clamp(-1.0, 1.0) + 1.0) / 2.0
}
