//! The vector instructions of the bundled engines, chosen at run time. Every set of them gives
//! exactly the same results. Their tables' memory is here too. This crate is no part of the
//! interface that plugins are promised.

#![allow(
    unsafe_code,
    reason = "instructions and pages that the compiler does not choose by itself"
)]

#[cfg(target_arch = "x86_64")]
mod avx2;
mod lanes;
#[cfg(target_arch = "aarch64")]
mod neon;
mod pages;
mod portable;

use std::mem::transmute_copy;

pub use lanes::{Lanes, Word, ones};
pub use pages::Pages;

/// A set of instructions that this processor has.
#[derive(Clone, Copy, Debug)]
pub struct Instructions {
    is_portable: bool,
}

impl Instructions {
    /// Only the instructions that every processor has.
    pub const PORTABLE: Instructions = Instructions { is_portable: true };

    /// The fastest set: AVX2 or NEON, if the processor has either.
    pub fn best() -> Instructions {
        #[cfg(target_arch = "x86_64")]
        let is_portable = !avx2::is_present();
        #[cfg(not(target_arch = "x86_64"))]
        let is_portable = !cfg!(target_arch = "aarch64");
        Instructions { is_portable }
    }

    /// Does `work`, compiled for these instructions as far as it is inlined.
    #[inline(always)]
    pub fn run<W: Work>(self, work: W) -> W::Output {
        if !self.is_portable {
            #[cfg(target_arch = "x86_64")]
            return avx2::Avx2.compiled(
                #[inline(always)]
                move || work.run(avx2::Avx2),
            );
            #[cfg(target_arch = "aarch64")]
            return work.run(neon::Neon);
        }
        work.run(portable::Portable)
    }

    /// Runs an `#[inline(always)]` closure, in which the compiler finds the vectors by itself.
    #[inline(always)]
    pub fn compiled<T>(self, work: impl FnOnce() -> T) -> T {
        #[cfg(target_arch = "x86_64")]
        if !self.is_portable {
            return avx2::Avx2.compiled(work);
        }
        work()
    }
}

/// A closure that is generic over the instructions. Its `run` should be `#[inline(always)]`.
pub trait Work {
    type Output;

    fn run<V: Vectors>(self, vectors: V) -> Self::Output;
}

/// Starts to bring `place` into the cache, on x86-64.
#[inline(always)]
#[cfg_attr(not(target_arch = "x86_64"), expect(unused_variables))]
pub fn prefetch<T>(place: &T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: a prefetch has no effect but on the cache, and every x86-64 has the instruction.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(place).cast());
    }
}

/// The bytes that are from `least` to `most` once they are masked. All three are under 127.
#[derive(Clone, Copy)]
pub struct ByteRange {
    pub mask: u8,
    pub least: u8,
    pub most: u8,
}

/// The operations of one set of instructions. All arithmetic wraps.
///
/// # Safety
///
/// `Narrow` and `Wide` are 32 bytes long, and any bits are a value of them.
pub unsafe trait Vectors: Copy + Sync {
    /// Sixteen numbers of 16 bits.
    type Narrow: Copy;
    /// Eight numbers of 32 bits.
    type Wide: Copy;
    /// As many bitboards as fit in a vector.
    type Lanes: Lanes<Word = u64>;

    /// Runs an `#[inline(always)]` closure, compiled for these instructions. Recursive work calls
    /// this at each level, since recursion cannot be inlined.
    #[inline(always)]
    fn compiled<T>(self, work: impl FnOnce() -> T) -> T {
        work()
    }

    /// A bit for each of the `bytes` that is in `range`. Those past `length` must not be.
    #[inline(always)]
    fn find_bytes(self, bytes: &[u8; 32], length: usize, range: ByteRange) -> u32 {
        portable::find_bytes(bytes, length, range)
    }

    #[inline(always)]
    fn load(self, numbers: &[i16; 16]) -> Self::Narrow {
        // SAFETY: the trait's promise.
        unsafe { transmute_copy(numbers) }
    }

    #[inline(always)]
    fn store(self, vector: Self::Narrow) -> [i16; 16] {
        // SAFETY: the trait's promise.
        unsafe { transmute_copy(&vector) }
    }

    #[inline(always)]
    fn load_wide(self, numbers: &[i32; 8]) -> Self::Wide {
        // SAFETY: the trait's promise.
        unsafe { transmute_copy(numbers) }
    }

    #[inline(always)]
    fn store_wide(self, vector: Self::Wide) -> [i32; 8] {
        // SAFETY: the trait's promise.
        unsafe { transmute_copy(&vector) }
    }

    /// The pair, eight times over.
    fn repeat(self, pair: [i16; 2]) -> Self::Narrow;
    fn add(self, left: Self::Narrow, right: Self::Narrow) -> Self::Narrow;
    fn subtract(self, left: Self::Narrow, right: Self::Narrow) -> Self::Narrow;
    /// Clips each number to the range from zero to `most`.
    fn clip(self, vector: Self::Narrow, most: i16) -> Self::Narrow;
    /// Adds to each of `sums` the products of its pair of lanes.
    fn add_products(self, sums: Self::Wide, left: Self::Narrow, right: Self::Narrow) -> Self::Wide;
    fn total(self, vector: Self::Wide) -> i32;
}
