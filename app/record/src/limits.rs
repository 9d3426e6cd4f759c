//! The bounds on what is read and written.

pub const MAX_FILE_BYTES: u64 = 256 << 20;
pub const MAX_NESTING: usize = 10_000;
/// The most games in a file. A game in memory is many times the size of its shortest spelling.
pub const MAX_GAMES: usize = 1_000_000;
pub const MAX_NAME_CHARACTERS: usize = 64;
pub const MAX_LIBRARY_NODES: usize = 2_000_000;
