use ai_api::{Board, BySide, Outcome, Rules, Side};
use serde::{Deserialize, Serialize};

use crate::game::EngineSpec;
use crate::game::GameResult;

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

    /// The seats as they are stored, where `None` is a person.
    pub fn engines(seats: &BySide<Seat>) -> BySide<Option<EngineSpec>> {
        BySide::from_fn(|side| seats[side].engine().cloned())
    }

    pub fn both(engines: BySide<Option<EngineSpec>>) -> BySide<Seat> {
        BySide::from_fn(|side| engines[side].clone().map_or(Seat::Person, Seat::Engine))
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
    pub aids: Aids,
}

impl SavedGame {
    pub fn setup(&self) -> Setup {
        Setup { rules: self.board.rules(), seats: self.seats.clone() }
    }
}

/// The help that was had in a game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Aids {
    /// A hint, or the analysis.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub hints: bool,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub undo: bool,
    /// It began from a position out of a file or a review.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub set_up: bool,
}

impl Aids {
    pub fn any(self) -> bool {
        self != Aids::default()
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FinishedGame {
    pub board: Board,
    pub seats: BySide<Seat>,
    pub aids: Aids,
}

impl FinishedGame {
    pub fn setup(&self) -> Setup {
        Setup { rules: self.board.rules(), seats: self.seats.clone() }
    }

    pub fn result_for(&self, side: Side) -> GameResult {
        GameResult::of(self.board.outcome().and_then(Outcome::winner), side)
    }
}
