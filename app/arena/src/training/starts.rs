//! Where games of training and of exams start.

use ai_api::{Board, Cell, Rules};
use inarow_game::Seeds;

use crate::random_opening::{plies, random};
use crate::tournament::Openings;

/// The most openings of a file that a plugin which trains itself is given.
pub const MOST_LISTED: usize = 4096;
/// Up to this size, random openings include the empty board, which is a good part of all there is
/// to know.
const SMALL_BOARD_CELLS: usize = 16;

#[derive(Clone, Debug)]
pub enum Starts {
    /// The empty board against an opponent, and random openings in self-play.
    Usual,
    Random,
    Listed(Openings),
}

impl Starts {
    /// The start of a game. Each serves two games in a row, so that the pupil plays it with both
    /// colours.
    pub(super) fn board(&self, rules: Rules, seed: u64, game: u32) -> Board {
        match self {
            Starts::Usual => Board::new(rules),
            Starts::Random => {
                let (fewest, most) = plies(rules).into_inner();
                let fewest = if rules.cell_count() <= SMALL_BOARD_CELLS { 0 } else { fewest };
                let even_seed = Seeds::of_game(seed, (game / 2).into()) << 1;
                random(rules, fewest..=most, even_seed)
            }
            Starts::Listed(list) => list.board(game as usize / 2).unwrap_or(Board::new(rules)),
        }
    }

    /// The openings as a plugin that trains itself takes them. `None` if no moves reach one of
    /// them.
    pub(super) fn as_moves(&self) -> Option<Vec<Vec<Cell>>> {
        let Starts::Listed(list) = self else { return Some(Vec::new()) };
        list.first(MOST_LISTED).map(|board| Some(board.as_moves()?.moves().to_vec())).collect()
    }
}

/// An exam's opening, the same for every pupil and run. Its seed is odd, and training's are even.
pub(super) fn of_exam(rules: Rules, number: u32) -> Board {
    random(rules, plies(rules), 2 * u64::from(number) + 1)
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn an_exams_openings_are_varied_open_and_hardly_ever_those_of_training() {
        for rules in [Rules::FOUR_IN_A_ROW, Rules::RENJU] {
            let exam = Vec::from_iter((0..200).map(|number| of_exam(rules, number)));
            assert!(exam.iter().all(|it| it.outcome().is_none() && it.moves().len() >= 4));
            let exam: HashSet<_> = exam.iter().map(Board::moves).collect();
            let trained = (0..400).map(|game| Starts::Random.board(rules, 1, game));
            let shared = trained.filter(|board| exam.contains(board.moves())).count();
            assert!(exam.len() > 190 && shared < 20, "{} different, {shared} shared", exam.len());
        }
    }
}
