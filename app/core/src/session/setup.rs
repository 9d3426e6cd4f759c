use ai_api::{Board, BySide, Rules, Side};

use crate::EngineSpec;

/// Who plays one side.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Seat {
    Person,
    Engine(EngineSpec),
}

impl Seat {
    pub fn engine(&self) -> Option<&EngineSpec> {
        match self {
            Seat::Person => None,
            Seat::Engine(spec) => Some(spec),
        }
    }
}

/// A game and its players.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Setup {
    pub rules: Rules,
    pub seats: BySide<Seat>,
}

impl Setup {
    pub fn is_person(&self, side: Side) -> bool {
        self.seats[side] == Seat::Person
    }

    /// The person's side, when one person plays an engine.
    pub fn lone_person(&self) -> Option<Side> {
        Side::BOTH.into_iter().find(|&side| self.is_person(side) && !self.is_person(!side))
    }
}

/// All that is needed to go on with a game in another run.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SavedGame {
    pub board: Board,
    pub seats: BySide<Seat>,
    pub running: bool,
    /// See [`Session::computer_opened`](super::Session::computer_opened).
    pub computer_opened: bool,
}

impl SavedGame {
    pub fn setup(&self) -> Setup {
        Setup { rules: self.board.rules(), seats: self.seats.clone() }
    }
}
