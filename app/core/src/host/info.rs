use ai_api::Rules;
use serde::{Deserialize, Serialize};
use tr::tr;

use super::{Fault, FileKind};
use crate::game::{MAX_ID_BYTES, is_id};
use crate::plain_text;

pub(super) const MAX_LEVELS: usize = 32;
const MAX_TEXT_CHARACTERS: usize = 400;

/// What a plugin says of itself.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct PluginInfo {
    pub id: String,
    pub name: String,
    pub version: String,
    pub description: String,
    /// At least one, the weakest first.
    pub levels: Vec<LevelInfo>,
    pub abilities: Abilities,
    pub kind: FileKind,
}

/// What a plugin can do besides moving.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Abilities(u32);

bitflags::bitflags! {
    impl Abilities: u32 {
        const LEARN = 1;
        /// Forget single lessons.
        const FORGET = 1 << 1;
        const ANALYZE = 1 << 2;
        const SOLVE = 1 << 3;
        /// Be shown a set-up that no order of moves reaches.
        const SET_UPS = 1 << 4;
        /// Be asked about renju, and so be shown passes.
        const RENJU = 1 << 5;
        const CARO = 1 << 6;
    }
}

impl Abilities {
    /// What a plugin must have opted in to before it hears of this game.
    pub fn needed_for(rules: Rules) -> Abilities {
        let mut needed = Abilities::empty();
        needed.set(Abilities::RENJU, rules.renju());
        needed.set(Abilities::CARO, rules.caro());
        needed
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct LevelInfo {
    pub id: String,
    pub name: String,
    pub description: String,
}

impl PluginInfo {
    pub fn learns(&self) -> bool {
        self.abilities.contains(Abilities::LEARN)
    }

    pub fn analyzes(&self) -> bool {
        self.abilities.contains(Abilities::ANALYZE)
    }

    pub fn solves(&self) -> bool {
        self.abilities.contains(Abilities::SOLVE)
    }

    /// The place of the level with this id, or of the strongest.
    pub fn level_index(&self, id: Option<&str>) -> Option<usize> {
        self.levels.iter().rposition(|level| id.is_none_or(|id| level.id == id))
    }

    pub fn level_ids(&self) -> Vec<&str> {
        self.levels.iter().map(|level| level.id.as_str()).collect()
    }

    pub(super) fn validate(&self) -> Result<(), Fault> {
        let refuse = |reason: String| Err(Fault::BadDescriptor(reason));
        if !(1..=MAX_LEVELS).contains(&self.levels.len()) {
            return refuse(tr!("it must have 1 to {limit} levels", limit = MAX_LEVELS));
        }
        let levels = self.levels.iter().map(|level| (&level.id, &level.name));
        for (id, name) in levels.chain([(&self.id, &self.name)]) {
            if !is_id(id) {
                return refuse(tr!(
                    "the id {id} is not 1 to {limit} of a-z, 0-9, - and _",
                    id = format!("{id:?}"),
                    limit = MAX_ID_BYTES
                ));
            }
            if name.is_empty() {
                return refuse(tr!("{id} has no name", id));
            }
        }
        let ids = self.level_ids();
        match (1..ids.len()).find(|&index| ids[..index].contains(&ids[index])) {
            Some(index) => refuse(tr!("two levels have the id {id}", id = ids[index])),
            None => Ok(()),
        }
    }
}

/// A plugin's text as one short line.
pub(super) fn plain_line(bytes: &[u8]) -> String {
    plain_text::one_line(&String::from_utf8_lossy(bytes), MAX_TEXT_CHARACTERS)
}
