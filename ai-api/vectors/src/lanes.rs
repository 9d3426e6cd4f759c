//! Bitboards side by side, so that one formula serves one move or several at once.

use std::ops::{Add, BitAnd, BitOr, BitXor, Not, Sub};

/// [`COUNT`](Lanes::COUNT) bitboards. Every operation treats each of them on its own.
pub trait Lanes:
    Copy
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Not<Output = Self>
    + Add<Output = Self>
    + Sub<Output = Self>
{
    const COUNT: usize;

    /// Puts the same bitboard in every lane.
    fn splat(bits: u64) -> Self;
    /// The first `COUNT` bitboards of `from`.
    fn load(from: &[u64]) -> Self;
    fn store(self, to: &mut [u64]);
    /// Shifts towards the high bits; 64 places or more leave nothing.
    fn up(self, places: u32) -> Self;
    /// Shifts towards the low bits; 64 places or more leave nothing.
    fn down(self, places: u32) -> Self;
    fn without_lowest(self) -> Self;
    /// All ones in the lanes that are empty, and nothing in the others.
    fn where_empty(self) -> Self;
    /// A bit for each lane that is empty.
    fn empty_lanes(self) -> u32;
}

impl Lanes for u64 {
    const COUNT: usize = 1;

    #[inline(always)]
    fn splat(bits: u64) -> u64 {
        bits
    }

    #[inline(always)]
    fn load(from: &[u64]) -> u64 {
        from[0]
    }

    #[inline(always)]
    fn store(self, to: &mut [u64]) {
        to[0] = self;
    }

    #[inline(always)]
    fn up(self, places: u32) -> u64 {
        self.unbounded_shl(places)
    }

    #[inline(always)]
    fn down(self, places: u32) -> u64 {
        self.unbounded_shr(places)
    }

    #[inline(always)]
    fn without_lowest(self) -> u64 {
        self & self.wrapping_sub(1)
    }

    #[inline(always)]
    fn where_empty(self) -> u64 {
        u64::from(self == 0).wrapping_neg()
    }

    #[inline(always)]
    fn empty_lanes(self) -> u32 {
        u32::from(self == 0)
    }
}

/// The places of the bits that are set, from the lowest.
#[inline(always)]
pub fn ones(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        if bits == 0 {
            return None;
        }
        let place = bits.trailing_zeros() as usize;
        bits = bits.without_lowest();
        Some(place)
    })
}
