//! What the search is compiled for: a word, a most number of columns, and for 7×6 the whole shape.

use inarow_vectors::{Lanes, Vectors, Word};

use super::shape::Shape;

pub trait Geometry: Copy + Sync {
    type Word: Word;
    /// The bitboards that these instructions work on at once.
    type Lanes<V: Vectors>: Lanes<Word = Self::Word>;
    /// An item for each column, padded to a whole number of vectors.
    type ByColumn<T: Copy + Default>: Default + AsRef<[T]> + AsMut<[T]>;

    fn shape(&self) -> &Shape<Self::Word>;
}

macro_rules! geometry {
    ($(#[$doc:meta])* $name:ident: $word:ty, $lanes:ty, $columns:literal) => {
        $(#[$doc])*
        #[derive(Clone, Copy)]
        pub struct $name<'a>(pub &'a Shape<$word>);

        impl Geometry for $name<'_> {
            type Word = $word;
            type Lanes<V: Vectors> = $lanes;
            type ByColumn<T: Copy + Default> = [T; $columns];

            #[inline(always)]
            fn shape(&self) -> &Shape<$word> {
                self.0
            }
        }
    };
}

geometry! {
    /// Any board of 64 bits. Sixteen columns, of three cells and a roof each, fill them.
    Narrow: u64, V::Lanes, 16
}

geometry! {
    /// A board of 128 bits with up to [`Wide::COLUMNS`] columns.
    Wide: u128, u128, 10
}

geometry! {
    /// Any board of 128 bits.
    Widest: u128, u128, 26
}

impl Wide<'_> {
    pub const COLUMNS: u32 = 10;
}

/// 7×6 with four in a row: every mask and shift is a constant.
#[derive(Clone, Copy)]
pub struct Standard;

impl Geometry for Standard {
    type Word = u64;
    type Lanes<V: Vectors> = V::Lanes;
    type ByColumn<T: Copy + Default> = [T; 8];

    #[inline(always)]
    fn shape(&self) -> &Shape<u64> {
        &Shape::STANDARD
    }
}
