//! The opening book: scores of 7×6 positions, searched in place.
//!
//! A book is a row of big-endian 64-bit entries in rising order: a position's key in the upper
//! seven bytes, and its score as a signed byte.

use std::borrow::Cow;

use ai_api::{Board, Rules};

use crate::{Error, Score, gravity};

const ENTRY_BYTES: usize = 8;

/// An opening book for four in a row.
#[derive(Clone)]
pub struct Book {
    bytes: Cow<'static, [u8]>,
}

impl Book {
    /// The book that is compiled in.
    pub const BUNDLED: Book = Book { bytes: Cow::Borrowed(include_bytes!("../connect4.book")) };

    /// The book that knows nothing.
    pub const EMPTY: Book = Book { bytes: Cow::Borrowed(&[]) };

    /// Reads what [`as_bytes`](Book::as_bytes) gave.
    ///
    /// # Errors
    ///
    /// When the bytes are not whole entries in order, or a score is out of range.
    pub fn from_bytes(bytes: Vec<u8>) -> Result<Book, Error> {
        let book = Book { bytes: Cow::Owned(bytes) };
        let best = Rules::FOUR_IN_A_ROW.cell_count() as Score / 2;
        let is_sound = book.bytes.len().is_multiple_of(ENTRY_BYTES)
            && book.entries().is_sorted_by(|(key, _), (next, _)| key < next)
            && book.entries().all(|(_, score)| score.abs() <= best);
        if is_sound { Ok(book) } else { Err(Error::NotABook) }
    }

    /// The contents of a book file.
    pub fn as_bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// What `board` and its mirror image are filed under: `None` for any other game.
    ///
    /// It tells the pieces of the side to move from the others, whichever side that is. So a set-up
    /// has the key of a game only if it is the same position, perhaps with the colours exchanged.
    pub fn key(board: &Board) -> Option<u64> {
        if board.rules() == Rules::FOUR_IN_A_ROW {
            Some(gravity::symmetric_key(board))
        } else {
            None
        }
    }

    /// The score of `board`, if the book has it.
    pub fn score(&self, board: &Board) -> Option<Score> {
        let entries = self.bytes.as_chunks().0;
        if entries.is_empty() {
            return None;
        }
        let index = entries.binary_search_by_key(&Book::key(board)?, |entry| decode(entry).0);
        Some(decode(&entries[index.ok()?]).1)
    }

    /// Every key with its score, in order.
    pub fn entries(&self) -> impl ExactSizeIterator<Item = (u64, Score)> {
        self.bytes.as_chunks().0.iter().map(decode)
    }
}

impl FromIterator<(u64, Score)> for Book {
    fn from_iter<I: IntoIterator<Item = (u64, Score)>>(entries: I) -> Book {
        let mut words: Vec<u64> =
            entries.into_iter().map(|(key, score)| key << 8 | u64::from(score as u8)).collect();
        words.sort_unstable();
        words.dedup_by_key(|word| *word >> 8);
        Book { bytes: words.into_iter().flat_map(u64::to_be_bytes).collect() }
    }
}

fn decode(entry: &[u8; ENTRY_BYTES]) -> (u64, Score) {
    let word = u64::from_be_bytes(*entry);
    (word >> 8, (word as i8).into())
}
