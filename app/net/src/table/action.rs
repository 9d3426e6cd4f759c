//! What a guest asks of the table, and why it may be refused.

use ai_api::{Cell, Foul};
use inarow_coach::foul_sentence;
use inarow_game::{Choice, Refusal};
use inarow_model::wording::capitalised;
use serde::{Deserialize, Serialize};
use tr::tr;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Action {
    /// Plays the cell that has this number, counted along the rows from the bottom left. With gravity,
    /// any cell stands for its column.
    Play(usize),
    Pass,
    Choose(Choice),
    Resign,
    Offer(Proposal),
    Accept(Proposal),
    Decline(Proposal),
    Name(String),
}

/// What needs the consent of both guests.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Proposal {
    Draw,
    TakeBack,
    Rematch,
}

/// An action, as the page posts it.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Request {
    /// The serial of the view that it answers.
    pub serial: u64,
    pub action: Action,
    /// How long that view had been on the guest's screen. The rest of the turn's time was lag.
    #[serde(default)]
    pub thought_ms: Option<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refused {
    /// The game has changed since the view that the action answers.
    Stale,
    NotOpen,
    NameTaken,
    Foul(Cell, Foul),
    Rules(Refusal),
}

impl Request {
    /// A request from this computer, which loses no time in the network.
    pub fn local(serial: u64, action: Action) -> Request {
        Request { serial, action, thought_ms: None }
    }
}

impl Refused {
    pub fn sentence(self) -> String {
        match self {
            Refused::Stale => tr!("The game has just changed. Look again."),
            Refused::NotOpen => tr!("That cannot be done now."),
            Refused::NameTaken => tr!("Someone here has that name. Choose another."),
            Refused::Foul(cell, foul) => foul_sentence(cell, foul),
            Refused::Rules(refusal) => capitalised(&format!("{refusal}.")),
        }
    }
}

impl From<Refusal> for Refused {
    fn from(refusal: Refusal) -> Refused {
        Refused::Rules(refusal)
    }
}
