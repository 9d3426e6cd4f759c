//! `.pos`: a count, and then a byte for each move.

use ai_api::{Cell, Rules};

use crate::replay::{Replay, from_top_left};
use crate::{ByteError, Record, RecordError, Result, RulesHint};

const PASS: u8 = 0xf0;
const SIDE: u8 = Rules::RENJU.width();

pub fn read(bytes: &[u8], hint: RulesHint) -> Result<Record> {
    let (&count, moves) = bytes.split_first().ok_or(RecordError::NoGame)?;
    if usize::from(count) != moves.len() {
        return Err(ByteError::Count { count, found: moves.len() }.at(0));
    }
    let mut replay = Replay::understood(Rules::RENJU, hint);
    for (number, &value) in (1..).zip(moves) {
        let cell = match value {
            PASS => Some(Cell::PASS),
            _ => from_top_left(Rules::RENJU, [value % SIDE, value / SIDE].map(i32::from)),
        };
        let cell = cell.ok_or(ByteError::NoCell { value }.at(number))?;
        replay.play(cell).map_err(|error| ByteError::Move { number, error }.at(number))?;
    }
    Ok(replay.into_record())
}
