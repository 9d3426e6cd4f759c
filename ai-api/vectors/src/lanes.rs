//! Bitboards side by side, so that one formula serves one move or several at once.

use std::ops::{Add, BitAnd, BitOr, BitXor, Not, Shl, Shr, Sub};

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
    /// One bitboard.
    type Word: Word;
    const COUNT: usize;

    /// Puts the same bitboard in every lane.
    fn splat(bits: Self::Word) -> Self;
    /// The first `COUNT` bitboards of `from`.
    fn load(from: &[Self::Word]) -> Self;
    fn store(self, to: &mut [Self::Word]);
    /// Shifts towards the high bits; a word's width or more leaves nothing.
    fn up(self, places: u32) -> Self;
    /// Shifts towards the low bits; a word's width or more leaves nothing.
    fn down(self, places: u32) -> Self;
    fn without_lowest(self) -> Self;
    /// All ones in the lanes that are empty, and nothing in the others.
    fn where_empty(self) -> Self;
    /// A bit for each lane that is empty.
    fn empty_lanes(self) -> u32;
}

/// One bitboard, of 64 bits or of 128.
pub trait Word:
    Lanes<Word = Self>
    + Ord
    + Default
    + From<u64>
    + Into<u128>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
    + Sync
{
    const BITS: u32;
    const NONE: Self;
    const ALL: Self;

    fn count(self) -> u32;
    /// The place of the lowest bit that is set, or [`BITS`](Word::BITS) if none is.
    fn lowest_place(self) -> u32;
}

macro_rules! word {
    ($word:ty) => {
        impl Word for $word {
            const BITS: u32 = <$word>::BITS;
            const NONE: $word = 0;
            const ALL: $word = <$word>::MAX;

            #[inline(always)]
            fn count(self) -> u32 {
                self.count_ones()
            }

            #[inline(always)]
            fn lowest_place(self) -> u32 {
                self.trailing_zeros()
            }
        }

        impl Lanes for $word {
            type Word = $word;
            const COUNT: usize = 1;

            #[inline(always)]
            fn splat(bits: $word) -> $word {
                bits
            }

            #[inline(always)]
            fn load(from: &[$word]) -> $word {
                from[0]
            }

            #[inline(always)]
            fn store(self, to: &mut [$word]) {
                to[0] = self;
            }

            #[inline(always)]
            fn up(self, places: u32) -> $word {
                self.unbounded_shl(places)
            }

            #[inline(always)]
            fn down(self, places: u32) -> $word {
                self.unbounded_shr(places)
            }

            #[inline(always)]
            fn without_lowest(self) -> $word {
                self & self.wrapping_sub(1)
            }

            #[inline(always)]
            fn where_empty(self) -> $word {
                <$word>::from(self == 0).wrapping_neg()
            }

            #[inline(always)]
            fn empty_lanes(self) -> u32 {
                u32::from(self == 0)
            }
        }
    };
}

word!(u64);
word!(u128);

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
