//! Where the search keeps what it has proven.

use inarow_vectors::Word;

use super::shape::Shape;
use crate::Error;
use crate::table::{Bucket, Table};

/// Positions with fewer free cells are many, cheap, and seldom met again after long. They get a
/// table of their own, small enough to stay in the processor's cache.
const LATE_FREE_CELLS: u32 = 24;
const LATE_TABLE_BYTES: u64 = 2 << 20;
/// The last ply at which mirror images share an entry. Later a search hardly ever meets both.
const MIRRORED_PLIES: u32 = 13;

pub struct Memory<W> {
    early: Table<W>,
    late: Table<W>,
}

impl<W: Word> Memory<W> {
    pub fn new(shape: &Shape<W>, bytes: u64) -> Result<Memory<W>, Error> {
        let needed = Memory::fewest_bytes(shape);
        if bytes < needed {
            return Err(Error::TooLittleMemory { needed });
        }
        let late_bytes = LATE_TABLE_BYTES.clamp(needed / 2, bytes / 2);
        Ok(Memory {
            early: Table::new(shape.bits(), bytes - late_bytes)?,
            late: Table::new(shape.bits(), late_bytes)?,
        })
    }

    pub fn fewest_bytes(shape: &Shape<W>) -> u64 {
        2 * Table::<W>::fewest_bytes(shape.bits())
    }

    pub fn clear(&mut self) {
        self.early.clear();
        self.late.clear();
    }

    /// Where the position with this key and `ply` pieces belongs.
    #[inline(always)]
    pub fn bucket(&self, shape: &Shape<W>, key: W, ply: u32) -> Bucket<'_, W> {
        let table = if shape.cells() - ply < LATE_FREE_CELLS { &self.late } else { &self.early };
        table.bucket(if ply <= MIRRORED_PLIES { shape.either_way(key) } else { key })
    }
}
