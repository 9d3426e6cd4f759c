//! The moves of one game as they were written, and playing them.

use ai_api::{Board, Cell, Rules, notation};

use super::line::{MAX_MOVES, Token};
use crate::record::{FileProblem, MoveProblem, RecordError, plain};

/// Column numbers run together on boards up to this wide.
const ONE_DIGIT_WIDTH: u8 = 9;

#[derive(Clone, Copy, PartialEq)]
enum Step {
    Cell(Cell),
    Column(u32),
}

/// Moves, each with its line.
#[derive(Clone, Default)]
pub struct Written {
    /// The position before them, if it is not the empty board.
    start: Option<Board>,
    steps: Vec<(usize, Step)>,
    pub numbered: bool,
}

impl Written {
    pub fn from_set_up(rules: Rules, line: usize, set_up: &str) -> Result<Written, RecordError> {
        match notation::parse(rules, set_up) {
            Ok(board) => Ok(Written { start: Some(board), ..Written::default() }),
            Err(error) => {
                Err(FileProblem::SetUp { reason: plain(&error.to_string(), usize::MAX) }.at(line))
            }
        }
    }

    pub fn len(&self) -> usize {
        self.steps.len()
    }

    /// Whether the two name one cell, and so cannot be parts of one game.
    pub fn clashes_with(&self, other: &Written) -> bool {
        let is_in_other = |step| other.steps.iter().any(|&(_, known)| known == step);
        self.steps.iter().any(|&(_, step)| matches!(step, Step::Cell(_)) && is_in_other(step))
    }

    pub fn joined(parts: &[Written]) -> Written {
        let steps = parts.iter().flat_map(|part| &part.steps).copied().collect();
        Written { steps, ..Written::default() }
    }

    pub fn extend(
        &mut self,
        rules: Rules,
        line: usize,
        tokens: &[Token],
    ) -> Result<(), RecordError> {
        for &token in tokens {
            let played = self.len();
            match token {
                _ if played >= MAX_MOVES => break,
                Token::Cell(cell) => self.steps.push((line, Step::Cell(cell))),
                Token::Digits(digits) if rules.gravity() && rules.width() <= ONE_DIGIT_WIDTH => {
                    let columns = digits.bytes().take(MAX_MOVES).map(|digit| digit - b'0');
                    self.steps.extend(columns.map(|column| (line, Step::Column(column.into()))));
                }
                Token::Digits(digits) => {
                    let unreadable = |_| MoveProblem::unreadable(digits).at(line, played);
                    self.steps.push((line, Step::Column(digits.parse().map_err(unreadable)?)));
                }
                // Some people number each move, and some each pair.
                Token::MoveNumber(written)
                    if [played, played / 2].map(|n| n as u32 + 1).contains(&written) =>
                {
                    self.numbered = true;
                }
                Token::MoveNumber(written) => {
                    return Err(MoveProblem::Misnumbered { written }.at(line, played));
                }
                Token::Word(word) => return Err(MoveProblem::unreadable(word).at(line, played)),
            }
        }
        Ok(())
    }

    pub fn play(&self, rules: Rules) -> Result<Board, RecordError> {
        let mut board = self.start.clone().unwrap_or_else(|| Board::new(rules));
        for (played, &(line, step)) in self.steps.iter().enumerate() {
            play_step(&mut board, step).map_err(|problem| problem.at(line, played))?;
        }
        Ok(board)
    }
}

fn play_step(board: &mut Board, step: Step) -> Result<(), MoveProblem> {
    let rules = board.rules();
    let width = rules.width();
    let cell = match step {
        Step::Cell(cell) => cell,
        Step::Column(column) if !rules.gravity() => {
            return Err(MoveProblem::ColumnWithoutGravity { column, rules });
        }
        Step::Column(_) if board.outcome().is_some() => return Err(MoveProblem::GameOver),
        Step::Column(column) if (1..=width.into()).contains(&column) => {
            board.landing(column as u8 - 1).ok_or(MoveProblem::FullColumn { column })?
        }
        Step::Column(column) => return Err(MoveProblem::NoSuchColumn { column, width }),
    };
    board.try_play(cell).map_err(|reason| MoveProblem::illegal(reason, rules))
}
