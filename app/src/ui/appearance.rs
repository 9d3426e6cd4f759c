//! Which board and which pieces a game is shown with.

use ai_api::{Rules, Side};
use inarow_core::play::session::Setup;
use inarow_core::store::Look;

/// From this width or height on, stones are easier to read than crosses and rings.
const STONES_FROM: u8 = 13;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    Marks,
    Discs,
    Stones,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Piece {
    Cross,
    Ring,
    Yellow,
    Red,
    Black,
    White,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Appearance {
    pub style: Style,
    computer_opened: bool,
}

impl Appearance {
    pub fn new(look: Look, rules: Rules, computer_opened: bool) -> Appearance {
        let style = match look {
            Look::Marks => Style::Marks,
            Look::Discs => Style::Discs,
            Look::Stones => Style::Stones,
            Look::Automatic if rules.gravity() => Style::Discs,
            Look::Automatic if rules.width().max(rules.height()) >= STONES_FROM => Style::Stones,
            Look::Automatic => Style::Marks,
        };
        Appearance { style, computer_opened }
    }

    /// For a game that these players began.
    pub fn of(look: Look, setup: &Setup) -> Appearance {
        Appearance::new(look, setup.rules, setup.lone_person() == Some(Side::Second))
    }

    /// X and Black always move first. With discs the person is yellow, whoever began.
    pub fn piece(self, side: Side) -> Piece {
        let pair = match self.style {
            Style::Marks => [Piece::Cross, Piece::Ring],
            Style::Discs if self.computer_opened => [Piece::Red, Piece::Yellow],
            Style::Discs => [Piece::Yellow, Piece::Red],
            Style::Stones => [Piece::Black, Piece::White],
        };
        pair[side as usize]
    }
}
