//! SGF gives the time left after a move, and a game keeps the time that the move took.

use ai_api::BySide;
use inarow_game::{Clock, TimeControl};

use super::points::{BLACK, Colour};

/// The property for the milliseconds that a move took, where no clock can tell them.
pub const TIME_TAKEN: &str = "IRTIME";

pub fn time_left_property(colour: Colour) -> &'static str {
    if colour == BLACK { "BL" } else { "WL" }
}

/// Both clocks at one node, in milliseconds.
#[derive(Clone, Copy)]
pub struct Clocks {
    increment: u64,
    /// Each colour's time, in a game with a clock.
    left: Option<BySide<u64>>,
}

impl Clocks {
    pub fn at_start(control: Option<TimeControl>) -> Clocks {
        match control {
            Some(TimeControl::Clock(Clock { base_ms, increment_ms })) => Clocks {
                increment: increment_ms.into(),
                left: Some(BySide::from_fn(|_| base_ms.into())),
            },
            _ => Clocks { increment: 0, left: None },
        }
    }

    /// What a move that took `taken` leaves, if there is a clock and it did not run out.
    pub fn left_after(self, colour: Colour, taken: u32) -> Option<u64> {
        Some(self.left?[colour].checked_sub(taken.into())? + self.increment)
    }

    /// The reverse of [`left_after`](Self::left_after).
    pub fn taken_to_leave(self, colour: Colour, left: u64) -> Option<u32> {
        self.left?[colour].checked_sub(left.checked_sub(self.increment)?)?.try_into().ok()
    }

    pub fn after(mut self, colour: Colour, taken: Option<u32>) -> Clocks {
        if let (Some(left), Some(taken)) = (&mut self.left, taken) {
            left[colour] = left[colour].saturating_sub(taken.into()) + self.increment;
        }
        self
    }
}
