//! The level `original`: remember the final board of each defeat, and when a game looks like one
//! of them, take a cell that the winner went on to take.
//!
//! A row of the store is the key `board/` plus a big-endian `u32`, which keeps the rows in order.
//! Its value is the board in reading order: `W` for the winner's piece, `L` for the learner's and
//! `.` for a free cell. So a defeat with one side also serves with the other.

use ai_api::{Board, Cell, FinishedGame, Result, Rules, Side, Store};

const PREFIX: &[u8] = b"board/";
const WINNER: u8 = b'W';
const LEARNER: u8 = b'L';
const FREE: u8 = b'.';

pub fn learn(game: &FinishedGame, store: &dyn Store) -> Result<Vec<String>> {
    if !game.is_lost() {
        return Ok(Vec::new());
    }
    let picture = picture(game.board, game.side);
    let rows = store.scan(PREFIX);
    if rows.iter().any(|(_, row)| *row == picture) {
        return Ok(Vec::new());
    }
    let number = rows
        .last()
        .and_then(|(key, _)| key.last_chunk())
        .map_or(0, |last| u32::from_be_bytes(*last) + 1);
    store.put(&[PREFIX, &number.to_be_bytes()].concat(), &picture)?;
    Ok(vec!["Remembered the final board of this defeat.".to_owned()])
}

/// The winner's first playable cell in the first row that agrees with every piece on `board`.
pub fn recall(board: &Board, store: &dyn Store) -> Option<Cell> {
    let now = picture(board, board.to_move());
    let agrees = |row: &[u8]| now.iter().zip(row).all(|(now, then)| *now == FREE || now == then);
    store.scan(PREFIX).into_iter().filter(|(_, row)| agrees(row)).find_map(|(_, row)| {
        let mut cells = reading_order(board.rules()).zip(row);
        cells.find(|&(cell, piece)| piece == WINNER && board.is_legal(cell)).map(|(cell, _)| cell)
    })
}

fn picture(board: &Board, learner: Side) -> Vec<u8> {
    let letter = |side| if side == learner { LEARNER } else { WINNER };
    reading_order(board.rules()).map(|cell| board.get(cell).map_or(FREE, letter)).collect()
}

fn reading_order(rules: Rules) -> impl Iterator<Item = Cell> {
    rules.cells().map(move |cell| Cell::new(cell.column, rules.height() - 1 - cell.row))
}

#[cfg(test)]
mod tests {
    use ai_api::{LocalHost, notation};

    use super::*;

    fn teach(store: &LocalHost, rules: Rules, moves: &str, side: Side) -> usize {
        let board = notation::parse(rules, moves).unwrap();
        learn(&FinishedGame::new(&board, side, "original"), store).unwrap().len()
    }

    fn answer(store: &LocalHost, rules: Rules, moves: &str) -> Option<String> {
        recall(&notation::parse(rules, moves).unwrap(), store).map(|cell| cell.to_string())
    }

    const SMALL: Rules = Rules::TIC_TAC_TOE;

    #[test]
    fn it_learns_each_defeat_once_and_nothing_else() {
        let store = LocalHost::default();
        assert_eq!(teach(&store, SMALL, "a1 b1 b2 c1 c3", Side::First), 0);
        assert_eq!(teach(&store, SMALL, "b2 a1 c3 a3 a2 c2 b1 b3 c1", Side::Second), 0);
        assert_eq!(teach(&store, SMALL, "a1 b1 b2 c1 c3", Side::Second), 1);
        assert_eq!(teach(&store, SMALL, "b2 c1 c3 b1 a1", Side::Second), 0);
        assert_eq!(store.scan(b"").len(), 1);
    }

    #[test]
    fn the_first_row_that_agrees_gives_the_winners_first_free_cell() {
        let store = LocalHost::default();
        teach(&store, SMALL, "a1 b1 b2 c1 c3", Side::Second);
        teach(&store, SMALL, "a1 b1 a2 c1 a3", Side::Second);
        assert_eq!(answer(&store, SMALL, "a1").unwrap(), "c3");
        assert_eq!(answer(&store, SMALL, "a1 b1 a3").unwrap(), "a2");
        assert_eq!(answer(&store, SMALL, "b3"), None);
    }

    #[test]
    fn it_learns_as_first_player_too() {
        let store = LocalHost::default();
        teach(&store, SMALL, "b1 a1 c1 b2 a2 c3", Side::First);
        assert_eq!(answer(&store, SMALL, "b1 c3").unwrap(), "b2");
    }

    #[test]
    fn with_gravity_it_takes_only_a_cell_that_can_be_played() {
        let store = LocalHost::default();
        teach(&store, Rules::FOUR_IN_A_ROW, "1212121", Side::Second);
        assert_eq!(answer(&store, Rules::FOUR_IN_A_ROW, "1").unwrap(), "a2");
    }
}
