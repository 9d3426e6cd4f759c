//! The processor's vector instructions. All sets of them give exactly the same results.

#[cfg(target_arch = "x86_64")]
pub mod avx2;
#[cfg(target_arch = "aarch64")]
mod neon;

/// The instructions that a search uses.
#[derive(Clone, Copy, Debug)]
pub enum Instructions {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2(avx2::Avx2),
    #[cfg(target_arch = "aarch64")]
    Neon,
}

impl Instructions {
    /// The fastest that this processor has.
    pub fn best() -> Instructions {
        #[cfg(target_arch = "x86_64")]
        if let Some(avx2) = avx2::Avx2::detect() {
            return Instructions::Avx2(avx2);
        }
        #[cfg(target_arch = "aarch64")]
        if std::arch::is_aarch64_feature_detected!("neon") {
            return Instructions::Neon;
        }
        Instructions::Portable
    }

    /// Does `work`, compiled for these instructions as far as it is inlined.
    #[inline(always)]
    pub fn run<W: Work>(self, work: W) -> W::Output {
        match self {
            Instructions::Portable => work.run(Portable),
            #[cfg(target_arch = "x86_64")]
            Instructions::Avx2(avx2) => avx2.run(work),
            #[cfg(target_arch = "aarch64")]
            Instructions::Neon => work.run(neon::Neon),
        }
    }
}

/// A closure that is generic over the instructions.
pub trait Work {
    type Output;

    fn run(self, vectors: impl Vectors) -> Self::Output;
}

/// Sixteen numbers at a time. All arithmetic wraps.
pub trait Vectors: Copy {
    /// Sixteen of 16 bits.
    type Narrow: Copy;
    /// Eight of 32 bits.
    type Wide: Copy;

    fn load(self, numbers: &[i16; 16]) -> Self::Narrow;
    fn store(self, vector: Self::Narrow) -> [i16; 16];
    fn load_wide(self, numbers: &[i32; 8]) -> Self::Wide;
    fn store_wide(self, vector: Self::Wide) -> [i32; 8];
    /// The pair, eight times over.
    fn repeat(self, pair: [i16; 2]) -> Self::Narrow;
    fn add(self, left: Self::Narrow, right: Self::Narrow) -> Self::Narrow;
    fn subtract(self, left: Self::Narrow, right: Self::Narrow) -> Self::Narrow;
    /// To the range from zero to `most`.
    fn clip(self, vector: Self::Narrow, most: i16) -> Self::Narrow;
    /// Adds to each of `sums` the products of its pair of lanes.
    fn add_products(self, sums: Self::Wide, left: Self::Narrow, right: Self::Narrow) -> Self::Wide;
    fn total(self, vector: Self::Wide) -> i32;
}

#[derive(Clone, Copy)]
struct Portable;

impl Vectors for Portable {
    type Narrow = [i16; 16];
    type Wide = [i32; 8];

    #[inline(always)]
    fn load(self, numbers: &[i16; 16]) -> [i16; 16] {
        *numbers
    }

    #[inline(always)]
    fn store(self, vector: [i16; 16]) -> [i16; 16] {
        vector
    }

    #[inline(always)]
    fn load_wide(self, numbers: &[i32; 8]) -> [i32; 8] {
        *numbers
    }

    #[inline(always)]
    fn store_wide(self, vector: [i32; 8]) -> [i32; 8] {
        vector
    }

    #[inline(always)]
    fn repeat(self, pair: [i16; 2]) -> [i16; 16] {
        std::array::from_fn(|lane| pair[lane % 2])
    }

    #[inline(always)]
    fn add(self, left: [i16; 16], right: [i16; 16]) -> [i16; 16] {
        std::array::from_fn(|lane| left[lane].wrapping_add(right[lane]))
    }

    #[inline(always)]
    fn subtract(self, left: [i16; 16], right: [i16; 16]) -> [i16; 16] {
        std::array::from_fn(|lane| left[lane].wrapping_sub(right[lane]))
    }

    #[inline(always)]
    fn clip(self, vector: [i16; 16], most: i16) -> [i16; 16] {
        std::array::from_fn(|lane| vector[lane].clamp(0, most))
    }

    #[inline(always)]
    fn add_products(self, sums: [i32; 8], left: [i16; 16], right: [i16; 16]) -> [i32; 8] {
        let product = |lane: usize| i32::from(left[lane]) * i32::from(right[lane]);
        std::array::from_fn(|at| {
            sums[at].wrapping_add(product(2 * at).wrapping_add(product(2 * at + 1)))
        })
    }

    #[inline(always)]
    fn total(self, vector: [i32; 8]) -> i32 {
        vector.into_iter().fold(0, i32::wrapping_add)
    }
}
