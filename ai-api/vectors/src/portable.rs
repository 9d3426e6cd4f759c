//! Plain arithmetic, for any processor.

use std::array::from_fn;

use crate::{ByteRange, Vectors};

#[derive(Clone, Copy)]
pub struct Portable;

// SAFETY: both types are 32 bytes of plain numbers.
unsafe impl Vectors for Portable {
    type Narrow = [i16; 16];
    type Wide = [i32; 8];
    type Lanes = u64;

    #[inline(always)]
    fn repeat(self, pair: [i16; 2]) -> [i16; 16] {
        from_fn(|lane| pair[lane % 2])
    }

    #[inline(always)]
    fn add(self, left: [i16; 16], right: [i16; 16]) -> [i16; 16] {
        from_fn(|lane| left[lane].wrapping_add(right[lane]))
    }

    #[inline(always)]
    fn subtract(self, left: [i16; 16], right: [i16; 16]) -> [i16; 16] {
        from_fn(|lane| left[lane].wrapping_sub(right[lane]))
    }

    #[inline(always)]
    fn clip(self, vector: [i16; 16], most: i16) -> [i16; 16] {
        from_fn(|lane| vector[lane].clamp(0, most))
    }

    #[inline(always)]
    fn add_products(self, sums: [i32; 8], left: [i16; 16], right: [i16; 16]) -> [i32; 8] {
        let product = |lane: usize| i32::from(left[lane]) * i32::from(right[lane]);
        from_fn(|at| sums[at].wrapping_add(product(2 * at).wrapping_add(product(2 * at + 1))))
    }

    #[inline(always)]
    fn total(self, vector: [i32; 8]) -> i32 {
        vector.into_iter().fold(0, i32::wrapping_add)
    }
}

/// Compares eight bytes at a time, in one word.
#[inline(always)]
pub fn find_bytes(bytes: &[u8; 32], length: usize, range: ByteRange) -> u32 {
    const EACH: u64 = 0x0101_0101_0101_0101;
    const TOPS: u64 = 0x80 * EACH;
    /// Multiplying by this moves the top bit of each byte into the top byte.
    const GATHER: u64 = 0x0002_0408_1020_4081;
    let [mask, least, most] =
        [range.mask, range.least, range.most].map(|byte| u64::from(byte) * EACH);
    let mut found = 0;
    for &eight in bytes.as_chunks().0[..length.div_ceil(8)].iter().rev() {
        let masked = u64::from_le_bytes(eight) & mask;
        let within = ((masked | TOPS) - least) & ((most | TOPS) - masked) & TOPS;
        found = found << 8 | (within.wrapping_mul(GATHER) >> 56) as u32;
    }
    found
}
