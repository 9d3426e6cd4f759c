//! The 255 colours that all frames share.

use std::cmp::Reverse;
use std::collections::HashMap;

use super::canvas::Rgb;

/// The table's last entry, which leaves a pixel as the frame before had it.
pub const TRANSPARENT: u8 = 255;

pub struct ColourTable {
    colours: Vec<Rgb>,
    /// The entry for each colour that has been looked up.
    known: HashMap<Rgb, u8>,
    latest: Option<(Rgb, u8)>,
}

impl ColourTable {
    /// Takes the commonest colours of `pixels` first, so that plain areas are exact, and passes over
    /// any that is close to one already taken.
    pub fn of(pixels: &[Rgb]) -> ColourTable {
        let mut counts: HashMap<Rgb, usize> = HashMap::new();
        for run in pixels.chunk_by(|one, other| one == other) {
            *counts.entry(run[0]).or_default() += run.len();
        }
        let mut candidates: Vec<Rgb> = counts.keys().copied().collect();
        candidates.sort_by_key(|colour| (Reverse(counts[colour]), *colour));
        let mut spacing = 8;
        loop {
            if let Some(colours) = spread(&candidates, spacing) {
                return ColourTable { colours, known: HashMap::new(), latest: None };
            }
            spacing += spacing / 2;
        }
    }

    pub fn nearest(&mut self, colour: Rgb) -> u8 {
        // Most pixels are like the one before.
        if let Some((latest, entry)) = self.latest
            && latest == colour
        {
            return entry;
        }
        let entry = *self.known.entry(colour).or_insert_with(|| {
            let entries = (0..TRANSPARENT).zip(&self.colours);
            entries.min_by_key(|(_, own)| distance(**own, colour)).map_or(0, |(entry, _)| entry)
        });
        self.latest = Some((colour, entry));
        entry
    }

    /// The table as a GIF has it, with all 256 entries.
    pub fn bytes(&self) -> Vec<u8> {
        let mut bytes = self.colours.concat();
        bytes.resize(3 * 256, 0);
        bytes
    }
}

/// Those of `candidates` that are `spacing` away from all earlier ones, if the table has room for them.
fn spread(candidates: &[Rgb], spacing: u32) -> Option<Vec<Rgb>> {
    let mut taken: Vec<Rgb> = Vec::new();
    for &colour in candidates {
        if taken.iter().all(|&earlier| distance(earlier, colour) >= spacing) {
            if taken.len() == usize::from(TRANSPARENT) {
                return None;
            }
            taken.push(colour);
        }
    }
    Some(taken)
}

/// The square of the distance between two colours.
fn distance(one: Rgb, other: Rgb) -> u32 {
    let squared = |channel: usize| u32::from(one[channel].abs_diff(other[channel])).pow(2);
    squared(0) + squared(1) + squared(2)
}
