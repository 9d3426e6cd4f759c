use std::path::{Path, PathBuf};

use ai_api::{Board, Rules, notation};
use tr::tr;

use crate::text_file;

const MAX_FILE_BYTES: u64 = 16 << 20;

#[derive(Debug, thiserror::Error)]
#[error("{}: {reason}", .path.display())]
pub struct OpeningsError {
    path: PathBuf,
    reason: String,
}

/// One position a line. Blank lines, and what follows a `#`, are passed over.
pub fn read_openings(path: &Path, rules: Rules) -> Result<Vec<Board>, OpeningsError> {
    let refuse = |reason: String| OpeningsError { path: path.to_owned(), reason };
    let text = text_file::open(path, MAX_FILE_BYTES).map_err(|error| refuse(error.to_string()))?;
    let mut openings = Vec::new();
    for (number, line) in (1..).zip(text.lines().flat_map(|line| line.split('\r'))) {
        let moves = line.split('#').next().unwrap_or_default();
        let board = notation::parse(rules, moves).map_err(|error| {
            refuse(tr!("line {line}: {problem}", line = number, problem = error))
        })?;
        if board.outcome().is_some() {
            return Err(refuse(tr!(
                "line {line}: {problem}",
                line = number,
                problem = tr!("the game is already over")
            )));
        }
        openings.extend(Some(board).filter(|board| !board.moves().is_empty()));
    }
    if openings.is_empty() { Err(refuse(tr!("it holds no opening"))) } else { Ok(openings) }
}
