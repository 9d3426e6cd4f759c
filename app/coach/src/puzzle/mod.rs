//! Puzzles: the bundled ones, and the judging of an answer. `docs/practice.md` says how they are mined.

mod aim;
mod attempt;
mod defence;
mod judge;

use std::sync::OnceLock;

use ai_api::{Board, Cell, Rules, notation};
pub use aim::{Aim, Shape};
pub use attempt::{Attempt, Question, Stage};
use defence::best_defence;
use inarow_game::boards::is_five_in_a_row;
use inarow_tactics::{Result, Tactics};
pub use judge::Verdict;
use serde::{Deserialize, Serialize};

use super::oversight::SIGHT;
use super::threats::passed;
use super::{Combination, Goal, Motif, Oversight};

/// The bundled puzzles of each game: a JSON value a line, the easiest first.
const BUNDLED: [(Rules, &str); 4] = [
    (Rules::TIC_TAC_TOE, include_str!("../../../../data/puzzles/tictactoe.jsonl")),
    (Rules::FOUR_IN_A_ROW, include_str!("../../../../data/puzzles/connect4.jsonl")),
    (Rules::GOMOKU, include_str!("../../../../data/puzzles/gomoku.jsonl")),
    (Rules::RENJU, include_str!("../../../../data/puzzles/renju.jsonl")),
];

/// A line of a file of bundled puzzles.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Numbered {
    /// The number stays with its position from release to release, and is never given to another.
    pub number: u32,
    #[serde(flatten)]
    pub puzzle: Puzzle,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Puzzle {
    /// The position, in the notation of the command line. It tells the puzzle from the others of its game.
    pub position: String,
    pub goal: Goal,
    /// The length of the win that is to be found, or to be prevented.
    pub moves: u32,
    /// For a win, both sides' moves to its end; for a defence, the move.
    pub solution: String,
    pub theme: Option<Motif>,
    /// The difficulty. A puzzle from the player's own game has none.
    pub rating: Option<u32>,
}

impl Puzzle {
    pub fn games() -> [Rules; 4] {
        BUNDLED.map(|(rules, _)| rules)
    }

    /// The bundled puzzles of a game, the easiest first.
    pub fn bundled(rules: Rules) -> impl Iterator<Item = &'static Puzzle> + Clone {
        Puzzle::numbered(rules).iter().map(|numbered| &numbered.puzzle)
    }

    /// The bundled puzzles, each with the number in its id.
    pub fn numbered(rules: Rules) -> &'static [Numbered] {
        static READ: [OnceLock<Vec<Numbered>>; BUNDLED.len()] =
            [const { OnceLock::new() }; BUNDLED.len()];
        let Some(index) = BUNDLED.iter().position(|&(game, _)| game == rules) else { return &[] };
        let read = |line| serde_json::from_str(line).expect("the tests read every line");
        READ[index].get_or_init(|| BUNDLED[index].1.lines().map(read).collect())
    }

    /// Makes a puzzle of an oversight on `board`. Returns `None` for a defence that no move would solve.
    pub fn of_oversight(board: &Board, oversight: &Oversight) -> Option<Puzzle> {
        let solution = match oversight.goal {
            Goal::Win(_) => oversight.line.clone(),
            Goal::Hold(length) => vec![best_defence(board, length)?],
        };
        Some(Puzzle {
            position: notation::format_position(board),
            goal: oversight.goal,
            moves: oversight.line.len().div_ceil(2) as u32,
            solution: notation::format(board.rules(), &solution),
            theme: oversight.motif(),
            rating: None,
        })
    }

    /// The theme of the shortest win on `board`, given its `line`.
    pub fn theme_of_win(board: &Board, line: &[Cell]) -> Option<Motif> {
        match line {
            [_] => Some(Motif::Line),
            _ => Combination::of(board, line).map(|combination| combination.motif),
        }
    }

    /// The length and the theme of a short win that the side to move must prevent.
    pub fn threat_on(tactics: &mut Tactics, board: &Board) -> Result<Option<(u32, Motif)>> {
        let Some(passed) = passed(board) else { return Ok(None) };
        let line = tactics.winning_line(&passed, SIGHT)?;
        let theme = Puzzle::theme_of_win(&passed, &line).map(|theme| match theme {
            Motif::Line if is_five_in_a_row(board.rules()) => Motif::Four,
            Motif::Line => Motif::Block,
            Motif::OpenFour => Motif::OpenThree,
            theme => theme,
        });
        // A zugzwang after a pass threatens nobody who moves.
        let is_threat = |theme: &Motif| {
            !matches!(theme, Motif::Zugzwang | Motif::OddThreat | Motif::EvenThreat)
        };
        Ok(theme.filter(is_threat).map(|theme| (line.len().div_ceil(2) as u32, theme)))
    }

    /// The position, and the moves of the solution.
    pub fn set_out(&self, rules: Rules) -> Option<(Board, Vec<Cell>)> {
        let board = notation::parse(rules, &self.position).ok()?;
        let solved =
            notation::parse(rules, &format!("{} {}", self.position, self.solution)).ok()?;
        let solution = solved.moves()[board.moves().len()..].to_vec();
        Some((board, solution))
    }
}
