use std::collections::HashSet;

use ai_api::Rules;
use serde::{Deserialize, Serialize};
use tr::tr;

use super::{Fault, FileKind, OptionInfo, OptionKind};
use inarow_base::plain_text;
use inarow_game::{MAX_ID_BYTES, is_id};

/// The most levels, options, or choices of one option that a plugin may have.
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
    pub options: Vec<OptionInfo>,
    pub abilities: Abilities,
    pub kind: FileKind,
    /// It is a script that was written for Kaggle's ConnectX.
    pub is_connectx_agent: bool,
    /// The id that it asked for, if that is another plugin's.
    #[serde(skip)]
    pub refused_id: Option<String>,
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
        const SELF_TRAIN = 1 << 7;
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

    pub fn trains_itself(&self) -> bool {
        self.abilities.contains(Abilities::LEARN | Abilities::SELF_TRAIN)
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

    /// Checked here and not in the child, where the plugin could have written it.
    pub(super) fn validated(mut self) -> Result<PluginInfo, Fault> {
        let refuse = |reason: String| Err(Fault::BadDescriptor(reason));
        if !(1..=MAX_LEVELS).contains(&self.levels.len()) {
            return refuse(tr!("it must have 1 to {limit} levels", limit = MAX_LEVELS));
        } else if self.options.len() > MAX_LEVELS {
            return refuse(tr!("it has more than {limit} options", limit = MAX_LEVELS));
        }
        make_plain(&mut self.version);
        check_names([(&self.id, &mut self.name, &mut self.description)])?;
        check_names(self.levels.iter_mut().map(LevelInfo::texts))?;
        check_names(self.options.iter_mut().map(|it| (&it.id, &mut it.name, &mut it.description)))?;
        for option in &mut self.options {
            if let OptionKind::Choice(choices) = &mut option.kind {
                check_names(choices.iter_mut().map(LevelInfo::texts))?;
            }
            let values = option.extremes();
            if values.len() > MAX_LEVELS
                || !values.into_iter().chain([option.initial]).all(|value| option.allows(value))
            {
                return refuse(tr!(
                    "the option {id} has a bad range, or an initial value outside it",
                    id = option.id
                ));
            }
        }
        Ok(self)
    }
}

/// An id, a name and a description.
type Texts<'a> = (&'a String, &'a mut String, &'a mut String);

impl LevelInfo {
    fn texts(&mut self) -> Texts<'_> {
        (&self.id, &mut self.name, &mut self.description)
    }
}

fn check_names<'a>(named: impl IntoIterator<Item = Texts<'a>>) -> Result<(), Fault> {
    let mut ids = HashSet::new();
    for (id, name, description) in named {
        make_plain(name);
        make_plain(description);
        return Err(Fault::BadDescriptor(if !is_id(id) {
            tr!(
                "the id {id} is not 1 to {limit} of a-z, 0-9, - and _",
                id = format!("{:?}", plain_line(id.as_bytes())),
                limit = MAX_ID_BYTES
            )
        } else if name.is_empty() {
            tr!("{id} has no name", id)
        } else if !ids.insert(id) {
            tr!("the id {id} is used twice", id)
        } else {
            continue;
        }));
    }
    Ok(())
}

pub(super) fn make_plain(text: &mut String) {
    *text = plain_line(text.as_bytes());
}

/// A plugin's text as one short line.
pub(super) fn plain_line(bytes: &[u8]) -> String {
    plain_text::one_line(&String::from_utf8_lossy(bytes), MAX_TEXT_CHARACTERS)
}
