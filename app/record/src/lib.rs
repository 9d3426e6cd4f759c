//! Games as files. `docs/game-files.md` describes the forms that are read.

mod brief;
mod contents;
mod contest;
mod details;
mod error;
mod format;
mod kaggle;
mod limits;
mod many;
mod merge;
mod moves;
mod options;
mod playok;
mod playok_link;
mod psq;
mod reading;
mod rec;
mod renjunet;
mod renlib;
mod replay;
mod sgf;
mod showrenju;
mod text;
mod warning;
mod yixin;

pub use brief::Brief;
pub use contents::{Contents, Record, Watcher};
use error::Result;
pub use error::{ByteError, FileError, MoveError, RecordError};

pub use format::{FileFormat, Format, ending_of, write};
pub use limits::{MAX_FILE_BYTES, MAX_GAMES, MAX_LIBRARY_NODES, MAX_NAME_CHARACTERS, MAX_NESTING};
pub use many::{WrittenFiles, write_files};
pub use merge::merge;
pub use moves::{PositionError, read_opening, read_position, write_brief};
pub use options::{Doubt, Options, RulesHint};
pub use reading::{read, read_briefs, read_file, read_text};
pub use text::label;
use text::{append, find_line, plain, quote, remark};
pub use warning::Warning;
