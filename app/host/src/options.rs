//! The options that a plugin declares, and their values as text.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};

use serde::{Deserialize, Serialize};
use tr::tr;

use super::{LevelInfo, PluginInfo};
use inarow_base::job::lock;
use inarow_store::PluginOptions;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct OptionInfo {
    pub id: String,
    pub name: String,
    pub description: String,
    pub kind: OptionKind,
    /// As in the ABI, every value is a number: 0 or 1 for a switch, and the index of a choice.
    pub initial: f64,
}

/// An option with a number that is not finite is refused when its plugin is loaded.
impl Eq for OptionInfo {}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum OptionKind {
    Switch,
    Integer(f64, f64),
    Real(f64, f64),
    Choice(Vec<LevelInfo>),
}

#[derive(Debug, thiserror::Error)]
pub enum OptionError {
    #[error("{}", tr!("{plugin} has no options", plugin = .0))]
    HasNone(String),
    #[error("{}", tr!("{plugin} has no option {name}: it has {names}", plugin = .plugin, name = format!("{:?}", .name), names = .names))]
    Name { plugin: String, name: String, names: String },
    #[error("{}", tr!("the option {name} of {plugin} cannot be {value}: it takes {values}", plugin = .plugin, name = .name, value = format!("{:?}", .value), values = .values))]
    Value { plugin: String, name: String, value: String, values: String },
}

impl OptionInfo {
    pub fn allows(&self, value: f64) -> bool {
        let (least, most) = match self.kind {
            OptionKind::Switch => (0.0, 1.0),
            OptionKind::Integer(least, most) | OptionKind::Real(least, most) => (least, most),
            OptionKind::Choice(ref choices) => (0.0, choices.len() as f64 - 1.0),
        };
        (most - least).is_finite()
            && (least..=most).contains(&value)
            && (value.fract() == 0.0 || matches!(self.kind, OptionKind::Real(..)))
    }

    pub fn parse(&self, text: &str) -> Option<f64> {
        let text = text.trim().to_ascii_lowercase();
        let value = match (&self.kind, text.as_str()) {
            (OptionKind::Switch, "on" | "true" | "yes" | "1") => 1.0,
            (OptionKind::Switch, "off" | "false" | "no" | "0") => 0.0,
            (OptionKind::Switch, _) => return None,
            (OptionKind::Choice(choices), _) => choices.iter().position(|it| it.id == text)? as f64,
            _ => text.parse().ok()?,
        };
        self.allows(value).then_some(value)
    }

    /// A value that it [allows](Self::allows), as [`parse`](Self::parse) reads it.
    pub fn spell(&self, value: f64) -> String {
        match &self.kind {
            OptionKind::Switch => if value == 0.0 { "off" } else { "on" }.to_owned(),
            OptionKind::Choice(choices) => choices[value as usize].id.clone(),
            _ => value.to_string(),
        }
    }

    /// Every value of a switch or a choice, and both ends of a number's range.
    pub fn extremes(&self) -> Vec<f64> {
        match self.kind {
            OptionKind::Switch => vec![0.0, 1.0],
            OptionKind::Integer(least, most) | OptionKind::Real(least, most) => vec![least, most],
            OptionKind::Choice(ref choices) => (0..choices.len()).map(|it| it as f64).collect(),
        }
    }

    /// What it takes, in words.
    pub fn values(&self) -> String {
        match self.kind {
            OptionKind::Integer(least, most) => {
                tr!("a whole number from {least} to {most}", least, most)
            }
            OptionKind::Real(least, most) => tr!("a number from {least} to {most}", least, most),
            _ => Vec::from_iter(self.extremes().into_iter().map(|it| self.spell(it))).join(", "),
        }
    }
}

impl PluginInfo {
    /// The index and the value of the option that `name=value` sets.
    pub fn setting(&self, name: &str, value: &str) -> Result<(usize, f64), OptionError> {
        let (plugin, name) = (self.id.clone(), name.trim().to_owned());
        let Some(index) = self.options.iter().position(|option| option.id == name) else {
            let names = Vec::from_iter(self.options.iter().map(|it| it.id.as_str())).join(", ");
            return Err(match names.is_empty() {
                true => OptionError::HasNone(plugin),
                false => OptionError::Name { plugin, name, names },
            });
        };
        let option = &self.options[index];
        let refusal = || OptionError::Value {
            plugin,
            name,
            value: value.to_owned(),
            values: option.values(),
        };
        Ok((index, option.parse(value).ok_or_else(refusal)?))
    }
}

/// The options that plugins are started with, where an engine does not set its own. Clones share them.
#[derive(Clone, Debug, Default)]
pub struct DefaultOptions(Arc<Mutex<PluginOptions>>);

impl DefaultOptions {
    pub fn replace(&self, options: PluginOptions) {
        *lock(&self.0) = options;
    }

    /// By each option's index. One that this build of the plugin does not take is passed over.
    pub fn of(&self, plugin: &PluginInfo) -> BTreeMap<usize, f64> {
        let all = lock(&self.0);
        let own = all.get(&plugin.id).into_iter().flatten();
        own.filter_map(|(name, value)| plugin.setting(name, value).ok()).collect()
    }
}
