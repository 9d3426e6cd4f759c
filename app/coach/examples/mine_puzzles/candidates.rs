//! The positions of a game that make good puzzles.

use ai_api::{Board, Cell, Rules, notation};
use inarow_coach::puzzle::Puzzle;
use inarow_coach::{Goal, Motif};
use inarow_tactics::{Result, Tactics};

/// The limit for all the searches of one position, so that no answer to a puzzle takes long to judge.
const NODES: u64 = 300_000;
/// With more right moves than this, a guess would do.
const MOST_ANSWERS: usize = 2;
const MOST_STONES: usize = 60;

pub struct Miner {
    tactics: Tactics,
    longest_win: u32,
}

impl Miner {
    pub fn new(rules: Rules) -> Miner {
        Miner { tactics: Tactics::new(rules, 0), longest_win: if rules.gravity() { 8 } else { 6 } }
    }

    /// Finds a game's puzzles. It goes back from the end, and looks one move further than the last win that it found.
    pub fn mine(&mut self, game: &Board) -> Vec<(Board, Puzzle)> {
        let mut board = game.clone();
        let mut found = Vec::new();
        let mut lengths = [0; 2];
        while board.undo().is_some() {
            let last = &mut lengths[board.to_move() as usize];
            let limit =
                (*last + 1).clamp(if game.rules().gravity() { 6 } else { 4 }, self.longest_win);
            self.tactics.allow(NODES);
            let length = self.tactics.shortest_win(&board, limit).ok().flatten();
            *last = length.unwrap_or(0);
            let puzzle = match length {
                _ if board.stone_count() > MOST_STONES => continue,
                Some(length) => self.win(&board, length),
                None => self.defence(&board),
            };
            found.extend(puzzle.ok().flatten().map(|puzzle| (board.clone(), puzzle)));
        }
        found
    }

    fn win(&mut self, board: &Board, length: u32) -> Result<Option<Puzzle>> {
        let line = self.tactics.winning_line(board, length)?;
        let theme = Puzzle::theme_of_win(board, &line);
        if theme.is_none() || answers(&mut self.tactics, board, Goal::Win(length))?.is_none() {
            return Ok(None);
        }
        let mut quiet_moves = 0;
        for played in (1..line.len()).step_by(2) {
            let ahead = line[..played].iter().fold(board.clone(), |board, &cell| board.after(cell));
            quiet_moves += u32::from(self.tactics.shortest_threat(&ahead, 1)?.is_none());
        }
        let rating = 300 + 200 * length + 70 * quiet_moves;
        Ok(Some(puzzle(board, Goal::Win(length), length, &line, theme, rating)))
    }

    fn defence(&mut self, board: &Board) -> Result<Option<Puzzle>> {
        let Some((length, theme)) = Puzzle::threat_on(&mut self.tactics, board)? else {
            return Ok(None);
        };
        let goal = Goal::Hold(if length == 1 { 1 } else { length + 2 });
        let Some(answers) = answers(&mut self.tactics, board, goal)? else { return Ok(None) };
        // The answer must not just put the threat off, nor lose a little later. The examiner
        // looks further, but takes too long to be asked about every position.
        let horizon = if board.rules().gravity() { self.longest_win } else { 5 };
        for cell in answers {
            let is_quiet = self.tactics.shortest_threat(&board.after(cell), 1)?.is_none();
            if is_quiet && self.tactics.holds(board, cell, horizon)? {
                return Ok(Some(puzzle(
                    board,
                    goal,
                    length,
                    &[cell],
                    Some(theme),
                    350 + 260 * length,
                )));
            }
        }
        Ok(None)
    }
}

/// The moves that meet `goal`, or `None` if there are too many.
pub fn answers(tactics: &mut Tactics, board: &Board, goal: Goal) -> Result<Option<Vec<Cell>>> {
    let mut answers = Vec::new();
    for cell in tactics.moves(board) {
        if goal.is_met_by(tactics, board, cell)? {
            answers.push(cell);
        }
        if answers.len() > MOST_ANSWERS {
            return Ok(None);
        }
    }
    Ok(Some(answers))
}

fn puzzle(
    board: &Board,
    goal: Goal,
    moves: u32,
    solution: &[Cell],
    theme: Option<Motif>,
    rating: u32,
) -> Puzzle {
    Puzzle {
        position: notation::format_position(board),
        goal,
        moves,
        solution: notation::format(board.rules(), solution),
        theme,
        // A crowded board hides more.
        rating: Some(rating + 4 * board.stone_count() as u32),
    }
}
