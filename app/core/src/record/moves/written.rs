//! The moves of one game as they were written, and playing them.

use ai_api::{Board, BySide, Cell, Rules, Side, notation};

use super::line::{MAX_MOVES, Token};
use crate::record::{FileProblem, MoveProblem, RecordError, Warning, plain};

#[derive(Clone, PartialEq)]
enum Step {
    Cell(Cell),
    Column(u32),
    /// It refuses its game, once it is known which lines make up that game.
    Bad(Box<MoveProblem>),
}

/// Moves, each with its line.
#[derive(Clone, Default)]
pub struct Written {
    /// The position before them, if it is not the empty board, or what is wrong with their line.
    start: Option<Result<Board, (usize, FileProblem)>>,
    steps: Vec<(usize, Step)>,
    pub numbered: bool,
    /// The winner, as in `1-0`.
    pub result: Option<Option<Side>>,
    pub warning: Option<Warning>,
}

impl Written {
    pub fn refused(line: usize, problem: FileProblem) -> Written {
        Written { start: Some(Err((line, problem))), ..Written::default() }
    }

    pub fn from_set_up(rules: Rules, line: usize, set_up: &str) -> Written {
        match notation::parse(rules, set_up) {
            Ok(board) => Written { start: Some(Ok(board)), ..Written::default() },
            Err(error) => {
                let reason = plain(&error.to_string(), usize::MAX);
                Written::refused(line, FileProblem::SetUp { reason })
            }
        }
    }

    pub fn of_tokens(rules: Rules, line: usize, tokens: &[Token]) -> Written {
        let mut written = Written::default();
        written.extend(rules, line, tokens);
        written
    }

    pub fn of_cells(line: usize, cells: impl Iterator<Item = Result<Cell, MoveProblem>>) -> Self {
        let step =
            |cell: Result<_, _>| cell.map_or_else(|bad| Step::Bad(Box::new(bad)), Step::Cell);
        Written { steps: cells.map(|cell| (line, step(cell))).collect(), ..Written::default() }
    }

    /// Each side's moves, in turns.
    pub fn interleaved(sides: BySide<Written>) -> Written {
        let (first, second) = (sides.first.len(), sides.second.len());
        if !matches!(first.checked_sub(second), Some(0 | 1)) {
            let line = sides.first.first_line().min(sides.second.first_line());
            return Written::refused(line, FileProblem::UnevenColours { first, second });
        }
        let steps = (0..first + second).map(|ply| sides[Side::at_ply(ply)].steps[ply / 2].clone());
        let warning = Some(Warning::OrderAssumed);
        Written { steps: steps.collect(), warning, ..Written::default() }
    }

    pub fn joined(parts: &[Written]) -> Written {
        let mut whole = parts.first().cloned().unwrap_or_default();
        parts.iter().skip(1).for_each(|part| whole.append(part));
        whole
    }

    pub fn append(&mut self, part: &Written) {
        let room = MAX_MOVES.saturating_sub(self.len());
        self.steps.extend(part.steps.iter().take(room).cloned());
        self.result = part.result;
    }

    pub fn len(&self) -> usize {
        self.steps.len()
    }

    pub fn first_line(&self) -> usize {
        self.steps.first().map_or(1, |&(line, _)| line)
    }

    /// The line on which `column` is first played.
    pub fn line_of(&self, column: u32) -> Option<usize> {
        self.steps.iter().find(|(_, step)| *step == Step::Column(column)).map(|&(line, _)| line)
    }

    /// Whether the two name one cell, and so cannot be parts of one game.
    pub fn clashes_with(&self, other: &Written) -> bool {
        let is_stone = |step: &Step| matches!(step, Step::Cell(cell) if *cell != Cell::PASS);
        let is_in_other = |step: &Step| other.steps.iter().any(|(_, known)| known == step);
        self.steps.iter().any(|(_, step)| is_stone(step) && is_in_other(step))
    }

    pub fn extend(&mut self, rules: Rules, line: usize, tokens: &[Token]) {
        let bad = |problem| Step::Bad(Box::new(problem));
        for &token in tokens {
            let played = self.len();
            let step = match token {
                _ if played >= MAX_MOVES => break,
                Token::Cell(cell) => Step::Cell(cell),
                Token::Digits(digits) if notation::has_one_digit_moves(rules) => {
                    let columns = digits.bytes().take(MAX_MOVES).map(|digit| digit - b'0');
                    self.steps.extend(columns.map(|column| (line, Step::Column(column.into()))));
                    continue;
                }
                Token::Digits(digits) => digits
                    .parse()
                    .map_or_else(|_| bad(MoveProblem::unreadable(digits)), Step::Column),
                // Some people number each move, and some each pair.
                Token::MoveNumber(written)
                    if [played, played / 2].map(|n| n as u32 + 1).contains(&written) =>
                {
                    self.numbered = true;
                    continue;
                }
                Token::MoveNumber(written) => bad(MoveProblem::Misnumbered { written }),
                Token::Word(word) => bad(MoveProblem::unreadable(word)),
            };
            self.steps.push((line, step));
        }
    }

    pub fn play(&self, rules: Rules, from_zero: bool) -> Result<Board, RecordError> {
        let start = self.start.clone().unwrap_or_else(|| Ok(Board::new(rules)));
        let mut board = start.map_err(|(line, problem)| problem.at(line))?;
        for (played, (line, step)) in self.steps.iter().enumerate() {
            play_step(&mut board, step, from_zero).map_err(|problem| problem.at(*line, played))?;
        }
        Ok(board)
    }
}

fn play_step(board: &mut Board, step: &Step, from_zero: bool) -> Result<(), MoveProblem> {
    let rules = board.rules();
    let (width, first) = (rules.width(), u32::from(!from_zero));
    let cell = match *step {
        Step::Bad(ref problem) => return Err((**problem).clone()),
        Step::Cell(cell) => cell,
        Step::Column(column) if !rules.gravity() => {
            return Err(MoveProblem::ColumnWithoutGravity { column, rules });
        }
        Step::Column(_) if board.outcome().is_some() => return Err(MoveProblem::GameOver),
        Step::Column(column) if (first..first + u32::from(width)).contains(&column) => {
            board.landing((column - first) as u8).ok_or(MoveProblem::FullColumn { column })?
        }
        Step::Column(column) if from_zero => {
            return Err(MoveProblem::NoSuchColumnFromZero { column, last: width - 1 });
        }
        Step::Column(column) => return Err(MoveProblem::NoSuchColumn { column, width }),
    };
    board.try_play(cell).map_err(|reason| MoveProblem::illegal(reason, rules))
}
