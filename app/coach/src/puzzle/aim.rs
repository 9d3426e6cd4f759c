//! What a puzzle or a lesson's task asks for.

use ai_api::{Board, Cell};
use inarow_tactics::{Result, Tactics};
use serde::Deserialize;

use super::{Verdict, best_defence};
use crate::threats::{OpenThree, winning_cells};
use crate::{Goal, outlook};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(untagged)]
pub enum Aim {
    Goal(Goal),
    Shape(Shape),
}

/// Something that one move makes or finds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Shape {
    /// No other move is part of more lines.
    MostLines,
    /// The mover could win with the next move.
    Threat,
    OpenThree,
    /// With gravity, a threat on an odd row, where no piece can land yet.
    OddThreat,
    EvenThreat,
    /// A cell that is forbidden to Black. It is pointed at, and not played.
    Foul,
}

impl Shape {
    fn is_made_by(self, board: &Board, cell: Cell) -> bool {
        let after = board.after(cell);
        // Rows are counted from 1.
        let waits_on =
            |odd| outlook::new_waiting_threats(board, cell).any(|it| (it.row % 2 == 0) == odd);
        match self {
            Shape::Foul => board.is_forbidden(cell),
            _ if board.is_forbidden(cell) => false,
            Shape::MostLines => outlook::is_in_most_lines(board, cell),
            Shape::Threat => !winning_cells(&after, board.to_move()).is_empty(),
            Shape::OpenThree => {
                OpenThree::facing(&after).iter().any(|it| it.stones.contains(&cell))
            }
            Shape::OddThreat => waits_on(true),
            Shape::EvenThreat => waits_on(false),
        }
    }
}

impl Aim {
    /// Judges `cell`, which must be legal on `board`.
    pub fn judge(self, tactics: &mut Tactics, board: &Board, cell: Cell) -> Result<Verdict> {
        match self {
            Aim::Goal(goal) => goal.judge(tactics, board, cell),
            Aim::Shape(shape) if shape.is_made_by(board, cell) => Ok(Verdict::Solved),
            Aim::Shape(_) => Ok(Verdict::Wrong(Vec::new())),
        }
    }

    /// Every first move that is right.
    pub fn accepted(self, board: &Board) -> Vec<Cell> {
        let mut tactics = Tactics::new(board.rules(), u64::MAX);
        let is_right = |&cell: &Cell| match self {
            Aim::Goal(goal) => goal.is_met_by(&mut tactics, board, cell) == Ok(true),
            Aim::Shape(shape) => shape.is_made_by(board, cell),
        };
        board.legal_moves().filter(is_right).collect()
    }

    /// For a win, both sides' moves to its end, and otherwise one right move. It is empty if there is none.
    pub fn solution(self, board: &Board) -> Vec<Cell> {
        match self {
            Aim::Goal(Goal::Win(length)) => Tactics::new(board.rules(), u64::MAX)
                .winning_line(board, length)
                .unwrap_or_default(),
            Aim::Goal(Goal::Hold(length)) => best_defence(board, length).into_iter().collect(),
            Aim::Shape(_) => {
                let accepted = self.accepted(board).into_iter();
                accepted
                    .min_by_key(|&cell| board.rules().distance_from_centre(cell))
                    .into_iter()
                    .collect()
            }
        }
    }
}
