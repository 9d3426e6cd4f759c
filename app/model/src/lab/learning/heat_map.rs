//! What the pupil thinks of each move, in any position that the user tries.

use ai_api::{Board, Cell, MoveValue, Rules, notation};
use inarow_coach::value;
use inarow_game::boards::move_at;
use tr::tr;

/// With more moves than this, only the best few have their figures written.
const MOST_TAGS: usize = 9;
const FEW_TAGS: usize = 3;

pub struct HeatMap {
    position: Board,
    /// The moves of `position`, the best first.
    values: Vec<MoveValue>,
    pupil_analyzes: bool,
}

impl HeatMap {
    pub(super) fn new(rules: Rules) -> HeatMap {
        HeatMap { position: Board::new(rules), values: Vec::new(), pupil_analyzes: false }
    }

    pub fn is_available(&self) -> bool {
        self.pupil_analyzes
    }

    pub fn position(&self) -> &Board {
        &self.position
    }

    /// The share of the point that the pupil expects from each move.
    pub fn chances(&self) -> impl Iterator<Item = (Cell, f32)> {
        let placed = self.values.iter().filter(|it| it.cell != Cell::PASS);
        placed.filter_map(|it| Some((it.cell, value::chance(it.value)?)))
    }

    /// The moves whose figures are written on the board.
    pub fn tagged(&self) -> &[MoveValue] {
        if self.values.len() <= MOST_TAGS {
            &self.values
        } else if self.is_indifferent() {
            &[]
        } else {
            &self.values[..FEW_TAGS]
        }
    }

    pub fn opinion(&self) -> String {
        match self.chances().next() {
            None => String::new(),
            Some(_) if self.is_indifferent() => tr!("Every move looks alike to it."),
            Some((cell, chance)) => tr!(
                "It likes {cell} best, and expects {percent}% of the point.",
                cell = notation::format_move(self.position.rules(), cell),
                percent = value::percent(chance)
            ),
        }
    }

    pub(super) fn place(&mut self, clicked: Cell) {
        let Some(cell) = move_at(&self.position, clicked) else { return };
        let is_fair = self.position.fair_moves().any(|fair| fair == cell);
        if is_fair && self.position.try_play(cell).is_ok() {
            self.values.clear();
        }
    }

    pub(super) fn take_back(&mut self) {
        if self.position.undo().is_some() {
            self.values.clear();
        }
    }

    /// Takes the pupil's answer, unless the user has turned to another position meanwhile.
    pub(super) fn set_opinion(&mut self, opinion: Option<(Board, Vec<MoveValue>)>) {
        self.pupil_analyzes = opinion.is_some();
        if let Some((position, values)) = opinion
            && position == self.position
        {
            self.values = values;
        }
    }

    fn is_indifferent(&self) -> bool {
        let mut chances = self.chances().map(|(_, chance)| chance);
        self.values.len() > 1 && chances.next().is_some_and(|best| chances.all(|it| it == best))
    }
}
