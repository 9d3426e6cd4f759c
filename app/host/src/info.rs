use std::collections::{BTreeMap, HashSet};
use std::sync::{Arc, Mutex};

use ai_api::Rules;
use inarow_base::job::lock;
use inarow_game::{MAX_ID_BYTES, is_id};
use inarow_store::PluginOptions;
use itertools::Itertools;
use serde::{Deserialize, Serialize};
use tr::tr;

use super::text::plain_line;
use super::{Fault, FileKind, LevelInfo, OptionError, OptionInfo, OptionKind};

/// The most levels, options, or choices of one option that a plugin may have.
pub(super) const MAX_LEVELS: usize = 32;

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
    pub is_connectx_agent: bool,
    /// The id that the plugin asked for, if that is another plugin's.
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
        /// Limit a search by a count of nodes.
        const NODES = 1 << 8;
        const PROVE = 1 << 9;
        const SHOW_SEARCH = 1 << 10;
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

    pub fn proves(&self) -> bool {
        self.abilities.contains(Abilities::PROVE)
    }

    pub fn shows_search(&self) -> bool {
        self.abilities.contains(Abilities::SHOW_SEARCH)
    }

    /// The index of the level with this id, or without an id, of the strongest.
    pub fn level_index(&self, id: Option<&str>) -> Option<usize> {
        self.levels.iter().rposition(|level| id.is_none_or(|id| level.id == id))
    }

    pub fn level_ids(&self) -> Vec<&str> {
        self.levels.iter().map(|level| level.id.as_str()).collect()
    }

    /// The index and the value of the option that `name=value` sets.
    pub fn setting(&self, name: &str, value: &str) -> Result<(usize, f64), OptionError> {
        let plugin = self.id.clone();
        let name = name.trim().to_owned();
        if self.options.is_empty() {
            return Err(OptionError::HasNone(plugin));
        }
        let Some((index, option)) = self.options.iter().find_position(|it| it.id == name) else {
            let names = self.options.iter().map(|option| &option.id).join(", ");
            return Err(OptionError::Name { plugin, name, names });
        };
        match option.parse(value) {
            Some(value) => Ok((index, value)),
            None => Err(OptionError::Value {
                plugin,
                name,
                value: value.into(),
                values: option.values(),
            }),
        }
    }

    /// Checks and cleans the description. The child cannot do that, since the plugin controls it.
    pub(super) fn validated(mut self) -> Result<PluginInfo, Fault> {
        let refuse = |reason| Err(Fault::BadDescriptor(reason));
        if !(1..=MAX_LEVELS).contains(&self.levels.len()) {
            return refuse(tr!("it must have 1 to {limit} levels", limit = MAX_LEVELS));
        } else if self.options.len() > MAX_LEVELS {
            return refuse(tr!("it has more than {limit} options", limit = MAX_LEVELS));
        }
        self.version = plain_line(&self.version);
        check_names([(&self.id, &mut self.name, &mut self.description)])?;
        check_levels(&mut self.levels)?;
        check_names(self.options.iter_mut().map(|it| (&it.id, &mut it.name, &mut it.description)))?;
        for option in &mut self.options {
            if let OptionKind::Choice(choices) = &mut option.kind {
                check_levels(choices)?;
            }
            let values = option.extremes();
            let are_allowed = values.iter().all(|&value| option.allows(value));
            if values.len() > MAX_LEVELS || !are_allowed || !option.allows(option.initial) {
                let id = &option.id;
                return refuse(tr!(
                    "the option {id} has a bad range, or an initial value outside it",
                    id
                ));
            }
        }
        Ok(self)
    }
}

fn check_levels(levels: &mut [LevelInfo]) -> Result<(), Fault> {
    check_names(levels.iter_mut().map(|it| (&it.id, &mut it.name, &mut it.description)))
}

/// Checks each id, and cleans the name and the description beside it.
fn check_names<'a>(
    named: impl IntoIterator<Item = (&'a String, &'a mut String, &'a mut String)>,
) -> Result<(), Fault> {
    let refuse = |reason| Err(Fault::BadDescriptor(reason));
    let mut ids = HashSet::new();
    for (id, name, description) in named {
        *name = plain_line(&name);
        *description = plain_line(&description);
        if !is_id(id) {
            let id = format!("{:?}", plain_line(id));
            return refuse(tr!(
                "the id {id} is not 1 to {limit} of a-z, 0-9, - and _",
                id,
                limit = MAX_ID_BYTES
            ));
        } else if name.is_empty() {
            return refuse(tr!("{id} has no name", id));
        } else if !ids.insert(id) {
            return refuse(tr!("the id {id} is used twice", id));
        }
    }
    Ok(())
}

/// The options that plugins start with, unless an engine sets its own. Clones share them.
#[derive(Clone, Debug, Default)]
pub struct DefaultOptions(Arc<Mutex<PluginOptions>>);

impl DefaultOptions {
    pub fn replace(&self, options: PluginOptions) {
        *lock(&self.0) = options;
    }

    /// The values for `plugin`, by each option's index. Those that it does not take are left out.
    pub fn of(&self, plugin: &PluginInfo) -> BTreeMap<usize, f64> {
        let all = lock(&self.0);
        let own = all.get(&plugin.id).into_iter().flatten();
        own.filter_map(|(name, value)| plugin.setting(name, value).ok()).collect()
    }
}
