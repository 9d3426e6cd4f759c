//! What the network sees on one cell: the clipped sum of a row for each of its four lines, and one
//! for the threats that the sides would make there.

use std::array::from_fn;

use inarow_vectors::{Pages, Vectors};

use super::parameters::Player;
use super::{CHANNELS, OWN_CHANNELS, to_fixed};
use crate::line_code::LineCode;
use crate::point::DIRECTIONS;
use crate::position::Prospects;
use crate::threat::Threat;

/// The binary places of a channel.
pub const PLACES: u32 = 7;
/// The greatest value of a channel.
pub const CEILING: i16 = 1023;
pub const PARTS: usize = CHANNELS / 16;

const THREATS: usize = Threat::ALL.len();

/// The first side's channels, and then the second's.
#[derive(Clone, Copy, Debug)]
#[repr(align(128))]
pub struct Row([i16; CHANNELS]);

impl Row {
    pub const ZERO: Row = Row([0; CHANNELS]);

    #[inline(always)]
    pub fn load<V: Vectors>(&self, vectors: V) -> [V::Narrow; PARTS] {
        let mut parts = [vectors.repeat([0; 2]); PARTS];
        for (part, numbers) in parts.iter_mut().zip(self.0.as_chunks().0) {
            *part = vectors.load(numbers);
        }
        parts
    }

    #[inline(always)]
    pub fn store<V: Vectors>(&mut self, vectors: V, parts: [V::Narrow; PARTS]) {
        for (numbers, part) in self.0.as_chunks_mut().0.iter_mut().zip(parts) {
            *numbers = vectors.store(part);
        }
    }

    fn of(first: &[f32], second: &[f32]) -> Row {
        // Five rows must not overflow.
        let fixed = |number| to_fixed(number, PLACES).clamp(-6500, 6500) as i16;
        Row(from_fn(|at| fixed([first, second][at / OWN_CHANNELS][at % OWN_CHANNELS])))
    }
}

#[derive(Debug)]
pub struct Cells {
    /// For each line code, a row for a straight line and one for a diagonal.
    lines: Pages<[Row; 2]>,
    /// The rows for threats, by the second side's threat and then by the first's.
    threats: Box<[[Row; THREATS]; THREATS]>,
}

impl Cells {
    /// Runs the players' small networks on every line that there is.
    pub fn bake(players: &[Player]) -> Cells {
        let bake = |player: &Player| -> Vec<_> {
            LineCode::all().into_iter().map(|(_, cells)| player.line_channels(cells)).collect()
        };
        let baked: Vec<_> = players.iter().map(bake).collect();
        let last = players.len() - 1;
        let mut lines = vec![[Row::ZERO; 2]; LineCode::LIMIT];
        for (code, cells) in LineCode::all() {
            let exchanged = LineCode::of_cells(cells.map(|cell| [0, 2, 1, 3][cell as usize]));
            let first = &baked[0][code.index()];
            let second = &baked[last][exchanged.index()];
            lines[code.index()] = [0, OWN_CHANNELS].map(|at| Row::of(&first[at..], &second[at..]));
        }
        let threats = |second: usize, first: usize| {
            Row::of(&players[0].threats[second][first], &players[last].threats[first][second])
        };
        Cells {
            lines: Pages::from_fn(LineCode::LIMIT, |code| lines[code]),
            threats: Box::new(from_fn(|second| from_fn(|first| threats(second, first)))),
        }
    }

    /// A cell's channels. They are zero on a stone, and where no stone is in sight.
    #[inline(always)]
    pub fn channels<V: Vectors>(&self, vectors: V, cell: &Prospects) -> [V::Narrow; PARTS] {
        let [first, second] = cell.threats;
        let mut sums = self.threats[second as usize][first as usize].load(vectors);
        let lines = &self.lines[..LineCode::LIMIT];
        for direction in 0..DIRECTIONS {
            let row = lines[cell.lines.get(direction).index()][direction / 2].load(vectors);
            for part in 0..PARTS {
                sums[part] = vectors.add(sums[part], row[part]);
            }
        }
        for sum in &mut sums {
            *sum = vectors.clip(*sum, CEILING);
        }
        sums
    }
}
