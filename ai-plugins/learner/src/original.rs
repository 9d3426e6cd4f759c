//! The level `original`: remember the final board of each defeat, and when a game looks like one
//! of them, take a cell that the winner went on to take.
//!
//! A row of the store is `board ..X/.X./XOO`, from the top. `X` is the winner whoever moved first,
//! so a defeat with one side also serves with the other.

use ai_api::{
    Board, Cell, Diagram, FinishedGame, Host, Lesson, Mark, Result, Rules, Side, Store, Syllabus,
    translate,
};

use crate::record::{self, Record};
use crate::{Method, turns};

const PREFIX: &str = "board ";
const WINNER: u8 = b'X';
const LEARNER: u8 = b'O';
const FREE: u8 = b'.';

pub struct Original {
    rules: Rules,
    /// The defeats, the oldest first.
    rows: Vec<Row>,
}

struct Row {
    /// A letter for each cell, in reading order.
    picture: Vec<u8>,
    record: Record,
}

impl Original {
    pub fn load(rules: Rules, store: &dyn Store) -> Original {
        let mut rows = Vec::new();
        for (picture, record) in record::entries(store, PREFIX) {
            let picture = picture.replace('/', "").into_bytes();
            if let Some(record) = Record::parse(&record)
                && picture.len() == rules.cell_count()
            {
                rows.push(Row { picture, record });
            }
        }
        rows.sort_by_key(|row| row.record.game);
        Original { rules, rows }
    }

    /// The first row that agrees with every piece on `board`, and the winner's first playable cell.
    fn recall(&self, board: &Board) -> Option<(usize, Cell)> {
        let now = picture(board, board.to_move());
        let agrees =
            |row: &Row| now.iter().zip(&row.picture).all(|(now, then)| *now == FREE || now == then);
        for (index, row) in self.rows.iter().enumerate().filter(|(_, row)| agrees(row)) {
            for (cell, &piece) in self.rules.cells_in_reading_order().zip(&row.picture) {
                if piece == WINNER && board.is_legal(cell) && !board.is_forbidden(cell) {
                    return Some((index, cell));
                }
            }
        }
        None
    }

    fn key(&self, row: &Row) -> String {
        let lines: Vec<&[u8]> = row.picture.chunks(self.rules.width().into()).collect();
        format!("{PREFIX}{}", String::from_utf8_lossy(&lines.join(&b'/')))
    }

    fn save(&self, row: &Row, store: &dyn Store) -> Result<()> {
        store.put(self.key(row).as_bytes(), row.record.to_string().as_bytes())
    }

    fn lesson(&self, row: &Row, text: String) -> Lesson {
        let mut marks = Vec::new();
        for (cell, &piece) in self.rules.cells_in_reading_order().zip(&row.picture) {
            match piece {
                WINNER => marks.push((cell, Mark::Winner)),
                LEARNER => marks.push((cell, Mark::Loser)),
                _ => {}
            }
        }
        row.record.lesson(self.key(row), text, Diagram::on_board(self.rules, marks))
    }
}

impl Method for Original {
    fn choices(&self, board: &Board) -> Vec<Cell> {
        match self.recall(board) {
            Some((_, cell)) => vec![cell],
            None => board.fair_moves().collect(),
        }
    }

    fn reason(&self, board: &Board, played: Cell, host: &dyn Host) -> Option<Lesson> {
        let (index, _) = self.recall(board).filter(|&(_, cell)| cell == played)?;
        let text = translate!(host, "Took a cell from a defeat that began like this game.");
        Some(self.lesson(&self.rows[index], text))
    }

    fn learn(&mut self, game: &FinishedGame, number: u64, host: &dyn Host) -> Result<Vec<Lesson>> {
        let store = host.store();
        for (board, played) in turns(game.board).filter(|(board, _)| board.to_move() == game.side) {
            if let Some((index, _)) = self.recall(&board).filter(|&(_, cell)| cell == played) {
                self.rows[index].record.count_use();
                self.save(&self.rows[index], store)?;
            }
        }
        let row = Row { picture: picture(game.board, game.side), record: Record::new(number) };
        if !game.is_lost() || self.rows.iter().any(|known| known.picture == row.picture) {
            return Ok(Vec::new());
        }
        self.save(&row, store)?;
        let lesson =
            self.lesson(&row, translate!(host, "Remembered the final board of this defeat."));
        // The rows stay in the order that loading gives them. Imported ones can have later numbers.
        self.rows.insert(self.rows.partition_point(|known| known.record.game <= number), row);
        Ok(vec![lesson])
    }

    fn syllabus(&self, host: &dyn Host) -> Syllabus {
        let lessons = self
            .rows
            .iter()
            .map(|row| self.lesson(row, translate!(host, "The final board of a defeat.")));
        Syllabus { summary: Vec::new(), lessons: lessons.collect() }
    }
}

fn picture(board: &Board, learner: Side) -> Vec<u8> {
    let letter = |side| if side == learner { LEARNER } else { WINNER };
    board
        .rules()
        .cells_in_reading_order()
        .map(|cell| board.get(cell).map_or(FREE, letter))
        .collect()
}
