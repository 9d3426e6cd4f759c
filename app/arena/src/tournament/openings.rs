use std::path::{Path, PathBuf};
use std::sync::Arc;

use ai_api::{Board, Rules};
use inarow_base::text_file;
use inarow_game::Seeds;
use inarow_record::{self as record, PositionError};
use serde::{Deserialize, Serialize};
use tr::tr;

use crate::random_opening;

const MAX_FILE_BYTES: u64 = 16 << 20;

#[derive(Debug, thiserror::Error)]
#[error("{}: {reason}", .path.display())]
pub struct OpeningsError {
    path: PathBuf,
    reason: String,
}

/// The positions that games start from.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Openings {
    #[default]
    None,
    Random {
        rules: Rules,
        seed: u64,
    },
    /// The openings of a file. They are kept as text, since a board is a thousand times the size of
    /// a line. `starts` says where each begins.
    Listed {
        rules: Rules,
        text: Arc<String>,
        starts: Arc<Vec<u32>>,
    },
}

impl Openings {
    /// Reads one position a line, in our notation or Gomocup's. Blank lines and `#` comments are
    /// passed over.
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
        Ok(Openings::Listed { rules, text: text.into(), starts: starts.into() })
    }

    /// The opening with this index, if there are any. A list repeats.
    pub fn board(&self, index: usize) -> Option<Board> {
        match *self {
            Openings::None => None,
            Openings::Random { rules, seed } => {
                let seed = Seeds::of_game(seed, index as u64);
                Some(random_opening::random(rules, random_opening::plies(rules), seed))
            }
            Openings::Listed { rules, ref text, ref starts } => {
                parse(rules, text.get(starts[index.checked_rem(starts.len())?] as usize..)?).ok()
            }
        }
    }

    /// The first `count` of a list, or all if there are fewer.
    pub fn first(&self, count: usize) -> impl Iterator<Item = Board> {
        let count = match self {
            Openings::Listed { starts, .. } => starts.len().min(count),
            _ => 0,
        };
        (0..count).filter_map(|index| self.board(index))
    }
}

/// The opening that `text` begins with.
fn parse(rules: Rules, text: &str) -> Result<Board, PositionError> {
    record::read_opening(rules, text.split(['#', '\r', '\n']).next().unwrap_or_default())
}
