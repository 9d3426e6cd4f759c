//! To whom the coach speaks.

use ai_api::{BySide, Rules, Side};
use tr::tr;

use super::Naming;

/// A player in a sentence.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Who {
    You,
    Named(String),
}

impl Who {
    pub fn name(&self) -> String {
        match self {
            Who::You => tr!("You"),
            Who::Named(name) => name.clone(),
        }
    }
}

/// What the coach calls the players and the cells.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Voice {
    pub naming: Naming,
    pub players: BySide<Who>,
}

impl Voice {
    /// Calls the side `you` so, and any other by its name.
    pub fn new(rules: Rules, names: BySide<String>, you: Option<Side>) -> Voice {
        let who = |side| if you == Some(side) { Who::You } else { Who::Named(names[side].clone()) };
        Voice { naming: Naming::of(rules), players: BySide::from_fn(who) }
    }
}
