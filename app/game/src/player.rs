use ai_api::{BySide, Side};
use serde::{Deserialize, Serialize};

use super::EngineSpec;

/// A player's place at the board. It never changes, though a swap changes its colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Seat {
    /// The seat that begins with the first colour.
    A,
    B,
}

impl Seat {
    pub fn starting_with(side: Side) -> Seat {
        if side == Side::First { Seat::A } else { Seat::B }
    }

    pub fn starting_side(self) -> Side {
        if self == Seat::A { Side::First } else { Side::Second }
    }
}

impl std::ops::Not for Seat {
    type Output = Seat;

    fn not(self) -> Seat {
        Seat::starting_with(!self.starting_side())
    }
}

/// Who sits in a seat.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Player {
    /// One short line of plain text.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    #[serde(flatten)]
    pub agent: Agent,
}

/// Who decides a player's moves.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(tag = "kind", content = "engine", rename_all = "kebab-case")]
pub enum Agent {
    #[default]
    Person,
    /// The second of two people at one window, so that their score follows them without names.
    Guest,
    Engine(EngineSpec),
}

impl Agent {
    pub fn engine(&self) -> Option<&EngineSpec> {
        match self {
            Agent::Engine(spec) => Some(spec),
            Agent::Person | Agent::Guest => None,
        }
    }

    pub fn is_person(&self) -> bool {
        matches!(self, Agent::Person | Agent::Guest)
    }
}

impl From<Agent> for Player {
    fn from(agent: Agent) -> Player {
        Player { name: None, agent }
    }
}

impl Player {
    /// The name, or else the engine's id and level.
    pub fn label(&self) -> Option<String> {
        self.name.clone().or_else(|| self.agent.engine().map(EngineSpec::to_string))
    }
}

/// The person's side, when one person plays an engine.
pub fn lone_person(players: &BySide<Player>) -> Option<Side> {
    let is_person = |side: Side| players[side].agent.is_person();
    Side::BOTH.into_iter().find(|&side| is_person(side) && !is_person(!side))
}
