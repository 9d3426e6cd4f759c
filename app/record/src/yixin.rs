//! Yixin's `.sav`: a line each for the height, the width and the number of moves, and then `row column`
//! lines, from 0 at the top left.

use super::replay::{Replay, cell_at, usual_rules};
use super::{Contents, FileError, Options, Record, Result, RulesHint, Warning};

/// The least board side that cannot be a column of four in a row.
const LEAST_SURE_SIDE: usize = 10;

struct Saved {
    height: usize,
    width: usize,
    count: usize,
    /// Each move's line, and its `x,y`.
    moves: Vec<(usize, [i32; 2])>,
}

/// A short file is also a list of columns. The two sizes and a count that fits tell it apart.
pub fn start(head: &str) -> Option<usize> {
    let Saved { height, width, count, moves } = Saved::of(head)?;
    let is_large = height.min(width) >= LEAST_SURE_SIDE;
    let fits =
        if moves.is_empty() { count == 0 && is_large } else { count == moves.len() || is_large };
    fits.then_some(0)
}

pub fn read(text: &str, options: Options, mut contents: Contents) -> Result<Contents> {
    if let Some(saved) = Saved::of(text) {
        contents.add(saved.play(options.rules))?;
    }
    Ok(contents)
}

impl Saved {
    fn of(text: &str) -> Option<Saved> {
        let mut lines = (1..).zip(text.lines().map(str::trim)).filter(|(_, line)| !line.is_empty());
        let mut number = || lines.next()?.1.parse().ok();
        let mut saved =
            Saved { height: number()?, width: number()?, count: number()?, moves: Vec::new() };
        for (number, line) in lines {
            let (row, column) = line.split_once(char::is_whitespace)?;
            saved.moves.push((number, [column.trim().parse().ok()?, row.parse().ok()?]));
        }
        Some(saved)
    }

    fn play(&self, hint: RulesHint) -> Result<Record> {
        let usual =
            usual_rules(&format!("{}x{}", self.width, self.height)).map_err(|it| it.at(1))?;
        if let Some(&(line, _)) = self.moves.get(self.count) {
            return Err(FileError::Count { count: self.count, found: self.moves.len() }.at(line));
        }
        let mut replay = Replay::understood(usual, hint);
        for (played, &(line, point)) in self.moves.iter().enumerate() {
            let cell = cell_at(usual, [0, 0], point);
            cell.and_then(|cell| replay.play(cell)).map_err(|error| error.at(line, played))?;
        }
        let mut record = replay.into_record();
        if self.moves.len() < self.count {
            record.warn(Warning::CutShort);
        }
        Ok(record)
    }
}
