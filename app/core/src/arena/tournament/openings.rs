use std::path::{Path, PathBuf};
use std::sync::Arc;

use ai_api::{Board, Rules};
use tr::tr;

use crate::record::{self, PositionError};
use crate::text_file;

const MAX_FILE_BYTES: u64 = 16 << 20;

#[derive(Debug, thiserror::Error)]
#[error("{}: {reason}", .path.display())]
pub struct OpeningsError {
    path: PathBuf,
    reason: String,
}

/// The positions that games start from. They are kept as text, since a board is a thousand times
/// the size of a short line.
#[derive(Clone, Debug, Default)]
pub struct Openings(Option<Arc<List>>);

#[derive(Debug)]
struct List {
    rules: Rules,
    text: String,
    /// Where each opening begins in `text`.
    starts: Vec<u32>,
}

impl Openings {
    /// One position a line, in our notation or Gomocup's. Blank lines, and what follows a `#`, are passed over.
    pub fn read(path: &Path, rules: Rules) -> Result<Openings, OpeningsError> {
        let refuse = |reason: String| OpeningsError { path: path.to_owned(), reason };
        let text =
            text_file::open(path, MAX_FILE_BYTES).map_err(|error| refuse(error.to_string()))?;
        let mut starts = Vec::new();
        for (number, line) in (1..).zip(text.lines().flat_map(|line| line.split('\r'))) {
            let refuse = |problem| refuse(tr!("line {line}: {problem}", line = number, problem));
            let board = parse(rules, line).map_err(|error| refuse(error.to_string()))?;
            if board.outcome().is_some() {
                return Err(refuse(tr!("the game is already over")));
            } else if board.stone_count() > 0 {
                starts.push((line.as_ptr().addr() - text.as_ptr().addr()) as u32);
            }
        }
        if starts.is_empty() {
            return Err(refuse(tr!("it holds no opening")));
        }
        Ok(Openings(Some(Arc::new(List { rules, text, starts }))))
    }

    /// After the last they begin again. `None` if there are none.
    pub fn board(&self, index: usize) -> Option<Board> {
        let List { rules, text, starts } = self.0.as_deref()?;
        parse(*rules, &text[starts[index % starts.len()] as usize..]).ok()
    }

    /// The first `count`, or all if there are fewer.
    pub(super) fn first(&self, count: usize) -> impl Iterator<Item = Board> {
        let count = self.0.as_ref().map_or(0, |list| list.starts.len().min(count));
        (0..count).filter_map(|index| self.board(index))
    }
}

/// The opening that `text` begins with.
fn parse(rules: Rules, text: &str) -> Result<Board, PositionError> {
    record::read_opening(rules, text.split(['#', '\r', '\n']).next().unwrap_or_default())
}
