//! Games as files. `docs/game-files.md` describes the forms that are read.

mod contents;
mod details;
mod error;
mod foreign;
mod format;
mod limits;
mod many;
mod moves;
mod options;
mod playok;
mod psq;
mod reading;
mod rec;
mod renlib;
mod replay;
mod sgf;
mod text;
mod warning;

pub use contents::{Contents, Record};
use error::Result;
pub use error::{ByteError, FileError, MoveError, RecordError};
pub use foreign::Foreign;
pub use format::{Format, ending_of, write};
pub use limits::{MAX_FILE_BYTES, MAX_GAMES, MAX_LIBRARY_NODES, MAX_NAME_CHARACTERS, MAX_NESTING};
pub use many::{WrittenFiles, write_files};
pub use moves::{PositionError, read_opening, read_position, write_brief};
pub use options::{Doubt, Options, RulesHint};
pub use reading::{read, read_file, read_text};
pub use text::label;
use text::{append, find_line, plain, quote, remark};
pub use warning::Warning;
