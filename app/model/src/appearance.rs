//! Which board and which pieces a game is shown with.

use ai_api::{Rules, Side};
use inarow_game::Game;
use inarow_store::{Filing, Look};
use serde::Serialize;

/// From this width or height on, stones are easier to read than crosses and rings.
const STONES_FROM: u8 = 13;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Style {
    Marks,
    Discs,
    Stones,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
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
    /// Whether the first side has O, red or white.
    swapped: bool,
}

impl Appearance {
    pub fn plain(look: Look, rules: Rules) -> Appearance {
        let style = match look {
            Look::Marks => Style::Marks,
            Look::Discs => Style::Discs,
            Look::Stones => Style::Stones,
            Look::Automatic if rules.gravity() => Style::Discs,
            Look::Automatic if rules.width().max(rules.height()) >= STONES_FROM => Style::Stones,
            Look::Automatic => Style::Marks,
        };
        Appearance { style, swapped: false }
    }

    /// X and Black move first, unless a file says otherwise. With discs a person keeps their
    /// colour, whoever begins.
    pub fn of(look: Look, game: &Game, filing: &Filing) -> Appearance {
        let Appearance { style, .. } = Appearance::plain(look, game.rules());
        let swapped =
            if style == Style::Discs { filing.red_began } else { game.details().white_began };
        Appearance { style, swapped }
    }

    /// The same board, with the second side's usual pieces for the first if `swapped` says so.
    #[must_use]
    pub fn swapped_if(self, swapped: bool) -> Appearance {
        Appearance { swapped, ..self }
    }

    pub fn piece(self, side: Side) -> Piece {
        let pair = match self.style {
            Style::Marks => [Piece::Cross, Piece::Ring],
            Style::Discs => [Piece::Yellow, Piece::Red],
            Style::Stones => [Piece::Black, Piece::White],
        };
        pair[side as usize ^ usize::from(self.swapped)]
    }
}
