//! The black and white stones of a main line, as a set-up and moves.

use std::ops::Range;

use ai_api::{Board, BySide, Cell, Rules, SetUp, SetUpError, Side};

use super::points::{BLACK, Colour, WHITE, colour, move_point, points};
use super::syntax::{Property, Value};
use crate::replay::{Replay, exchanged_if};
use crate::{FileError, MoveError, Result, Warning};

pub const MOVES: [(&str, Colour); 2] = [("B", BLACK), ("W", WHITE)];
pub const SET_UP_STONES: [(&str, Colour); 2] = [("AB", BLACK), ("AW", WHITE)];
pub const REMOVAL: &str = "AE";
pub const TURN: &str = "PL";
/// Gomoku Quest's first three moves, as in `QPR[hh,ig,hg]`, and White's fourth.
pub const QUEST_OPENING: &str = "QPR";
pub const QUEST_FOURTH: &str = "QSLW";

pub fn is_move(property: &Property) -> bool {
    colour_of(MOVES, property).is_some() || [QUEST_OPENING, QUEST_FOURTH].contains(&&*property.id)
}

/// Whether a property puts stones on the board or takes them off, other than by a move.
pub fn is_edit(property: &Property) -> bool {
    property.id == REMOVAL || colour_of(SET_UP_STONES, property).is_some()
}

pub fn colour_of(kinds: [(&str, Colour); 2], property: &Property) -> Option<Colour> {
    kinds.into_iter().find(|&(id, _)| property.id == id).map(|(_, colour)| colour)
}

/// The colour that must have begun, if these many stones of each colour came of playing in turns.
/// In renju the first side is the one with the fouls, so it is always Black.
pub fn first_colour(rules: Rules, counts: BySide<usize>, turn: Colour) -> Colour {
    if rules.renju() {
        return BLACK;
    }
    match counts[WHITE].checked_sub(counts[BLACK]) {
        Some(0) => turn,
        Some(1) => WHITE,
        _ => BLACK,
    }
}

/// A place on the main line, while set-up stones there may still be waiting.
#[derive(Clone, Copy)]
pub struct Place {
    plies: usize,
    added: usize,
}

/// Set-up stones with no move between them.
struct Batch {
    added: Range<usize>,
    /// The moves that the stones became. The game's own set-up becomes none.
    plies: Range<usize>,
}

pub struct Stones {
    replay: Replay,
    first_colour: Option<Colour>,
    turn: Option<Colour>,
    /// All set-up stones. Those after the last batch wait for a move, to tell whose turn they
    /// leave.
    added: Vec<(Cell, Colour)>,
    batches: Vec<Batch>,
    set_up_line: usize,
    warnings: Vec<Warning>,
}

impl Stones {
    pub fn new(replay: Replay, first_colour: Option<Colour>) -> Stones {
        Stones {
            replay,
            first_colour,
            turn: None,
            added: Vec::new(),
            batches: Vec::new(),
            set_up_line: 0,
            warnings: Vec::new(),
        }
    }

    pub fn warnings(&self) -> impl Iterator<Item = Warning> {
        self.replay.warning().into_iter().chain(self.warnings.iter().cloned())
    }

    pub fn warn(&mut self, warning: Warning) {
        if !self.warnings.contains(&warning) {
            self.warnings.push(warning);
        }
    }

    pub fn board(&self) -> &Board {
        &self.replay.board
    }

    pub fn white_began(&self) -> bool {
        self.first_colour == Some(WHITE)
    }

    /// Applies a property if it is about stones, and says whether it was.
    pub fn apply(&mut self, property: &Property) -> Result<bool> {
        for value in property.values() {
            if let Some(colour) = colour_of(MOVES, property) {
                self.play(colour, value)?;
            } else if property.id == QUEST_OPENING {
                let points = value.raw.split(',').filter(|point| !point.trim().is_empty());
                for (ply, raw) in points.enumerate() {
                    self.play(Side::at_ply(ply), Value { raw, ..value })?;
                }
            } else if property.id == QUEST_FOURTH {
                if !value.raw.trim().is_empty() {
                    self.play(WHITE, value)?;
                }
            } else if let Some(colour) = colour_of(SET_UP_STONES, property) {
                self.add(colour, value)?;
            } else if property.id == TURN && self.batches.is_empty() {
                self.turn = colour(value.raw).or(self.turn);
            } else if property.id != REMOVAL {
                return Ok(false);
            } else if self.count() > 0 {
                return Err(FileError::StonesRemoved.at(value.line));
            }
        }
        Ok(true)
    }

    /// Puts the waiting stones on the board. `next` is the colour of the move after them.
    pub fn settle(&mut self, next: Option<Colour>) -> Result {
        let waiting = self.waiting();
        let before = self.replay.played();
        if waiting.is_empty() && !self.batches.is_empty() {
            return Ok(());
        }
        let of_colour = |wanted| {
            let stones = self.added[waiting.clone()].iter();
            stones.filter(|&&(_, colour)| colour == wanted).map(|&(cell, _)| cell).collect()
        };
        let stones = BySide::from_fn(of_colour);
        if self.batches.is_empty() {
            self.set_up(stones, next)?;
        } else {
            self.play_in_turns(stones)?;
        }
        self.batches.push(Batch { added: waiting, plies: before..self.replay.played() });
        Ok(())
    }

    pub fn place(&self) -> Place {
        Place { plies: self.replay.played(), added: self.added.len() }
    }

    /// The number of moves after which a variation from `place` can start, and the stones that are
    /// on the board by then but were not at `place`.
    pub fn locate(&self, place: Place) -> (usize, &[(Cell, Colour)]) {
        match self.batches.iter().find(|batch| batch.plies.start == place.plies) {
            Some(batch) if place.plies == 0 || place.added > batch.added.start => {
                (batch.plies.end, &self.added[place.added..batch.added.end])
            }
            _ => (place.plies, &[]),
        }
    }

    fn waiting(&self) -> Range<usize> {
        self.batches.last().map_or(0, |batch| batch.added.end)..self.added.len()
    }

    fn count(&self) -> usize {
        self.board().stone_count() + self.waiting().len()
    }

    fn colour_to_move(&self) -> Colour {
        exchanged_if(self.white_began(), self.board().to_move())
    }

    fn play(&mut self, colour: Colour, Value { raw, line }: Value) -> Result {
        let cell = move_point(self.board().rules(), raw);
        let may_pass = self.board().rules().allows_passes() && self.board().outcome().is_none();
        if cell == Ok(Cell::PASS) && !may_pass {
            // The pass matters only if the other colour then moves twice.
            self.warn(Warning::PassesLeftOut);
            return Ok(());
        }
        self.settle(Some(colour))?;
        let before = self.count();
        if self.colour_to_move() != colour {
            return Err(MoveError::OutOfTurn.at(line, before));
        }
        cell.and_then(|cell| self.replay.play(cell)).map_err(|error| error.at(line, before))
    }

    fn add(&mut self, colour: Colour, Value { raw, line }: Value) -> Result {
        if raw.trim().is_empty() {
            return Ok(());
        }
        let rules = self.board().rules();
        let before = self.count();
        for cell in points(rules, raw).map_err(|error| error.at(line, before))? {
            // This check bounds the list. Any other repeated stone is found when it is put on the
            // board.
            if self.waiting().len() == rules.cell_count() {
                return Err(MoveError::Occupied { cell }.at(line, before));
            }
            self.added.push((cell, colour));
        }
        self.set_up_line = line;
        Ok(())
    }

    fn set_up(&mut self, stones: BySide<Vec<Cell>>, next: Option<Colour>) -> Result {
        let counts = BySide::from_fn(|colour| stones[colour].len());
        let behind = if counts[WHITE] < counts[BLACK] { WHITE } else { BLACK };
        let turn = next.or(self.turn).unwrap_or(behind);
        if next.or(self.turn).is_none() && counts != BySide::default() {
            self.warn(Warning::TurnAssumed);
        }
        let inferred = first_colour(self.board().rules(), counts, turn);
        let white_began = *self.first_colour.get_or_insert(inferred) == WHITE;
        let stones = if white_began { stones.swapped() } else { stones };
        let set_up = SetUp::new(stones, exchanged_if(white_began, turn));
        let line = self.set_up_line;
        self.replay.set_up(set_up).map_err(|error| match error {
            SetUpError::BothSidesWin => FileError::SetUpPastTheEnd.at(line),
            error => FileError::SetUp { reason: error.to_string() }.at(line),
        })
    }

    /// Plays stones that are added after a move as moves, since a game has only one set-up.
    fn play_in_turns(&mut self, stones: BySide<Vec<Cell>>) -> Result {
        let leader = self.colour_to_move();
        let line = self.set_up_line;
        let black = stones[BLACK].len();
        let white = stones[WHITE].len();
        if !matches!(stones[leader].len().checked_sub(stones[!leader].len()), Some(0 | 1)) {
            return Err(FileError::UnevenSetUp { black, white }.at(line));
        }
        self.warn(Warning::OrderAssumed);
        let colour_at = |turn| exchanged_if(leader == WHITE, Side::at_ply(turn));
        let mut order: Vec<Cell> =
            (0..black + white).map(|turn| stones[colour_at(turn)][turn / 2]).collect();
        let last = order.len() - 1;
        let mut put_off = false;
        for turn in 0..=last {
            // A finished position is a game if the winning stone can be the last.
            let wins = self.board().would_win(order[turn], self.board().to_move());
            if wins && !put_off && colour_at(turn) == colour_at(last) {
                order.swap(turn, last);
                put_off = true;
            }
            let before = self.board().stone_count();
            self.replay.play(order[turn]).map_err(|error| match error {
                MoveError::GameOver => FileError::SetUpPastTheEnd.at(line),
                other => other.at(line, before),
            })?;
        }
        Ok(())
    }
}
