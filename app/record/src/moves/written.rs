//! The moves of one game as they were written, and playing them.

use ai_api::{Board, BySide, Cell, Rules, Side, notation};
use inarow_game::Ending;

use super::tokens::{Kind, MAX_MOVES, Token};
use crate::replay::exchanged_if;
use crate::{FileError, MoveError, Result, Warning, plain};

#[derive(Clone, PartialEq)]
enum Move {
    Cell(Cell),
    Column(u32),
    /// An error that refuses its game, once it is known which lines make up that game.
    Bad(Box<MoveError>),
}

#[derive(Clone)]
struct Step {
    line: usize,
    /// The colour that the text names for the move.
    colour: Option<Side>,
    played: Move,
}

#[derive(Clone, Default)]
pub struct Written {
    /// The position before the moves, if it is not the empty board, or what is wrong with their
    /// line.
    start: Option<Result<Board, (usize, FileError)>>,
    steps: Vec<Step>,
    pub numbered: bool,
    /// The ending, whose winner is a colour: Black is the first side.
    pub ending: Option<Ending>,
    pub warning: Option<Warning>,
}

impl Move {
    fn bad(error: MoveError) -> Move {
        Move::Bad(Box::new(error))
    }
}

impl Written {
    pub fn refused(line: usize, error: FileError) -> Written {
        Written { start: Some(Err((line, error))), ..Written::default() }
    }

    pub fn from_set_up(rules: Rules, line: usize, set_up: &str) -> Written {
        match notation::parse(rules, set_up) {
            Ok(board) => Written { start: Some(Ok(board)), ..Written::default() },
            Err(error) => {
                let reason = plain(&error.to_string(), usize::MAX);
                Written::refused(line, FileError::SetUp { reason })
            }
        }
    }

    pub fn of_tokens(rules: Rules, line: usize, tokens: &[Token]) -> Written {
        let mut written = Written::default();
        written.extend(rules, line, tokens);
        written
    }

    pub fn of_cells(line: usize, cells: impl Iterator<Item = Result<Cell, MoveError>>) -> Self {
        let mut written = Written::default();
        for cell in cells {
            written.push(line, None, cell.map_or_else(Move::bad, Move::Cell));
        }
        written
    }

    /// Takes each colour's moves in turns, Black's first. They begin on `line`.
    pub fn interleaved(line: usize, sides: BySide<Written>) -> Written {
        let first = sides.first.len();
        let second = sides.second.len();
        if first != second && first != second + 1 {
            return Written::refused(line, FileError::UnevenColours { first, second });
        }
        let steps = (0..first + second).map(|ply| sides[Side::at_ply(ply)].steps[ply / 2].clone());
        let warning = Some(Warning::OrderAssumed);
        Written { steps: steps.collect(), warning, ..Written::default() }
    }

    pub fn append(&mut self, part: &Written) {
        let room = MAX_MOVES.saturating_sub(self.len());
        self.steps.extend(part.steps.iter().take(room).cloned());
        self.ending.clone_from(&part.ending);
    }

    /// Puts a move that cannot be read where its line belongs.
    pub fn spoil(&mut self, line: usize, error: MoveError) {
        let at = self.steps.iter().take_while(|step| step.line < line).count();
        self.steps.insert(at, Step { line, colour: None, played: Move::bad(error) });
    }

    pub fn len(&self) -> usize {
        self.steps.len()
    }

    pub fn first_line(&self) -> usize {
        self.steps.first().map_or(1, |step| step.line)
    }

    pub fn last_line(&self) -> usize {
        self.steps.last().map_or(1, |step| step.line)
    }

    /// The line on which `column` is first played.
    pub fn line_of(&self, column: u32) -> Option<usize> {
        self.steps.iter().find(|step| step.played == Move::Column(column)).map(|step| step.line)
    }

    pub fn has_columns(&self) -> bool {
        self.steps.iter().any(|step| matches!(step.played, Move::Column(_)))
    }

    pub fn has_stone_on(&self, cell: Cell) -> bool {
        cell != Cell::PASS && self.steps.iter().any(|step| step.played == Move::Cell(cell))
    }

    /// Whether the two name one cell, and so cannot be parts of one game.
    pub fn clashes_with(&self, other: &Written) -> bool {
        let clashes = |step: &Step| matches!(step.played, Move::Cell(it) if other.has_stone_on(it));
        self.steps.iter().any(clashes)
    }

    /// Whether the first move is said to be White's.
    pub fn white_began(&self) -> bool {
        self.start.is_none() && self.steps.first().is_some_and(|it| it.colour == Some(Side::Second))
    }

    pub fn extend(&mut self, rules: Rules, line: usize, tokens: &[Token]) {
        let mut colour = None;
        for token in tokens {
            let played = match token.kind {
                Kind::Cell(cell) => Move::Cell(cell),
                Kind::Digits if notation::has_one_digit_moves(rules) => {
                    for digit in token.text.bytes().take(MAX_MOVES) {
                        self.push(line, colour.take(), Move::Column((digit - b'0').into()));
                    }
                    continue;
                }
                Kind::Digits => match token.text.parse() {
                    Ok(column) => Move::Column(column),
                    Err(_) => Move::bad(MoveError::unreadable(token.text)),
                },
                Kind::MoveNumber { number, is_reply } if self.is_next(number, is_reply) => {
                    self.numbered = true;
                    continue;
                }
                Kind::MoveNumber { number, .. } => {
                    Move::bad(MoveError::Misnumbered { written: number })
                }
                Kind::Colour(named) => {
                    colour = Some(named);
                    continue;
                }
                Kind::Swap | Kind::Result(_) => continue,
                Kind::Word => Move::bad(MoveError::unreadable(token.text)),
            };
            self.push(line, colour.take(), played);
        }
    }

    pub fn play(&self, rules: Rules, from_zero: bool) -> Result<Board> {
        let start = self.start.clone().unwrap_or_else(|| Ok(Board::new(rules)));
        let mut board = start.map_err(|(line, error)| error.at(line))?;
        // In renju the first side is the one with the fouls, so it is always Black.
        let white_began = self.white_began() && !rules.renju();
        for (played, step) in self.steps.iter().enumerate() {
            let colour = exchanged_if(white_began, board.to_move());
            if step.colour.is_some_and(|named| named != colour) {
                return Err(MoveError::OutOfTurn.at(step.line, played));
            }
            play_move(&mut board, &step.played, from_zero)
                .map_err(|error| error.at(step.line, played))?;
        }
        Ok(board)
    }

    /// Whether the next move may have this number. Some people number each move, and some each
    /// pair.
    fn is_next(&self, number: u32, is_reply: bool) -> bool {
        let played = self.len() as u32;
        number == played + 1 || (number == played / 2 + 1 && is_reply == (played % 2 == 1))
    }

    fn push(&mut self, line: usize, colour: Option<Side>, played: Move) {
        if self.len() < MAX_MOVES {
            self.steps.push(Step { line, colour, played });
        }
    }
}

fn play_move(board: &mut Board, played: &Move, from_zero: bool) -> Result<(), MoveError> {
    let rules = board.rules();
    let width = rules.width();
    let first = u32::from(!from_zero);
    let cell = match *played {
        Move::Bad(ref error) => return Err((**error).clone()),
        Move::Cell(cell) => cell,
        Move::Column(column) if !rules.gravity() => {
            return Err(MoveError::ColumnWithoutGravity { column, rules });
        }
        Move::Column(_) if board.outcome().is_some() => return Err(MoveError::GameOver),
        Move::Column(column) if (first..first + u32::from(width)).contains(&column) => {
            board.landing((column - first) as u8).ok_or(MoveError::FullColumn { column })?
        }
        Move::Column(column) if from_zero => {
            return Err(MoveError::NoSuchColumnFromZero { column, last: width - 1 });
        }
        Move::Column(column) => return Err(MoveError::NoSuchColumn { column, width }),
    };
    board.try_play(cell).map_err(|reason| MoveError::illegal(reason, rules))
}
