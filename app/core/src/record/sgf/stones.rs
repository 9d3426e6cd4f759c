//! SGF's black and white stones as the moves of one game.

use ai_api::{Board, BySide, Cell, Rules, Side};

use super::syntax::Property;
use crate::gomocup;
use crate::record::replay::Replay;
use crate::record::{FileProblem, MoveProblem, RecordError};

/// A colour is the side that it usually takes. In some files white moves first.
pub const BLACK: Side = Side::First;
pub const WHITE: Side = Side::Second;

pub struct Stones {
    replay: Replay,
    /// The colour of the first move, once there is one.
    opener: Option<Side>,
    /// Set-up stones by colour. They wait for the next move, which tells whose turn they leave.
    set_up: BySide<Vec<Cell>>,
    set_up_line: usize,
}

impl Stones {
    pub fn new(replay: Replay) -> Stones {
        Stones { replay, opener: None, set_up: BySide::default(), set_up_line: 0 }
    }

    pub fn apply(&mut self, property: &Property) -> Result<(), RecordError> {
        for (colour, moves, adds) in [(BLACK, "B", "AB"), (WHITE, "W", "AW")] {
            if property.is(moves) {
                return self.play(colour, property);
            } else if property.is(adds) {
                return self.add(colour, property);
            }
        }
        if property.is("AE") && self.replay.played() + self.waiting() > 0 {
            return Err(FileProblem::StonesRemoved.at(property.line));
        }
        Ok(())
    }

    /// The board, and the colour that moved first.
    pub fn finish(mut self) -> Result<(Board, Side), RecordError> {
        self.play_set_up(None)?;
        Ok((self.replay.board, self.opener.unwrap_or(BLACK)))
    }

    fn play(&mut self, colour: Side, property: &Property) -> Result<(), RecordError> {
        let cell = point(self.replay.board.rules(), property.value);
        let value = property.value.trim();
        if value.is_empty() || (cell.is_err() && value.eq_ignore_ascii_case("tt")) {
            // A pass. It matters only if the other colour then moves twice.
            return Ok(());
        }
        self.play_set_up(Some(colour))?;
        let played = self.replay.played();
        let played_in_turn = if self.colour_to_move(colour) == colour {
            cell.and_then(|cell| self.replay.play(cell))
        } else {
            Err(MoveProblem::OutOfTurn)
        };
        played_in_turn.map_err(|problem| problem.at(property.line, played))
    }

    /// One point, or a rectangle such as `aa:bc`.
    fn add(&mut self, colour: Side, property: &Property) -> Result<(), RecordError> {
        let Property { value, line, .. } = *property;
        if value.trim().is_empty() {
            return Ok(());
        }
        let (rules, before) = (self.replay.board.rules(), self.replay.played() + self.waiting());
        let corner = |text| point(rules, text).map_err(|problem| problem.at(line, before));
        let (from, to) = value.split_once(':').unwrap_or((value, value));
        let (from, to) = (corner(from)?, corner(to)?);
        for row in from.row.min(to.row)..=from.row.max(to.row) {
            for column in from.column.min(to.column)..=from.column.max(to.column) {
                let cell = Cell::new(column, row);
                // Bounds the list. Any other stone given twice is found when it is played.
                if self.waiting() == rules.cell_count() {
                    return Err(MoveProblem::Occupied { cell }.at(line, before));
                }
                self.set_up[colour].push(cell);
            }
        }
        self.set_up_line = line;
        Ok(())
    }

    fn waiting(&self) -> usize {
        self.set_up[BLACK].len() + self.set_up[WHITE].len()
    }

    /// On the empty board `opener` takes the first move.
    fn colour_to_move(&mut self, opener: Side) -> Side {
        let opener = *self.opener.get_or_insert(opener);
        if self.replay.board.to_move() == Side::First { opener } else { !opener }
    }

    /// Plays the set-up stones in turns, so that `next` is to move afterwards.
    fn play_set_up(&mut self, next: Option<Side>) -> Result<(), RecordError> {
        if self.waiting() == 0 {
            return Ok(());
        }
        let (stones, line) = (std::mem::take(&mut self.set_up), self.set_up_line);
        let (black, white) = (stones[BLACK].len(), stones[WHITE].len());
        let more = if black > white { BLACK } else { WHITE };
        let leader = self.colour_to_move(if black == white { next.unwrap_or(BLACK) } else { more });
        if !matches!(stones[leader].len().checked_sub(stones[!leader].len()), Some(0 | 1)) {
            return Err(FileProblem::UnevenSetUp { black, white }.at(line));
        }
        let colour_at = |turn: usize| if turn.is_multiple_of(2) { leader } else { !leader };
        let mut order: Vec<Cell> =
            (0..black + white).map(|turn| stones[colour_at(turn)][turn / 2]).collect();
        let (last, mut put_off) = (order.len() - 1, false);
        for turn in 0..=last {
            // A finished position is a game if the winning stone can be the last.
            let board = &self.replay.board;
            let wins = board.would_win(order[turn], board.to_move());
            if wins && !put_off && colour_at(turn) == colour_at(last) {
                order.swap(turn, last);
                put_off = true;
            }
            let played = self.replay.played();
            self.replay.play(order[turn]).map_err(|problem| match problem {
                MoveProblem::GameOver => FileProblem::SetUpPastTheEnd.at(line),
                other => other.at(line, played),
            })?;
        }
        Ok(())
    }
}

/// Two letters; `aa` is the top left.
fn point(rules: Rules, text: &str) -> Result<Cell, MoveProblem> {
    match *text.trim().as_bytes() {
        [x, y] if x.is_ascii_alphabetic() && y.is_ascii_alphabetic() => {
            let from_a = |letter: u8| i32::from(letter.to_ascii_lowercase() - b'a');
            gomocup::cell(rules, [from_a(x), from_a(y)])
                .ok_or_else(|| MoveProblem::off_board(text, rules))
        }
        _ => Err(MoveProblem::unreadable(text)),
    }
}
