//! From the sum of all cells to a score, and to the vector that rates each cell as a move.

use std::array::from_fn;

use ai_api::Side;
use inarow_vectors::Vectors;

use super::parameters::{Layer, Player};
use super::{CHANNELS, DANGERS, FARTHEST, HEAD_WIDTH, OWN_CHANNELS, cells, to_fixed};
use crate::point::{GRID_SIDE, Point};
use crate::score::{LOGIT, MOST_ESTIMATE};
use crate::tactics::Danger;

// Binary places. The trainer divides the sum of the cells by 8.
const POOL_PLACES: u32 = cells::PLACES + 3;
const INPUT_PLACES: u32 = 8;
const HIDDEN_PLACES: u32 = 8;
const WEIGHT_PLACES: u32 = 11;
const SUM_PLACES: u32 = HIDDEN_PLACES + WEIGHT_PLACES;
const TASTE_PLACES: u32 = 9;

/// The sum of all cells' channels.
pub type Pool = [i32; CHANNELS];
/// What the side to move makes of a [`Pool`].
pub type Summary = [i16; HEAD_WIDTH];
/// How much each channel of a cell adds to its appeal.
pub type Taste = [i16; CHANNELS];

/// A weight for each distance between two cells, by columns and then by rows.
type BySeparation = [[i16; GRID_SIDE]; GRID_SIDE];

/// The network's last layers, for one side to move.
#[derive(Debug)]
pub struct Head {
    summary: Matrix<{ CHANNELS / 2 }, HEAD_WIDTH>,
    summary_biases: [[i32; HEAD_WIDTH]; DANGERS],
    hidden: Matrix<{ HEAD_WIDTH / 2 }, HEAD_WIDTH>,
    hidden_biases: [i32; HEAD_WIDTH],
    value: [i16; HEAD_WIDTH],
    value_bias: i32,
    policy: Matrix<{ HEAD_WIDTH / 2 }, CHANNELS>,
    policy_biases: [i32; CHANNELS],
    /// The weights of the distance from the last move, and from the one before.
    proximities: [[BySeparation; 2]; DANGERS],
}

impl Head {
    pub fn new(player: &Player, side: Side) -> Head {
        let Player { summary, dangers, value_hidden, value_output, policy, .. } = player;
        let own_first = |channel: usize| (channel + side as usize * OWN_CHANNELS) % CHANNELS;
        let bias = |bias: f32| to_fixed(bias, SUM_PLACES);
        let proximity = |weights: &[f32], columns: usize, rows: usize| {
            let [far, near] =
                [columns.max(rows), columns.min(rows)].map(|apart| apart.min(FARTHEST));
            (weights[far * (FARTHEST + 1) + near] * LOGIT).round() as i16
        };
        Head {
            summary: Matrix::new(|input, output| summary.weights[own_first(input)][output]),
            summary_biases: dangers.map(|more| from_fn(|at| bias(summary.biases[at] + more[at]))),
            hidden: Matrix::of(value_hidden),
            hidden_biases: value_hidden.biases.map(bias),
            value: value_output.weights.map(|[only]| weight(only)),
            value_bias: bias(value_output.biases[0]),
            policy: Matrix::new(|input, output| policy.weights[input][own_first(output)]),
            policy_biases: from_fn(|output| bias(policy.biases[own_first(output)])),
            proximities: player.proximities.map(|both| {
                both.map(|weights| {
                    from_fn(|columns| from_fn(|rows| proximity(&weights, columns, rows)))
                })
            }),
        }
    }

    #[inline(always)]
    pub fn summarise(&self, vectors: impl Vectors, pool: &Pool, danger: Danger) -> Summary {
        let inputs = narrow(pool, POOL_PLACES - INPUT_PLACES, 0);
        let sums = self.summary.apply(vectors, &inputs, &self.summary_biases[danger as usize]);
        narrow(&sums, SUM_PLACES - HIDDEN_PLACES, 0)
    }

    #[inline(always)]
    pub fn score(&self, vectors: impl Vectors, summary: &Summary) -> i32 {
        let sums = self.hidden.apply(vectors, summary, &self.hidden_biases);
        let hidden = narrow(&sums, SUM_PLACES - HIDDEN_PLACES, 0);
        let mut sum = vectors.load_wide(&[0; 8]);
        for inputs in [&hidden, summary] {
            for (inputs, weights) in inputs.as_chunks().0.iter().zip(self.value.as_chunks().0) {
                sum = vectors.add_products(sum, vectors.load(inputs), vectors.load(weights));
            }
        }
        let logit = vectors.total(sum).wrapping_add(self.value_bias);
        to_score(logit, SUM_PLACES).clamp(-MOST_ESTIMATE, MOST_ESTIMATE)
    }

    #[inline(always)]
    pub fn taste(&self, vectors: impl Vectors, summary: &Summary) -> Taste {
        let sums = self.policy.apply(vectors, summary, &self.policy_biases);
        narrow(&sums, SUM_PLACES - TASTE_PLACES, i16::MIN)
    }

    /// What a move's appeal gains for where it lies from the two `latest` moves.
    #[inline(always)]
    pub fn proximity(&self, point: Point, latest: [Option<Point>; 2], danger: Danger) -> i32 {
        let near = |ago: usize| {
            let (columns, rows) = point.separation(latest[ago].unwrap_or(point));
            i32::from(self.proximities[danger as usize][ago][columns][rows])
        };
        near(0) + near(1)
    }
}

/// The appeal of a cell with these channels.
#[inline(always)]
pub fn appeal<V: Vectors>(vectors: V, channels: [V::Narrow; cells::PARTS], taste: &Taste) -> i32 {
    let mut sum = vectors.load_wide(&[0; 8]);
    for (channels, weights) in channels.into_iter().zip(taste.as_chunks().0) {
        sum = vectors.add_products(sum, channels, vectors.load(weights));
    }
    to_score(vectors.total(sum), cells::PLACES + TASTE_PLACES)
}

#[inline(always)]
fn to_score(logit: i32, places: u32) -> i32 {
    ((i64::from(logit) * LOGIT as i64) >> places) as i32
}

/// Drops binary places, and clips from below.
#[inline(always)]
fn narrow<const N: usize>(sums: &[i32; N], places: u32, least: i16) -> [i16; N] {
    let mut narrowed = [0; N];
    for (number, sum) in narrowed.iter_mut().zip(sums) {
        let rounded = sum.wrapping_add(1 << (places - 1)) >> places;
        *number = (rounded.clamp(i16::MIN.into(), i16::MAX.into()) as i16).max(least);
    }
    narrowed
}

fn weight(weight: f32) -> i16 {
    to_fixed(weight, WEIGHT_PLACES).clamp(i16::MIN.into(), i16::MAX.into()) as i16
}

/// For each pair of inputs and each output, the two weights side by side.
#[derive(Debug)]
#[repr(align(32))]
struct Matrix<const PAIRS: usize, const OUTPUTS: usize>([[[i16; 2]; OUTPUTS]; PAIRS]);

impl<const PAIRS: usize, const OUTPUTS: usize> Matrix<PAIRS, OUTPUTS> {
    fn new(of: impl Fn(usize, usize) -> f32) -> Self {
        Matrix(from_fn(|pair| from_fn(|output| from_fn(|at| weight(of(2 * pair + at, output))))))
    }

    fn of<const INPUTS: usize>(layer: &Layer<INPUTS, OUTPUTS>) -> Self {
        Matrix::new(|input, output| layer.weights[input][output])
    }

    /// Multiplies by the matrix, four vectors of outputs at a time so that they stay in registers.
    #[inline(always)]
    fn apply(
        &self,
        vectors: impl Vectors,
        inputs: &[i16],
        biases: &[i32; OUTPUTS],
    ) -> [i32; OUTPUTS] {
        let mut outputs = *biases;
        let blocks = outputs.as_chunks_mut().0.as_chunks_mut::<4>().0;
        for (block, outputs) in blocks.iter_mut().enumerate() {
            let mut sums = [vectors.load_wide(&[0; 8]); 4];
            for (sum, biases) in sums.iter_mut().zip(&*outputs) {
                *sum = vectors.load_wide(biases);
            }
            for (&pair, weights) in inputs.as_chunks().0.iter().zip(&self.0) {
                let weights = &weights.as_flattened().as_chunks().0[4 * block..];
                for (sum, weights) in sums.iter_mut().zip(weights) {
                    *sum = vectors.add_products(*sum, vectors.repeat(pair), vectors.load(weights));
                }
            }
            for (outputs, sum) in outputs.iter_mut().zip(sums) {
                *outputs = vectors.store_wide(sum);
            }
        }
        outputs
    }
}
