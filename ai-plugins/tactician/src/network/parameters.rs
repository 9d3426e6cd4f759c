//! A network as `train/network.py` saves it: 32-bit little-endian floats, in the order of the
//! fields here. There is one [`Player`] for both sides, or one for each.

use std::array::from_fn;

use super::{CHANNELS, DANGERS, HEAD_WIDTH, OWN_CHANNELS, SEPARATIONS};
use crate::line_code::Cells;
use crate::threat::Threat;

const LINE_WIDTH: usize = 64;
const CELL_INPUTS: usize = 4 * size_of::<Cells>();
/// A line's inputs: its cells, and for each side and each run of five the count of its stones.
const LINE_INPUTS: usize = CELL_INPUTS + 2 * 5 * 5;
const THREATS: usize = Threat::ALL.len();

/// One side's half of the channels, and its judgement when it is to move.
pub struct Player {
    /// The channels for threats, by the opponent's threat and then by this side's.
    pub threats: [[[f32; OWN_CHANNELS]; THREATS]; THREATS],
    pub dangers: [[f32; HEAD_WIDTH]; DANGERS],
    /// The weights of the distance from the last move, and from the one before.
    pub proximities: [[[f32; SEPARATIONS]; 2]; DANGERS],
    line_input: Layer<LINE_INPUTS, LINE_WIDTH>,
    line_hidden: Layer<LINE_WIDTH, LINE_WIDTH>,
    line_output: Layer<LINE_WIDTH, { 2 * OWN_CHANNELS }>,
    /// The head's first layer. Its inputs are this side's channels and then the opponent's.
    pub summary: Layer<CHANNELS, HEAD_WIDTH>,
    pub value_hidden: Layer<HEAD_WIDTH, HEAD_WIDTH>,
    pub value_output: Layer<HEAD_WIDTH, 1>,
    pub policy: Layer<HEAD_WIDTH, CHANNELS>,
}

impl Player {
    /// Reads the one or two players in a file.
    pub fn read_all(file: &[u8]) -> Result<Vec<Player>, String> {
        const SIZE: usize = size_of::<Player>();
        if ![SIZE, 2 * SIZE].contains(&file.len()) {
            return Err(format!("a network has {SIZE} or {} bytes, not {}", 2 * SIZE, file.len()));
        }
        let mut numbers = file.as_chunks().0.iter().map(|&bytes| f32::from_le_bytes(bytes));
        if !numbers.clone().all(f32::is_finite) {
            return Err("a weight is not a finite number".into());
        }
        let mut next = || numbers.next().unwrap_or_default();
        Ok((0..file.len() / SIZE).map(|_| Player::read(&mut next)).collect())
    }

    fn read(next: &mut dyn FnMut() -> f32) -> Player {
        Player {
            threats: from_fn(|_| from_fn(|_| from_fn(|_| next()))),
            dangers: from_fn(|_| from_fn(|_| next())),
            proximities: from_fn(|_| from_fn(|_| from_fn(|_| next()))),
            line_input: Layer::read(next),
            line_hidden: Layer::read(next),
            line_output: Layer::read(next),
            summary: Layer::read(next),
            value_hidden: Layer::read(next),
            value_output: Layer::read(next),
            policy: Layer::read(next),
        }
    }

    /// The channels of a straight line, and then of a diagonal one, were this side the first.
    pub fn line_channels(&self, mut cells: Cells) -> [f32; 2 * OWN_CHANNELS] {
        if !cells.iter().any(|cell| (1..=2).contains(cell)) {
            return [0.0; 2 * OWN_CHANNELS];
        }
        let forwards = self.line_input.apply(&line_inputs(cells));
        cells.reverse();
        let backwards = self.line_input.apply(&line_inputs(cells));
        let both_ways = from_fn(|at| forwards[at].max(0.0) + backwards[at].max(0.0));
        self.line_output.apply(&self.line_hidden.apply(&both_ways).map(|sum| sum.max(0.0)))
    }
}

/// What is on each cell, and each side's stones in each run of five that it could fill.
fn line_inputs(cells: Cells) -> [f32; LINE_INPUTS] {
    let mut inputs = [0.0; LINE_INPUTS];
    for (place, cell) in cells.into_iter().enumerate() {
        inputs[4 * place + usize::from(cell)] = 1.0;
    }
    let runs = [1, 2].into_iter().flat_map(|side| cells.windows(5).map(move |run| (side, run)));
    for (number, (side, run)) in runs.enumerate() {
        if run.iter().all(|&cell| cell == side || cell == 0) {
            let stones = run.iter().filter(|&&cell| cell == side).count();
            inputs[CELL_INPUTS + 5 * number + stones] = 1.0;
        }
    }
    inputs
}

pub struct Layer<const INPUTS: usize, const OUTPUTS: usize> {
    /// The weights by input. The file has them by output.
    pub weights: [[f32; OUTPUTS]; INPUTS],
    pub biases: [f32; OUTPUTS],
}

impl<const INPUTS: usize, const OUTPUTS: usize> Layer<INPUTS, OUTPUTS> {
    fn read(next: &mut dyn FnMut() -> f32) -> Self {
        let by_output: [[f32; INPUTS]; OUTPUTS] = from_fn(|_| from_fn(|_| next()));
        let weights = from_fn(|input| from_fn(|output| by_output[output][input]));
        Layer { weights, biases: from_fn(|_| next()) }
    }

    pub fn apply(&self, inputs: &[f32; INPUTS]) -> [f32; OUTPUTS] {
        let mut sums = self.biases;
        for (&input, weights) in inputs.iter().zip(&self.weights) {
            if input != 0.0 {
                for (sum, weight) in sums.iter_mut().zip(weights) {
                    *sum += input * weight;
                }
            }
        }
        sums
    }
}
