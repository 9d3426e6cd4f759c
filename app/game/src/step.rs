//! What a player does, what they are asked to do, and why it may be refused.

use ai_api::{Cell, IllegalMove, Rules, Side};
use serde::{Deserialize, Serialize};
use tr::tr;

use crate::{Area, Seat};

/// One thing that a player does on their turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Step {
    /// Places a stone. In renju the cell may be [`Cell::PASS`].
    Move(Cell),
    Choose(Choice),
}

/// A decision that an opening rule asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Choice {
    /// Play this colour from now on.
    Take(Side),
    /// Place two more stones, and leave the choice of colours to the other player.
    PlaceTwo,
    /// Black is to offer this many fifth moves.
    Declare(u8),
    /// Keep Black, and offer ten fifth moves.
    OfferTen,
    /// One of the fifth moves that White will pick from.
    Offer(Cell),
}

/// A step in a game's record.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TakenStep {
    pub seat: Seat,
    pub step: Step,
    /// How long the player thought, if that is known.
    pub time_ms: Option<u32>,
}

impl TakenStep {
    pub(crate) fn is_move(&self) -> bool {
        matches!(self.step, Step::Move(_))
    }
}

/// Who acts next, and how.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Turn {
    pub seat: Seat,
    pub task: Task,
    /// Where the next stone must go, if an opening rule says so.
    pub area: Option<Area>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Task {
    /// Play a stone of one's own colour.
    Move,
    /// Place so many more stones, of both colours in turn.
    Place(usize),
    Choose(Vec<Choice>),
    /// Offer so many more fifth moves.
    Offer(usize),
    /// Place the black stone on one of the cells that are [offered](crate::Game::offers).
    Pick,
}

/// Why an action is not allowed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    #[error(transparent)]
    Illegal(#[from] IllegalMove),
    #[error("{}", .0.instruction(*.1))]
    Misplaced(Area, Rules),
    #[error("{}", tr!("nobody may pass in the opening"))]
    Pass,
    #[error("{}", tr!("a choice must be made first"))]
    MustChoose,
    #[error("{}", tr!("that choice is not open now"))]
    NoSuchChoice,
    #[error("{}", tr!("the move {cell} is on offer already", cell = .0))]
    Offered(Cell),
    #[error("{}", tr!("the move {cell} is symmetrical to {offered}, which is on offer already", cell, offered))]
    Symmetrical { cell: Cell, offered: Cell },
    #[error("{}", tr!("the fifth move must be one of those on offer"))]
    NotOffered,
    #[error("{}", tr!("it is the other player’s turn"))]
    OutOfTurn,
}
